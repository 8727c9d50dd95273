//go:build cgo

package panels

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/editor/internal/leveledit/workspace"
	"tumbledown/editor/internal/panel"
	"tumbledown/internal/ui"
)

func drawPrefabs(c *workspace.PrefabChooser, box *panel.Line) {
	if box.Draw("A prefab", &c.Query) {
		c.Row = 0
	}
	found := c.Found()
	scrollTo := -1
	if panel.ArrowThrough(&c.Row, len(found)) {
		scrollTo = c.Row
	}
	height := min(14*imgui.FontSize(), imgui.MainViewport().Size().Y/3)
	imgui.BeginChildStrV("prefabs", imgui.Vec2{Y: height}, imgui.ChildFlagsBorders, 0)
	defer imgui.EndChild()
	panel.Rows(len(found), scrollTo, func(i int) {
		if ui.Choice(i, found[i].Prefab, i == c.Row) {
			c.Row = i
		}
	})
}

// drawFields gives the keys to the first of them as the dialog opens.
func drawFields(fields []workspace.Field, isNew bool) {
	for i, field := range fields {
		imgui.PushIDInt(int32(i))
		if field.IsColor {
			imgui.SetNextItemWidth(min(16*imgui.FontSize(), imgui.MainViewport().Size().Y/2))
			imgui.ColorPicker3V("##color", (*[3]float32)(field.Numbers), imgui.ColorEditFlagsDisplayHex)
		} else {
			drawRowOfBoxes(field.Label, len(field.Numbers), func(n int) {
				if isNew && i == 0 && n == 0 {
					imgui.SetKeyboardFocusHere()
				}
				imgui.InputFloatV("##number", &field.Numbers[n], 0, 0, "%g", 0)
			})
		}
		imgui.PopID()
	}
}

// drawRowOfBoxes draws a label, and boxes of equal width in the rest of the line.
func drawRowOfBoxes(label string, count int, drawBox func(i int)) {
	const gap = 3 // pixels
	imgui.AlignTextToFramePadding()
	imgui.TextUnformatted(label)
	imgui.SameLineV(0.32*imgui.WindowWidth(), 0)
	width := (imgui.ContentRegionAvail().X+gap)/float32(count) - gap
	for i := range count {
		if i > 0 {
			imgui.SameLineV(0, gap)
		}
		imgui.PushIDInt(int32(i))
		imgui.SetNextItemWidth(width)
		drawBox(i)
		imgui.PopID()
	}
}

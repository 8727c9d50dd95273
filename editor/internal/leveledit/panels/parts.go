//go:build cgo

package panels

import (
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/editor/internal/document"
	"tumbledown/editor/internal/form"
	"tumbledown/editor/internal/leveledit/workspace"
	"tumbledown/editor/internal/panel"
	"tumbledown/editor/internal/property"
	"tumbledown/internal/ui"
	"tumbledown/sim/level"
)

// parts is the list of an instance's nodes, each of which can be moved or hidden.
type parts struct {
	chosen string
	place  form.Form
}

func (w *Window) drawParts(entry *document.Entry) {
	if entry.Prefab == "" || !imgui.CollapsingHeaderTreeNodeFlags("Parts") {
		return
	}
	p, list := &w.properties.parts, w.Level.Parts(entry.ID)
	if len(list) == 0 {
		ui.Dim("It is all one piece.")
		return
	}
	imgui.BeginChildStrV("parts", imgui.Vec2{Y: float32(min(len(list), 7)) * imgui.FrameHeightWithSpacing()}, 0, 0)
	panel.Rows(len(list), -1, func(i int) { w.drawPart(entry, i, list[i]) })
	imgui.EndChild()
	at := slices.IndexFunc(list, func(part level.Part) bool { return part.Name == p.chosen })
	if at < 0 {
		ui.Dim("Clear a box to hide a part of this instance, or click a name to move it.")
		return
	}
	imgui.PushIDStr("part")
	defer imgui.PopID()
	p.place.Set = func(edit property.Edit) error {
		return w.Level.MovePart(entry.ID, p.chosen, edit.Keys[0], edit.JSON, edit.Continues)
	}
	p.place.Fields(property.Path{Owner: p.chosen}, workspace.PartFields(entry, list[at]), nil)
	w.reportError(&p.place)
	if panel.Button("Put it back", "Where the prefab has it.", true) {
		w.Toasts.Warn(w.Level.ResetPart(entry.ID, p.chosen))
	}
}

func (w *Window) drawPart(entry *document.Entry, row int, part level.Part) {
	imgui.PushIDInt(int32(row))
	defer imgui.PopID()
	shown := !part.Hidden
	if imgui.Checkbox("##shown", &shown) {
		w.Toasts.Warn(w.Level.HidePart(entry.ID, part.Name, !shown))
	}
	imgui.SameLine()
	label := strings.Repeat("   ", min(part.Depth, 6)) + part.Name
	if ui.Choice(row, label, part.Name == w.properties.parts.chosen) {
		w.properties.parts.chosen = part.Name
	}
}

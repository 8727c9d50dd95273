//go:build cgo

package panels

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/editor/internal/form"
	"tumbledown/editor/internal/leveledit/workspace"
	"tumbledown/editor/internal/panel"
	"tumbledown/internal/ui"
)

type dialog struct {
	workspace.Dialog
	opens bool
	box   panel.Line // for a file's name
}

// Ask opens a dialog.
func (w *Window) Ask(d workspace.Dialog) {
	w.dialog = dialog{Dialog: d, opens: true}
	w.dialog.box.Focus()
}

func (w *Window) drawDialog() {
	const name = "##author dialog"
	const flags = imgui.WindowFlagsNoTitleBar | imgui.WindowFlagsNoResize | imgui.WindowFlagsNoMove
	d := &w.dialog
	isNew := d.opens
	d.opens = false
	if isNew {
		imgui.OpenPopupStr(name)
	}
	area := imgui.MainViewport()
	anchor, dimmed := imgui.Vec2{X: 0.5, Y: 0.5}, float32(0.45)
	if d.Preview != nil { // The world is to be seen.
		anchor.Y = 0.95
		dimmed = 0
	}
	imgui.SetNextWindowPosV(imgui.Vec2{X: area.Center().X, Y: anchor.Y * area.Size().Y}, imgui.CondAlways, anchor)
	imgui.SetNextWindowSize(imgui.Vec2{X: min(34*imgui.FontSize(), area.Size().X)})
	imgui.PushStyleColorVec4(imgui.ColModalWindowDimBg, imgui.Vec4{W: dimmed})
	open := imgui.BeginPopupModalV(name, nil, flags)
	imgui.PopStyleColor()
	if !open {
		return
	}
	defer imgui.EndPopup()
	ui.Heading(d.Title)
	switch {
	case d.Files != nil:
		drawFiles(d.Files)
		d.box.Draw("A name, or a whole path", &d.Files.Name)
	case d.Tunings != nil:
		form.Tunings(d.Tunings)
	case d.Prefabs != nil:
		drawPrefabs(d.Prefabs, &d.box)
	case d.Fields != nil:
		drawFields(d.Fields, isNew)
	default:
		ui.Text(d.Text)
	}
	if d.Preview != nil {
		d.Preview()
	}
	imgui.Spacing()
	drawAnswers(d.Answers, !isNew) // The key that opened it does not answer it.
}

func drawAnswers(answers []workspace.Answer, takesKeys bool) {
	for i, answer := range answers {
		byKey := i == 0 && panel.Entered() || i == len(answers)-1 && panel.Escaped()
		if i > 0 {
			panel.SameLineFor(answer.Label)
		}
		if imgui.Button(answer.Label) || byKey && takesKeys {
			imgui.CloseCurrentPopup()
			if answer.Run != nil {
				answer.Run()
			}
		}
	}
}

func drawFiles(c *workspace.FileChooser) {
	ui.Dim(c.Folder)
	height := min(12*imgui.FontSize(), imgui.MainViewport().Size().Y/3)
	imgui.BeginChildStrV("files", imgui.Vec2{Y: height}, imgui.ChildFlagsBorders, 0)
	defer imgui.EndChild()
	for i, entry := range c.Entries() {
		if ui.Choice(i, entry, entry == c.Name) {
			c.Choose(entry)
		}
	}
}

//go:build cgo

package panels

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/editor/internal/panel"
	"tumbledown/internal/ui"
)

// dialog is a question that must be answered before work goes on.
type dialog struct {
	title   string
	body    func()
	answers []answer // Enter gives the first, and Esc the last
	opens   bool
}

type answer struct {
	label string
	run   func() // may be nil, and may ask another question
}

func (s *Window) ask(title string, body func(), answers ...answer) {
	s.gesture = nil
	s.dialog = dialog{title, body, answers, true}
}

func (s *Window) drawDialog() {
	const name = "##author dialog"
	d, area := s.dialog, imgui.MainViewport()
	s.dialog.opens = false
	if d.opens {
		imgui.OpenPopupStr(name)
	}
	imgui.SetNextWindowPosV(area.Center(), imgui.CondAlways, imgui.Vec2{X: 0.5, Y: 0.5})
	imgui.SetNextWindowSize(imgui.Vec2{X: min(34*imgui.FontSize(), area.Size().X)})
	imgui.PushStyleColorVec4(imgui.ColModalWindowDimBg, imgui.Vec4{W: 0.45})
	open := imgui.BeginPopupModalV(name, nil,
		imgui.WindowFlagsNoTitleBar|imgui.WindowFlagsNoResize|imgui.WindowFlagsNoMove)
	imgui.PopStyleColor()
	if !open {
		return
	}
	defer imgui.EndPopup()
	ui.Heading(d.title)
	d.body()
	imgui.Spacing()
	for i, a := range d.answers {
		key := i == 0 && panel.Entered() || i == len(d.answers)-1 && panel.Escaped()
		if imgui.Button(a.label) || key && !d.opens {
			imgui.CloseCurrentPopup()
			if a.run != nil {
				a.run()
			}
		}
		imgui.SameLine()
	}
	imgui.NewLine()
}

func saying(text string) func() { return func() { ui.Text(text) } }

//go:build cgo

package panels

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/editor/internal/panel"
	"tumbledown/internal/ui"
)

// palette finds a command, a prefab or an entity by a few letters of its name.
type palette struct {
	opens  bool
	search string
	row    int
	box    panel.Line
}

// OpenPalette opens it, with the keys in its search box.
func (w *Window) OpenPalette() {
	w.palette = palette{opens: true}
	w.palette.box.Focus()
}

func (p *palette) close() {
	p.box = panel.Line{}
	imgui.CloseCurrentPopup()
}

func (w *Window) drawPalette() {
	const name = "##author palette"
	p := &w.palette
	area := imgui.MainViewport()
	if p.opens {
		p.opens = false
		imgui.OpenPopupStr(name)
	}
	imgui.SetNextWindowPosV(area.WorkPos().Add(imgui.Vec2{X: area.WorkSize().X / 2, Y: imgui.FontSize()}),
		imgui.CondAlways, imgui.Vec2{X: 0.5})
	imgui.SetNextWindowSize(imgui.Vec2{X: min(28*imgui.FontSize(), area.WorkSize().X)})
	if !imgui.BeginPopup(name) {
		return
	}
	defer imgui.EndPopup()
	if p.box.Draw("A prefab, a command or an entity", &p.search) {
		p.row = 0
	}
	found := w.Find(p.search)
	panel.ArrowThrough(&p.row, len(found))
	for i, f := range found {
		if ui.Choice(i, f.Name, i == p.row) || i == p.row && panel.Entered() {
			p.close()
			f.Run()
			return
		}
		imgui.SameLineV(imgui.WindowWidth()-imgui.CalcTextSize(f.Detail).X-imgui.FontSize(), 0)
		ui.Dim(f.Detail)
	}
	if panel.Escaped() {
		p.close()
	} else if !imgui.IsAnyItemActive() && !p.box.Waiting() { // Enter with nothing found has let go of it.
		p.box.Focus()
	}
}

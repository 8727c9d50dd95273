//go:build cgo

package panels

import (
	"slices"
	"strings"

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

const paletteKeys = "Space / Ctrl+P"

func (p *palette) open() {
	*p = palette{opens: true}
	p.box.Focus()
}

func (p *palette) close() {
	p.box = panel.Line{}
	imgui.CloseCurrentPopup()
}

type finding struct {
	name, kind string
	run        func()
}

func (s *Window) findings(search string) (found []finding) {
	const most = 12
	add := func(name, kind string, run func()) {
		if panel.Matches(name, search) {
			found = append(found, finding{name, kind, run})
		}
	}
	for _, category := range s.categories() {
		for _, item := range category.item {
			add(item.Name, "place", func() { s.take(item) })
		}
	}
	for _, c := range s.commands {
		if c.allowed() {
			add(c.name, c.keys, c.run)
		}
	}
	for _, kind := range s.ed.Kinds() {
		if e := s.entity(); e != 0 {
			add("Add "+kind.Name(), "component", func() { s.Warn(s.ed.AddComponent(e, kind)) })
		}
	}
	for i, entry := range s.ed.Entries() {
		if search != "" && len(found) < 50*most {
			add("Go to "+s.ed.Names()[i], "entity", func() { s.goTo(entry.ID) })
		}
	}
	if search != "" { // The less there is to it beyond what was typed, the likelier it is meant.
		rank := func(f finding) int {
			if strings.HasPrefix(strings.ToLower(f.name), strings.ToLower(search)) {
				return len(f.name)
			}
			return len(f.name) + 1000
		}
		slices.SortStableFunc(found, func(a, b finding) int { return rank(a) - rank(b) })
	}
	return found[:min(most, len(found))]
}

func (s *Window) drawPalette() {
	const name = "##author palette"
	p, area := &s.palette, imgui.MainViewport()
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
	found := s.findings(p.search)
	for key, by := range map[imgui.Key]int{imgui.KeyUpArrow: -1, imgui.KeyDownArrow: 1} {
		if imgui.IsKeyPressedBool(key) && len(found) > 0 {
			p.row = (p.row + by + len(found)) % len(found)
		}
	}
	for i, f := range found {
		if ui.Choice(i, f.name, i == p.row) || i == p.row && panel.Entered() {
			p.close()
			f.run()
			return
		}
		imgui.SameLineV(imgui.WindowWidth()-imgui.CalcTextSize(f.kind).X-imgui.FontSize(), 0)
		ui.Dim(f.kind)
	}
	if panel.Escaped() {
		p.close()
	} else if !imgui.IsAnyItemActive() && !p.box.Waiting() { // Enter with nothing found has let go of it.
		p.box.Focus()
	}
}

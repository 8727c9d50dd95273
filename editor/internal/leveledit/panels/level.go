//go:build cgo

package panels

import (
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/editor/internal/document"
	"tumbledown/editor/internal/panel"
	"tumbledown/editor/internal/property"
	"tumbledown/internal/ui"
	"tumbledown/sim/ecs"
)

// settings is the config that comes first, and open.
const settings = "settings"

// drawLevel draws the level's name, its settings with the sun, sky and fog, and its configs.
func (s *Window) drawLevel() {
	p, f := &s.properties, &s.properties.level
	if p.title.editLine(document.Level, s.ed.Title(), "The level's name") {
		s.ed.SetTitle(p.title.text)
	}
	if err := s.ed.Fault(document.Level); err != nil {
		ui.Alarm(err.Error() + ". The built-in settings are shown until that is mended.")
	}
	config := func(path property.Path) string { return strings.TrimPrefix(path.Owner, "config.") }
	f.Set = func(edit property.Edit) error {
		return s.ed.SetConfig(config(edit.Path), edit.Keys, edit.JSON, edit.Continues)
	}
	f.Reset = func(path property.Path) error { return s.ed.ResetConfig(config(path), path.Keys) }
	f.Choices = s.choices
	f.Follow = s.follow
	panel.Search("Search", &p.search, -1)
	others := slices.DeleteFunc(slices.Sorted(slices.Values(s.ed.Frame().Library().ConfigNames())),
		func(name string) bool { return name == settings })
	for i, name := range append([]string{settings}, others...) {
		if panel.Matches(name, p.search) {
			imgui.PushIDInt(int32(i))
			s.drawConfig(name)
			imgui.PopID()
		}
	}
	s.showRefusal(f)
}

func (s *Window) drawConfig(name string) {
	p, frame := &s.properties, s.ed.Frame()
	value, err := frame.InspectConfig(name)
	if err != nil { // An edit above has just taken it away.
		return
	}
	var base *ecs.Value
	if builtIn, err := frame.DefaultConfig(name); err == nil {
		base = &builtIn
	}
	var flags imgui.TreeNodeFlags
	if name == settings {
		flags = imgui.TreeNodeFlagsDefaultOpen
	}
	if p.search == name {
		imgui.SetNextItemOpen(true)
	}
	open := imgui.CollapsingHeaderTreeNodeFlagsV("##config", flags)
	ui.Tooltip(value.Help)
	if imgui.BeginPopupContextItem() {
		ui.Dim("A new config that starts as this one:")
		if imgui.InputTextWithHint("##new", "Its name", &p.newConfig, imgui.InputTextFlagsEnterReturnsTrue, nil) &&
			!s.Warn(s.ed.AddConfig(p.newConfig, name)) {
			p.search = p.newConfig
			p.newConfig = ""
			imgui.CloseCurrentPopup()
		}
		imgui.EndPopup()
	}
	imgui.SameLineV(2.2*imgui.FontSize(), 0)
	imgui.TextUnformatted(name)
	if open {
		p.level.Fields(property.Path{Owner: "config." + name}, value, base)
	}
}

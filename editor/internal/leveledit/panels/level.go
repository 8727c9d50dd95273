//go:build cgo

package panels

import (
	"encoding/hex"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/editor/internal/document"
	"tumbledown/editor/internal/leveledit/workspace"
	"tumbledown/editor/internal/panel"
	"tumbledown/editor/internal/property"
	"tumbledown/internal/ui"
	"tumbledown/sim/ecs"
)

// drawLevel draws the level's name, its settings with the sun, sky and fog, and its configs.
func (w *Window) drawLevel() {
	p := &w.properties
	f := &p.level
	if p.title.editLine(document.Level, w.Level.Title(), "The level's name") {
		w.Level.SetTitle(p.title.text)
	}
	if err := w.Level.Fault(document.Level); err != nil {
		ui.Alarm(err.Error() + ". The built-in settings are shown until that is mended.")
	}
	f.Set = w.SetConfig
	f.Reset = w.ResetConfig
	f.Choices = w.Choices
	f.Follow = w.Follow
	panel.Search("Search", &w.ConfigQuery, -1)
	for _, name := range w.Configs() {
		imgui.PushIDStr(hex.EncodeToString([]byte(name))) // ImGui would read a ### in the name.
		w.drawConfig(name)
		imgui.PopID()
	}
	w.reportError(f)
}

func (w *Window) drawConfig(name string) {
	p := &w.properties
	frame := w.Level.Frame()
	value, err := frame.InspectConfig(name)
	if err != nil { // An edit above has just taken it away.
		return
	}
	var base *ecs.Value
	if builtIn, err := frame.DefaultConfig(name); err == nil {
		base = &builtIn
	}
	var flags imgui.TreeNodeFlags
	if name == workspace.Settings {
		flags = imgui.TreeNodeFlagsDefaultOpen
	}
	if w.ConfigQuery == name {
		imgui.SetNextItemOpen(true)
	}
	open := imgui.CollapsingHeaderTreeNodeFlagsV("##config", flags)
	ui.Tooltip(value.Help)
	if imgui.BeginPopupContextItem() {
		ui.Dim("A new config that starts as this one:")
		if imgui.InputTextWithHint("##new", "Its name", &p.newConfig, imgui.InputTextFlagsEnterReturnsTrue, nil) &&
			!w.Toasts.Warn(w.Level.AddConfig(p.newConfig, name)) {
			w.ConfigQuery = p.newConfig
			p.newConfig = ""
			imgui.CloseCurrentPopup()
		}
		imgui.EndPopup()
	}
	imgui.SameLineV(2.2*imgui.FontSize(), 0)
	imgui.TextUnformatted(name)
	if open {
		p.level.Fields(property.ConfigPath(name), value, base)
	}
}

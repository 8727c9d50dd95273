//go:build cgo

package inspect

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/editor/internal/document"
	"tumbledown/editor/internal/panel"
	"tumbledown/editor/internal/property"
	"tumbledown/editor/internal/tuning"
	"tumbledown/internal/ui"
	"tumbledown/sim/ecs"
	"tumbledown/sim/world"
)

type configs struct {
	chosen, search string
	saves          bool // the dialog is to open
	file           string
	refusal        error

	library  *world.Library // that the two below are for
	defaults map[string]*ecs.Value
	tracker  *tuning.Tracker
}

// config returns one with its default, which may be nil.
func (in *Inspector) config(name string) (path property.Path, now ecs.Value, usual *ecs.Value) {
	c := &in.configs
	if c.library != in.f.Library() {
		c.library = in.f.Library()
		c.defaults = map[string]*ecs.Value{}
		c.file = in.levelFile()
		c.tracker = &tuning.Tracker{Level: in.epoch.Level, Start: in.epoch.Start}
		for _, name := range c.library.ConfigNames() {
			if usual, err := in.f.DefaultConfig(name); err == nil {
				c.defaults[name] = &usual
			}
		}
	}
	now, _ = in.f.InspectConfig(name) // One that this level lacks has no field.
	return tuning.ConfigPath(name), now, c.defaults[name]
}

// levelFile offers the level's own file, or else a place for a copy. The dialog shows it before anything is written.
func (in *Inspector) levelFile() string {
	name := in.epoch.Level.Name
	if _, err := os.Stat(name); err == nil && document.IsLevel(name) && (in.status.Hosting || in.playback.Replay() != nil) {
		return name
	}
	return filepath.Join(in.options.Levels, in.levelStem()+"-tuned.json")
}

func (in *Inspector) drawConfigs() {
	c := &in.configs
	path, now, usual := in.config(c.chosen)
	unsaved := c.tracker.Unsaved(in.f)
	label := "Save…###save"
	if len(unsaved) > 0 {
		label = fmt.Sprintf("Save %d…###save", len(unsaved))
	}
	panel.Search("Config or key", &c.search, -6*imgui.FontSize())
	imgui.SameLine()
	if panel.Button(label, "Write what has been tuned into the level's file.", true) || c.saves {
		c.saves = false
		c.refusal = nil
		imgui.OpenPopupStr(savePopup)
	}
	in.drawSaving(unsaved)
	in.drawConfigList()
	if now.Field == nil {
		return
	}
	ui.Heading(c.chosen)
	if changed := property.Differences(path, now, usual); len(changed) > 0 {
		imgui.SameLine()
		if panel.Button("Reset all", "Back to what is built in.", in.status.MayEdit) {
			in.resetConfig(path, now, usual)
		}
	}
	ui.Dim(now.Help)
	if imgui.BeginChildStr("keys") {
		in.form.Fields(path, now, usual)
	}
	imgui.EndChild()
}

func (in *Inspector) resetConfig(path property.Path, now ecs.Value, usual *ecs.Value) {
	for _, edit := range property.Differences(path, *usual, &now) {
		in.set(edit.String(), edit.JSON)
	}
}

func (in *Inspector) drawConfigList() {
	c := &in.configs
	defer imgui.EndChild()
	if !imgui.BeginChildStrV("list", imgui.Vec2{Y: imgui.ContentRegionAvail().Y / 3.2},
		imgui.ChildFlagsBorders|imgui.ChildFlagsResizeY, 0) {
		return
	}
	if !imgui.BeginTable("names", 2) {
		return
	}
	defer imgui.EndTable()
	for i, name := range slices.Sorted(slices.Values(in.f.Library().ConfigNames())) {
		path, now, usual := in.config(name)
		if !panel.Matches(name, c.search) && !slices.ContainsFunc(now.Items, func(key ecs.Value) bool {
			return panel.Matches(name+" "+key.Name, c.search)
		}) {
			continue
		}
		imgui.TableNextColumn()
		if ui.Choice(i, name, name == c.chosen) {
			c.chosen = name
		}
		if changed := len(property.Differences(path, now, usual)); changed > 0 {
			imgui.SameLine()
			imgui.TextColored(ui.Accent, fmt.Sprint("● ", changed))
		}
	}
}

const savePopup = "Save into the level"

func (in *Inspector) drawSaving(unsaved []property.Edit) {
	c := &in.configs
	imgui.SetNextWindowSize(imgui.Vec2{X: min(36*imgui.FontSize(), imgui.MainViewport().Size().X)})
	if !imgui.BeginPopup(savePopup) {
		return
	}
	defer imgui.EndPopup()
	ui.Heading(savePopup)
	if len(unsaved) == 0 {
		ui.Dim("No config differs from the level's.")
	}
	for _, edit := range unsaved {
		ui.Text(strings.TrimPrefix(edit.String(), "config.") + " = " + edit.JSON)
	}
	imgui.SetNextItemWidth(-1)
	imgui.InputTextWithHint("##file", "A level file", &c.file, 0, nil)
	entered := imgui.IsItemDeactivated() && panel.Entered()
	if _, err := os.Stat(c.file); err == nil {
		ui.Dim("Only these keys change in that file.")
	} else {
		ui.Dim("That file begins as a copy of this level.")
	}
	if c.refusal != nil {
		ui.Alarm(c.refusal.Error())
	}
	if imgui.Button("Save") || entered {
		c.refusal = c.tracker.Save(in.f, c.file)
		if c.refusal == nil {
			in.notes.Tell("Saved " + c.file)
			imgui.CloseCurrentPopup()
		}
	}
	imgui.SameLine()
	if imgui.Button("Cancel") {
		imgui.CloseCurrentPopup()
	}
}

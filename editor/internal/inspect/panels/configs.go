//go:build cgo

package panels

import (
	"fmt"
	"os"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/editor/internal/form"
	"tumbledown/editor/internal/panel"
	"tumbledown/editor/internal/property"
	"tumbledown/editor/internal/tuning"
	"tumbledown/internal/ui"
)

// saving is the dialog that writes what was tuned into a level.
type saving struct {
	opens bool
	err   error
}

func (w *Window) drawConfigs() {
	c := &w.Configs
	unsaved := w.Unsaved()
	label := "Save…###save"
	if len(unsaved) > 0 {
		label = fmt.Sprintf("Save %d…###save", len(unsaved))
	}
	panel.Search("Config or key", &c.Query, -6*imgui.FontSize())
	imgui.SameLine()
	if panel.Button(label, "Write what has been tuned into the level's file.", true) || w.saving.opens {
		w.saving = saving{}
		imgui.OpenPopupStr(savePopup)
	}
	w.drawSaving(unsaved)
	w.drawConfigList()
	path, now, base := w.Config(c.Chosen)
	if now.Field == nil {
		return
	}
	ui.Heading(c.Chosen)
	if changed := property.Differences(path, now, base); len(changed) > 0 {
		imgui.SameLine()
		if panel.Button("Reset all", "Back to what is built in.", w.Status.MayEdit) {
			w.ResetConfig(c.Chosen)
		}
	}
	ui.Dim(now.Help)
	if imgui.BeginChildStr("keys") {
		w.form.Fields(path, now, base)
	}
	imgui.EndChild()
}

func (w *Window) drawConfigList() {
	defer imgui.EndChild()
	if !imgui.BeginChildStrV("list", imgui.Vec2{Y: imgui.ContentRegionAvail().Y / 3.2},
		imgui.ChildFlagsBorders|imgui.ChildFlagsResizeY, 0) {
		return
	}
	if !imgui.BeginTable("names", 2) {
		return
	}
	defer imgui.EndTable()
	for i, row := range w.ConfigRows() {
		imgui.TableNextColumn()
		if ui.Choice(i, row.Name, row.Name == w.Configs.Chosen) {
			w.Configs.Chosen = row.Name
		}
		if row.Changed > 0 {
			imgui.SameLine()
			imgui.TextColored(ui.Accent, fmt.Sprint("● ", row.Changed))
		}
	}
}

const savePopup = "Save into the level"

func (w *Window) drawSaving(unsaved []tuning.Change) {
	imgui.SetNextWindowSize(imgui.Vec2{X: min(36*imgui.FontSize(), imgui.MainViewport().Size().X)})
	if !imgui.BeginPopup(savePopup) {
		return
	}
	defer imgui.EndPopup()
	ui.Heading(savePopup)
	if len(unsaved) == 0 {
		ui.Dim("Nothing that was tuned differs from the level.")
	}
	form.Tunings(unsaved)
	w.Choose(unsaved)
	imgui.SetNextItemWidth(-1)
	imgui.InputTextWithHint("##file", "A level file", &w.Tuned.File, 0, nil)
	entered := imgui.IsItemDeactivated() && panel.Entered()
	if _, err := os.Stat(w.Tuned.File); err == nil {
		ui.Dim("Only these keys change in that file.")
	} else {
		ui.Dim("That file begins as a copy of this level.")
	}
	if w.saving.err != nil {
		ui.Alarm(w.saving.err.Error())
	}
	if imgui.Button("Save") || entered {
		w.saving.err = w.SaveTuning()
		if w.saving.err == nil {
			imgui.CloseCurrentPopup()
		}
	}
	imgui.SameLine()
	if imgui.Button("Cancel") {
		imgui.CloseCurrentPopup()
	}
}

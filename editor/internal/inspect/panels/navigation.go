//go:build cgo

package panels

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/editor/internal/overlay"
	"tumbledown/editor/internal/panel"
	"tumbledown/internal/ui"
	"tumbledown/sim/world"
)

func (w *Window) drawNavigation() {
	n := &w.Navigation
	imgui.Checkbox("Keep it on show", &n.Pinned)
	ui.Tooltip("Otherwise it shows only while this panel does.")
	bake, baking := w.ShowNavmesh()
	imgui.SameLine()
	switch {
	case baking:
		ui.Dim("Baking…")
	case bake.Err == nil:
		ui.Dim(fmt.Sprintf("Baked and drawn in %.2f s", bake.Took.Seconds()))
	}
	if bake.Err != nil {
		imgui.NewLine()
		ui.Alarm(bake.Err.Error())
	}
	for i, stage := range bake.Stages {
		if i%4 != 0 {
			imgui.SameLine()
		}
		if imgui.RadioButtonBool(stage.Name, stage.Name == n.StageOf(bake).Name) {
			n.Stage = i
		}
	}
	if bake.Mesh != nil {
		ui.Dim(n.StageOf(bake).Help)
	}
	imgui.SeparatorText("The walker")
	w.form.Fields(w.Config(world.Navmeshes.Name()))
	imgui.SeparatorText("A test path")
	w.drawTestPath(bake)
	imgui.SeparatorText("Agents")
	for i, e := range w.Agents() {
		if ui.Choice(i, w.Describe(e), e == w.Entity) {
			w.Select(w.Frame.Name(e))
		}
	}
}

func (w *Window) drawTestPath(bake overlay.Bake) {
	if imgui.Button("Click two ends") {
		w.StartTestPath()
	}
	imgui.SameLine()
	if panel.Button("Clear", "", w.HasTestPath()) {
		w.ClearTestPath()
	}
	if bake.Mesh != nil && w.HasTestPath() {
		ui.Text(w.TestPath())
	}
}

//go:build cgo

package inspect

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/editor/internal/overlay"
	"tumbledown/editor/internal/panel"
	"tumbledown/editor/internal/tuning"
	"tumbledown/editor/internal/viewport"
	"tumbledown/internal/ui"
	"tumbledown/sim/feature/agent"
	"tumbledown/sim/geom"
	"tumbledown/sim/nav"
	"tumbledown/sim/world"
)

var navmeshPath = tuning.ConfigPath(world.Navmeshes.Name())

type navigation struct {
	shown   bool
	visible bool // its panel is, in this frame
	stage   int  // −1 for the last
	baker   overlay.Baker
	ends    []geom.Vec3 // of the test path
}

func (n *navigation) stageOf(bake overlay.Bake) nav.Stage {
	return bake.Stages[(n.stage+len(bake.Stages))%len(bake.Stages)]
}

func (in *Inspector) drawNavigation() {
	n := &in.navigation
	n.visible = true
	imgui.Checkbox("Keep it on show", &n.shown)
	ui.Tooltip("Otherwise it shows only while this panel does.")
	bake, baking := n.baker.Bake(in.f)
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
		if imgui.RadioButtonBool(stage.Name, stage.Name == n.stageOf(bake).Name) {
			n.stage = i
		}
	}
	if bake.Mesh != nil {
		ui.Dim(n.stageOf(bake).Help)
	}
	imgui.SeparatorText("The walker")
	in.form.Fields(in.config(world.Navmeshes.Name()))
	imgui.SeparatorText("A test path")
	in.drawTestPath(bake)
	imgui.SeparatorText("Agents")
	for e := range agent.Agents.All(in.f) {
		text := in.f.Name(e)
		if status := overlay.Status(in.overlays, in.f, e); status != "" {
			text += ": " + status
		}
		if ui.Choice(int(uint32(e)), text, e == in.chosen) {
			in.selected = in.f.Name(e)
			in.entities.reveals = true
		}
	}
}

func (in *Inspector) drawTestPath(bake overlay.Bake) {
	n := &in.navigation
	if imgui.Button("Click two ends") {
		n.ends = nil
		in.pointer.hint = "Click where the path starts."
		in.pointer.tool = func(from viewport.Hit) {
			n.ends = []geom.Vec3{from.Position}
			in.pointer.hint = "Click where it ends."
			in.pointer.tool = func(to viewport.Hit) { n.ends = append(n.ends, to.Position) }
		}
	}
	imgui.SameLine()
	if panel.Button("Clear", "", len(n.ends) > 0) {
		n.ends = nil
		in.pointer.tool = nil
	}
	if len(n.ends) == 2 && bake.Mesh != nil {
		ui.Text(describePath(in.f.Route(n.ends[0], n.ends[1])))
	}
}

func describePath(corners []geom.Vec3, reached bool) string {
	var length float32
	for i := 1; i < len(corners); i++ {
		length += corners[i].Distance(corners[i-1])
	}
	switch {
	case len(corners) == 0:
		return "The start is off the navmesh."
	case !reached:
		return fmt.Sprintf("It cannot be reached. The nearest is %.1f m along.", length)
	}
	return fmt.Sprintf("%.1f m, with %d corners on the way.", length, max(0, len(corners)-2))
}

func (in *Inspector) drawNavmesh(canvas *overlay.Canvas) {
	n := &in.navigation
	shown := n.shown || n.visible
	n.visible = false
	if !shown {
		return
	}
	bake, _ := n.baker.Bake(in.f)
	if bake.Mesh == nil {
		return
	}
	canvas.Stage(n.stageOf(bake))
	ends := n.ends
	// The path follows the mouse until the second click.
	if len(ends) == 1 && in.pointer.tool != nil && viewport.Hovered() {
		if hit, found := in.pointedAt(); found {
			ends = []geom.Vec3{ends[0], hit.Position}
		}
	}
	if len(ends) == 2 {
		corners, reached := in.f.Route(ends[0], ends[1])
		canvas.Route(corners, reached, ends[1])
		canvas.Bold(viewport.White).Label(ends[1], describePath(corners, reached))
	}
}

//go:build cgo

package inspect

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/editor/internal/overlay"
	"tumbledown/editor/internal/panel"
	"tumbledown/editor/internal/property"
	"tumbledown/internal/ui"
	"tumbledown/sim/ecs"
	"tumbledown/sim/kcc"
	"tumbledown/sim/world"
)

func (in *Inspector) drawEntity() {
	f, e := in.f, in.chosen
	switch {
	case in.selected == "":
		ui.Dim("Click something in the world, or in the list.")
		return
	case e == 0:
		ui.Heading(in.selected)
		ui.Dim("It is not there at this tick.")
		return
	}
	in.drawEntityHead()
	imgui.BeginChildStr("components")
	defer imgui.EndChild()
	path, loaded := property.Path{Owner: in.selected}, in.asLoaded()
	in.form.Fields(path, f.InspectPose(e), nil)
	components := f.Inspect(e).Items
	// What makes it what it is comes before what everything has.
	common := []string{world.Bodies.Name(), world.Colliders.Name()}
	slices.SortStableFunc(components, func(a, b ecs.Value) int {
		return slices.Index(common, a.Name) - slices.Index(common, b.Name)
	})
	for _, component := range components {
		path, base := path.To(component.Name), property.Member(loaded, component.Name)
		switch {
		case !in.form.Header(path, component):
		case component.Name == kcc.Controllers.Name():
			drawProcessors(f, kcc.Controllers.Get(f, e).Registrations())
			in.form.Fields(path, property.Without(component, "running"), base)
		case component.Name == world.Joints.Name():
			in.drawOwnJoints(path, property.Relevant(component), base)
		default:
			in.form.Fields(path, property.Relevant(component), base)
		}
	}
}

func (in *Inspector) drawEntityHead() {
	f, e := in.f, in.chosen
	ui.Heading(in.selected)
	if panel.Button("Go to", "Bring the camera here (F).", true) {
		in.focus(e)
	}
	imgui.SameLine()
	if panel.Button("Follow", "Keep the camera with it (Shift+F).", true) {
		in.toggleFollowing()
	}
	imgui.SameLine()
	if panel.Button("Delete", "Remove it, and all that is below it (Delete).", in.status.MayEdit) {
		in.set(in.selected+".delete", "true")
	}
	if parent := f.Name(world.Nodes.Get(f, e).Parent); parent != "" {
		imgui.SameLine()
		if panel.Button("Parent", parent, true) {
			in.choose(parent)
		}
	}
	if body := f.Body(e); world.Bodies.Has(f, e) {
		imgui.SameLine()
		if panel.Button("Plot speed", "A right click on the name of any number plots that.", true) {
			in.plotLength(property.Path{Owner: in.selected, Keys: []string{"body", "velocity"}}, "m/s")
		}
		facts := []string{
			fmt.Sprintf("%.2f m/s", f.Physics.Velocity(body).Length()),
			"awake", fmt.Sprint(len(f.Touches(body)), " contacts"),
		}
		if f.Physics.Asleep(body) {
			facts[1] = "asleep"
		}
		if status := overlay.Status(in.overlays, f, e); status != "" {
			facts = append(facts, status)
		}
		ui.Dim(strings.Join(facts, " · "))
	}
}

// asLoaded returns the chosen entity's components as the level has them, or nil. A velocity is never marked as changed.
func (in *Inspector) asLoaded() *ecs.Value {
	e := in.epoch.Start.Find(in.selected)
	if e == 0 {
		return nil
	}
	loaded := in.epoch.Start.Inspect(e)
	if body := property.Member(&loaded, world.Bodies.Name()); body != nil {
		*body = property.Without(*body, "velocity", "angular_velocity")
	}
	return &loaded
}

func (in *Inspector) drawOwnJoints(path property.Path, list ecs.Value, base *ecs.Value) {
	standing := overlay.JointsOf(in.f, in.chosen)
	for i, joint := range list.Items {
		key, reading := strconv.Itoa(i), "its other end is gone"
		if at := slices.IndexFunc(standing, func(j overlay.Joint) bool { return j.Index == i }); at >= 0 {
			reading = fmt.Sprintf("%s · %.0f N", standing[at].Reading(), standing[at].Force)
		}
		imgui.SeparatorText(key + ": " + reading)
		in.form.Fields(path.To(key), joint, property.Member(base, key))
	}
}

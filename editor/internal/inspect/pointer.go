//go:build cgo

package inspect

import (
	"fmt"
	"math"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/editor/internal/overlay"
	"tumbledown/editor/internal/viewport"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/drag"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// pointer is what the mouse is doing in the world.
type pointer struct {
	tool func(viewport.Hit) // takes the next click, in place of selecting
	hint string

	held     string    // the entity under the button that is down
	distance float32   // m from the camera to where it is held
	offset   geom.Vec3 // from there to its centre
	pulls    bool      // the simulation is dragging it
	asked    geom.Vec3
	askedAt  world.Tick
}

func pressed(key imgui.Key, repeats bool) bool {
	return imgui.IsKeyPressedBoolV(key, repeats) && !imgui.CurrentIO().WantTextInput()
}

// Cancels reports whether Esc would close one of its menus, or put down a tool.
func (in *Inspector) Cancels() bool { return in.cancels }

// work handles the mouse and keys in the world.
func (in *Inspector) work() {
	if pressed(imgui.KeyTab, false) && !imgui.CurrentIO().KeyAlt() {
		in.swapsControls = true
	}
	h := &in.pointer
	if pressed(imgui.KeyEscape, false) && in.cancels {
		h.tool = nil
		if imgui.IsPopupOpenStrV("", imgui.PopupFlagsAnyPopup) {
			imgui.InternalClosePopupToLevel(0, true)
		}
	}
	in.cancels = h.tool != nil || imgui.IsPopupOpenStrV("", imgui.PopupFlagsAnyPopup)
	switch {
	case h.held != "":
		in.carry()
		return
	case !mouseFree():
		return
	case viewport.Clicked(imgui.MouseButtonRight):
		h.tool = nil
	}
	if in.steer() {
		return
	}
	in.handleKeys()
	if !viewport.Hovered() {
		return
	}
	clicked := imgui.IsMouseClickedBool(imgui.MouseButtonLeft)
	if !clicked && h.tool == nil {
		return
	}
	switch hit, found := in.pointedAt(); {
	case h.tool != nil && found:
		in.sketch.Bold(viewport.Gold).Circle(hit.Position, hit.Normal, 12*in.lens.Pixel(hit.Position))
		if tool := h.tool; clicked {
			h.tool = nil
			tool(hit)
		}
	case h.tool == nil:
		in.pick(hit)
	}
}

func (in *Inspector) pointedAt() (viewport.Hit, bool) {
	inside := in.inside()
	return in.shapes.Pick(in.f, in.lens.MouseRay(), func(e ecs.Entity) bool { return e == inside })
}

func (in *Inspector) handleKeys() {
	switch {
	case pressed(imgui.KeyC, false) && !imgui.CurrentIO().KeyCtrl():
		in.toggleCamera()
	case in.chosen == 0:
	case pressed(imgui.KeyF, false) && imgui.CurrentIO().KeyShift():
		in.toggleFollowing()
	case pressed(imgui.KeyF, false):
		in.focus(in.chosen)
	case pressed(imgui.KeyDelete, false):
		in.set(in.selected+".delete", "true")
	}
}

// pick selects the body that was hit, and takes hold of it if it moves.
func (in *Inspector) pick(hit viewport.Hit) {
	e := overlay.Carrier(in.f, hit.Entity)
	if e == 0 {
		e = hit.Entity
	}
	in.selected = in.f.Name(e)
	if e == 0 {
		return
	}
	in.choose(in.selected)
	if imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft) {
		in.focus(e)
	} else if world.Bodies.Has(in.f, e) && in.status.MayEdit {
		in.pointer = pointer{held: in.selected, distance: hit.Distance, offset: in.f.Center(e).Sub(hit.Position)}
	}
}

// carry pulls the held body after the mouse. If time stands still, or no force moves it, it is put there instead.
func (in *Inspector) carry() {
	const slack = 4 // pixels, within which it is a click
	h := &in.pointer
	e := in.f.Find(in.pointer.held)
	io := imgui.CurrentIO()
	if e == 0 || !imgui.IsMouseDown(imgui.MouseButtonLeft) || !mouseFree() {
		in.letGo()
		return
	}
	h.distance = geom.Clamp(h.distance*float32(math.Pow(1.12, float64(io.MouseWheel()))), 0.5, 500)
	if io.MouseDragMaxDistanceSqr()[imgui.MouseButtonLeft] < slack*slack || !imgui.IsMousePosValid() {
		return
	}
	to := in.lens.MouseRay().At(h.distance).Add(h.offset)
	in.sketch.Bold(viewport.Gold).Line(in.f.Center(e), to)
	in.sketch.Bold(viewport.Gold).Label(to, "")
	// It shows how high and how far it is.
	if floor, found := in.f.Physics.Ray(to, geom.Up(-100), physics.Filter{StaticOnly: true}); found {
		in.sketch.Pen(viewport.White).Line(to, floor.Position)
		in.sketch.Pen(viewport.White).Circle(floor.Position, floor.Normal, 0.3)
	}
	if to.Distance(h.asked) < 0.001 && (!h.pulls || in.f.Tick < h.askedAt+drag.Lease/4) {
		return
	}
	h.asked = to
	h.askedAt = in.f.Tick
	path, place := h.held+".position", to.Add(in.f.Pose(e).Position.Sub(in.f.Center(e)))
	if !in.status.Paused && !in.playback.Past() && in.f.Physics.Motion(in.f.Body(e)) == physics.Dynamic {
		h.pulls = true
		path = h.held + ".drag"
		place = to
	} else if ragdoll.Owners.Has(in.f, e) {
		place = to
	}
	if !in.set(path, spell(place)) {
		in.letGo()
	}
}

func (in *Inspector) letGo() {
	if h := &in.pointer; h.pulls && !in.playback.Past() && in.f.Find(h.held) != 0 {
		in.set(h.held+".drag", "null")
	}
	in.pointer = pointer{}
}

func spell(v geom.Vec3) string { return fmt.Sprintf("[%.3f,%.3f,%.3f]", v.X, v.Y, v.Z) }

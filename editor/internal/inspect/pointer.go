package inspect

import (
	"fmt"
	"math"

	"tumbledown/editor/internal/overlay"
	"tumbledown/editor/internal/property"
	"tumbledown/editor/internal/viewport"
	"tumbledown/sim/ecs"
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

// Hint says what the mouse would do now.
func (in *Inspector) Hint() string {
	switch {
	case in.input.Captured:
		return "Tab frees the mouse."
	case in.pointer.tool != nil:
		return in.pointer.hint
	case in.pointer.held != "":
		return "The wheel moves it nearer or further."
	case in.Playback.Past():
		return "Change anything here to see what would have happened."
	}
	return "Tab takes the controls. Click to select, drag to move, right-drag to fly."
}

// Cancels reports whether Esc would close one of its menus, or put down a tool.
func (in *Inspector) Cancels() bool { return in.cancels }

// awaitClick gives the next click in the world to a tool.
func (in *Inspector) awaitClick(hint string, tool func(viewport.Hit)) {
	in.pointer.hint = hint
	in.pointer.tool = tool
}

func (in *Inspector) handleWorld(focus Focus) {
	p := &in.pointer
	if in.input.Pressed("Tab") && !in.input.Alt {
		in.swapControls()
	}
	if in.input.Pressed("Esc") && in.cancels {
		p.tool = nil
		in.ui.ClosePopups()
		focus.Popup = false
	}
	in.cancels = p.tool != nil || focus.Popup
	switch {
	case p.held != "":
		in.drag()
		return
	case in.input.Captured:
		return
	case in.input.Clicked(in.input.Right):
		p.tool = nil
	}
	if in.steer() {
		return
	}
	in.handleKeys()
	if in.input.OverWorld() {
		in.handleClick()
	}
}

func (in *Inspector) handleKeys() {
	switch {
	case in.input.Pressed("C") && !in.input.Ctrl:
		in.ToggleCamera()
	case in.Entity == 0:
	case in.input.Pressed("F") && in.input.Shift:
		in.ToggleFollowing()
	case in.input.Pressed("F"):
		in.GoTo(in.Entity)
	case in.input.Pressed("Delete"):
		in.Delete()
	}
}

func (in *Inspector) handleClick() {
	tool := in.pointer.tool
	clicked := in.input.Left.Pressed
	if !clicked && tool == nil {
		return
	}
	switch hit, found := in.pointedAt(); {
	case tool == nil:
		in.pick(hit)
	case found:
		in.Sketch.Bold(viewport.Gold).Circle(hit.Position, hit.Normal, 12*in.lens.Pixel(hit.Position))
		if clicked {
			in.pointer.tool = nil
			tool(hit)
		}
	}
}

func (in *Inspector) pointedAt() (viewport.Hit, bool) {
	inside := in.inside()
	return in.shapes.Pick(in.Frame, in.lens.Ray(in.input.Mouse), func(e ecs.Entity) bool { return e == inside })
}

// pick selects the body that was hit, and takes hold of it if it moves.
func (in *Inspector) pick(hit viewport.Hit) {
	f := in.Frame
	e := overlay.Carrier(f, hit.Entity)
	if e == 0 {
		e = hit.Entity
	}
	if e == 0 {
		in.Select("")
		return
	}
	in.Inspect(f.Name(e))
	if in.input.Left.DoubleClicked {
		in.GoTo(e)
	} else if world.Bodies.Has(f, e) && in.Status.MayEdit {
		in.pointer = pointer{held: in.Selected, distance: hit.Distance, offset: f.Center(e).Sub(hit.Position)}
	}
}

// drag pulls the held body after the mouse. If time stands still, or no force moves it, it is put there instead.
func (in *Inspector) drag() {
	const renewEvery = physics.TickRate / 2 // The simulation lets go of a drag that is not asked for again.
	f := in.Frame
	p := &in.pointer
	e := f.Find(p.held)
	if e == 0 || !in.input.Left.Down || in.input.Captured {
		in.letGo()
		return
	}
	p.distance = geom.Clamp(p.distance*float32(math.Pow(1.12, float64(in.input.Wheel))), 0.5, 500)
	if !in.input.Left.Dragged() || !in.input.InWindow {
		return
	}
	to := in.lens.Ray(in.input.Mouse).At(p.distance).Add(p.offset)
	in.drawDrag(f.Center(e), to)
	if to.Distance(p.asked) < 0.001 && (!p.pulls || f.Tick < p.askedAt+renewEvery) {
		return
	}
	p.asked = to
	p.askedAt = f.Tick
	path := p.held + ".position"
	if !in.Status.Paused && !in.Playback.Past() && f.Physics.Motion(f.Body(e)) == physics.Dynamic {
		p.pulls = true
		path = p.held + ".drag"
	} else {
		to = to.Add(f.Pose(e).Position.Sub(property.Center(f, e)))
	}
	if !in.Set(path, vectorJSON(to)) {
		in.letGo()
	}
}

// drawDrag draws a line down to the floor too, which shows how high and how far the target is.
func (in *Inspector) drawDrag(from, to geom.Vec3) {
	in.Sketch.Bold(viewport.Gold).Line(from, to)
	in.Sketch.Bold(viewport.Gold).Label(to, "")
	if floor, found := in.Frame.Physics.Ray(to, geom.Up(-100), physics.Filter{StaticOnly: true}); found {
		in.Sketch.Pen(viewport.White).Line(to, floor.Position)
		in.Sketch.Pen(viewport.White).Circle(floor.Position, floor.Normal, 0.3)
	}
}

func (in *Inspector) letGo() {
	if p := &in.pointer; p.pulls && !in.Playback.Past() && in.Frame.Find(p.held) != 0 {
		in.Set(p.held+".drag", "null")
	}
	in.pointer = pointer{}
}

func vectorJSON(v geom.Vec3) string { return fmt.Sprintf("[%.3f,%.3f,%.3f]", v.X, v.Y, v.Z) }

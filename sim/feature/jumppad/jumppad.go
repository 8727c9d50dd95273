// Package jumppad launches whatever enters a pad, so that all of it comes down on one spot.
// It imports ground, ragdoll and grab.
package jumppad

import (
	"errors"
	"fmt"

	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/ground"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/kcc"
	"tumbledown/sim/nav"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// Pad launches the bodies that meet its collider, toward where it faces.
type Pad struct {
	Apex     float32    `default:"4" valid:"0.01 to 500" range:"0.5 to 20" unit:"m" help:"How far above the pad the arc peaks."`
	Distance float32    `default:"8" valid:"0 to 1000" range:"0 to 40" unit:"m" help:"How far ahead the arc comes back to the pad's height."`
	When     ecs.Entity `help:"A source. It launches only while that is on."`
}

// Pads is the component for a [Pad].
var Pads = ecs.NewComponent[Pad]("jump_pad", "Launches what enters it.")

var awake = world.NewWorklist(Pads)

// Launched is the event for a launch. Its Other is the pad.
var Launched = world.NewPredictedEvent("launched")

// System launches bodies.
var System = world.System{
	Name: "jump_pad", Help: "Launches what enters a pad.",
	Run:        run,
	Components: []ecs.Kind{Pads, awake.Marks},
	Handlers:   awake.Handlers(),
	Configs:    []world.ConfigKind{processors},
	Arcs:       appendArcs,
	Advice:     []world.Check{{Kind: Pads, Test: advise}},
}

func run(f *world.Frame) {
	// The limbs of one body, or the shapes of one prop, enter over about this many ticks.
	const entering = 20
	for e, pad := range awake.All(f) {
		if !f.Powered(pad.When) {
			awake.Rest(f, e)
			continue
		}
		for _, meeting := range f.Meetings(e) {
			whole := ragdoll.Whole(f, meeting.Entity)
			flight := Flights.Get(f, whole)
			if flight == nil || flight.pad != e || meeting.Entered && f.Tick > flight.began+entering {
				launch(f, e, Pads.Get(f, e), whole)
			}
		}
	}
	launchByColliders(f)
}

func launch(f *world.Frame, pad ecs.Entity, arc *Pad, whole ecs.Entity) {
	core := ragdoll.Core(f, whole)
	gravity := f.GravityOn(core)
	if f.Physics.Motion(f.Body(core)) != physics.Dynamic || gravity.Y > -weakestGravity {
		return
	}
	// It is the underside that flies the arc, so that everything touches down on the spot, whatever its size.
	from := ragdoll.CenterOfMass(f, whole)
	from.Y = ragdoll.Bottom(f, whole)
	step := substep
	if kcc.Controllers.Has(f, core) {
		step = world.Dt
	}
	velocity, seconds := arc.solve(f.Pose(pad), from, gravity, step)

	grab.ReleaseGrabbed.Raise(f, whole)
	ground.LeftGround.Raise(f, whole)
	ragdoll.Fling(f, whole, velocity)
	flyKCC(f, core)
	beginFlight(f, whole, Flight{pad: pad, began: f.Tick, ends: f.After(seconds)})
	f.Emit(world.Event{Kind: Launched, Entity: whole, Other: pad, Position: from, Speed: velocity.Length()})
}

// With less gravity than this, in m/s², nothing would come down again.
const weakestGravity = 0.01

// substep is the seconds in which the solver moves a body at a time.
const substep float32 = world.Dt / 4

// solve returns the velocity that takes a point over a pad's apex to its landing spot, and how long that takes.
func (pad *Pad) solve(pose geom.Pose, from, gravity geom.Vec3, step float32) (velocity geom.Vec3, seconds float32) {
	pull := -gravity.Y
	landing := pose.Position.AddScaled(pose.Orientation.Forward().Flat().Unit(), pad.Distance)
	rise := geom.Max(0, pose.Position.Y+pad.Apex-from.Y)
	drop := geom.Max(pad.Apex, from.Y-pose.Position.Y)
	seconds = geom.Sqrt(2*rise/pull) + geom.Sqrt(2*drop/pull)
	// A step's gravity is added before its move, which is as if the fall had begun half of one earlier.
	return landing.Sub(from).Scale(1/seconds).AddScaled(gravity, -(seconds+step)/2), seconds
}

// Arc returns evenly timed points on the way from a pad's origin to its landing spot.
// With too little gravity there are none.
func Arc(f *world.Frame, e ecs.Entity) (points []geom.Vec3) {
	const stretches = 32
	gravity, start := f.Settings().Gravity, f.Pose(e).Position
	if gravity.Y > -weakestGravity {
		return nil
	}
	velocity, seconds := Pads.Get(f, e).solve(f.Pose(e), start, gravity, 0)
	for i := range stretches + 1 {
		t := float32(i) * seconds / stretches
		points = append(points, start.AddScaled(velocity.AddScaled(gravity, t/2), t))
	}
	return points
}

// appendArcs offers agents each pad that is on. They may land well below it.
func appendArcs(f *world.Frame, arcs []nav.Arc) []nav.Arc {
	const overtime = 2 // times the flight back to the pad's height
	gravity := f.Settings().Gravity
	for e, pad := range Pads.All(f) {
		if gravity.Y <= -weakestGravity && f.Powered(pad.When) {
			pose := f.Pose(e)
			velocity, seconds := pad.solve(pose, pose.Position, gravity, 0)
			arcs = append(arcs,
				nav.Arc{From: pose.Position, Velocity: velocity, Gravity: gravity, Seconds: overtime * seconds})
		}
	}
	return arcs
}

func advise(f *world.Frame, e ecs.Entity) error {
	const stretches, headHeight = 32, 1.8
	gravity, start := f.Settings().Gravity, f.Pose(e).Position
	if gravity.Y > -weakestGravity {
		return errors.New("its arc cannot be: the level's gravity would never bring anything down")
	}
	velocity, seconds := Pads.Get(f, e).solve(f.Pose(e), start, gravity, substep)
	if velocity.Length() > physics.MaxSpeed {
		return errors.New("its arc cannot be: it needs more than the greatest speed; " +
			"raise the apex or shorten the distance")
	}
	// What is in the way after the apex may be where the author wants it to land.
	head := func(stretch int) geom.Vec3 {
		t := float32(stretch) * seconds / (2 * stretches)
		return start.Add(geom.Up(headHeight)).AddScaled(velocity.AddScaled(gravity, t/2), t)
	}
	for i := range stretches {
		if hit, found := f.Physics.Ray(head(i), head(i+1).Sub(head(i)), physics.Filter{StaticOnly: true}); found {
			return fmt.Errorf("its arc cannot be: a player would hit %q before the apex", f.Name(ecs.Entity(hit.Owner)))
		}
	}
	return nil
}

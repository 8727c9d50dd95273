// Package mover takes kinematic bodies back and forth along an eased path: platforms and
// blades. It moves them by velocity, so they carry their load. It imports no other feature.
package mover

import (
	"errors"
	"iter"

	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// Mover takes its entity from where it is placed to an offset, and back.
type Mover struct {
	Offset geom.Vec3  `default:"[0,0,-4]" valid:"-10000 to 10000" unit:"m" help:"The far end, along the entity's own axes as it is placed."`
	Time   float32    `default:"3" valid:"0.05 up" range:"0.5 to 20" unit:"s" help:"From one end to the other."`
	Pause  float32    `valid:"0 up" range:"0 to 10" unit:"s" help:"The wait at each end."`
	Phase  float32    `valid:"0 to 1" range:"0 to 1" help:"How far through the round trip it is."`
	When   ecs.Entity `help:"A source. While that is on it goes to the far end, and while that is off it goes home."`

	progress float32    `help:"How far along it is, from 0 at home to 1 at the far end."`
	yielding world.Tick `unit:"ticks" help:"How much longer a wired mover backs away from a character that it would crush."`
	start    geom.Pose  `show:"no"`
}

// Movers is the component for a [Mover].
var Movers = ecs.NewComponent[Mover]("mover",
	"Goes back and forth, easing in and out. It turns back from a character that it would crush.", world.Bodies)

var awake = world.NewWorklist(Movers)

// System moves them.
var System = world.System{
	Name: "mover", Help: "Takes platforms and blades back and forth.",
	Run: run, Stop: stop,
	Components: []ecs.Kind{Movers, awake.Marks},
	Handlers: awake.Handlers(
		world.OnAdd(Movers, begin), world.OnRemove(Movers, (*world.Frame).Halt), world.Edited.Handle(followEdit),
	),
	Checks: []world.Check{{Kind: Movers, Test: check}},
}

func check(f *world.Frame, e ecs.Entity) error {
	if !world.Bodies.Get(f, e).Kinematic {
		return errors.New(`it needs a body with "kinematic": true`)
	}
	return nil
}

// place returns where the entity's origin belongs at its progress.
func (m *Mover) place() geom.Vec3 {
	_, cos := geom.SinCos(float32(m.progress * geom.Pi))
	return m.start.Apply(m.Offset.Scale((1 - cos) / 2))
}

// followPhase sets the progress of one that has no wire.
func (m *Mover) followPhase() {
	if m.When != 0 {
		return
	}
	leg := m.Time + m.Pause
	seconds := float32(m.Phase * (leg + leg))
	m.progress = geom.Min(seconds/m.Time, 1)
	if seconds > leg {
		m.progress = 1 - geom.Min((seconds-leg)/m.Time, 1)
	}
}

// shuttle takes one that has no wire a tick further on its round trip.
func (m *Mover) shuttle(crushing bool) {
	if crushing {
		m.turnBack()
	}
	m.Phase += world.Dt / 2 / (m.Time + m.Pause)
	m.Phase -= geom.Floor(m.Phase)
	m.followPhase()
}

// followWire takes a wired one a tick toward the end that its source asks for.
// It reports whether it was there already.
func (m *Mover) followWire(on, crushing bool) (arrived bool) {
	const backOff = 0.5 // s
	switch {
	case crushing && m.yielding == 0:
		m.yielding = world.Ticks(backOff)
	case crushing:
		m.yielding = 0
	case m.yielding > 0:
		m.yielding--
	}
	step, before := world.Dt/m.Time, m.progress
	if on == (m.yielding > 0) {
		step = -step
	}
	m.progress = geom.Clamp(m.progress+step, 0, 1)
	m.Phase = m.progress * m.Time / (2 * (m.Time + m.Pause)) // If the wire is taken off, it goes on from here.
	return m.progress == before && m.yielding == 0
}

func begin(f *world.Frame, e ecs.Entity) {
	mover := Movers.Get(f, e)
	mover.start = f.Pose(e)
	mover.followPhase()
	f.Move(e, geom.Pose{Position: mover.place(), Orientation: mover.start.Orientation})
}

// followEdit takes the path along when the entity is moved. When the
// path is changed, it puts the entity on it, rather than let it race there.
func followEdit(f *world.Frame, edit world.Edit) {
	if mover := Movers.Get(f, edit.Entity); mover != nil {
		mover.start.Position = mover.start.Position.Add(edit.Moved)
		mover.followPhase()
		awake.Wake(f, edit.Entity)
		f.Move(edit.Entity, geom.Pose{Position: mover.place(), Orientation: f.Pose(edit.Entity).Orientation})
		f.Physics.SetVelocity(f.Body(edit.Entity), geom.Vec3{})
	}
}

func run(f *world.Frame) {
	const near = 0.002 // m
	for e, mover := range awake.All(f) {
		body := f.Body(e)
		if f.Physics.Motion(body) != physics.Kinematic {
			continue
		}
		arrived := false
		if mover.When == 0 {
			mover.shuttle(crushes(f, body))
		} else {
			arrived = mover.followWire(f.On(mover.When), crushes(f, body))
		}
		way := mover.place().Sub(f.Physics.Pose(body).Position)
		if arrived && way.Length() < near {
			way = geom.Vec3{}
			awake.Rest(f, e)
		}
		f.Physics.SetVelocity(body, way.Scale(physics.TickRate))
	}
}

// Running yields the movers that are on their way, or have no wire to stop them.
func Running(f *world.Frame) iter.Seq2[ecs.Entity, *Mover] { return awake.All(f) }

func stop(f *world.Frame) {
	for e := range Movers.All(f) {
		f.Physics.SetVelocity(f.Body(e), geom.Vec3{})
	}
}

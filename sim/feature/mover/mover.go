// Package mover takes kinematic bodies back and forth along an eased path: platforms and
// blades. It moves them by velocity, so they carry their load. It imports no other feature.
package mover

import (
	"errors"

	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// Mover takes its entity from where it is placed to an offset, and back.
type Mover struct {
	Offset geom.Vec3 `default:"[0,0,-4]" valid:"-10000 to 10000" unit:"m" help:"The far end, along the entity's own axes as it is placed."`
	Time   float32   `default:"3" valid:"0.05 up" range:"0.5 to 20" unit:"s" help:"From one end to the other."`
	Pause  float32   `valid:"0 up" range:"0 to 10" unit:"s" help:"The wait at each end."`
	Phase  float32   `valid:"0 to 1" range:"0 to 1" help:"How far through the round trip it is."`

	start geom.Pose `show:"no"`
}

// Movers is the component for a [Mover].
var Movers = ecs.NewComponent[Mover]("mover",
	"Goes back and forth, easing in and out. It turns back from a character that it would crush.", world.Bodies)

// System moves them.
var System = world.System{
	Name: "mover", Help: "Takes platforms and blades back and forth.",
	Run: run, Stop: stop,
	Components: []ecs.Kind{Movers},
	Handlers: []world.Handler{
		world.OnAdd(Movers, begin), world.OnRemove(Movers, (*world.Frame).Halt), world.Edited.Handle(followEdit),
	},
	Checks: []world.Check{{Kind: Movers, Test: check}},
}

func check(f *world.Frame, e ecs.Entity) error {
	if !world.Bodies.Get(f, e).Kinematic {
		return errors.New(`it needs a body with "kinematic": true`)
	}
	return nil
}

// place returns where the entity's origin belongs at its phase.
func (m *Mover) place() geom.Vec3 {
	leg := m.Time + m.Pause
	seconds := float32(m.Phase * (leg + leg))
	progress := geom.Min(seconds/m.Time, 1)
	if seconds > leg {
		progress = 1 - geom.Min((seconds-leg)/m.Time, 1)
	}
	_, cos := geom.SinCos(float32(progress * geom.Pi))
	return m.start.Apply(m.Offset.Scale((1 - cos) / 2))
}

func begin(f *world.Frame, e ecs.Entity) {
	mover := Movers.Get(f, e)
	mover.start = f.Pose(e)
	f.Move(e, geom.Pose{Position: mover.place(), Orientation: mover.start.Orientation})
}

// followEdit takes the path along when the entity is moved. When the
// path is changed, it puts the entity on it, rather than let it race there.
func followEdit(f *world.Frame, edit world.Edit) {
	if mover := Movers.Get(f, edit.Entity); mover != nil {
		mover.start.Position = mover.start.Position.Add(edit.Moved)
		f.Move(edit.Entity, geom.Pose{Position: mover.place(), Orientation: f.Pose(edit.Entity).Orientation})
		f.Physics.SetVelocity(f.Body(edit.Entity), geom.Vec3{})
	}
}

func run(f *world.Frame) {
	for e, mover := range Movers.All(f) {
		body := f.Body(e)
		if f.Physics.Motion(body) != physics.Kinematic {
			continue
		}
		if crushes(f, body) {
			mover.turnBack()
		}
		mover.Phase += world.Dt / 2 / (mover.Time + mover.Pause)
		mover.Phase -= geom.Floor(mover.Phase)
		f.Physics.SetVelocity(body, mover.place().Sub(f.Physics.Pose(body).Position).Scale(physics.TickRate))
	}
}

func stop(f *world.Frame) {
	for e := range Movers.All(f) {
		f.Physics.SetVelocity(f.Body(e), geom.Vec3{})
	}
}

package world

import (
	"slices"

	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
)

// A blocker is a body at rest that an agent cannot push aside. The navmesh has it where it came to rest, until it has
// clearly left that place. So one that trembles, or is leant on, neither lets paths through nor has them baked again.
type blocker struct {
	pose geom.Pose `show:"no"`
}

var blockers = ecs.NewState[blocker]("blocker", "It is at rest, and paths go round it.", Bodies)

const (
	heavy     = 100   // kg
	restSpeed = 0.05  // m/s
	restSpin  = 0.05  // rad/s
	restShift = 0.05  // m
	restTurn  = 0.035 // rad
)

// Blocks reports whether paths go round an entity's body for now.
func (f *Frame) Blocks(e ecs.Entity) bool { return blockers.Has(f, e) }

// updateBlockers looks at what may have come to rest or left it in this tick: what is awake, or was at its start.
func (f *Frame) updateBlockers() {
	passable := f.passable()
	awake := f.Awake()
	if !slices.Equal(awake, f.scratch.wasAwake) {
		for _, body := range f.scratch.wasAwake {
			if f.Physics.Asleep(body) {
				f.updateBlocker(f.Owner(body), body, &passable)
			}
		}
	}
	anyBlock := blockers.Len(f) > 0
	for _, body := range awake {
		if anyBlock || f.isStill(body) {
			f.updateBlocker(f.Owner(body), body, &passable)
		}
	}
}

// passable returns the entities whose bodies never block.
func (f *Frame) passable() ecs.Union { return f.entities.Union(f.library.game.passable) }

func (f *Frame) updateBlocker(e ecs.Entity, body physics.BodyID, passable *ecs.Union) {
	was := blockers.Get(f, e)
	if was != nil && was.isAt(f.Physics.Pose(body)) && f.isImmovable(e, body, passable) {
		return
	}
	switch {
	case f.isStill(body) && f.isImmovable(e, body, passable):
		blockers.Set(f.entities, e, blocker{f.Physics.Pose(body)})
	case was != nil:
		blockers.Remove(f.entities, e)
	default:
		return
	}
	f.touchFamily(e)
}

func (f *Frame) touchFamily(e ecs.Entity) {
	for member := range f.Family(e) {
		f.touchScenery(member)
	}
}

func (b *blocker) isAt(pose geom.Pose) bool {
	turned := b.pose.Orientation.Inverse().Mul(pose.Orientation).Vector()
	return b.pose.Position.Distance(pose.Position) < restShift && turned.Length() < restTurn/2
}

func (f *Frame) isStill(body physics.BodyID) bool {
	return f.Physics.Velocity(body).LengthSq() < restSpeed*restSpeed &&
		f.Physics.AngularVelocity(body).LengthSq() < restSpin*restSpin
}

// isImmovable reports whether an agent cannot count on pushing a body out of its way, or on its leaving by itself.
func (f *Frame) isImmovable(e ecs.Entity, body physics.BodyID, passable *ecs.Union) bool {
	holds := f.Physics.Motion(body) == physics.Kinematic
	if !holds {
		holds = f.Physics.Mass(body) >= heavy
		if f.Physics.Joined(body) {
			holds = f.isHeldFast(e, holds)
		}
	}
	return holds && f.Physics.Enabled(body) && !passable.Has(e)
}

// isHeldFast goes by a dynamic body's joints. A gate in its rails stays whatever it weighs, and a door swings aside.
func (f *Frame) isHeldFast(e ecs.Entity, isHeavy bool) bool {
	const upright = 0.9
	joints := Joints.Of(f, e)
	for i := range joints {
		j := &joints[i]
		if j.broken || j.To != 0 && !f.entities.Alive(j.To) {
			continue
		}
		// One that is joined to something loose goes along with that.
		anchored := f.Physics.Motion(f.Body(f.carrier(j.To))) != physics.Dynamic
		switch kind := j.Type.Value; {
		case anchored && (kind == Slider || kind == Fixed || kind == Hinge && j.Motor.Set):
			return true
		case kind == Hinge && geom.Abs(f.Pose(e).Orientation.Rotate(j.Axis).Unit().Y) > upright:
			return false
		}
	}
	return isHeavy
}

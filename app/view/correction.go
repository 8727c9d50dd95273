//go:build cgo

package view

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// Correction is how far a rollback made a body jump. At its position plus Shift, and
// turned by Turn, it would be where it would have been.
type Correction struct {
	Entity ecs.Entity
	Shift  geom.Vec3
	Turn   geom.Quat
}

// teleport is the longest move, in metres, that is drawn as one. A longer is a respawn, and is shown at once.
const teleport = 3

// slip is how far from its true place a body is drawn.
type slip struct {
	shift geom.Vec3
	turn  geom.Quat
}

// faded returns what is left of a slip when a share of it has gone.
func (s slip) faded(share float32) slip {
	return slip{s.shift.Scale(1 - share), s.turn.Lerp(geom.NoTurn(), share)}
}

func (s slip) unseen() bool {
	const least = 0.001 // m, and rad
	return s.shift.Length() < least && s.turn.Turn().Length() < least
}

// about returns a pose that is turned about a pivot, and shifted.
func (s slip) about(pivot geom.Vec3, pose geom.Pose) geom.Pose {
	return geom.Pose{
		Position:    pivot.Add(s.shift).Add(s.turn.Rotate(pose.Position.Sub(pivot))),
		Orientation: s.turn.Mul(pose.Orientation),
	}
}

// updateSlips lets old corrections fade, and hides each new one by drawing its body where it was.
func (v *View) updateSlips() {
	const fadeRate = 12 // a second: nine tenths are gone in 0.2 s
	for e, s := range v.slips {
		v.slips[e] = s.faded(v.ease(fadeRate))
		if v.slips[e].unseen() {
			delete(v.slips, e)
		}
	}
	for _, c := range v.Corrections {
		s := slip{c.Shift, c.Turn.Unit()}
		if old, found := v.slips[c.Entity]; found {
			s = slip{old.shift.Add(s.shift), old.turn.Mul(s.turn)}
		}
		v.slips[c.Entity] = s
		if !(s.shift.Length() < teleport) {
			delete(v.slips, c.Entity)
		}
	}
}

// between returns where an entity is between the two ticks.
func (v *View) between(e ecs.Entity) geom.Pose {
	now := v.Frame.Pose(e)
	if !v.Previous.Stores().Alive(e) {
		return now
	}
	before := v.Previous.Pose(e)
	if before == now || before.Position.Distance(now.Position) > teleport {
		return now
	}
	return before.Lerp(now, v.Blend)
}

// mover returns the entity whose body moves an entity: itself, or one above it.
func (v *View) mover(e ecs.Entity) ecs.Entity {
	for v.Frame.Body(e) == 0 {
		node := world.Nodes.Get(v.Frame, e)
		if node == nil || node.Parent == 0 {
			break
		}
		e = node.Parent
	}
	return e
}

// slipped returns where an entity is between the two ticks, with its body's slip.
func (v *View) slipped(e ecs.Entity) geom.Pose {
	if len(v.slips) > 0 {
		body := v.mover(e)
		if s, found := v.slips[body]; found {
			return s.about(v.between(body).Position, v.between(e))
		}
	}
	return v.between(e)
}

// pose returns where an entity is drawn.
func (v *View) pose(e ecs.Entity) geom.Pose {
	if len(v.loads) > 0 {
		if l := v.loadOf(ragdoll.Whole(v.Frame, v.mover(e))); l != nil {
			return l.about(l.pivot, v.slipped(e))
		}
	}
	return v.slipped(e)
}

package present

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// teleport is the longest move, in metres, that is drawn as one. A longer is a respawn, and is shown at once.
const teleport = 3

// Correction is how far a rollback made a body jump. At its position plus Shift, and
// turned by Turn, it would be where it would have been.
type Correction struct {
	Entity ecs.Entity
	Shift  geom.Vec3
	Turn   geom.Quat
}

// Offset is how far from its true place something is drawn.
type Offset struct {
	Shift geom.Vec3
	Turn  geom.Quat
}

// Faded returns what is left of an offset when a share of it has gone.
func (o Offset) Faded(share float32) Offset {
	return Offset{o.Shift.Scale(1 - share), o.Turn.Lerp(geom.NoTurn(), share)}
}

// Negligible reports whether an offset is too small to see.
func (o Offset) Negligible() bool {
	const least = 0.001 // m, and rad
	return o.Shift.Length() < least && o.Turn.Turn().Length() < least
}

// about returns a pose that is turned about a pivot, and shifted.
func (o Offset) about(pivot geom.Vec3, pose geom.Pose) geom.Pose {
	return geom.Pose{
		Position:    pivot.Add(o.Shift).Add(o.Turn.Rotate(pose.Position.Sub(pivot))),
		Orientation: o.Turn.Mul(pose.Orientation),
	}
}

// Pose returns where an entity is drawn: between the two ticks, gliding over any correction, and displaced.
func (v *View) Pose(e ecs.Entity) geom.Pose {
	pose := v.interpolated(e)
	if len(v.slips) == 0 && !v.styles.anyDisplaced {
		return pose
	}
	body := v.bodyAbove(e)
	if slip, found := v.slips[body]; found {
		pose = slip.about(v.interpolated(body).Position, pose)
	}
	if style := v.Style(body); style != nil && style.displaced {
		pose = style.offset.about(style.pivot, pose)
	}
	return pose
}

// Center returns where an entity's centre of mass is drawn.
func (v *View) Center(e ecs.Entity) geom.Vec3 {
	return v.Pose(e).Apply(v.Frame.Pose(e).Unapply(v.Frame.Center(e)))
}

// Displace has a body, and all that it moves, drawn turned about a pivot and shifted in this update.
func (v *View) Displace(body ecs.Entity, pivot geom.Vec3, offset Offset) {
	style := v.Restyle(body)
	style.displaced = true
	style.pivot = pivot
	style.offset = offset
	v.styles.anyDisplaced = true
}

// Displaced reports whether a presenter has displaced the body that moves an entity.
func (v *View) Displaced(e ecs.Entity) bool {
	if !v.styles.anyDisplaced {
		return false
	}
	style := v.Style(v.bodyAbove(e))
	return style != nil && style.displaced
}

// updateSlips lets old corrections fade, and hides each new one by drawing its body where it was.
func (v *View) updateSlips() {
	const fadeRate = 12 // a second: nine tenths are gone in 0.2 s
	for e, slip := range v.slips {
		v.slips[e] = slip.Faded(v.Ease(fadeRate))
		if v.slips[e].Negligible() {
			delete(v.slips, e)
		}
	}
	for _, c := range v.Corrections {
		slip := Offset{c.Shift, c.Turn.Unit()}
		if old, found := v.slips[c.Entity]; found {
			slip = Offset{old.Shift.Add(slip.Shift), old.Turn.Mul(slip.Turn)}
		}
		if slip.Shift.Length() < teleport {
			v.slips[c.Entity] = slip
		} else {
			delete(v.slips, c.Entity)
		}
	}
}

func (v *View) interpolated(e ecs.Entity) geom.Pose {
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

// bodyAbove returns the entity whose body moves an entity: itself, or one above it.
func (v *View) bodyAbove(e ecs.Entity) ecs.Entity {
	for v.Frame.Body(e) == 0 {
		node := world.Nodes.Get(v.Frame, e)
		if node == nil || node.Parent == 0 {
			break
		}
		e = node.Parent
	}
	return e
}

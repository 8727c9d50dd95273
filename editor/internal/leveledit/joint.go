package leveledit

import (
	"errors"
	"fmt"

	"tumbledown/editor/internal/document"
	"tumbledown/internal/jsontree"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

func (ed *Editor) bodyOf(e ecs.Entity) ecs.Entity { return ed.Frame().Above(e, world.Bodies) }

// local returns a point of the world as an entity's anchors are written: in its space, before its scale.
// A click near one of the entity's middle planes is meant to be on it, or a wheel would wobble.
func (ed *Editor) local(e ecs.Entity, point geom.Vec3) geom.Vec3 {
	const near, step = 0.15, Grid(0.05) // m
	if e == 0 {
		return step.Snap(point)
	}
	part := func(x, scale float32) float32 {
		if geom.Abs(x) < near {
			return 0
		}
		return step.Round(x) / scale
	}
	at, scale := ed.Frame().Pose(e).Unapply(point), world.Nodes.Get(ed.Frame(), e).Scale
	return geom.V(part(at.X, scale.X), part(at.Y, scale.Y), part(at.Z, scale.Z))
}

// point returns where in the world an anchor that [Editor.local] makes of a click is.
func (ed *Editor) point(e ecs.Entity, click geom.Vec3) geom.Vec3 {
	if e == 0 {
		return ed.local(e, click)
	}
	return ed.Frame().Pose(e).Apply(ed.local(e, click).Mul(world.Nodes.Get(ed.Frame(), e).Scale))
}

// Join makes a joint between two clicks. The first is on what moves, which is given a body if neither has one.
// An end that has no body is the world. One with an axis is at the first click, along its normal.
// A pulley's wheels start 2 m over the higher click.
func (ed *Editor) Join(kind world.JointType, from, to Hit) error {
	if ed.bodyOf(from.Entity) == 0 && ed.bodyOf(to.Entity) != 0 {
		from, to = to, from
	}
	own, other := ed.bodyOf(from.Entity), ed.bodyOf(to.Entity)
	if own == 0 {
		own = from.Entity
	}
	if own == 0 || own == other || from.Entity == to.Entity {
		return errors.New("a joint is between two things: click another, or the floor or a wall for the world")
	}
	joint := fmt.Sprintf(`{"type": %q}`, kind.Words()[kind])
	if other != 0 {
		joint = jsontree.Set(joint, document.Path{"to"}, jsontree.Encode(ed.Frame().Name(other)))
	}
	joint = jsontree.Set(joint, document.Path{"anchor"}, document.Vector(ed.local(own, from.Position)))
	if kind.HasTwoEnds() {
		joint = jsontree.Set(joint, document.Path{"to_anchor"}, document.Vector(ed.local(other, to.Position)))
	} else if kind != world.Fixed {
		joint = jsontree.Set(joint, document.Path{"axis"},
			document.Vector(Grid(0).Snap(ed.Frame().Pose(own).Orientation.Unrotate(from.Normal))))
	}
	if kind == world.Pulley {
		const headroom = 2 // m
		wheel := func(under geom.Vec3) string {
			under.Y = geom.Max(from.Position.Y, to.Position.Y) + headroom
			return document.Vector(Grid(0.05).Snap(under))
		}
		wheels := wheel(ed.point(own, from.Position)) + ", " + wheel(ed.point(other, to.Position))
		joint = jsontree.Set(joint, document.Path{"over"}, "["+wheels+"]")
	}
	return ed.addJoint(own, joint)
}

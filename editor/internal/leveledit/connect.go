package leveledit

import (
	"errors"
	"fmt"
	"slices"

	"tumbledown/editor/internal/document"
	"tumbledown/internal/jsontree"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/door"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// bodyOf returns the nearest entity at or above e that has a body, or zero.
func (ed *Editor) bodyOf(e ecs.Entity) ecs.Entity {
	for e != 0 && !world.Bodies.Has(ed.Frame(), e) {
		e = world.Nodes.Get(ed.Frame(), e).Parent
	}
	return e
}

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

// Join makes a joint between two clicks. The first is on what moves, which is given a body if neither has one.
// An end that has no body is the world. A hinge or a character joint is at the first click, about its normal.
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
	} else {
		joint = jsontree.Set(joint, document.Path{"axis"},
			document.Vector(Grid(0).Snap(ed.Frame().Pose(own).Orientation.Unrotate(from.Normal))))
	}
	return ed.addJoint(own, joint)
}

// Link ties a lock to its door, or to the one key that fits it. Either may be clicked first.
func (ed *Editor) Link(from, to Hit) error {
	lock := ed.above(from, door.Locks)
	if lock == 0 {
		lock, to = ed.above(to, door.Locks), from
	}
	if lock == 0 || to.Entity == 0 || to.Entity == lock {
		return errors.New("a link is from a lock to a door or a key")
	}
	key, target := "key", ed.above(to, door.Keys)
	if target == 0 {
		key, target = "door", ed.bodyOf(to.Entity)
		if target == 0 || !world.Bodies.Get(ed.Frame(), target).Kinematic {
			return fmt.Errorf("%q is no key, and has no kinematic body to unlock", ed.Name(to.ID))
		}
		if root := ed.Entities(to.ID)[0]; len(slices.DeleteFunc(slices.Clone(ed.Entities(to.ID)), ed.isNoBody)) == 1 &&
			ed.owners[lock] != ed.owners[root] {
			target = root
		}
	}
	err := ed.Set(lock, []string{door.Locks.Name(), key}, jsontree.Encode(ed.Frame().Name(target)), false, nil)
	if err == nil {
		ed.Selection = []ID{ed.owners[lock].entry.ID}
	}
	return err
}

func (ed *Editor) isNoBody(e ecs.Entity) bool { return !world.Bodies.Has(ed.Frame(), e) }

// above returns the entity at or above a hit that has a component, or zero.
func (ed *Editor) above(hit Hit, kind ecs.Kind) ecs.Entity {
	e := hit.Entity
	for e != 0 && !ed.Frame().Stores().Has(e, kind) {
		e = world.Nodes.Get(ed.Frame(), e).Parent
	}
	return e
}

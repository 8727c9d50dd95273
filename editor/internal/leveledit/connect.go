package leveledit

import (
	"errors"
	"fmt"
	"slices"

	"tumbledown/editor/internal/document"
	"tumbledown/editor/internal/jsonedit"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/door"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// bodyOf returns the nearest entity at or above e that has a body, or zero.
func (w *Workshop) bodyOf(e ecs.Entity) ecs.Entity {
	for e != 0 && !world.Bodies.Has(w.Frame(), e) {
		e = world.Nodes.Get(w.Frame(), e).Parent
	}
	return e
}

// local returns a point of the world as an entity's anchors are written: in its space, before its scale.
// A click near one of the entity's middle planes is meant to be on it, or a wheel would wobble.
func (w *Workshop) local(e ecs.Entity, point geom.Vec3) geom.Vec3 {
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
	at, scale := w.Frame().Pose(e).Unapply(point), world.Nodes.Get(w.Frame(), e).Scale
	return geom.V(part(at.X, scale.X), part(at.Y, scale.Y), part(at.Z, scale.Z))
}

// Join makes a joint between two clicks. The first is on what moves, which is given a body if neither has one.
// An end that has no body is the world. A hinge or a character joint is at the first click, about its normal.
func (w *Workshop) Join(kind world.JointType, from, to Hit) error {
	if w.bodyOf(from.Entity) == 0 && w.bodyOf(to.Entity) != 0 {
		from, to = to, from
	}
	own, other := w.bodyOf(from.Entity), w.bodyOf(to.Entity)
	if own == 0 {
		own = from.Entity
	}
	if own == 0 || own == other || from.Entity == to.Entity {
		return errors.New("a joint is between two things: click another, or the floor or a wall for the world")
	}
	joint := fmt.Sprintf(`{"type": %q}`, kind.Words()[kind])
	if other != 0 {
		joint = jsonedit.Set(joint, document.Path{"to"}, jsonedit.Quote(w.Frame().Name(other)))
	}
	joint = jsonedit.Set(joint, document.Path{"anchor"}, document.Vector(w.local(own, from.Position)))
	if kind == world.Distance || kind == world.Spring {
		joint = jsonedit.Set(joint, document.Path{"to_anchor"}, document.Vector(w.local(other, to.Position)))
	} else {
		joint = jsonedit.Set(joint, document.Path{"axis"},
			document.Vector(Grid(0).Snap(w.Frame().Pose(own).Orientation.Unrotate(from.Normal))))
	}
	return w.addJoint(own, joint)
}

// Link ties a lock to its door, or to the one key that fits it. Either may be clicked first.
func (w *Workshop) Link(from, to Hit) error {
	lock := w.above(from, door.Locks)
	if lock == 0 {
		lock, to = w.above(to, door.Locks), from
	}
	if lock == 0 || to.Entity == 0 || to.Entity == lock {
		return errors.New("a link is from a lock to a door or a key")
	}
	key, target := "key", w.above(to, door.Keys)
	if target == 0 {
		key, target = "door", w.bodyOf(to.Entity)
		if target == 0 || !world.Bodies.Get(w.Frame(), target).Kinematic {
			return fmt.Errorf("%q is no key, and has no kinematic body to unlock", w.Name(to.ID))
		}
		if root := w.Entities(to.ID)[0]; len(slices.DeleteFunc(slices.Clone(w.Entities(to.ID)), w.isNoBody)) == 1 &&
			w.owners[lock] != w.owners[root] {
			target = root
		}
	}
	err := w.Set(lock, []string{door.Locks.Name(), key}, jsonedit.Quote(w.Frame().Name(target)), false, nil)
	if err == nil {
		w.Selection = []ID{w.owners[lock].entry.ID}
	}
	return err
}

func (w *Workshop) isNoBody(e ecs.Entity) bool { return !world.Bodies.Has(w.Frame(), e) }

// above returns the entity at or above a hit that has a component, or zero.
func (w *Workshop) above(hit Hit, kind ecs.Kind) ecs.Entity {
	e := hit.Entity
	for e != 0 && !w.Frame().Stores().Has(e, kind) {
		e = world.Nodes.Get(w.Frame(), e).Parent
	}
	return e
}

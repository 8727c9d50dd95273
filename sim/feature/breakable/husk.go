package breakable

import (
	"slices"

	"tumbledown/sim/ecs"
	"tumbledown/sim/presentation"
	"tumbledown/sim/world"
)

// A husk is what stays of a broken thing: a name and a place, and a breakable that is on, for wires to read.

// wholeOf returns the breakable that an entity is a part of, or zero.
func wholeOf(f *world.Frame, e ecs.Entity) ecs.Entity {
	for ; e != 0 && !Breakables.Has(f, e); e = parent(f, e) {
		if world.Bodies.Has(f, e) {
			return 0
		}
	}
	return e
}

// membersOf returns the entities that break with a breakable, which is the first of them, and those of them that are
// solid. The slices are good until the next call.
func membersOf(f *world.Frame, whole ecs.Entity) (members, solids []ecs.Entity) {
	m := world.Scratch[memory](f)
	m.members = m.members[:0]
	m.solids = m.solids[:0]
	for e := range f.Family(whole) {
		if wholeOf(f, e) != whole {
			continue
		}
		m.members = append(m.members, e)
		if c := world.Colliders.Get(f, e); c != nil && !c.Trigger {
			m.solids = append(m.solids, e)
		}
	}
	return m.members, m.solids
}

func isTangible(f *world.Frame, e ecs.Entity) bool {
	return world.Nodes.Get(f, e).Model != 0 || world.Colliders.Has(f, e) || world.Bodies.Has(f, e)
}

// leaveHusk takes their components from the members of a whole, but for those that are wired to it.
// A member that is only logic, say, stays as it is.
func leaveHusk(f *world.Frame, members []ecs.Entity) {
	f.BreakJointsTo(members)
	whole := members[0]
	all, _ := f.Library().Game().Authored(world.BuiltIn)
	for _, e := range slices.Backward(members) { // The body goes last, or its parts would each get a static one.
		if !f.Stores().Alive(e) {
			continue
		}
		kinds := presentation.System.Components
		if e == whole || isTangible(f, e) {
			kinds = all
		}
		for _, kind := range slices.Backward(kinds) {
			if kind != Breakables && !receives(f, e, kind, whole) {
				kind.Remove(f, e)
			}
		}
		world.Nodes.Get(f, e).Model = 0
	}
}

func receives(f *world.Frame, e ecs.Entity, kind ecs.Kind, source ecs.Entity) (wired bool) {
	f.Stores().WiresInto(e, kind, func(wire ecs.Wire) { wired = wired || wire.Source == source })
	return wired
}

func wakeHusk(f *world.Frame, e ecs.Entity) {
	if piece := Pieces.Get(f, e); piece != nil {
		awake.Wake(f, piece.whole)
	}
}

// clearHusk destroys the husk of something that was spawned in play, once its pieces have gone, unless something else
// is wired to it. The level's own stay, as they cannot pile up.
func clearHusk(f *world.Frame, husk ecs.Entity) {
	if world.Nodes.Get(f, husk).Prefab == 0 {
		return
	}
	for _, piece := range Pieces.All(f) {
		if piece.whole == husk {
			return
		}
	}
	family := slices.Collect(f.Family(husk))
	needed := slices.ContainsFunc(family, func(e ecs.Entity) bool { return isTangible(f, e) })
	f.EachWire(func(wire ecs.Wire) {
		needed = needed || slices.Contains(family, wire.Source) && !slices.Contains(family, wire.Receiver)
	})
	if !needed {
		f.Destroy(husk)
	}
}

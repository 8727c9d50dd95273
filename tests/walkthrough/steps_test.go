package walkthrough

import (
	"tumbledown/sim/action"
	"tumbledown/sim/feature/attack"
	"tumbledown/sim/feature/door"
	"tumbledown/sim/feature/jumppad"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

const (
	arrival   = 0.3 // m
	kickRange = 1.8 // m
)

// walk follows the navmesh to a spot.
func walk(to spot) step {
	return func(r *runner) bool {
		r.travel(r.place(to))
		return r.distance(r.place(to)) < arrival && r.grounded()
	}
}

// cross goes straight to a spot, over what the navmesh does not know.
func cross(to spot) step {
	return func(r *runner) bool {
		r.head(r.place(to))
		return r.distance(r.place(to)) < arrival
	}
}

// sprint does another step at a run.
func sprint(s step) step {
	return func(r *runner) bool {
		r.input.Buttons |= world.Sprint
		return s(r)
	}
}

// hop jumps up onto a spot that is about 3 m off. It begins its leg again if it drops.
func hop(onto spot) step {
	const takeOff, highest = 2.4, 1.3 // m
	return func(r *runner) bool {
		place := r.place(onto)
		rise, distance := place.Y-r.feet().Y, r.distance(place)
		r.look(place.Sub(r.feet()).Flat())
		r.input.SetMove(0, distance)
		if r.grounded() && rise > arrival && distance < takeOff {
			r.tap(world.Jump)
		}
		r.lost = r.lost || rise > highest
		return r.grounded() && rise < arrival && distance < arrival
	}
}

// take picks an entity up.
func take(name string) step {
	return func(r *runner) bool {
		e := r.f.Find(name)
		if r.load() != e {
			r.pickUp(e)
		}
		return r.load() == e
	}
}

// drop lets go of what it carries.
func drop(r *runner) bool {
	if r.load() != 0 {
		r.tap(world.Grab)
	}
	return r.load() == 0
}

// kick kicks toward an entity from where it stands.
func kick(name string) step {
	return func(r *runner) bool {
		const followThrough = 20 // ticks
		r.input = action.State{}
		r.lookAt(ragdoll.Center(r.f, r.f.Find(name)))
		swing := attack.Swings.Get(r.f, r.self)
		if swing == nil {
			r.tap(world.Kick)
		}
		return swing != nil && r.f.Tick > swing.Began()+followThrough
	}
}

// unlock carries a key into a lock, from a spot before it.
func unlock(lock, key string, from spot) step {
	return func(r *runner) bool {
		switch {
		case door.Locks.Get(r.f, r.f.Find(lock)).Open():
			return true
		case r.load() != r.f.Find(key):
			r.pickUp(r.f.Find(key))
		case r.distance(r.place(from)) > arrival:
			r.travel(r.place(from))
		default:
			r.lookAt(r.f.Center(r.f.Find(lock)).Add(geom.Up(0.3)))
		}
		return false
	}
}

// unless skips steps while something holds.
func unless(holds func(*runner) bool, steps ...step) (guarded []step) {
	for _, s := range steps {
		guarded = append(guarded, func(r *runner) bool { return holds(r) || s(r) })
	}
	return guarded
}

// await stands until an entity is clear of a spot and moving away from it.
func await(name string, clearOf spot) step {
	const berth = 1.6 // m
	return func(r *runner) bool {
		r.input = action.State{}
		e := r.f.Find(name)
		away := r.f.Center(e).Sub(r.place(clearOf)).Flat()
		return away.Length() > berth && away.Dot(r.f.Physics.Velocity(r.f.Body(e))) > 1
	}
}

// board walks onto a jump pad.
func board(pad string) step {
	return func(r *runner) bool {
		r.travel(r.place(spot{landmark: pad}))
		return jumppad.InFlight(r.f, r.self)
	}
}

// land waits for the end of a flight, and of any that it leads to.
func land(r *runner) bool {
	r.input = action.State{}
	return !jumppad.Flights.Has(r.f, r.self) && r.grounded()
}

// throwOff knocks a character down, carries it to a spot at an edge, and throws it the given way.
func throwOff(name string, edge spot, way geom.Vec3) step {
	const flying = 2 // m/s
	return func(r *runner) bool {
		e := r.f.Find(name)
		if e == 0 {
			return true
		}
		_, velocity := ragdoll.Momentum(r.f, e)
		switch target, down := ragdoll.Center(r.f, e), ragdoll.Owners.Has(r.f, e); {
		case r.load() == e && r.distance(r.place(edge)) > arrival:
			r.travel(r.place(edge))
		case r.load() == e:
			r.look(way)
			r.tap(world.Kick)
		case down && velocity.Length() > flying, !r.reaches(target) && r.distance(target) > kickRange:
			// It will not stay there.
		case down:
			r.pickUp(e)
		case r.distance(target) > kickRange:
			r.travel(target)
		default:
			r.lookAt(target)
			r.tap(world.Kick)
		}
		return false
	}
}

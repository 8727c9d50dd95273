package physics

import (
	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/solver"
	"tumbledown/sim/physics/internal/store"
)

// leastBodies is the fewest that are worth a thread's while.
const leastBodies = 32

func (w *groupSolver) groupBodies() []int32 { return w.group.bodies.of(w.groupedBodies) }

func (w *groupSolver) loadBodies() {
	store.Extend(&w.solverOf, len(w.bodies.Items))
	for i, slot := range w.groupBodies() {
		w.solverOf[slot] = int32(1 + i)
	}
	w.share(len(w.groupBodies()), leastBodies, (*groupSolver).loadSomeBodies)
}

func (w *groupSolver) loadSomeBodies(from, to int, none []int32) []int32 {
	for i, slot := range w.groupBodies()[from:to] {
		b, loaded := w.bodies.At(slot), &w.solver.Bodies[1+from+i]
		b.loadMotion(loaded)
		loaded.Gravity = w.gravity(b)
		loaded.InverseMass = 1 / b.mass
		loaded.InverseInertia = b.inverseInertia
		loaded.KeepSpeed = w.solver.Decay(b.def.LinearDrag)
		loaded.KeepSpin = w.solver.Decay(b.def.AngularDrag)
	}
	return none
}

func (b *body) loadMotion(to *solver.Body) {
	*to = solver.Body{}
	to.Velocity = b.velocity
	to.Spin = b.spin
	to.Orientation = b.pose.Orientation.Mul(b.axes)
}

// solverBody returns a body's place in the solver. One that is driven is given a place, and whatever is fixed is 0.
func (w *groupSolver) solverBody(slot int32) int32 {
	if place := w.solverOf[slot]; place != 0 {
		return place
	}
	return w.addIfDriven(slot)
}

func (w *groupSolver) addIfDriven(slot int32) int32 {
	if b := w.bodies.At(slot); b.driven() {
		w.solverOf[slot] = int32(len(w.solver.Bodies))
		w.driven = append(w.driven, slot)
		b.loadMotion(store.AppendStale(&w.solver.Bodies))
	}
	return w.solverOf[slot]
}

func (w *groupSolver) unloadBodies() {
	bodies := w.groupBodies()
	for _, i := range w.share(len(bodies), leastBodies, (*groupSolver).unloadSomeBodies) {
		if w.solver.Bodies[1+i].Overflowed {
			w.overflowed = append(w.overflowed, bodies[i])
		} else {
			w.strayed = append(w.strayed, bodies[i])
		}
	}
	for _, list := range [...][]int32{bodies, w.driven} {
		for _, slot := range list {
			w.solverOf[slot] = 0
		}
	}
	w.driven = w.driven[:0]
}

// unloadSomeBodies defers those that have overflowed or strayed.
func (w *groupSolver) unloadSomeBodies(from, to int, deferred []int32) []int32 {
	for i, slot := range w.groupBodies()[from:to] {
		motion := &w.solver.Bodies[1+from+i].Motion
		if motion.Overflowed || w.strays(slot, motion.Shift, motion.Spin) {
			deferred = append(deferred, int32(from+i))
		}
		if !motion.Overflowed {
			w.takeMotion(slot, motion)
		}
	}
	return deferred
}

// takeMotion gives a body the velocity and the path that the solver found.
func (w *World) takeMotion(slot int32, from *solver.Motion) {
	b, p := w.bodies.At(slot), &w.paths[slot]
	b.velocity = from.Velocity
	b.spin = from.Spin
	p.shift = from.Shift
	p.orientation = from.Orientation.Mul(b.axes.Inverse())
	p.squeezed = w.squeezed[w.memberOf[slot]]
	p.mayCross = p.squeezed || w.isFast(slot, from.Shift.Length())

	// Being pushed out of an overlap leaves no velocity, but is not rest.
	speed := max(b.velocity.Length(), float32(from.Shift.Length()*(TickRate/2)))
	if w.spinsSlowly(slot, sleepSpeed-speed) {
		b.restTicks = min(b.restTicks+1, sleepTicks)
	} else {
		b.restTicks = 0
	}
}

// halt leaves a body where it was, with no velocity and no memory of its constraints.
// Only absurd joints come to this, such as those with levers a million times their bodies' size.
func (w *World) halt(slot int32) {
	b := w.bodies.At(slot)
	b.velocity = geom.Vec3{}
	b.spin = geom.Vec3{}
	w.paths[slot] = b.stillPath()
	for joint := range w.jointGraph.Edges(slot) {
		w.joints.At(joint).cache = solver.JointCache{}
	}
	for contact := range w.contactGraph.Edges(slot) {
		c := w.contacts.At(contact)
		w.removeManifolds(c.first)
		c.first = 0
		c.reference = geom.Pose{}
		c.loaded = false
	}
}

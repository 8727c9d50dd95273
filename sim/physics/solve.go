package physics

import (
	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/solver"
	"tumbledown/sim/physics/internal/store"
)

// solveIslands finds the paths of the awake dynamic bodies, a group of islands at a time.
func (w *World) solveIslands() {
	store.Extend(&w.solverOf, len(w.bodies.Items))
	w.groupIslands()
	for i := range w.groups {
		g := &w.groups[i]
		w.loadSolver(g)
		w.solver.Solve(g.substeps, &w.pool)
		w.unloadSolver(g)
	}
}

func (w *World) loadSolver(g *group) {
	w.solver.Reset()
	w.solver.ExtraIterations = g.iterations
	w.solved = w.solved[:0]
	for _, slot := range g.bodies.of(w.groupedBodies) {
		w.solverBody(slot)
	}
	for _, slot := range g.joints.of(w.groupedJoints) {
		w.loadJoint(w.joints.At(slot))
	}
	w.loadContacts(g.contacts.of(w.groupedContacts))
}

func (w *World) unloadSolver(g *group) {
	for i := range w.loaded {
		w.unloadManifold(&w.loaded[i], &w.solver.Contacts[i])
	}
	for i, slot := range g.joints.of(w.groupedJoints) {
		j := w.joints.At(slot)
		j.cache = w.solver.Joints[i].Cache
		j.cache.Force = geom.Within(j.cache.Force, 0, 2*maxMass) // Its square may have overflowed.
		j.cache.Torque = geom.Within(j.cache.Torque, 0, 2*maxMass)
		if j.cache.Motor.Running() {
			w.keepAwake(j.a)
			w.keepAwake(j.b)
		}
	}
	for i, slot := range w.solved {
		w.solverOf[slot] = 0
		if w.bodies.At(slot).dynamic() {
			w.finishBody(slot, &outcome{w.solver.Bodies[i+1].Motion, w.members[w.memberOf[slot]].squeezed})
		}
	}
}

// solverBody returns a body's place in the solver, and gives it one if need be. Whatever is fixed is place 0.
func (w *World) solverBody(slot int32) int32 {
	if b := w.bodies.At(slot); w.solverOf[slot] != 0 || !b.dynamic() && !b.driven() {
		return w.solverOf[slot]
	}
	w.solverOf[slot] = int32(len(w.solver.Bodies))
	w.solved = append(w.solved, slot)
	b, to := w.bodies.At(slot), appendZero(&w.solver.Bodies)
	to.Velocity = b.velocity
	to.Spin = b.spin
	to.Orientation = b.pose.Orientation.Mul(b.axes)
	if b.dynamic() {
		to.Gravity = w.gravity(b)
		to.InverseMass = 1 / b.mass
		to.InverseInertia = b.inverseInertia
		to.LinearDrag = b.def.LinearDrag
		to.AngularDrag = b.def.AngularDrag
	}
	return w.solverOf[slot]
}

// outcome is what the solver made of a body.
type outcome struct {
	solver.Motion
	squeezed bool
}

func (w *World) finishBody(slot int32, from *outcome) {
	b := w.bodies.At(slot)
	if from.Overflowed {
		w.halt(slot)
		return
	}
	w.noteDiversion(slot, from.Shift, from.Spin)
	b.velocity = from.Velocity
	b.spin = from.Spin
	w.paths[slot] = path{from.Shift, from.Orientation.Mul(b.axes.Inverse()), from.squeezed}

	// Being pushed out of an overlap leaves no velocity, but is not rest.
	speed := geom.Max(b.velocity.Length(), float32(from.Shift.Length()*(TickRate/2)))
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

func (w *World) loadJoint(j *joint) {
	a, b := w.bodies.At(j.a), w.bodies.At(j.b)
	to := appendZero(&w.solver.Joints)
	to.JointParams = j.params
	to.Cache = j.cache
	to.A = w.solverBody(j.a)
	to.B = w.solverBody(j.b)
	var centreA, centreB geom.Vec3
	to.FrameA, centreA = a.solverFrame(j.frameA, to.A == 0)
	to.FrameB, centreB = b.solverFrame(j.frameB, to.B == 0)
	to.Offset = a.offsetTo(b).Add(centreB.Sub(centreA))
	to.OverA = to.OverA.Sub(a.pose.Position).Sub(centreA)
	to.OverB = to.OverB.Sub(b.pose.Position).Sub(centreB)
	if to.Motor.Force != 0 {
		to.PlanMotor(w.payload(j))
	}
}

// payload takes all else in a motor's island to ride on it: for a hinge, at the far end of the body that turns.
func (w *World) payload(j *joint) solver.Payload {
	const gentle = 0.6 // of gravity
	slot, frame, sense := j.b, j.frameB, float32(gentle)
	if !w.isMember(slot) {
		slot, frame, sense = j.a, j.frameA, -gentle
	}
	b := w.bodies.At(slot)
	mass := geom.Max(w.islandOf(slot).totalMass-b.mass, 0)
	if j.params.Kind == Hinge {
		lever := frame.Position.Distance(b.centre) + b.reach
		return solver.Payload{Mass: float32(mass * lever * lever)}
	}
	axis := b.pose.Orientation.Mul(frame.Orientation).Rotate(geom.V(1, 0, 0))
	if mass == 0 || geom.Abs(axis.Dot(w.settings.Gravity.Unit())) < steepest {
		return solver.Payload{Mass: mass}
	}
	return solver.Payload{Mass: mass, Fall: float32(axis.Dot(w.settings.Gravity) * sense)}
}

// solverFrame returns a joint's frame as the solver has the body, and the way to that body's
// centre from the origin. The solver's fixed body is not turned, and is centred on whatever anchor it has.
func (b *body) solverFrame(frame geom.Pose, fixed bool) (geom.Pose, geom.Vec3) {
	if fixed {
		frame = geom.Pose{Orientation: b.pose.Orientation}.Mul(frame)
		return geom.Pose{Orientation: frame.Orientation}, frame.Position
	}
	return geom.Pose{Position: b.centre, Orientation: b.axes}.Relative(frame), b.centreOffset()
}

// appendZero adds an item to a list and returns it, to be filled in where it lies.
func appendZero[T any](items *[]T) *T {
	item := store.AppendStale(items)
	var zero T
	*item = zero
	return item
}

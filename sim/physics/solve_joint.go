package physics

import (
	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/solver"
	"tumbledown/sim/physics/internal/store"
)

// leastJoints is the fewest that are worth a thread's while.
const leastJoints = 32

func (w *groupSolver) groupJoints() []int32 { return w.group.joints.of(w.groupedJoints) }

func (w *groupSolver) loadJoints() {
	for _, slot := range w.groupJoints() {
		a, b := w.jointGraph.Nodes(slot)
		w.solverBody(a)
		w.solverBody(b)
	}
	store.Resize(&w.solver.Joints, len(w.groupJoints()))
	w.share(len(w.groupJoints()), leastJoints, (*groupSolver).loadSomeJoints)
}

func (w *groupSolver) loadSomeJoints(from, to int, none []int32) []int32 {
	for i, slot := range w.groupJoints()[from:to] {
		w.loadJoint(w.joints.At(slot), &w.solver.Joints[from+i])
	}
	return none
}

func (w *groupSolver) loadJoint(j *joint, to *solver.Joint) {
	a, b := w.bodies.At(j.a), w.bodies.At(j.b)
	*to = solver.Joint{}
	to.JointParams = j.params
	to.Cache = j.cache
	to.A = w.solverOf[j.a]
	to.B = w.solverOf[j.b]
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

func (w *groupSolver) unloadJoints() {
	for _, slot := range w.share(len(w.groupJoints()), leastJoints, (*groupSolver).unloadSomeJoints) {
		w.keepAwake(w.joints.At(slot).a)
		w.keepAwake(w.joints.At(slot).b)
	}
}

// unloadSomeJoints defers those whose motors are running.
func (w *groupSolver) unloadSomeJoints(from, to int, running []int32) []int32 {
	for i, slot := range w.groupJoints()[from:to] {
		j := w.joints.At(slot)
		j.cache = w.solver.Joints[from+i].Cache
		j.cache.Force = clampLoad(j.cache.Force) // Its square may have overflowed.
		j.cache.Torque = clampLoad(j.cache.Torque)
		if j.cache.Motor.Running() {
			running = append(running, slot)
		}
	}
	return running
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

package physics

import (
	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/solver"
	"tumbledown/sim/physics/internal/store"
)

// JointID names a joint. Zero is none.
type JointID uint64

// JointKind says what a joint allows.
type JointKind = solver.JointKind

// The kinds of joint.
const (
	Hinge     = solver.Hinge     // turning about one axis
	Character = solver.Character // a ball and socket, with a cone and a twist limit
	Distance  = solver.Distance  // a rod or a rope
	Spring    = solver.Spring
	Slider    = solver.Slider // travel along one axis
	Fixed     = solver.Fixed
	Pulley    = solver.Pulley // two ropes that are one
)

// Motor drives a hinge or a slider.
type Motor = solver.Motor

// JointDef describes a joint.
type JointDef struct {
	Kind JointKind
	A, B BodyID // B declares the joint; A is the other, or zero for the world
	// The anchor and orientation in each body's own space. The axis is each frame's +X, and
	// at angle 0 the frames coincide. Distance, spring and pulley joints use the positions alone.
	FrameA, FrameB geom.Pose
	// The limits of B's turn about the axis, within ±π, or of its travel along it, if Limited. For a distance
	// joint they always apply, to its length: Min == Max is a rod, and Min 0 a rope.
	Limited  bool
	Min, Max float32
	Swing    float32 // character: the cone's half angle; π or more is no limit
	Friction float32 // hinge, character and slider: the most with which it resists, in N·m or N
	// Spring: its length at rest, its frequency in Hz for the pair's reduced mass, and its damping ratio.
	Length, Frequency, Damping float32
	// Hinge and slider: its motor, and about where it stands, which tells a hinge's whole turns.
	Motor    Motor
	Position float32
	// Pulley: the points of the world that its ropes run to. B's rope and Ratio times A's come to at most Max.
	OverA, OverB geom.Vec3
	Ratio        float32
	// The mean N and N·m that it bore in the last step in which its bodies were awake. A pulley's is on B's rope.
	// A joint that takes another's place can start with that one's.
	Force, Torque float32
	// The N and N·m past which it is among [World.Overloaded]; 0 for none.
	BreakForce, BreakTorque float32
	// Collides lets the two bodies go on colliding with each other.
	Collides bool
}

type joint struct {
	a, b           int32
	frameA, frameB geom.Pose // about each body's origin
	params         solver.JointParams
	cache          solver.JointCache
	collides       bool
}

func (def *JointDef) params() solver.JointParams {
	return solver.JointParams{
		Kind: def.Kind, Limited: def.Limited, Min: def.Min, Max: def.Max, Swing: def.Swing, Friction: def.Friction,
		Length: def.Length, Frequency: def.Frequency, Damping: def.Damping, Motor: def.Motor,
		OverA: def.OverA, OverB: def.OverB, Ratio: def.Ratio, BreakForce: def.BreakForce, BreakTorque: def.BreakTorque,
	}.Clamped()
}

// clampLoad keeps a force or a torque finite, and yet lets it pass the greatest at which a joint breaks.
func clampLoad(load float32) float32 { return geom.Within(load, 0, 2*maxMass) }

// AddJoint ties two bodies together, which then do not collide with each
// other unless told to. It returns 0 for a joint from a body to itself or to a stale one.
func (w *World) AddJoint(def JointDef) JointID {
	_, a := w.find(def.A)
	_, b := w.find(def.B)
	if b == 0 || a == b || a == 0 && def.A != 0 || !def.Kind.Valid() {
		return 0
	}
	slot := store.Add(&w.joints, &joint{
		a: a, b: b, frameA: clampPose(def.FrameA), frameB: clampPose(def.FrameB), params: def.params(),
		collides: def.Collides,
		cache: solver.JointCache{
			Position: geom.Within(def.Position, -maxSize, maxSize),
			Force:    clampLoad(def.Force), Torque: clampLoad(def.Torque),
		},
	})
	w.linkJoint(slot)
	if !def.Collides {
		w.removeContacts(a, b)
	}
	w.wake(a)
	w.wake(b)
	return JointID(store.ID(&w.joints, slot))
}

func (w *World) linkJoint(slot int32) {
	j := w.joints.At(slot)
	w.jointGraph.Link(slot, j.a, j.b)
	if j.params.BreakForce != 0 || j.params.BreakTorque != 0 {
		w.fragile.Add(slot)
	}
	if j.params.Kind == Fixed {
		w.welds.Add(slot)
	}
}

func (w *World) releaseJoint(slot int32) {
	w.fragile.Remove(slot)
	w.welds.Remove(slot)
	w.jointGraph.Unlink(slot)
	store.Remove(&w.joints, slot)
}

// SetMotor gives a hinge or a slider another motor, and wakes its bodies if that is a change.
func (w *World) SetMotor(id JointID, motor Motor) {
	slot := store.Find(&w.joints, uint64(id))
	j := w.joints.At(slot)
	params := j.params
	params.Motor = motor
	params = params.Clamped()
	if slot == 0 || params == j.params {
		return
	}
	j.params = params
	if params.Motor.Force == 0 {
		j.cache.Motor = solver.MotorCache{}
	}
	w.wake(j.a)
	w.wake(j.b)
}

// Overloaded appends to out the joints whose load has passed their BreakForce or BreakTorque. They hold until they
// are removed.
func (w *World) Overloaded(out []JointID) []JointID {
	for slot := range w.fragile.All() {
		if j := w.joints.At(slot); j.params.Overloaded(&j.cache) {
			out = append(out, JointID(store.ID(&w.joints, slot)))
		}
	}
	return out
}

// RemoveJoint frees and wakes a joint's bodies.
func (w *World) RemoveJoint(id JointID) {
	slot := store.Find(&w.joints, uint64(id))
	if slot == 0 {
		return
	}
	a, b := w.joints.At(slot).a, w.joints.At(slot).b
	w.releaseJoint(slot)
	w.allowContacts(a, b)
	w.wake(a)
	w.wake(b)
}

// Joined reports whether a body has any joint.
func (w *World) Joined(id BodyID) bool {
	_, body := w.find(id)
	return body != 0 && w.jointGraph.Degree(body) > 0
}

// JointGap returns the metres by which a joint is pulled past what it allows. A spring allows any length.
func (w *World) JointGap(id JointID) float32 {
	j := w.joints.At(store.Find(&w.joints, uint64(id)))
	a, b := w.bodies.At(j.a), w.bodies.At(j.b)
	// The frames are about A's origin, so that they are precise however far out the bodies are.
	frameA := geom.Pose{Orientation: a.pose.Orientation}.Mul(j.frameA)
	frameB := geom.Pose{Position: a.offsetTo(b), Orientation: b.pose.Orientation}.Mul(j.frameB)
	params := j.params
	params.OverA = params.OverA.Sub(a.pose.Position)
	params.OverB = params.OverB.Sub(a.pose.Position)
	return params.Gap(frameA, frameB)
}

// JointState is how a joint stands after a step.
type JointState struct {
	// Its definition as the solver has it, but with the two frames in the world's space.
	JointDef
}

// JointState returns how a joint stands, and whether there is one.
func (w *World) JointState(id JointID) (JointState, bool) {
	slot := store.Find(&w.joints, uint64(id))
	if slot == 0 {
		return JointState{}, false
	}
	j := w.joints.At(slot)
	p := &j.params
	def := JointDef{
		Kind: p.Kind, Limited: p.Limited, Min: p.Min, Max: p.Max, Swing: p.Swing, Friction: p.Friction,
		Length: p.Length, Frequency: p.Frequency, Damping: p.Damping, Motor: p.Motor, Position: j.cache.Position,
		OverA: p.OverA, OverB: p.OverB, Ratio: p.Ratio, BreakForce: p.BreakForce, BreakTorque: p.BreakTorque,
		Force: j.cache.Force, Torque: j.cache.Torque, Collides: j.collides,
	}
	if j.a != 0 {
		def.A = w.bodyID(j.a)
	}
	def.B = w.bodyID(j.b)
	def.FrameA = w.bodies.At(j.a).pose.Mul(j.frameA)
	def.FrameB = w.bodies.At(j.b).pose.Mul(j.frameB)
	return JointState{JointDef: def}, true
}

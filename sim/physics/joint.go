package physics

import (
	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/solver"
)

// JointID names a joint. Zero is none.
type JointID uint64

// JointKind says what a joint allows.
type JointKind uint8

// The kinds of joint.
const (
	Hinge     = JointKind(solver.Hinge)     // turning about one axis
	Character = JointKind(solver.Character) // a ball and socket, with a cone and a twist limit
	Distance  = JointKind(solver.Distance)  // a rod or a rope
	Spring    = JointKind(solver.Spring)
)

// JointDef describes a joint.
type JointDef struct {
	Kind JointKind
	A, B BodyID // B declares the joint; A is the other, or zero for the world
	// The anchor and orientation in each body's own space. The axis is each frame's +X, and
	// at angle 0 the frames coincide. Distance and spring joints use the positions alone.
	FrameA, FrameB geom.Pose
	// The limits of B's turn about the axis, within ±π, if Limited. For a distance
	// joint they always apply, to its length: Min == Max is a rod, and Min 0 a rope.
	Limited  bool
	Min, Max float32
	Swing    float32 // character: the cone's half angle; π or more is no limit
	Friction float32 // hinge and character: the greatest torque with which it resists turning, N·m
	// Spring: its length at rest, its frequency in Hz for the pair's reduced mass, and its damping ratio.
	Length, Frequency, Damping float32
}

type joint struct {
	a, b           int32
	frameA, frameB geom.Pose // about each body's origin
	rule           solver.JointRule
	memory         solver.JointMemory
}

func (def *JointDef) rule() solver.JointRule {
	rule := solver.JointRule{Kind: solver.JointKind(def.Kind)}
	switch def.Kind {
	case Hinge, Character:
		rule.Limited = def.Limited
		rule.Min = within(def.Min, -geom.Pi, geom.Pi)
		rule.Max = within(def.Max, rule.Min, geom.Pi)
		rule.Swing = within(def.Swing, 0, geom.Pi)
		rule.Friction = within(def.Friction, 0, maxMass)
	case Distance:
		rule.Min = within(def.Min, 0, maxSize)
		rule.Max = within(def.Max, rule.Min, maxSize)
	case Spring:
		rule.Length = within(def.Length, 0, maxSize)
		rule.Frequency = within(def.Frequency, 0, maxFactor)
		rule.Damping = within(def.Damping, 0, maxFactor)
	}
	return rule
}

// AddJoint ties two bodies together, which then do not collide with each
// other. It returns 0 for a joint from a body to itself or to a stale one.
func (w *World) AddJoint(def JointDef) JointID {
	_, a := w.find(def.A)
	_, b := w.find(def.B)
	if b == 0 || a == b || a == 0 && def.A != 0 || def.Kind > Spring {
		return 0
	}
	slot := w.joints.Add(joint{
		a: a, b: b, frameA: sanePose(def.FrameA), frameB: sanePose(def.FrameB), rule: def.rule(),
	})
	w.jointGraph.Link(slot, a, b)
	w.separate(a, b)
	w.wake(a)
	w.wake(b)
	return JointID(w.joints.ID(slot))
}

// RemoveJoint frees and wakes a joint's bodies.
func (w *World) RemoveJoint(id JointID) {
	slot := w.joints.Find(uint64(id))
	if slot == 0 {
		return
	}
	a, b := w.joints.At(slot).a, w.joints.At(slot).b
	w.jointGraph.Unlink(slot)
	w.joints.Remove(slot)
	w.reunite(a, b)
	w.wake(a)
	w.wake(b)
}

// Joined reports whether a body has any joint.
func (w *World) Joined(id BodyID) bool {
	_, body := w.find(id)
	for range w.jointGraph.Edges(body) {
		return true
	}
	return false
}

// JointGap returns the metres by which a joint is pulled past what it allows. A spring allows any length.
func (w *World) JointGap(id JointID) float32 {
	j := w.joints.At(w.joints.Find(uint64(id)))
	a, b := w.bodies.At(j.a), w.bodies.At(j.b)
	anchorA := a.pose.Orientation.Rotate(j.frameA.Position)
	anchorB := b.pose.Orientation.Rotate(j.frameB.Position)
	length := a.offsetTo(b).Add(anchorB).Distance(anchorA)
	switch j.rule.Kind {
	case solver.Spring:
		return 0
	case solver.Distance:
		return geom.Abs(length - geom.Clamp(length, j.rule.Min, j.rule.Max))
	}
	return length
}

// JointState is how a joint stands after a step.
type JointState struct {
	// Its definition as the solver has it, but with the two frames in the world's space.
	JointDef
	Force float32 // N with which it held its anchors in the last step that its bodies were awake
}

// JointState returns how a joint stands, and whether there is one.
func (w *World) JointState(id JointID) (JointState, bool) {
	slot := w.joints.Find(uint64(id))
	if slot == 0 {
		return JointState{}, false
	}
	j := w.joints.At(slot)
	rule := &j.rule
	state := JointState{Force: geom.Abs(j.memory.Axial) / Dt, JointDef: JointDef{
		Kind: JointKind(rule.Kind), B: w.bodyID(j.b), FrameA: w.bodies.At(j.a).pose.Mul(j.frameA),
		FrameB:  w.bodies.At(j.b).pose.Mul(j.frameB),
		Limited: rule.Limited, Min: rule.Min, Max: rule.Max, Swing: rule.Swing, Friction: rule.Friction,
		Length: rule.Length, Frequency: rule.Frequency, Damping: rule.Damping,
	}}
	if j.a != 0 {
		state.A = w.bodyID(j.a)
	}
	if state.Kind == Hinge || state.Kind == Character {
		state.Force = j.memory.Pivot.Length() / Dt
	}
	return state, true
}

package solver

import (
	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/lanes"
	"tumbledown/sim/physics/internal/store"
)

// JointKind says what a joint allows.
type JointKind uint8

// The kinds of joint.
const (
	Hinge JointKind = iota
	Character
	Distance
	Spring
)

// JointRule is what a joint allows, in metres and radians about its frames' X axes.
type JointRule struct {
	Kind                       JointKind
	Limited                    bool
	Min, Max                   float32
	Swing                      float32
	Friction                   float32 // N·m
	Length, Frequency, Damping float32
}

// JointMemory is what a joint carries from tick to tick: its warm start and its angle.
type JointMemory struct {
	Pivot    geom.Vec3
	Friction geom.Vec3 // of a hinge, X alone
	Swing    [2]float32
	Axial    float32
	Angle    float32 // followed through ±π, so that a limit there cannot be passed
}

// Joint ties two bodies together.
type Joint struct {
	JointRule
	A, B           int32
	FrameA, FrameB geom.Pose   // from each centre of mass, in its principal axes
	Offset         geom.Vec3   // from A's centre to B's
	Memory         JointMemory // in and out
}

// link is a joint made linear about its bodies' present poses.
//
// Its angular rows are decoupled from the pivot and from each other, so one pass
// solves the joint exactly, however long the lever (a Schur complement).
type link struct {
	Joint
	a, b             inertia
	anchorA, anchorB geom.Vec3
	gap              geom.Vec3 // from A's anchor to B's
	pivot            factors   // the inverse mass of the anchors' relative motion
	turning          factors   // the inverse mass of the bodies' relative spin
	swing            [2]row    // both hold an axis in line; the first alone keeps it in a cone
	axial            row       // the turn about the axis, or the distance
}

const narrowestCone = 0.5 * geom.Degree // one narrower has no steady direction to push in, and is a hinge

func (j *JointRule) pivots() bool { return j.Kind == Hinge || j.Kind == Character }

func (j *JointRule) aligned() bool { return j.Kind == Hinge || j.Swing < narrowestCone }

func (m *JointMemory) scale(s float32) {
	m.Pivot, m.Friction, m.Axial = m.Pivot.Scale(s), m.Friction.Scale(s), float32(m.Axial*s)
	m.Swing = [2]float32{float32(m.Swing[0] * s), float32(m.Swing[1] * s)}
}

var (
	preparingJoints = lanes.Of((*Solver).prepareJoint)
	warmingJoints   = lanes.Of((*Solver).warmJoint)
	pushingJoints   = lanes.Of((*Solver).pushJoint)
	relaxingJoints  = lanes.Of((*Solver).relaxJoint)
	finishingJoints = lanes.Of((*Solver).finishJoint)
)

func (s *Solver) dealJoints() {
	s.colouring.reset(len(s.Bodies))
	for i := range s.Joints {
		j := &s.Joints[i]
		s.colouring.add(s.Bodies, j.A, j.B, int32(j.Kind))
		s.Bodies[j.A].jointed = true
		s.Bodies[j.B].jointed = true
	}
	deal(&s.colouring, &s.links)
	store.Resize(&s.openings, len(s.Joints))
}

func (s *Solver) prepareJoint(l *link, i int32) {
	*l = link{Joint: s.Joints[i]}
	l.Memory.scale(1 / s.substeps)
}

func (s *Solver) finishJoint(l *link, i int32) {
	memory := l.Memory
	memory.scale(s.substeps)
	s.Joints[i].Memory = memory
	s.openings[i] = opening{tooWide: l.tooWide()}
}

func (s *Solver) load(l *link) pair {
	return pair{s.motions[l.A].velocity, s.motions[l.B].velocity, l.a.inverseMass, l.b.inverseMass}
}

func (s *Solver) store(l *link, p *pair) {
	s.motions[l.A].setVelocity(p.inverseMassA, &p.a)
	s.motions[l.B].setVelocity(p.inverseMassB, &p.b)
}

func (s *Solver) warmJoint(l *link, _ int32) {
	p, m := s.load(l), &l.Memory
	if l.pivots() {
		l.pull(&p, m.Pivot)
		l.swing[0].apply(&p, m.Swing[0])
		l.swing[1].apply(&p, m.Swing[1])
	}
	l.axial.apply(&p, m.Axial)
	switch {
	case l.Friction == 0:
	case l.aligned():
		l.axial.apply(&p, m.Friction.X)
	default:
		l.turn(&p, m.Friction)
	}
	s.store(l, &p)
}

// pushJoint pushes a joint's error out, and relaxJoint takes out the velocity that this added.
func (s *Solver) pushJoint(l *link, _ int32)  { s.solveJoint(l, s.joint, true) }
func (s *Solver) relaxJoint(l *link, _ int32) { s.solveJoint(l, rigid(), false) }

func (s *Solver) solveJoint(l *link, soft softness, springs bool) {
	p := s.load(l)
	switch {
	case l.pivots():
		l.solvePivot(&p, soft, &s.clock)
	case l.Kind == Distance:
		l.axial.confine(&p, &l.Memory.Axial, l.shortest(), l.Max, soft, s.rate)
	case springs:
		l.solveSpring(&p, s.h)
	}
	s.store(l, &p)
}

// shortest is a distance joint's lower limit. A rope has none, so that its ends can pass each other.
func (l *link) shortest() float32 {
	if l.Min == 0 {
		return -unlimited
	}
	return l.Min
}

const unlimited = 1e6

func (l *link) solvePivot(p *pair, soft softness, c *clock) {
	m := &l.Memory
	switch limit := float32(l.Friction * c.h); {
	case limit == 0:
	case l.aligned():
		l.axial.brake(p, &m.Friction.X, limit)
	default:
		impulse := m.Friction.Sub(l.turning.solve(p.b.angular.Sub(p.a.angular))).Limit(limit)
		l.turn(p, impulse.Sub(m.Friction))
		m.Friction = impulse
	}
	if l.Limited && l.axial.mass != 0 {
		l.axial.confine(p, &m.Axial, l.Min, l.Max, soft, c.rate)
	}
	if l.aligned() {
		l.swing[0].hold(p, &m.Swing[0], 0, soft)
		l.swing[1].hold(p, &m.Swing[1], 0, soft)
	} else if l.swing[0].mass != 0 {
		l.swing[0].confine(p, &m.Swing[0], -unlimited, l.Swing, soft, c.rate)
	}

	speed := p.b.linear.Add(p.b.angular.Cross(l.anchorB)).Sub(p.a.linear.Add(p.a.angular.Cross(l.anchorA)))
	impulse := m.Pivot.Sub(l.pivot.solve(speed.AddScaled(l.gap, soft.bias))).Scale(soft.keep)
	l.pull(p, impulse.Sub(m.Pivot))
	m.Pivot = impulse
}

// solveSpring applies λ = −h·k·(x + θ·h·v) − h·c·v, where v is the speed that results. With θ = 0
// a spring loses no energy but a stiff one is unstable, so θ rises to 1 as it outruns the substeps.
func (l *link) solveSpring(p *pair, h float32) {
	r := &l.axial
	mass, omega := inverse(p.inverseMassA+p.inverseMassB), float32(2*geom.Pi*l.Frequency)
	stiffness, damping := float32(mass*omega*omega*h), float32(2*mass*l.Damping*omega*h)
	response := inverse(r.mass)
	theta := geom.Min(float32(stiffness*h*response), 1)
	damping += float32(theta * h * stiffness)
	speed := r.speed(p) - float32(l.Memory.Axial*response)
	impulse := -(float32(stiffness*(r.value-l.Length)) + float32(damping*speed)) / (1 + float32(damping*response))
	r.set(p, &l.Memory.Axial, impulse)
}

// pull applies an impulse to B at its anchor, and the opposite to A.
func (l *link) pull(p *pair, impulse geom.Vec3) {
	p.a.linear, p.b.linear = p.a.linear.AddScaled(impulse,
		-p.inverseMassA), p.b.linear.AddScaled(impulse, p.inverseMassB)
	p.a.angular = p.a.angular.Sub(l.a.turnedBy(l.anchorA.Cross(impulse)))
	p.b.angular = p.b.angular.Add(l.b.turnedBy(l.anchorB.Cross(impulse)))
}

// turn applies an angular impulse to B, and the opposite to A.
func (l *link) turn(p *pair, impulse geom.Vec3) {
	p.a.angular, p.b.angular = p.a.angular.Sub(l.a.turnedBy(impulse)), p.b.angular.Add(l.b.turnedBy(impulse))
}

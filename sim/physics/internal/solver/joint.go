package solver

import "tumbledown/sim/geom"

// JointKind says what a joint allows. Snapshots hold its number.
type JointKind uint8

// jointKind is all that sets one kind of joint apart. Each kind has a file, with its own rows and kernels.
type jointKind struct {
	// clamp keeps the parameters that the kind reads, and puts them in range.
	clamp func(JointParams) JointParams
	// gap returns the metres by which two frames, in one space, are past what the joint allows.
	gap func(p *JointParams, a, b geom.Pose) float32
	// solvedAs, if set, may name another kind whose rows suit these parameters better.
	solvedAs func(*JointParams) JointKind
	newWork  func() jointWork
}

var jointKinds = [...]jointKind{
	Hinge:     hingeKind,
	Character: characterKind,
	Distance:  distanceKind,
	Spring:    springKind,
	Slider:    sliderKind,
	Fixed:     fixedKind,
	Pulley:    pulleyKind,
}

// Valid reports whether there is such a kind. Nothing else may be asked of one that is not.
func (k JointKind) Valid() bool { return int(k) < len(jointKinds) }

// JointParams is what a joint allows, in metres and radians about its frames' X axes.
type JointParams struct {
	Kind                       JointKind
	Limited                    bool
	Min, Max                   float32
	Swing                      float32
	Friction                   float32 // N·m, or for a slider N
	Length, Frequency, Damping float32
	Motor                      Motor
	Ratio                      float32
	OverA, OverB               geom.Vec3 // a pulley's wheels: in the world, or in a [Joint] from each body's centre
	BreakForce, BreakTorque    float32   // 0 for none
}

// Clamped returns the parameters that the kind reads, in range, with the others 0.
func (p JointParams) Clamped() JointParams {
	clamped := jointKinds[p.Kind].clamp(p)
	clamped.Kind = p.Kind
	clamped.BreakForce = geom.Within(p.BreakForce, 0, MaxMass)
	clamped.BreakTorque = geom.Within(p.BreakTorque, 0, MaxMass)
	return clamped
}

// Gap returns the metres by which two frames, in one space, are past what the joint allows.
func (p *JointParams) Gap(a, b geom.Pose) float32 { return jointKinds[p.Kind].gap(p, a, b) }

// JointCache is what a joint carries from tick to tick: its warm start, its position and its load. A kind uses what it
// needs.
type JointCache struct {
	Pivot    geom.Vec3
	Friction geom.Vec3 // about a single axis, X alone
	Swing    [2]float32
	Axial    float32 // about the axis, or along it
	Position float32 // likewise. An angle is followed through ±π, so that a limit there cannot be passed.
	Motor    MotorCache

	Force, Torque float32 // out: the mean of the tick, in N and N·m
}

func (c *JointCache) scaleImpulses(s float32) {
	c.Pivot = c.Pivot.Scale(s)
	c.Friction = c.Friction.Scale(s)
	c.Swing = [2]float32{float32(c.Swing[0] * s), float32(c.Swing[1] * s)}
	c.Axial = float32(c.Axial * s)
	c.Motor.Impulse = float32(c.Motor.Impulse * s)
}

// Joint ties two bodies together.
type Joint struct {
	JointParams
	A, B           int32
	FrameA, FrameB geom.Pose  // from each centre of mass, in its principal axes
	Offset         geom.Vec3  // from A's centre to B's
	Cache          JointCache // in and out

	needsProjection bool
}

// jointBase is what the rows of every kind begin with: the joint, and where its bodies have got to.
type jointBase struct {
	Joint
	a, b             inertia
	anchorA, anchorB geom.Vec3 // from each centre of mass, in the world's axes
	gap              geom.Vec3 // from A's anchor to B's
	load             load      // of the substeps so far
}

// loadJoint returns a joint with a substep's share of its warm start.
func (s *Solver) loadJoint(i int32) jointBase {
	j := jointBase{Joint: s.Joints[i]}
	j.Cache.scaleImpulses(1 / s.substeps)
	return j
}

func (s *Solver) storeJoint(j *jointBase, i int32) {
	cache := j.Cache
	cache.scaleImpulses(s.substeps)
	cache.Force = float32(j.load.linear.Length() * (1 / dt))
	cache.Torque = float32(j.load.angular.Length() * (1 / dt))
	s.Joints[i].Cache = cache
}

// locate brings a joint up to date with its bodies' poses.
func (s *Solver) locate(j *jointBase) {
	j.a = s.jointed[j.A].inertia
	j.b = s.jointed[j.B].inertia
	j.findAnchors(&s.motions[j.A], &s.motions[j.B])
}

func (j *jointBase) findAnchors(a, b *motion) {
	j.anchorA = a.orientation.Rotate(j.FrameA.Position)
	j.anchorB = b.orientation.Rotate(j.FrameB.Position)
	j.gap = j.Offset.Add(j.anchorB.Sub(j.anchorA)).Add(b.moved.linear.Sub(a.moved.linear))
}

func (s *Solver) loadPair(j *jointBase) pair {
	return pair{s.motions[j.A].velocity, s.motions[j.B].velocity, j.a.inverseMass, j.b.inverseMass}
}

func (s *Solver) storePair(j *jointBase, p *pair) {
	s.motions[j.A].setVelocity(p.inverseMassA, &p.a)
	s.motions[j.B].setVelocity(p.inverseMassB, &p.b)
}

// loadWarmStarts is loadPair for what the bodies will gain as the next substep begins.
func (s *Solver) loadWarmStarts(j *jointBase) pair {
	return pair{s.jointed[j.A].warmStart, s.jointed[j.B].warmStart, j.a.inverseMass, j.b.inverseMass}
}

func (s *Solver) storeWarmStarts(j *jointBase, p *pair) {
	a, b := &s.jointed[j.A], &s.jointed[j.B]
	if p.inverseMassA != 0 {
		a.warmStart = p.a
	}
	if p.inverseMassB != 0 {
		b.warmStart = p.b
	}
}

// factoriseSpin returns the inverse mass of the bodies' relative spin.
func (j *jointBase) factoriseSpin() factors {
	both := j.a.inverseTensor.add(j.b.inverseTensor)
	return both.factorise(0)
}

// turn applies an angular impulse to B, and the opposite to A.
func (j *jointBase) turn(p *pair, impulse geom.Vec3) {
	p.a.angular = p.a.angular.Sub(j.a.turnedBy(impulse))
	p.b.angular = p.b.angular.Add(j.b.turnedBy(impulse))
}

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
	// impulse returns the linear impulse with which it held in a tick.
	impulse func(*JointCache) float32
	// solvedAs, if set, may name another kind whose rows suit these parameters better.
	solvedAs func(*JointParams) JointKind
	newWork  func() jointWork
}

var jointKinds = [...]jointKind{
	Hinge:     hingeKind,
	Character: characterKind,
	Distance:  distanceKind,
	Spring:    springKind,
}

// Valid reports whether there is such a kind. Nothing else may be asked of one that is not.
func (k JointKind) Valid() bool { return int(k) < len(jointKinds) }

// JointParams is what a joint allows, in metres and radians about its frames' X axes.
type JointParams struct {
	Kind                       JointKind
	Limited                    bool
	Min, Max                   float32
	Swing                      float32
	Friction                   float32 // N·m
	Length, Frequency, Damping float32
}

// Clamped returns the parameters that the kind reads, in range, with the others 0.
func (p JointParams) Clamped() JointParams {
	clamped := jointKinds[p.Kind].clamp(p)
	clamped.Kind = p.Kind
	return clamped
}

// Gap returns the metres by which two frames, in one space, are past what the joint allows.
func (p *JointParams) Gap(a, b geom.Pose) float32 { return jointKinds[p.Kind].gap(p, a, b) }

// Force returns the newtons with which the joint held its anchors in the tick that left a cache.
func (p *JointParams) Force(cache *JointCache) float32 { return jointKinds[p.Kind].impulse(cache) / dt }

// JointCache is what a joint carries from tick to tick: its warm start and its angle. A kind uses what it needs.
type JointCache struct {
	Pivot    geom.Vec3
	Friction geom.Vec3 // about a single axis, X alone
	Swing    [2]float32
	Axial    float32 // about the axis, or along it
	Angle    float32 // followed through ±π, so that a limit there cannot be passed
}

func (c *JointCache) scaleImpulses(s float32) {
	c.Pivot = c.Pivot.Scale(s)
	c.Friction = c.Friction.Scale(s)
	c.Swing = [2]float32{float32(c.Swing[0] * s), float32(c.Swing[1] * s)}
	c.Axial = float32(c.Axial * s)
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
	s.Joints[i].Cache = cache
}

// locate brings a joint up to date with its bodies' poses.
func (s *Solver) locate(j *jointBase) {
	j.a = s.inertias[j.A]
	j.b = s.inertias[j.B]
	j.findAnchors(&s.motions[j.A], &s.motions[j.B])
}

func (j *jointBase) findAnchors(a, b *motion) {
	j.anchorA = a.orientation.Rotate(j.FrameA.Position)
	j.anchorB = b.orientation.Rotate(j.FrameB.Position)
	j.gap = j.Offset.Add(j.anchorB.Sub(j.anchorA)).Add(b.shift.Sub(a.shift))
}

func (s *Solver) loadPair(j *jointBase) pair {
	return pair{s.motions[j.A].velocity, s.motions[j.B].velocity, j.a.inverseMass, j.b.inverseMass}
}

func (s *Solver) storePair(j *jointBase, p *pair) {
	s.motions[j.A].setVelocity(p.inverseMassA, &p.a)
	s.motions[j.B].setVelocity(p.inverseMassB, &p.b)
}

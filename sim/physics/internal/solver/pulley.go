package solver

import (
	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/lanes"
)

// Pulley hangs each body from a point of the world, and keeps B's rope plus Ratio times A's within Max.
const Pulley JointKind = 6

var pulleyKind = jointKind{clamp: clampPulley, gap: pulleyGap, newWork: pulleyKernels.newWork}

var pulleyKernels = jointKernels[pulley]{
	prepareJoints:   lanes.Of((*Solver).preparePulley),
	lineariseJoints: lanes.Of((*Solver).linearisePulley),
	warmStartJoints: lanes.Of((*Solver).warmStartPulley),
	solveJoints:     lanes.Of((*Solver).solvePulley),
	measureJoints:   lanes.Of((*Solver).measurePulley),
	finishJoints:    lanes.Of((*Solver).finishPulley),
}

// pulley is one constraint, with a row for each body, as the two ropes run in different directions.
type pulley struct {
	jointBase
	ropeA, ropeB row // each as if its body were B, and the other fixed
	length       row // has the mass and the value of the two together
}

func clampPulley(p JointParams) JointParams {
	const mostRatio = 1000
	within := func(v geom.Vec3) geom.Vec3 {
		const farthest = 10 * MaxSize
		return geom.V(geom.Within(v.X, -farthest, farthest), geom.Within(v.Y, -farthest, farthest),
			geom.Within(v.Z, -farthest, farthest))
	}
	return JointParams{
		Max: geom.Within(p.Max, 0, MaxSize), Ratio: geom.Within(p.Ratio, 1.0/mostRatio, mostRatio),
		OverA: within(p.OverA), OverB: within(p.OverB),
	}
}

func pulleyGap(p *JointParams, a, b geom.Pose) float32 {
	return geom.Max(b.Position.Distance(p.OverB)+float32(p.Ratio*a.Position.Distance(p.OverA))-p.Max, 0)
}

func (s *Solver) preparePulley(j *pulley, i int32) { *j = pulley{jointBase: s.loadJoint(i)} }
func (s *Solver) finishPulley(j *pulley, i int32)  { s.storeJoint(&j.jointBase, i) }

func (s *Solver) linearisePulley(j *pulley, _ int32) {
	s.locate(&j.jointBase)
	j.ropeA.setRope(j.anchorA, s.motions[j.A].moved.linear.Sub(j.OverA), j.Ratio, &j.a)
	j.ropeB.setRope(j.anchorB, s.motions[j.B].moved.linear.Sub(j.OverB), 1, &j.b)
	j.length.value = j.ropeA.value + j.ropeB.value
	j.length.mass = inverse(j.ropeA.coupling(&j.ropeA, j.a.inverseMass) + j.ropeB.coupling(&j.ropeB, j.b.inverseMass))
}

// setRope makes r so many times the length of a rope, given the way from its wheel to its body's centre.
func (r *row) setRope(anchor, centre geom.Vec3, times float32, body *inertia) {
	// Nearer to the wheel than this, in metres, the length is rounded off. Its direction would else be noise.
	const wheel = 0.1
	rope := centre.Add(anchor)
	length := rope.Length()
	r.linear = rope.Scale(times / geom.Max(length, wheel))
	if length < wheel {
		length = float32(length*length*(0.5/wheel)) + wheel/2
	}
	r.value = float32(length * times)
	r.armB = anchor.Cross(r.linear)
	r.turnB = body.turnedBy(r.armB)
}

// pull lengthens both ropes by an impulse.
func (j *pulley) pull(p *pair, impulse float32) {
	p.a.linear = p.a.linear.AddScaled(j.ropeA.linear, float32(impulse*p.inverseMassA))
	p.b.linear = p.b.linear.AddScaled(j.ropeB.linear, float32(impulse*p.inverseMassB))
	p.a.angular = p.a.angular.AddScaled(j.ropeA.turnB, impulse)
	p.b.angular = p.b.angular.AddScaled(j.ropeB.turnB, impulse)
}

func (s *Solver) warmStartPulley(j *pulley, _ int32) {
	p := s.loadWarmStarts(&j.jointBase)
	j.pull(&p, j.Cache.Axial)
	s.storeWarmStarts(&j.jointBase, &p)
}

func (s *Solver) solvePulley(j *pulley, _ int32) {
	p := s.loadPair(&j.jointBase)
	speed := j.ropeA.speed(&pair{b: p.a}) + j.ropeB.speed(&pair{b: p.b})
	impulse := j.length.withinLimits(j.Cache.Axial, speed, -unlimited, j.Max, s.jointSoftness(), s.rate)
	j.pull(&p, impulse-j.Cache.Axial)
	j.Cache.Axial = impulse
	s.storePair(&j.jointBase, &p)
}

func (s *Solver) measurePulley(j *pulley, _ int32) {
	j.bear(&load{}, j.ropeB.linear.Scale(j.Cache.Axial))
}

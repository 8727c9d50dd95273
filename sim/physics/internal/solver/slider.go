package solver

import (
	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/lanes"
)

// The kinds that allow no turn.
const (
	// Slider travels along one axis.
	Slider JointKind = 4
	// Fixed is a slider with no travel.
	Fixed JointKind = 5
)

var (
	sliderKind = jointKind{clamp: clampSlider, gap: sliderGap, newWork: sliderKernels.newWork}
	fixedKind  = jointKind{clamp: clampFixed, gap: sliderGap, newWork: sliderKernels.newWork}
)

var sliderKernels = jointKernels[slider]{
	prepareJoints:   lanes.Of((*Solver).prepareSlider),
	lineariseJoints: lanes.Of((*Solver).lineariseSlider),
	warmStartJoints: lanes.Of((*Solver).warmStartSlider),
	solveJoints:     lanes.Of((*Solver).solveSlider),
	measureJoints:   lanes.Of((*Solver).measureSlider),
	finishJoints:    lanes.Of((*Solver).finishSlider),
}

// slider holds its bodies' turn as one block, whose impulse is the cache's Pivot. Its linear rows are decoupled from
// that and from each other, so one pass solves it exactly, however far it has travelled.
type slider struct {
	jointBase
	spinResponse factors   // the inverse mass of the bodies' relative spin
	skew         geom.Vec3 // the small turn from A's frame to B's
	across       [2]row    // hold B on the axis
	along        freedom
}

func clampSlider(p JointParams) JointParams {
	low := geom.Within(p.Min, -MaxSize, MaxSize)
	return JointParams{
		Limited: p.Limited, Min: low, Max: geom.Within(p.Max, low, MaxSize),
		Friction: geom.Within(p.Friction, 0, MaxMass), Motor: p.Motor.clamped(MaxSpeed),
	}
}

func clampFixed(JointParams) JointParams { return JointParams{Limited: true} }

func sliderGap(p *JointParams, a, b geom.Pose) float32 {
	off := a.Unapply(b.Position)
	allowed := off.X
	if p.Limited {
		allowed = geom.Clamp(off.X, p.Min, p.Max)
	}
	return off.Distance(geom.V(allowed, 0, 0))
}

func (s *Solver) prepareSlider(j *slider, i int32) {
	*j = slider{jointBase: s.loadJoint(i)}
	j.along.prepare(&j.jointBase)
}

func (s *Solver) finishSlider(j *slider, i int32) { s.storeJoint(&j.jointBase, i) }

func (s *Solver) lineariseSlider(j *slider, _ int32) {
	s.locate(&j.jointBase)
	frameA := s.motions[j.A].orientation.Mul(j.FrameA.Orientation)
	turn := s.motions[j.B].orientation.Mul(j.FrameB.Orientation).Mul(frameA.Inverse())
	j.skew = turn.Vector().Scale(2)
	if turn.W < 0 {
		j.skew = j.skew.Neg()
	}
	j.spinResponse = j.factoriseSpin()

	axes := frameA.Matrix()
	j.Cache.Position = j.gap.Dot(axes.X)
	j.setLinear(&j.across[0], axes.Y)
	j.across[0].findMass(&j.a, &j.b)
	j.setLinear(&j.across[1], axes.Z)
	j.across[1].decouple(&j.across[0], &j.a, &j.b)
	j.across[1].findMass(&j.a, &j.b)
	j.setLinear(&j.along.row, axes.X)
	j.along.decouple(&j.across[0], &j.a, &j.b)
	j.along.decouple(&j.across[1], &j.a, &j.b)
	j.along.findMass(&j.a, &j.b)
}

// setLinear makes r a move along one of A's axes, together with the couple that keeps the bodies from turning apart.
func (j *slider) setLinear(r *row, axis geom.Vec3) {
	armA, armB := j.anchorA.Add(j.gap).Cross(axis), j.anchorB.Cross(axis)
	couple := j.spinResponse.solve(j.a.turnedBy(armA).Add(j.b.turnedBy(armB)).Neg())
	r.linear = axis
	r.armA = armA.Add(couple)
	r.armB = armB.Add(couple)
	r.value = j.gap.Dot(axis) + couple.Dot(j.skew)
}

func (s *Solver) warmStartSlider(j *slider, _ int32) {
	p := s.loadWarmStarts(&j.jointBase)
	j.turn(&p, j.Cache.Pivot)
	j.across[0].apply(&p, j.Cache.Swing[0])
	j.across[1].apply(&p, j.Cache.Swing[1])
	j.along.apply(&p, j.Cache.alongFreedom())
	s.storeWarmStarts(&j.jointBase, &p)
}

func (s *Solver) solveSlider(j *slider, _ int32) {
	p := s.loadPair(&j.jointBase)
	soft := s.jointSoftness()
	if j.Kind == Fixed && !s.relaxing {
		soft = s.weld
	}
	s.solveFreedom(&j.along, &j.jointBase, &p, soft)
	j.across[0].solveEqual(&p, &j.Cache.Swing[0], 0, soft)
	j.across[1].solveEqual(&p, &j.Cache.Swing[1], 0, soft)
	parting := p.b.angular.Sub(p.a.angular).AddScaled(j.skew, soft.bias)
	impulse := j.Cache.Pivot.Sub(j.spinResponse.solve(parting)).Scale(soft.massScale)
	j.turn(&p, impulse.Sub(j.Cache.Pivot))
	j.Cache.Pivot = impulse
	s.storePair(&j.jointBase, &p)
}

func (s *Solver) measureSlider(j *slider, _ int32) {
	rows := load{angular: j.Cache.Pivot}
	rows.add(&j.across[0], j.Cache.Swing[0])
	rows.add(&j.across[1], j.Cache.Swing[1])
	rows.add(&j.along.row, j.Cache.alongFreedom())
	j.bear(&rows, geom.Vec3{})
	s.advanceSetpoint(&j.along, &j.jointBase)
}

package solver

import "tumbledown/sim/geom"

// pivot holds two anchors together: a ball and socket, on which a kind of joint can build.
//
// That kind's angular rows are decoupled from the pivot and from each other, so one pass
// solves the joint exactly, however long the lever (a Schur complement).
type pivot struct {
	jointBase
	response factors // the inverse mass of the anchors' relative motion
}

// clampPivot keeps the twist limits and the friction.
func clampPivot(p JointParams) JointParams {
	low := geom.Within(p.Min, -geom.Pi, geom.Pi)
	return JointParams{
		Limited:  p.Limited,
		Min:      low,
		Max:      geom.Within(p.Max, low, geom.Pi),
		Friction: geom.Within(p.Friction, 0, MaxMass),
	}
}

func pivotGap(_ *JointParams, a, b geom.Pose) float32 { return b.Position.Distance(a.Position) }

// linearisePivot factorises K = Σ (1/m − [r]·I⁻¹·[r]) over both bodies, where [r]·x = r × x.
func (j *pivot) linearisePivot() {
	_, a := j.a.inverseTensor.leverage(j.anchorA)
	_, b := j.b.inverseTensor.leverage(j.anchorB)
	both := a.add(b)
	j.response = both.factorise(j.a.inverseMass + j.b.inverseMass)
}

// setAngular makes r a turn about an axis, together with the pull at the pivot that keeps the anchors together.
func (j *pivot) setAngular(r *row, axis geom.Vec3, angle float32) {
	parting := j.a.turnedBy(axis).Cross(j.anchorA).Add(j.b.turnedBy(axis).Cross(j.anchorB))
	r.linear = j.response.solve(parting.Neg())
	r.armA = axis.Add(j.anchorA.Cross(r.linear))
	r.armB = axis.Add(j.anchorB.Cross(r.linear))
	r.value = angle + r.linear.Dot(j.gap)
}

func (j *pivot) solvePivot(p *pair, soft softness) {
	velocityA := p.a.linear.Add(p.a.angular.Cross(j.anchorA))
	velocityB := p.b.linear.Add(p.b.angular.Cross(j.anchorB))
	parting := velocityB.Sub(velocityA).AddScaled(j.gap, soft.bias)
	impulse := j.Cache.Pivot.Sub(j.response.solve(parting)).Scale(soft.massScale)
	j.pull(p, impulse.Sub(j.Cache.Pivot))
	j.Cache.Pivot = impulse
}

// pull applies an impulse to B at its anchor, and the opposite to A.
func (j *pivot) pull(p *pair, impulse geom.Vec3) {
	p.a.linear = p.a.linear.AddScaled(impulse, -p.inverseMassA)
	p.b.linear = p.b.linear.AddScaled(impulse, p.inverseMassB)
	p.a.angular = p.a.angular.Sub(j.a.turnedBy(j.anchorA.Cross(impulse)))
	p.b.angular = p.b.angular.Add(j.b.turnedBy(j.anchorB.Cross(impulse)))
}

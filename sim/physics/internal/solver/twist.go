package solver

import "tumbledown/sim/geom"

// swingTwist is how B's frame is turned from A's: its X axis swings away, and it twists about that.
type swingTwist struct {
	frameA, frameB geom.Quat // in the world
	axesA          geom.Mat3
	axisB          geom.Vec3
	sine           geom.Vec3 // of the swing, along the axis that it is about
	cosine         float32
	turn           geom.Vec3 // of B against A in a substep, at their last spins
	reach          float32   // radians: a limit that is further off cannot be met in this substep
}

func (s *Solver) swingTwistOf(j *jointBase) (t swingTwist) {
	const nearLimit = 0.1 // radians, for spin that the substep itself brings
	a, b := &s.motions[j.A], &s.motions[j.B]
	t.turn = b.movedSpin.Sub(a.movedSpin).Scale(s.h)
	t.reach = nearLimit + float32(2*t.turn.Length())
	t.frameA = a.orientation.Mul(j.FrameA.Orientation)
	t.frameB = b.orientation.Mul(j.FrameB.Orientation)
	t.axesA = t.frameA.Matrix()
	t.axisB = t.frameB.Rotate(geom.V(1, 0, 0))
	t.sine = t.axesA.X.Cross(t.axisB)
	t.cosine = t.axesA.X.Dot(t.axisB)
	return t
}

// swingAhead returns the swing's axis and angle, made linear where B is about to be as it circles A's axis. The
// tangent from where it is now would take it out of a narrow cone.
func (t *swingTwist) swingAhead() (axis geom.Vec3, angle float32) {
	circling := t.turn.Reject(t.sine.Unit()).Reject(t.axisB)
	ahead := t.axisB.Add(circling.Cross(t.axisB))
	sine := t.axesA.X.Cross(ahead)
	axis = sine.Unit()
	return axis, geom.Atan2(sine.Length(), t.axesA.X.Dot(ahead)) - circling.Dot(axis)
}

// twistAxis returns the vector along which spin changes the twist: (a + b)/(1 + a·b), for the two X axes.
func (t *swingTwist) twistAxis() geom.Vec3 {
	return t.axesA.X.Add(t.axisB).Scale(1 / geom.Max(1+t.cosine, 0.02))
}

// trackTwist brings a joint's angle up to date, and reports whether a limit is within reach.
// Of the angles that differ by whole turns it takes the nearest to the last, unless that is far outside the limits.
func (j *jointBase) trackTwist(t *swingTwist) (nearLimit bool) {
	const foldedBack = -0.98 // the cosine of a swing past which twist has no meaning
	if t.cosine > foldedBack {
		relative := t.frameA.Inverse().Mul(t.frameB)
		twist := float32(2 * geom.Atan2(relative.X, relative.W))
		angle := j.Cache.Position + geom.WrapAngle(twist-j.Cache.Position)
		if j.Limited && (angle < j.Min-1 || angle > j.Max+1) {
			middle := float32((j.Min + j.Max) * 0.5)
			angle = middle + geom.WrapAngle(twist-middle)
		}
		j.Cache.Position = angle
		nearLimit = j.Limited && (angle < j.Min+t.reach || angle > j.Max-t.reach)
	}
	return nearLimit
}

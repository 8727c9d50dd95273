package solver

import (
	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/lanes"
)

var linearising = lanes.Of((*Solver).linearise)

// linearise works out a joint's Jacobians and errors for the bodies' present poses.
func (s *Solver) linearise(l *link, _ int32) {
	a, b := &s.motions[l.A], &s.motions[l.B]
	l.a, l.b = s.inertias[l.A], s.inertias[l.B]
	l.locate(a, b)
	if !l.pivots() {
		l.lineariseDistance()
		return
	}
	l.linearisePivot()
	if l.aligned() || l.Limited || l.Swing < geom.Pi {
		l.lineariseAngles(a, b, s.h)
	}
	if l.Friction != 0 && !l.aligned() {
		a, b := &l.a.inverseTensor, &l.b.inverseTensor
		x, y := a.X.Add(b.X), a.Y.Add(b.Y)
		l.turning = factorise(x.X, x.Y, x.Z, y.Y, y.Z, a.Z.Z+b.Z.Z)
	}
}

func (l *link) locate(a, b *motion) {
	l.anchorA, l.anchorB = a.orientation.Rotate(l.FrameA.Position), b.orientation.Rotate(l.FrameB.Position)
	l.gap = l.Offset.Add(l.anchorB.Sub(l.anchorA)).Add(b.shift.Sub(a.shift))
}

func (l *link) lineariseDistance() {
	direction := l.gap.Unit()
	if direction == (geom.Vec3{}) {
		direction = geom.Up(-1)
	}
	l.axial = row{
		linear: direction, armA: l.anchorA.Cross(direction), armB: l.anchorB.Cross(direction), value: l.gap.Length(),
	}
	l.axial.weigh(&l.a, &l.b)
}

// linearisePivot factorises K = Σ (1/m − [r]·I⁻¹·[r]) over both bodies, where [r]·x = r × x.
func (l *link) linearisePivot() {
	diagonalA, offA := leverage(&l.a.inverseTensor, l.anchorA)
	diagonalB, offB := leverage(&l.b.inverseTensor, l.anchorB)
	diagonal := diagonalA.Add(diagonalB)
	off := offA.Add(offB)
	m := l.a.inverseMass + l.b.inverseMass
	l.pivot = factorise(diagonal.X+m, off.Z, off.Y, diagonal.Y+m, off.X, diagonal.Z+m)
}

// leverage returns −[r]·t·[r] for a symmetric t, as its diagonal and its yz, zx and xy entries.
func leverage(t *geom.Mat3, r geom.Vec3) (diagonal, off geom.Vec3) {
	x := t.Y.Scale(r.Z).AddScaled(t.Z, -r.Y).Cross(r)
	y := t.Z.Scale(r.X).AddScaled(t.X, -r.Z).Cross(r)
	z := t.X.Scale(r.Y).AddScaled(t.Y, -r.X).Cross(r)
	return geom.V(x.X, y.Y, z.Z), geom.V(y.Z, x.Z, x.Y)
}

// lineariseAngles sets up the rows for swing and twist. A limit that is out of reach at this spin is left idle.
func (l *link) lineariseAngles(a, b *motion, h float32) {
	const nearLimit = 0.1 // radians, for spin that the substep itself brings
	reach := nearLimit + float32(2*b.angular.Distance(a.angular)*h)
	frameA := a.orientation.Mul(l.FrameA.Orientation)
	frameB := b.orientation.Mul(l.FrameB.Orientation)
	axes := frameA.Matrix()
	axis := frameB.Rotate(geom.V(1, 0, 0))
	sine, cosine := axes.X.Cross(axis), axes.X.Dot(axis)

	if l.aligned() {
		l.setAngular(&l.swing[0], axes.Y, sine.Dot(axes.Y))
		l.swing[0].weigh(&l.a, &l.b)
		l.setAngular(&l.swing[1], axes.Z, sine.Dot(axes.Z))
		l.swing[1].decouple(&l.swing[0], &l.a, &l.b)
		l.swing[1].weigh(&l.a, &l.b)
	} else if swing := geom.Atan2(sine.Length(), cosine); l.Swing < geom.Pi && swing > l.Swing-reach {
		l.setAngular(&l.swing[0], sine.Unit(), swing)
		l.swing[0].weigh(&l.a, &l.b)
	} else {
		l.swing[0].mass = 0
		l.Memory.Swing[0] = 0
	}

	// Twist has no meaning for a joint that is folded right back.
	limited := l.Limited && cosine > -0.98
	if limited {
		angle := l.followAngle(frameA.Inverse().Mul(frameB))
		limited = angle < l.Min+reach || angle > l.Max-reach
	}
	if !limited && (l.Friction == 0 || !l.aligned()) {
		l.axial.mass = 0
		l.Memory.Axial = 0
		return
	}
	// The twist of a swing-twist decomposition changes at ω·(a + b)/(1 + a·b).
	l.setAngular(&l.axial, axes.X.Add(axis).Scale(1/geom.Max(1+cosine, 0.02)), l.Memory.Angle)
	if l.aligned() {
		l.axial.decouple(&l.swing[0], &l.a, &l.b)
		l.axial.decouple(&l.swing[1], &l.a, &l.b)
	}
	l.axial.weigh(&l.a, &l.b)
}

// setAngular makes r a turn about an axis, together with the pull at the pivot that keeps the anchors together.
func (l *link) setAngular(r *row, axis geom.Vec3, angle float32) {
	parting := l.a.turnedBy(axis).Cross(l.anchorA).Add(l.b.turnedBy(axis).Cross(l.anchorB))
	r.linear = l.pivot.solve(parting.Neg())
	r.armA, r.armB = axis.Add(l.anchorA.Cross(r.linear)), axis.Add(l.anchorB.Cross(r.linear))
	r.value = angle + r.linear.Dot(l.gap)
}

// followAngle returns the twist of a rotation about X: of the angles that
// differ by whole turns, the nearest to the last, unless that is far outside the limits.
func (l *link) followAngle(relative geom.Quat) float32 {
	twist := float32(2 * geom.Atan2(relative.X, relative.W))
	angle := l.Memory.Angle + geom.WrapAngle(twist-l.Memory.Angle)
	if angle < l.Min-1 || angle > l.Max+1 {
		middle := float32((l.Min + l.Max) * 0.5)
		angle = middle + geom.WrapAngle(twist-middle)
	}
	l.Memory.Angle = angle
	return angle
}

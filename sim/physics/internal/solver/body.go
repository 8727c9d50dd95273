package solver

import "tumbledown/sim/geom"

// Body is a rigid body about its centre of mass. With no inverse mass it keeps its velocity whatever it meets.
type Body struct {
	Velocity, Spin          geom.Vec3 // in and out
	Orientation             geom.Quat // of its principal axes; in and out
	Shift                   geom.Vec3 // out: how far it moved
	Overflowed              bool      // out: its constraints took it past what a float32 holds, and its results and theirs mean nothing
	Gravity                 geom.Vec3
	InverseInertia          geom.Vec3 // about the principal axes; all zero or all positive
	LinearDrag, AngularDrag float32   // 1/s
	InverseMass             float32

	inverseTensor       geom.Mat3 // in the world's axes; beside InverseMass, since contacts read just these two
	response            geom.Vec3 // InverseInertia as constraints feel it
	keepSpeed, keepSpin float32   // what drag leaves in a substep
	lopsided, jointed   bool
	// free is the velocity that it would have if no contact had acted in this substep.
	free velocity
}

type velocity struct{ linear, angular geom.Vec3 }

// motion is the part of a body that constraints read in every pass.
type motion struct {
	velocity
	shift, turn geom.Vec3 // the integrals of velocity since the tick began
}

func (s *Solver) prepareBodies() {
	resize(&s.motions, len(s.Bodies))
	for i := range s.Bodies {
		b := &s.Bodies[i]
		b.free = velocity{b.Velocity, b.Spin}
		s.motions[i] = motion{velocity: b.free}
		b.keepSpeed, b.keepSpin = decay(b.LinearDrag, s.h), decay(b.AngularDrag, s.h)
		b.lopsided = b.InverseInertia.X != b.InverseInertia.Y || b.InverseInertia.Y != b.InverseInertia.Z
		b.response = b.InverseInertia
		if b.lopsided {
			b.steady()
		}
		b.turnTensor()
	}
}

// steady makes a thin body harder to spin about its length while it may tumble. Contacts act on
// it as it lay when the tick began, so spin that they give about that axis is, a turn of θ later,
// partly end over end, and brings energy from nowhere unless the least moment is θ² of the greatest.
func (b *Body) steady() {
	const mostShare = 0.1
	i := b.InverseInertia
	least := geom.Min(i.X, geom.Min(i.Y, i.Z))
	spin := b.Orientation.Unrotate(b.Spin)
	twiceEnergy := spin.Mul(spin).Dot(geom.V(1/i.X, 1/i.Y, 1/i.Z)) + b.Velocity.LengthSq()/b.InverseMass
	share := geom.Clamp(float32(twiceEnergy*least*(4*Dt*Dt)), 1e-6, mostShare) // (2θ)², if all its energy went into tumbling
	b.response = i.Min(geom.V(1, 1, 1).Scale(least / share))
}

func decay(drag, h float32) float32 {
	if drag == 0 {
		return 1
	}
	return geom.Exp(float32(-drag * h))
}

// turnTensor works out R·I⁻¹·Rᵀ for the present orientation.
func (b *Body) turnTensor() {
	if !b.lopsided {
		b.inverseTensor = geom.Diagonal(b.InverseInertia)
		return
	}
	r := b.Orientation.Matrix()
	x, y, z := geom.V(r.X.X, r.Y.X, r.Z.X), geom.V(r.X.Y, r.Y.Y, r.Z.Y), geom.V(r.X.Z, r.Y.Z, r.Z.Z)
	ix, iy, iz := x.Mul(b.response), y.Mul(b.response), z.Mul(b.response)
	xy, xz, yz := ix.Dot(y), ix.Dot(z), iy.Dot(z)
	b.inverseTensor = geom.Mat3{X: geom.V(ix.Dot(x), xy, xz), Y: geom.V(xy, iy.Dot(y), yz), Z: geom.V(xz, yz, iz.Dot(z))}
}

// turnedBy returns the spin that an angular impulse gives.
func (b *Body) turnedBy(impulse geom.Vec3) geom.Vec3 {
	t := &b.inverseTensor
	return geom.Vec3{X: t.X.Dot(impulse), Y: t.Y.Dot(impulse), Z: t.Z.Dot(impulse)}
}

// integrateVelocities applies a substep's gravity and drag, and warm starts the contacts.
//
// A contact's Jacobian is fixed for the tick, so its stored impulses would do to a body
// just what they did in the last substep. That is known, as the velocity less the free
// velocity, and so the warm start needs no pass over the contacts.
func (s *Solver) integrateVelocities() {
	for i := range s.Bodies {
		b, m := &s.Bodies[i], &s.motions[i]
		if b.InverseMass == 0 {
			continue
		}
		pushed, turned := m.linear.Sub(b.free.linear), m.angular.Sub(b.free.angular)
		b.free.linear = m.linear.Scale(b.keepSpeed).AddScaled(b.Gravity, s.h)
		b.free.angular = m.angular.Scale(b.keepSpin)
		if b.lopsided {
			b.free.angular = b.precess(b.free.angular, s.h)
		}
		m.linear, m.angular = b.free.linear.Add(pushed), b.free.angular.Add(turned)
	}
}

// precess advances Euler's equations, I₁·dω₁/dt = (I₂ − I₃)·ω₂·ω₃ and so on, by the
// midpoint rule, and then takes off whatever energy that added.
func (b *Body) precess(spin geom.Vec3, h float32) geom.Vec3 {
	inertia := geom.V(1/b.InverseInertia.X, 1/b.InverseInertia.Y, 1/b.InverseInertia.Z)
	coupling := geom.V(inertia.Y-inertia.Z, inertia.Z-inertia.X, inertia.X-inertia.Y).Mul(b.InverseInertia)
	slope := func(w geom.Vec3) geom.Vec3 { return coupling.Mul(geom.V(w.Y, w.Z, w.X)).Mul(geom.V(w.Z, w.X, w.Y)) }

	before := b.Orientation.Unrotate(spin)
	after := before.AddScaled(slope(before.AddScaled(slope(before), float32(h*0.5))), h)
	if had, has := before.Mul(before).Dot(inertia), after.Mul(after).Dot(inertia); has > had {
		after = after.Scale(geom.Sqrt(had / has))
	}
	return spin.Add(b.Orientation.Rotate(after.Sub(before)))
}

func (s *Solver) integratePositions() {
	for i := 1; i < len(s.Bodies); i++ {
		b, m := &s.Bodies[i], &s.motions[i]
		if b.InverseMass != 0 && (m.linear.LengthSq() > MaxSpeed*MaxSpeed || m.angular.LengthSq() > MaxSpin*MaxSpin) {
			b.setVelocity(m, &velocity{m.linear.Limit(MaxSpeed), m.angular.Limit(MaxSpin)})
		}
		m.shift, m.turn = m.shift.AddScaled(m.linear, s.h), m.turn.AddScaled(m.angular, s.h)
		b.Orientation = turned(b.Orientation, m.angular.Scale(s.h))
		if b.jointed && b.lopsided {
			b.turnTensor()
		}
	}
}

// setVelocity changes a velocity on behalf of anything but a contact.
func (b *Body) setVelocity(m *motion, to *velocity) {
	if b.InverseMass == 0 {
		return
	}
	b.free.linear = b.free.linear.Add(to.linear.Sub(m.linear))
	b.free.angular = b.free.angular.Add(to.angular.Sub(m.angular))
	m.velocity = *to
}

// turned returns q after a small turn θ, using tan(θ/2) ≈ θ/2 + θ³/24.
func turned(q geom.Quat, turn geom.Vec3) geom.Quat {
	v := turn.Scale(0.5 + float32(turn.LengthSq()*(1.0/24)))
	u := q.Vector()
	sum := u.AddScaled(v, q.W).Add(v.Cross(u))
	return geom.Quat{X: sum.X, Y: sum.Y, Z: sum.Z, W: q.W - v.Dot(u)}.Unit()
}

func (s *Solver) finishBodies() {
	for i := range s.Bodies {
		b, m := &s.Bodies[i], &s.motions[i]
		b.Velocity, b.Spin, b.Shift = m.linear.Limit(MaxSpeed), m.angular.Limit(MaxSpin), m.shift
		b.Overflowed = !geom.Finite(m.linear.LengthSq() + m.angular.LengthSq() + m.shift.LengthSq() + b.Orientation.W)
	}
}

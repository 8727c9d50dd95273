package solver

import (
	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/lanes"
	"tumbledown/sim/physics/internal/store"
)

// Body is a rigid body about its centre of mass. With no inverse mass it keeps its velocity whatever it meets.
type Body struct {
	Motion              // in and out
	Gravity             geom.Vec3
	InverseInertia      geom.Vec3 // about the principal axes; all zero or all positive
	KeepSpeed, KeepSpin float32   // what drag leaves in a substep: see [Solver.Decay]
	InverseMass         float32

	jointed bool
}

// Motion is what a tick changes of a body.
type Motion struct {
	Orientation    geom.Quat // of its principal axes
	Velocity, Spin geom.Vec3
	Shift          geom.Vec3 // out: how far it moved
	// out: its constraints took it past what a float32 holds, and its results and theirs mean nothing
	Overflowed bool
}

type velocity struct{ linear, angular geom.Vec3 }

// motion is what constraints read of a body in every pass: two cache lines.
// Four words are gathered at a time, so what is read together lies together.
type motion struct {
	velocity
	startTensor symmetric // its inverse inertia as the tick began, which is what contacts feel
	moved       velocity  // the integrals of velocity since then
	inverseMass float32
	movedSpin   geom.Vec3 // with which it last moved, whatever the joints have done since
	orientation geom.Quat
	free        velocity // as it would be if no contact had acted in this substep
}

// inertia is how a body answers a joint's impulse.
type inertia struct {
	inverseTensor symmetric // in the world's axes
	inverseMass   float32
}

// jointedBody is what only joints need of a body: one cache line.
type jointedBody struct {
	inertia
	_         float32
	warmStart velocity // what its joints' stored impulses will add in the next substep
	_         [2]float32
}

// turnedBy returns the spin that an angular impulse gives.
func (n *inertia) turnedBy(impulse geom.Vec3) geom.Vec3 { return n.inverseTensor.times(impulse) }

// bodyRow is what only a body's own passes read.
type bodyRow struct {
	gravity                          geom.Vec3
	inverseMass, keepSpeed, keepSpin float32
	moments, coupling                geom.Vec3 // of Euler's equations
	response                         geom.Vec3 // the inverse moments as constraints feel them
	anisotropic, jointed             bool
}

var (
	prepareBodyKernel = lanes.Of((*Solver).prepareBody)
	withdrawKernel    = lanes.Of((*Solver).withdrawWarmStart)
	velocityKernel    = lanes.Of((*Solver).integrateVelocity)
	warmStartKernel   = lanes.Of((*Solver).takeWarmStart)
	positionKernel    = lanes.Of((*Solver).integratePosition)
	turnInertiaKernel = lanes.Of((*Solver).turnInertia)
	finishBodyKernel  = lanes.Of((*Solver).finishBody)
)

func (s *Solver) batchBodies() {
	store.Resize(&s.motions, len(s.Bodies))
	store.Resize(&s.jointed, len(s.Bodies))
	s.motions[0] = motion{orientation: geom.NoTurn()}
	s.jointed[0] = jointedBody{}
	s.bodyWork.Prefetch = s.outgrowsCache()
	s.bodyWork.Count(1, int32(len(s.Bodies)))
}

func (s *Solver) prepareBody(k *bodyRow, i int32) {
	b, start := &s.Bodies[i], velocity{s.Bodies[i].Velocity, s.Bodies[i].Spin}
	n := b.InverseInertia
	k.gravity = b.Gravity
	k.inverseMass = b.InverseMass
	k.keepSpeed = b.KeepSpeed
	k.keepSpin = b.KeepSpin
	k.anisotropic = n.X != n.Y || n.Y != n.Z
	k.jointed = b.jointed
	tensor := symmetric{diagonal: n}
	if k.anisotropic {
		m := geom.V(1/n.X, 1/n.Y, 1/n.Z)
		k.moments = m
		k.coupling = geom.V(m.Y-m.Z, m.Z-m.X, m.X-m.Y).Mul(n)
		k.response = b.stableInverseInertia(m)
		tensor = turnedTensor(b.Orientation, k.response)
	}
	s.motions[i] = motion{
		free: start, velocity: start, startTensor: tensor, inverseMass: b.InverseMass, orientation: b.Orientation,
		movedSpin: b.Spin,
	}
	s.jointed[i] = jointedBody{inertia: inertia{tensor, b.InverseMass}}
}

// stableInverseInertia makes a thin body harder to spin about its length while it may tumble. Contacts act on
// it as it lay when the tick began, so spin that they give about that axis is, a turn of θ later,
// partly end over end, and brings energy from nowhere unless the least moment is θ² of the greatest.
func (b *Body) stableInverseInertia(moments geom.Vec3) geom.Vec3 {
	const mostShare = 0.1
	i := b.InverseInertia
	least := geom.Min(i.X, geom.Min(i.Y, i.Z))
	spin := b.Orientation.Unrotate(b.Spin)
	twiceEnergy := spin.Mul(spin).Dot(moments) + b.Velocity.LengthSq()/b.InverseMass
	// (2θ)², if all its energy went into tumbling
	share := geom.Clamp(float32(twiceEnergy*least*(4*dt*dt)), 1e-6, mostShare)
	return i.Min(geom.V(1, 1, 1).Scale(least / share))
}

// Decay returns what a drag, in 1/s, leaves of a speed in a substep.
func (s *Solver) Decay(drag float32) float32 {
	if drag == 0 {
		return 1
	}
	return geom.Exp(float32(-drag * s.h))
}

// turnedTensor returns R·D·Rᵀ for a diagonal D.
func turnedTensor(orientation geom.Quat, d geom.Vec3) symmetric {
	r := orientation.Matrix()
	x := geom.V(r.X.X, r.Y.X, r.Z.X)
	y := geom.V(r.X.Y, r.Y.Y, r.Z.Y)
	z := geom.V(r.X.Z, r.Y.Z, r.Z.Z)
	ix, iy, iz := x.Mul(d), y.Mul(d), z.Mul(d)
	return symmetric{geom.V(ix.Dot(x), iy.Dot(y), iz.Dot(z)), geom.V(iy.Dot(z), ix.Dot(z), ix.Dot(y))}
}

// withdrawWarmStart takes the contacts' warm start back, so that the first substep finds it just as the later ones do.
func (s *Solver) withdrawWarmStart(_ *bodyRow, i int32) {
	m := &s.motions[i]
	start := m.free
	m.free = velocity{start.linear.Sub(m.linear.Sub(start.linear)), start.angular.Sub(m.angular.Sub(start.angular))}
	m.velocity = start
}

// integrateVelocity applies a substep's gravity and drag, and warm starts the contacts.
//
// A contact's Jacobian is fixed for the tick, so its stored impulses would do to a body
// just what they did in the last substep. That is known, as the velocity less the free
// velocity, and so the warm start needs no pass over the contacts.
func (s *Solver) integrateVelocity(k *bodyRow, i int32) {
	m := &s.motions[i]
	free := velocity{m.linear.Scale(k.keepSpeed).AddScaled(k.gravity, s.h), m.angular.Scale(k.keepSpin)}
	if k.anisotropic {
		free.angular = k.applyGyroscopic(m.orientation, free.angular, s.h)
	}
	pushed := velocity{free.linear.Add(m.linear.Sub(m.free.linear)), free.angular.Add(m.angular.Sub(m.free.angular))}
	if k.inverseMass != 0 {
		m.free = free
		m.velocity = pushed
	}
}

// takeWarmStart warm starts a body's joints. They have added that up beforehand, and so need no visit of their own.
func (s *Solver) takeWarmStart(k *bodyRow, i int32) {
	m, gain := &s.motions[i], &s.jointed[i].warmStart
	m.setVelocity(k.inverseMass, &velocity{m.linear.Add(gain.linear), m.angular.Add(gain.angular)})
	*gain = velocity{}
}

// applyGyroscopic advances Euler's equations, I₁·dω₁/dt = (I₂ − I₃)·ω₂·ω₃ and so on, by the
// midpoint rule, and then takes off whatever energy that added.
func (k *bodyRow) applyGyroscopic(orientation geom.Quat, spin geom.Vec3, h float32) geom.Vec3 {
	slope := func(w geom.Vec3) geom.Vec3 { return k.coupling.Mul(geom.V(w.Y, w.Z, w.X)).Mul(geom.V(w.Z, w.X, w.Y)) }
	before := orientation.Unrotate(spin)
	after := before.AddScaled(slope(before.AddScaled(slope(before), float32(h*0.5))), h)
	if had, has := before.Mul(before).Dot(k.moments), after.Mul(after).Dot(k.moments); has > had {
		after = after.Scale(geom.Sqrt(had / has))
	}
	return spin.Add(orientation.Rotate(after.Sub(before)))
}

func (s *Solver) integratePosition(k *bodyRow, i int32) {
	m := &s.motions[i]
	if m.linear.LengthSq() > MaxSpeed*MaxSpeed || m.angular.LengthSq() > MaxSpin*MaxSpin {
		m.setVelocity(k.inverseMass, &velocity{m.linear.Limit(MaxSpeed), m.angular.Limit(MaxSpin)})
	}
	m.moved = velocity{m.moved.linear.AddScaled(m.linear, s.h), m.moved.angular.AddScaled(m.angular, s.h)}
	m.movedSpin = m.angular
	m.orientation = turned(m.orientation, m.angular.Scale(s.h))
}

// turnInertia follows a body's turn for its joints. Contacts feel it as it was when the tick began.
func (s *Solver) turnInertia(k *bodyRow, i int32) {
	if n := &s.jointed[i]; k.jointed && k.anisotropic {
		n.inverseTensor = turnedTensor(s.motions[i].orientation, k.response)
	}
}

// setVelocity changes a velocity on behalf of anything but a contact.
func (m *motion) setVelocity(inverseMass float32, to *velocity) {
	free := velocity{m.free.linear.Add(to.linear.Sub(m.linear)), m.free.angular.Add(to.angular.Sub(m.angular))}
	if inverseMass != 0 {
		m.free = free
		m.velocity = *to
	}
}

// turned returns q after a small turn θ, using tan(θ/2) ≈ θ/2 + θ³/24.
func turned(q geom.Quat, turn geom.Vec3) geom.Quat {
	v := turn.Scale(0.5 + float32(turn.LengthSq()*(1.0/24)))
	u := q.Vector()
	sum := u.AddScaled(v, q.W).Add(v.Cross(u))
	return geom.Quat{X: sum.X, Y: sum.Y, Z: sum.Z, W: q.W - v.Dot(u)}.Unit()
}

func (s *Solver) finishBody(_ *bodyRow, i int32) {
	b, m := &s.Bodies[i], &s.motions[i]
	b.Velocity = m.linear.Limit(MaxSpeed)
	b.Spin = m.angular.Limit(MaxSpin)
	b.Shift = m.moved.linear
	b.Orientation = m.orientation
	b.Overflowed = !geom.Finite(m.linear.LengthSq() + m.angular.LengthSq() + b.Shift.LengthSq() + m.orientation.W)
}

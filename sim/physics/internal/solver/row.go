package solver

import "tumbledown/sim/geom"

// pair is the two bodies of a joint while it is being solved.
type pair struct {
	a, b                       velocity
	inverseMassA, inverseMassB float32
}

// row is one degree of freedom that a joint constrains. Its rate of change is
//
//	linear·(vB − vA) + armB·ωB − armA·ωA
type row struct {
	linear, armA, armB geom.Vec3
	turnA, turnB       geom.Vec3 // I⁻¹·arm
	mass               float32   // 0 while the row is idle
	value              float32   // metres or radians
}

// unlimited stands for a limit that a row does not have.
const unlimited = 1e6

// idle turns the row off, with its impulse in *stored, while its limits are out of reach.
func (r *row) idle(stored *float32) {
	r.mass = 0
	*stored = 0
}

func (r *row) active() bool { return r.mass != 0 }

// findMass works out the row's effective mass from its Jacobian.
func (r *row) findMass(a, b *inertia) {
	r.turnA = a.turnedBy(r.armA)
	r.turnB = b.turnedBy(r.armB)
	r.mass = inverse(r.coupling(r, a.inverseMass+b.inverseMass))
}

// coupling returns how much a unit impulse along another row changes this one's speed.
func (r *row) coupling(other *row, inverseMass float32) float32 {
	return float32(inverseMass*r.linear.Dot(other.linear)) + r.armA.Dot(other.turnA) + r.armB.Dot(other.turnB)
}

// decouple makes r independent of a row whose value is held at zero (a step of Gram–Schmidt).
func (r *row) decouple(held *row, a, b *inertia) {
	share := float32(-r.coupling(held, a.inverseMass+b.inverseMass) * held.mass)
	r.linear = r.linear.AddScaled(held.linear, share)
	r.armA = r.armA.AddScaled(held.armA, share)
	r.armB = r.armB.AddScaled(held.armB, share)
	r.value += float32(held.value * share)
}

func (r *row) speed(p *pair) float32 {
	return r.linear.Dot(p.b.linear.Sub(p.a.linear)) + r.armB.Dot(p.b.angular) - r.armA.Dot(p.a.angular)
}

// set changes the row's impulse, kept in *stored, and applies the difference.
func (r *row) set(p *pair, stored *float32, impulse float32) {
	r.apply(p, impulse-*stored)
	*stored = impulse
}

func (r *row) apply(p *pair, impulse float32) {
	if impulse == 0 {
		return
	}
	p.a.linear = p.a.linear.AddScaled(r.linear, float32(-impulse*p.inverseMassA))
	p.b.linear = p.b.linear.AddScaled(r.linear, float32(impulse*p.inverseMassB))
	p.a.angular = p.a.angular.AddScaled(r.turnA, -impulse)
	p.b.angular = p.b.angular.AddScaled(r.turnB, impulse)
}

// solveEqual keeps the row's value at target.
func (r *row) solveEqual(p *pair, stored *float32, target float32, soft softness) {
	speed := r.speed(p) + float32(soft.bias*(r.value-target))
	r.set(p, stored, float32(soft.massScale*(*stored-float32(r.mass*speed))))
}

// solveLimits keeps the row's value from low to high. Short of a limit, it may just reach it in a substep.
func (r *row) solveLimits(p *pair, stored *float32, low, high float32, soft softness, rate float32) {
	if low == high {
		r.solveEqual(p, stored, low, soft)
		return
	}
	r.set(p, stored, r.withinLimits(*stored, r.speed(p), low, high, soft, rate))
}

// withinLimits returns the impulse that solveLimits wants in place of one that has left the row at a speed.
func (r *row) withinLimits(impulse, speed, low, high float32, soft softness, rate float32) float32 {
	stop := impulse - float32(r.mass*speed)
	against := func(stop, gap float32) float32 {
		if gap > 0 {
			return geom.Max(stop-float32(r.mass*float32(gap*rate)), 0)
		}
		return float32(soft.massScale * geom.Max(stop-float32(r.mass*float32(gap*soft.bias)), 0))
	}
	return against(stop, r.value-low) - against(-stop, high-r.value)
}

// solveFriction resists the row's motion with an impulse of up to limit.
func (r *row) solveFriction(p *pair, stored *float32, limit float32) {
	r.set(p, stored, geom.Clamp(*stored-float32(r.mass*r.speed(p)), -limit, limit))
}

// factors is a symmetric positive 3×3 matrix as L·D·Lᵀ. Unlike an inverse by
// cofactors, it stays accurate for a small body on a long arm.
type factors struct {
	yx, zx, zy float32
	inverseD   geom.Vec3
}

func factorise(xx, yx, zx, yy, zy, zz float32) factors {
	floor := float32((xx + yy + zz) * 1e-6) // below this a pivot is rounding error
	var f factors
	f.inverseD.X = inverse(geom.Max(xx, floor))
	f.yx = float32(yx * f.inverseD.X)
	f.zx = float32(zx * f.inverseD.X)
	f.inverseD.Y = inverse(geom.Max(yy-float32(f.yx*yx), floor))
	zy -= float32(f.zx * yx)
	f.zy = float32(zy * f.inverseD.Y)
	f.inverseD.Z = inverse(geom.Max(zz-float32(f.zx*zx)-float32(f.zy*zy), floor))
	return f
}

// solve returns the vector that the matrix takes to v.
func (f *factors) solve(v geom.Vec3) geom.Vec3 {
	v.Y -= float32(f.yx * v.X)
	v.Z -= float32(f.zx*v.X) + float32(f.zy*v.Y)
	v = v.Mul(f.inverseD)
	v.Y -= float32(f.zy * v.Z)
	v.X -= float32(f.yx*v.Y) + float32(f.zx*v.Z)
	return v
}

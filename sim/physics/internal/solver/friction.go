package solver

import "tumbledown/sim/geom"

// patchRadius is the metres over which even one point bears, so that a ball cannot spin on the spot for ever.
const patchRadius = 0.005

// friction acts once for a manifold, at its centre, as in Box3D.
type friction struct {
	coefficient float32
	u, v        tangent
	crossMass   float32 // with the tangents' masses, the inverse of their 2×2 matrix
	slipMass    float32 // no more than the mass along any tangent
	twist       twist
}

type tangent struct {
	contactRow
	direction geom.Vec3
	belt      float32 // the speed at which the surfaces slip while the bodies are still
}

type twist struct {
	turnA, turnB  geom.Vec3
	mass, impulse float32
}

// centre returns where friction acts: the mean of the points, less those that hover.
func (c *Contact) centre() (anchorA, anchorB geom.Vec3) {
	const hover = 0.01 // metres above the surface, or the lowest point, at which one no longer counts
	if c.Count == 1 {
		return c.Points[0].AnchorA, c.Points[0].AnchorB
	}
	least := c.Separations[0]
	for j := range c.Points[:c.Count] {
		least = geom.Min(least, c.Separations[j])
	}
	var sum float32
	for j := range c.Points[:c.Count] {
		p := &c.Points[j]
		weight := geom.Clamp(1-float32((c.Separations[j]-geom.Max(least, 0))*(1/hover)), 0, 1)
		anchorA = anchorA.AddScaled(p.AnchorA, weight)
		anchorB = anchorB.AddScaled(p.AnchorB, weight)
		sum += weight
	}
	return anchorA.Scale(1 / sum), anchorB.Scale(1 / sum)
}

// prepare sets up a contact's friction, with a substep's share of its warm start.
func (f *friction) prepare(c *Contact, a, b *inertia, centreA, centreB geom.Vec3, share float32) {
	u, v := &f.u, &f.v
	f.coefficient = c.Friction
	u.direction = c.Normal.Perpendicular()
	v.direction = c.Normal.Cross(u.direction)
	u.belt = c.Surface.Velocity.Dot(u.direction)
	v.belt = c.Surface.Velocity.Dot(v.direction)
	uu := u.set(a, b, centreA.Cross(u.direction), centreB.Cross(u.direction))
	vv := v.set(a, b, centreA.Cross(v.direction), centreB.Cross(v.direction))
	uv := u.armA.Dot(v.turnA) + u.armB.Dot(v.turnB)
	u.impulse = float32(c.FrictionImpulse.Slide.Dot(u.direction) * share)
	v.impulse = float32(c.FrictionImpulse.Slide.Dot(v.direction) * share)

	// Invert [uu uv; uv vv], scaled by its trace so that no product leaves float32's range.
	f.slipMass = inverse(geom.Max(uu, vv) + geom.Abs(uv))
	scale := inverse(uu + vv)
	uu = float32(uu * scale)
	vv = float32(vv * scale)
	uv = float32(uv * scale)
	scale /= geom.Max(float32(uu*vv)-float32(uv*uv), 1e-6)
	u.mass = float32(vv * scale)
	v.mass = float32(uu * scale)
	f.crossMass = float32(-uv * scale)

	turnA, turnB := a.turnedBy(c.Normal), b.turnedBy(c.Normal)
	f.twist = twist{turnA, turnB, inverse(c.Normal.Dot(turnA.Add(turnB))), float32(c.FrictionImpulse.Twist * share)}
}

func (f *friction) slide() geom.Vec3 {
	return f.u.direction.Scale(f.u.impulse).AddScaled(f.v.direction, f.v.impulse)
}

// warmStart applies the stored impulses to the spins, and returns their linear part.
func (f *friction) warmStart(w *spins) geom.Vec3 {
	w.add(f.twist.turnA, f.twist.turnB, f.twist.impulse)
	w.add(f.u.turnA, f.u.turnB, f.u.impulse)
	w.add(f.v.turnA, f.v.turnB, f.v.impulse)
	return f.slide()
}

// solve solves Coulomb friction, given the normal impulse and its moment about the centre.
// It changes the spins, and returns the linear impulse.
func (f *friction) solve(normal, slip geom.Vec3, w *spins, load, twistLoad float32) geom.Vec3 {
	t, u, v := &f.twist, &f.u, &f.v
	limit := float32(f.coefficient * twistLoad)
	twist := geom.Clamp(t.impulse-float32(t.mass*normal.Dot(w.b.Sub(w.a))), -limit, limit)
	w.add(t.turnA, t.turnB, twist-t.impulse)
	t.impulse = twist

	slipU := (u.direction.Dot(slip) + u.belt) + u.speed(w)
	slipV := (v.direction.Dot(slip) + v.belt) + v.speed(w)
	x := u.impulse - (float32(u.mass*slipU) + float32(f.crossMass*slipV))
	y := v.impulse - (float32(v.mass*slipV) + float32(f.crossMass*slipU))
	limit = float32(f.coefficient * load)
	if limitSq := float32(limit * limit); float32(x*x)+float32(y*y) > limitSq {
		// It slides. One mass for both tangents makes friction oppose the slip, whatever the body's shape.
		x, y = u.impulse-float32(f.slipMass*slipU), v.impulse-float32(f.slipMass*slipV)
		if lengthSq := float32(x*x) + float32(y*y); lengthSq > limitSq {
			scale := limit / geom.Sqrt(lengthSq)
			x, y = float32(x*scale), float32(y*scale)
		}
	}
	dx, dy := x-u.impulse, y-v.impulse
	u.impulse = x
	v.impulse = y
	w.add(u.turnA, u.turnB, dx)
	w.add(v.turnA, v.turnB, dy)
	return u.direction.Scale(dx).AddScaled(v.direction, dy)
}

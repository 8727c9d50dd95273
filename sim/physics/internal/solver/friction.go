package solver

import "tumbledown/sim/geom"

// patchRadius is the metres over which even one point bears, so that a ball cannot spin on the spot for ever.
const patchRadius = 0.005

// friction acts once for a manifold, at its centre, as in Box3D.
type friction struct {
	impulse            geom.Vec3 // sliding
	mass               geom.Vec3 // likewise
	coefficient        float32
	crossMass          float32   // with the tangents' masses, the inverse of their 2×2 matrix
	slipMass           float32   // no more than the mass along any tangent
	byNormal           geom.Vec3 // the sliding speeds that a unit push along the normal gives
	byTwistU, byTwistV float32   // and those along the tangents that a unit twist gives
}

// tilting is the sliding speeds that a unit couple about each tangent gives.
type tilting struct{ u, v geom.Vec3 }

// centreOf returns where friction acts: the mean of the points, less those that hover.
func (c *Contact) centreOf(points []Point) Point {
	const hover = 0.01 // metres above the surface, or the lowest point, at which one no longer counts
	least := c.Separations[0]
	for j := range points {
		least = geom.Min(least, c.Separations[j])
	}
	var anchorA, anchorB geom.Vec3
	var sum float32
	for j := range points {
		weight := geom.Clamp(1-float32((c.Separations[j]-geom.Max(least, 0))*(1/hover)), 0, 1)
		anchorA = anchorA.AddScaled(points[j].AnchorA, weight)
		anchorB = anchorB.AddScaled(points[j].AnchorB, weight)
		sum += weight
	}
	return Point{anchorA.Scale(1 / sum), anchorB.Scale(1 / sum)}
}

// prepareFriction sets up a contact's friction, with a substep's share of its warm start.
func (k *contactRows) prepareFriction(c *Contact, m *mobility, share float32) {
	f, move, was := &k.friction, m.moveByPush.matrix(), &c.FrictionImpulse
	f.coefficient = c.Friction
	f.impulse = geom.V(was.Slide.Dot(k.u), was.Slide.Dot(k.v()), was.Twist).Scale(share)
	f.byNormal = geom.V(move.Z.X, move.Z.Y, m.turnByPush.Z.Z)
	f.byTwistU = m.turnByPush.X.Z
	f.byTwistV = m.turnByPush.Y.Z

	// Invert [uu uv; uv vv], scaled by its trace so that no product leaves float32's range.
	uu, vv, uv := move.X.X, move.Y.Y, move.X.Y
	f.slipMass = inverse(geom.Max(uu, vv) + geom.Abs(uv))
	scale := inverse(uu + vv)
	uu = float32(uu * scale)
	vv = float32(vv * scale)
	uv = float32(uv * scale)
	scale /= geom.Max(float32(uu*vv)-float32(uv*uv), 1e-6)
	f.mass = geom.V(float32(vv*scale), float32(uu*scale), inverse(m.turnByTurn.diagonal.Z))
	f.crossMass = float32(-uv * scale)
}

// applyWithFriction solves the friction, given the bearing impulse that the normals want, and applies both.
func (k *contactRows) applyWithFriction(a, b *motion, relative velocity, bearing geom.Vec3) {
	slip := k.sliding(relative).AddScaled(k.friction.byNormal, bearing.Z)
	load := k.points[0].impulse
	twistLoad := float32(load * patchRadius)
	if k.patch {
		load, twistLoad = k.loads()
		if k.hasExtra {
			slip = slip.Add(k.surface.belt)
			bearing = bearing.Add(k.surface.resistRolling(k.bearing(relative).Add(k.response.times(bearing)), load))
		}
		slip = slip.AddScaled(k.tilting.u, bearing.X).AddScaled(k.tilting.v, bearing.Y)
	}
	k.apply(a, b, bearing, k.friction.solve(slip, load, twistLoad))
}

// loads returns a patch's normal impulse, and its moment about the centre.
func (k *contactRows) loads() (load, twistLoad float32) {
	for j := range k.points {
		p := &k.points[j]
		radius := geom.Sqrt(float32(p.armU*p.armU) + float32(p.armV*p.armV))
		load += p.impulse
		twistLoad += float32(p.impulse * geom.Max(radius, patchRadius))
	}
	return load, twistLoad
}

// solve solves Coulomb friction at some sliding speeds, and returns the change in its impulse.
func (f *friction) solve(slip geom.Vec3, load, twistLoad float32) geom.Vec3 {
	was := f.impulse
	limit := float32(f.coefficient * twistLoad)
	twist := geom.Clamp(was.Z-float32(f.mass.Z*slip.Z), -limit, limit)

	slipU := slip.X + float32(f.byTwistU*(twist-was.Z))
	slipV := slip.Y + float32(f.byTwistV*(twist-was.Z))
	x := was.X - (float32(f.mass.X*slipU) + float32(f.crossMass*slipV))
	y := was.Y - (float32(f.mass.Y*slipV) + float32(f.crossMass*slipU))
	limit = float32(f.coefficient * load)
	if limitSq := float32(limit * limit); float32(x*x)+float32(y*y) > limitSq {
		// It slides. One mass for both tangents makes friction oppose the slip, whatever the body's shape.
		x, y = was.X-float32(f.slipMass*slipU), was.Y-float32(f.slipMass*slipV)
		if lengthSq := float32(x*x) + float32(y*y); lengthSq > limitSq {
			scale := limit / geom.Sqrt(lengthSq)
			x, y = float32(x*scale), float32(y*scale)
		}
	}
	f.impulse = geom.V(x, y, twist)
	return f.impulse.Sub(was)
}

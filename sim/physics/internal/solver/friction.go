package solver

import "tumbledown/sim/geom"

// patchRadius is the metres over which even one point bears, so that a ball cannot spin on the spot for ever.
const patchRadius = 0.005

// centre returns where friction acts: the mean of the points, less those that hover.
func (c *Contact) centre() (anchorA, anchorB geom.Vec3) {
	const hover = 0.01 // metres above the surface, or the lowest point, at which one no longer counts
	if len(c.Points) == 1 {
		return c.Points[0].AnchorA, c.Points[0].AnchorB
	}
	points := c.Points
	least := points[0].Separation
	for j := range points {
		least = geom.Min(least, points[j].Separation)
	}
	var sum float32
	for j := range points {
		p := &points[j]
		weight := geom.Clamp(1-float32((p.Separation-geom.Max(least, 0))*(1/hover)), 0, 1)
		anchorA, anchorB, sum = anchorA.AddScaled(p.AnchorA, weight), anchorB.AddScaled(p.AnchorB, weight), sum+weight
	}
	return anchorA.Scale(1 / sum), anchorB.Scale(1 / sum)
}

func (k *batch) packFriction(i int, a, b *Body, centreA, centreB geom.Vec3) {
	i &= width - 1
	normal := k.normal.at(i)
	u, v := &k.tangents[0], &k.tangents[1]
	first := normal.Perpendicular()
	second := normal.Cross(first)
	u.direction.set(i, first)
	v.direction.set(i, second)
	uu := u.set(i, a, b, centreA.Cross(first), centreB.Cross(first))
	vv := v.set(i, a, b, centreA.Cross(second), centreB.Cross(second))
	uv := u.armA.dot(i, v.turnA.at(i)) + u.armB.dot(i, v.turnB.at(i))

	// Invert [uu uv; uv vv], scaled by its trace so that no product leaves float32's range.
	k.slipMass[i] = inverse(geom.Max(uu, vv) + geom.Abs(uv))
	scale := inverse(uu + vv)
	uu, vv, uv = float32(uu*scale), float32(vv*scale), float32(uv*scale)
	scale /= geom.Max(float32(uu*vv)-float32(uv*uv), 1e-6)
	u.mass[i], v.mass[i], k.crossMass[i] = float32(vv*scale), float32(uu*scale), float32(-uv*scale)

	turnA, turnB := a.turnedBy(normal), b.turnedBy(normal)
	k.twist.turnA.set(i, turnA)
	k.twist.turnB.set(i, turnB)
	k.twist.mass[i] = inverse(normal.Dot(turnA.Add(turnB)))
}

// rub solves Coulomb friction, given each lane's normal impulse and its moment about the centre.
func (k *batch) rub(motions []motion, load, twistLoad *wide) {
	u, v := &k.tangents[0], &k.tangents[1]
	for i := range min(k.lanes, width) {
		if load[i] == 0 && u.impulse[i] == 0 && v.impulse[i] == 0 && k.twist.impulse[i] == 0 {
			continue
		}
		a, b := &motions[k.a[i]], &motions[k.b[i]]
		spinA, spinB := a.angular, b.angular
		if limit := float32(k.friction[i] * twistLoad[i]); limit != 0 || k.twist.impulse[i] != 0 {
			twist := geom.Clamp(k.twist.impulse[i]-float32(k.twist.mass[i]*k.normal.dot(i, spinB.Sub(spinA))), -limit, limit)
			change := twist - k.twist.impulse[i]
			k.twist.impulse[i] = twist
			spinA, spinB = k.twist.turnA.addTo(i, spinA, -change), k.twist.turnB.addTo(i, spinB, change)
		}

		slip := b.linear.Sub(a.linear)
		slipU := u.direction.dot(i, slip) + (u.armB.dot(i, spinB) - u.armA.dot(i, spinA))
		slipV := v.direction.dot(i, slip) + (v.armB.dot(i, spinB) - v.armA.dot(i, spinA))
		x := u.impulse[i] - (float32(u.mass[i]*slipU) + float32(k.crossMass[i]*slipV))
		y := v.impulse[i] - (float32(v.mass[i]*slipV) + float32(k.crossMass[i]*slipU))
		limit := float32(k.friction[i] * load[i])
		if limitSq := float32(limit * limit); float32(x*x)+float32(y*y) > limitSq {
			// It slides. One mass for both tangents makes friction oppose the slip, whatever the body's shape.
			x, y = u.impulse[i]-float32(k.slipMass[i]*slipU), v.impulse[i]-float32(k.slipMass[i]*slipV)
			if lengthSq := float32(x*x) + float32(y*y); lengthSq > limitSq {
				scale := limit / geom.Sqrt(lengthSq)
				x, y = float32(x*scale), float32(y*scale)
			}
		}
		dx, dy := x-u.impulse[i], y-v.impulse[i]
		u.impulse[i], v.impulse[i] = x, y
		spinA = v.turnA.addTo(i, u.turnA.addTo(i, spinA, -dx), -dy)
		spinB = v.turnB.addTo(i, u.turnB.addTo(i, spinB, dx), dy)
		k.apply(i, a, b, v.direction.addTo(i, u.direction.at(i).Scale(dx), dy), spinA, spinB)
	}
}

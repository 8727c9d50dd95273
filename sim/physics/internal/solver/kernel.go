package solver

import (
	"math"

	"tumbledown/sim/geom"
)

// These are the passes over a batch. Each lane is on its own, so a vector
// version that does the same operations in the same order gives the same bits.

// apply gives a lane's bodies a linear impulse and their new spins. Fixed bodies are shared, and so never written.
func (k *batch) apply(i int, a, b *motion, impulse, spinA, spinB geom.Vec3) {
	i &= width - 1
	if m := k.inverseMassA[i]; m != 0 {
		a.linear, a.angular = a.linear.AddScaled(impulse, -m), spinA
	}
	if m := k.inverseMassB[i]; m != 0 {
		b.linear, b.angular = b.linear.AddScaled(impulse, m), spinB
	}
}

// warmStart applies the impulses that a lane had last tick.
func (k *batch) warmStart(i int, motions []motion) {
	i &= width - 1
	a, b := &motions[k.a[i]], &motions[k.b[i]]
	twist := k.twist.impulse[i]
	spinA, spinB := k.twist.turnA.addTo(i, a.angular, -twist), k.twist.turnB.addTo(i, b.angular, twist)
	var sum float32
	for j := range k.points[:k.count[i]] {
		p := &k.points[j]
		spinA, spinB = p.turnA.addTo(i, spinA, -p.impulse[i]), p.turnB.addTo(i, spinB, p.impulse[i])
		sum += p.impulse[i]
	}
	impulse := k.normal.at(i).Scale(sum)
	for j := range k.tangents {
		t := &k.tangents[j]
		spinA, spinB = t.turnA.addTo(i, spinA, -t.impulse[i]), t.turnB.addTo(i, spinB, t.impulse[i])
		impulse = t.direction.addTo(i, impulse, t.impulse[i])
	}
	k.apply(i, a, b, impulse, spinA, spinB)
}

// One sweep over a manifold's points favours the first, and a crate that landed flat would
// skid off. So a lane sweeps again while that changes a point's speed by much, which is seldom.
const (
	maxSweeps    = 12
	settledSpeed = 0.01 // m/s
)

// push solves the normals softly, so that overlaps come apart. A point with a gap may just close it.
func (k *batch) push(motions []motion, rate float32) {
	for i := range min(k.lanes, width) {
		a, b := &motions[k.a[i]], &motions[k.b[i]]
		spinA, spinB := a.angular, b.angular
		parting := k.normal.dot(i, b.linear.Sub(a.linear))
		inverseMass := k.inverseMassA[i] + k.inverseMassB[i]
		points := k.points[:k.count[i]]
		var sum float32
		for sweep, again := 0, true; again && sweep < maxSweeps; sweep++ {
			again = false
			for j := range points {
				p := &points[j]
				bias, keep := float32(p.separation[i]*rate), float32(1)
				if bias <= 0 {
					bias, keep = geom.Max(float32(p.separation[i]*k.bias[i]), -maxPushOut), k.keep[i]
				}
				speed := (parting + bias) + (p.armB.dot(i, spinB) - p.armA.dot(i, spinA))
				impulse := float32(keep * positive(p.impulse[i]-float32(p.mass[i]*speed)))
				change := impulse - p.impulse[i]
				p.impulse[i] = impulse
				spinA, spinB = p.turnA.addTo(i, spinA, -change), p.turnB.addTo(i, spinB, change)
				parting, sum = parting+float32(inverseMass*change), sum+change
				again = again || j > 0 && geom.Abs(change) > float32(p.mass[i]*settledSpeed)
			}
		}
		k.apply(i, a, b, k.normal.at(i).Scale(sum), spinA, spinB)
	}
}

// relax brings the separations up to date, solves the normals rigidly, and then the friction.
//
// A separation is linear in the bodies' motion, as in PhysX's TGS solver. Turning
// the anchors with the bodies instead would lift a rolling ball's contact off the ground.
func (k *batch) relax(motions []motion, rate float32) {
	var load, twistLoad wide
	for i := range min(k.lanes, width) {
		a, b := &motions[k.a[i]], &motions[k.b[i]]
		points := k.points[:k.count[i]]
		parted := k.normal.dot(i, b.shift.Sub(a.shift))
		for j := range points {
			p := &points[j]
			p.separation[i] = (p.start[i] + parted) + (p.armB.dot(i, b.turn) - p.armA.dot(i, a.turn))
		}
		spinA, spinB := a.angular, b.angular
		parting := k.normal.dot(i, b.linear.Sub(a.linear))
		inverseMass := k.inverseMassA[i] + k.inverseMassB[i]
		var sum float32
		for sweep, again := 0, true; again && sweep < maxSweeps; sweep++ {
			again = false
			for j := range points {
				p := &points[j]
				bias := float32(positive(p.separation[i]) * rate)
				speed := (parting + bias) + (p.armB.dot(i, spinB) - p.armA.dot(i, spinA))
				impulse := positive(p.impulse[i] - float32(p.mass[i]*speed))
				change := impulse - p.impulse[i]
				p.impulse[i] = impulse
				spinA, spinB = p.turnA.addTo(i, spinA, -change), p.turnB.addTo(i, spinB, change)
				parting, sum = parting+float32(inverseMass*change), sum+change
				again = again || j > 0 && geom.Abs(change) > float32(p.mass[i]*settledSpeed)
			}
		}
		k.apply(i, a, b, k.normal.at(i).Scale(sum), spinA, spinB)
		for j := range points {
			p := &points[j]
			p.total[i] += p.impulse[i]
			load[i] += p.impulse[i]
			twistLoad[i] += float32(p.impulse[i] * p.radius[i])
		}
	}
	k.rub(motions, &load, &twistLoad)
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

// bounce makes the points of each lane that was pushed on part at their rebound speeds.
// The impulse is kept out of the warm start, since it will not be needed again.
func (k *batch) bounce(motions []motion) {
	if !k.bouncy {
		return
	}
	for i := range min(k.lanes, width) {
		a, b := &motions[k.a[i]], &motions[k.b[i]]
		points := k.points[:k.count[i]]
		var added [MaxPoints]float32
		for range maxSweeps {
			for j := range points {
				p := &points[j]
				if p.rebound[i] == 0 || p.total[i] == 0 {
					continue
				}
				speed := k.normal.dot(i, b.linear.Sub(a.linear)) + (p.armB.dot(i, b.angular) - p.armA.dot(i, a.angular))
				change := geom.Max(float32(p.mass[i]*(p.rebound[i]-speed)), -added[j])
				added[j] += change
				k.apply(i, a, b, k.normal.at(i).Scale(change), p.turnA.addTo(i, a.angular, -change), p.turnB.addTo(i, b.angular, change))
			}
		}
		for j := range points {
			points[j].total[i] += added[j]
		}
	}
}

// positive returns x, or 0 if it is negative, without a branch that could be mispredicted.
func positive(x float32) float32 {
	bits := math.Float32bits(x)
	return math.Float32frombits(bits &^ uint32(int32(bits)>>31))
}

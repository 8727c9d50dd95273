package solver

import (
	"math"

	"tumbledown/sim/geom"
)

// One sweep over a manifold's points favours the first, and a crate that landed flat would
// skid off. So a lane sweeps again while that changes a point's speed by much, which is seldom.
const (
	maxSweeps    = 12
	settledSpeed = 0.01 // m/s
)

// goal is what a pass asks of a point: that it close no faster than bias, with keep as in softness.
type goal struct{ bias, keep wide }

// push solves the normals softly, so that overlaps come apart. A point with a gap may just close it.
func (k *batch) push(motions []motion, rate float32) {
	var goals [MaxPoints]goal
	for j := range k.points {
		p, g := &k.points[j], &goals[j]
		for lanes := k.has[j]; lanes != 0; lanes &= lanes - 1 {
			i := lanes.first()
			if gap := p.separation[i]; gap > 0 {
				g.bias[i], g.keep[i] = float32(gap*rate), 1
			} else {
				g.bias[i], g.keep[i] = geom.Max(float32(gap*k.bias[i]), -maxPushOut), k.keep[i]
			}
		}
	}
	k.solveNormals(motions, &goals)
}

// relax brings the separations up to date, solves the normals rigidly, and then the friction.
//
// A separation is linear in the bodies' motion, as in PhysX's TGS solver. Turning
// the anchors with the bodies instead would lift a rolling ball's contact off the ground.
func (k *batch) relax(motions []motion, rate float32) {
	var goals [MaxPoints]goal
	for i := range min(k.lanes, width) {
		a, b := &motions[k.a[i]], &motions[k.b[i]]
		parted := k.normal.dot(i, b.shift.Sub(a.shift))
		for j := range k.points[:k.count[i]] {
			p := &k.points[j]
			p.separation[i] = (p.start[i] + parted) + (p.armB.dot(i, b.turn) - p.armA.dot(i, a.turn))
			goals[j].bias[i], goals[j].keep[i] = float32(positive(p.separation[i])*rate), 1
		}
	}
	k.solveNormals(motions, &goals)

	var load, twistLoad wide
	for j := range k.points {
		p := &k.points[j]
		for lanes := k.has[j]; lanes != 0; lanes &= lanes - 1 {
			i := lanes.first()
			p.total[i] += p.impulse[i]
			load[i] += p.impulse[i]
			twistLoad[i] += float32(p.impulse[i] * p.radius[i])
		}
	}
	k.rub(motions, &load, &twistLoad)
}

// gathered is a batch's bodies while its normals are solved.
type gathered struct {
	spinA, spinB wideVec
	parting      wide // the speed of B's centre from A's, along the normal
	inverseMass  wide // of both
	impulse      wide // not yet applied to their linear velocities
}

func (k *batch) solveNormals(motions []motion, goals *[MaxPoints]goal) {
	var g gathered
	for i := range min(k.lanes, width) {
		a, b := &motions[k.a[i]], &motions[k.b[i]]
		g.spinA.set(i, a.angular)
		g.spinB.set(i, b.angular)
		g.parting[i], g.inverseMass[i] = k.normal.dot(i, b.linear.Sub(a.linear)), k.inverseMassA[i]+k.inverseMassB[i]
	}
	for sweep, lanes := 0, k.has[0]; lanes != 0 && sweep < maxSweeps; sweep++ {
		k.points[0].solve(&g, &goals[0], lanes) // The others see its change in this same sweep.
		var unsettled mask
		for j := 1; j < len(k.points) && lanes&k.has[j] != 0; j++ {
			unsettled |= k.points[j].solve(&g, &goals[j], lanes&k.has[j])
		}
		lanes = unsettled
	}
	for i := range min(k.lanes, width) {
		k.apply(i, &motions[k.a[i]], &motions[k.b[i]], k.normal.at(i).Scale(g.impulse[i]), g.spinA.at(i), g.spinB.at(i))
	}
}

// solve meets a point's goal in some lanes, and returns those in which that took much.
func (p *widePoint) solve(g *gathered, goal *goal, lanes mask) (unsettled mask) {
	for ; lanes != 0; lanes &= lanes - 1 {
		i := lanes.first()
		spinA, spinB := g.spinA.at(i), g.spinB.at(i)
		speed := (g.parting[i] + goal.bias[i]) + (p.armB.dot(i, spinB) - p.armA.dot(i, spinA))
		impulse := float32(goal.keep[i] * positive(p.impulse[i]-float32(p.mass[i]*speed)))
		change := impulse - p.impulse[i]
		p.impulse[i] = impulse
		g.spinA.set(i, p.turnA.addTo(i, spinA, -change))
		g.spinB.set(i, p.turnB.addTo(i, spinB, change))
		g.parting[i] += float32(g.inverseMass[i] * change)
		g.impulse[i] += change
		if geom.Abs(change) > float32(p.mass[i]*settledSpeed) {
			unsettled |= 1 << i
		}
	}
	return unsettled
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

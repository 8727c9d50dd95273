package solver

import (
	"math"

	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/lanes"
)

// One sweep over a manifold's points favours the first, and a crate that landed flat would
// skid off. So they are swept again while that changes a point's speed by much, which is seldom.
const (
	maxSweeps    = 12
	settledSpeed = 0.01 // m/s
)

var (
	pushKernel        = lanes.Of((*Solver).pushContact)
	relaxKernel       = lanes.Of((*Solver).relaxContact)
	restitutionKernel = lanes.Of((*Solver).applyRestitution)
)

// goal is what a pass asks of a point: that it close no faster than bias, with massScale as in softness.
type goal struct{ bias, massScale float32 }

// pushContact solves the normals softly, so that overlaps come apart. A point with a gap may just close it.
func (s *Solver) pushContact(k *contactRows, _ int32) {
	a, b := &s.motions[k.a], &s.motions[k.b]
	goals := k.softGoals(s.rate)
	n := k.solveNormals(a, b, &goals)
	k.apply(a, b, k.normal.Scale(n.impulse), &n.spins)
}

func (k *contactRows) softGoals(rate float32) (goals [MaxPoints]goal) {
	for j := range k.points[:k.count] {
		if gap := k.points[j].separation; gap > 0 {
			goals[j] = goal{float32(gap * rate), 1}
		} else {
			goals[j] = goal{geom.Max(float32(gap*k.soft.bias), -maxPushOut), k.soft.massScale}
		}
	}
	return goals
}

// relaxContact brings the separations up to date, solves the normals rigidly, and then the friction.
//
// A separation is linear in the bodies' motion, as in PhysX's TGS solver. Turning
// the anchors with the bodies instead would lift a rolling ball's contact off the ground.
func (s *Solver) relaxContact(k *contactRows, _ int32) {
	a, b := &s.motions[k.a], &s.motions[k.b]
	var goals [MaxPoints]goal
	parted := k.normal.Dot(b.shift.Sub(a.shift))
	for j := range k.points[:k.count] {
		p := &k.points[j]
		p.separation = (p.start + parted) + p.speed(&spins{a.turn, b.turn})
		goals[j] = goal{float32(positive(p.separation) * s.rate), 1}
	}
	n := k.solveNormals(a, b, &goals)
	for j := range k.points[:k.count] {
		k.points[j].total += k.points[j].impulse
	}
	k.applyFriction(a, b, &n)
}

// applyFriction solves the friction once the normals are solved, and applies both.
func (k *contactRows) applyFriction(a, b *motion, n *normalPass) {
	var load, twistLoad float32
	for j := range k.points[:k.count] {
		p := &k.points[j]
		load += p.impulse
		twistLoad += float32(p.impulse * p.radius)
	}
	if k.rolling.lever != 0 {
		k.rolling.solve(&k.friction, &n.spins, load)
	}
	slide := k.friction.solve(k.normal, b.linear.Sub(a.linear), &n.spins, load, twistLoad)
	k.apply(a, b, slide.AddScaled(k.normal, n.impulse), &n.spins)
}

// normalPass is a contact's bodies while its normals are solved.
type normalPass struct {
	spins
	parting     float32 // the speed of B's centre from A's, along the normal
	inverseMass float32 // of both
	impulse     float32 // not yet applied to their linear velocities
}

func (k *contactRows) solveNormals(a, b *motion, goals *[MaxPoints]goal) normalPass {
	n := normalPass{
		spins: spins{a.angular, b.angular}, parting: k.normal.Dot(b.linear.Sub(a.linear)),
		inverseMass: k.inverseMassA + k.inverseMassB,
	}
	for sweep, unsettled := 0, true; unsettled && sweep < maxSweeps; sweep++ {
		k.points[0].solve(&n, goals[0]) // The others see its change in this same sweep.
		unsettled = false
		for j := range k.points[1:k.count] {
			unsettled = k.points[1+j].solve(&n, goals[1+j]) || unsettled
		}
	}
	return n
}

// solve meets a point's goal, and reports whether that took much.
func (p *pointRow) solve(n *normalPass, goal goal) bool {
	speed := (n.parting + goal.bias) + p.speed(&n.spins)
	impulse := float32(goal.massScale * positive(p.impulse-float32(p.mass*speed)))
	change := impulse - p.impulse
	p.impulse = impulse
	n.add(p.turnA, p.turnB, change)
	n.parting += float32(n.inverseMass * change)
	n.impulse += change
	return geom.Abs(change) > float32(p.mass*settledSpeed)
}

// applyRestitution makes the points that were pushed on part at their rebound speeds.
// The impulse is kept out of the warm start, since it will not be needed again.
func (s *Solver) applyRestitution(k *contactRows, _ int32) {
	a, b := &s.motions[k.a], &s.motions[k.b]
	bouncy := false
	for j := range k.points[:k.count] {
		bouncy = bouncy || k.points[j].bounces()
	}
	var added [MaxPoints]float32
	for sweep := 0; bouncy && sweep < maxSweeps; sweep++ {
		for j := range k.points[:k.count] {
			if p := &k.points[j]; p.bounces() {
				w := spins{a.angular, b.angular}
				speed := k.normal.Dot(b.linear.Sub(a.linear)) + p.speed(&w)
				change := geom.Max(float32(p.mass*(p.rebound-speed)), -added[j])
				added[j] += change
				w.add(p.turnA, p.turnB, change)
				k.apply(a, b, k.normal.Scale(change), &w)
			}
		}
	}
	for j := range k.points[:k.count] {
		k.points[j].total += added[j]
	}
}

func (p *pointRow) bounces() bool { return p.rebound != 0 && p.total != 0 }

// positive returns x, or 0 if it is negative, without a branch that could be mispredicted.
func positive(x float32) float32 {
	bits := math.Float32bits(x)
	return math.Float32frombits(bits &^ uint32(int32(bits)>>31))
}

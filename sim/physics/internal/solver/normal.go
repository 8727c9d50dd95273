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

// goalAt returns the goal of a point at a separation. One with a gap may just close it.
func (s *Solver) goalAt(separation float32, soft softness) goal {
	closing := float32(separation * s.rate)
	pushing := geom.Max(float32(separation*soft.bias), -maxPushOut)
	if separation > 0 {
		return goal{closing, 1}
	}
	return goal{pushing, soft.massScale}
}

func (s *Solver) contactSoftness(k *contactRows) softness {
	if k.inverseMassA == 0 || k.inverseMassB == 0 {
		return s.ground
	}
	return s.contact
}

// pushContact solves the normals softly, so that overlaps come apart.
func (s *Solver) pushContact(k *contactRows, _ int32) {
	a, b := &s.motions[k.a], &s.motions[k.b]
	k.applyBearing(a, b, s.solveNormals(k, k.relative(&a.velocity, &b.velocity), s.contactSoftness(k)))
}

// relaxContact brings the separations up to date, solves the normals rigidly, and then the friction.
//
// A separation is linear in the bodies' motion, as in PhysX's TGS solver. Turning
// the anchors with the bodies instead would lift a rolling ball's contact off the ground.
func (s *Solver) relaxContact(k *contactRows, _ int32) {
	a, b := &s.motions[k.a], &s.motions[k.b]
	k.moved = k.bearing(k.relative(&a.moved, &b.moved))
	relative := k.relative(&a.velocity, &b.velocity)
	bearing := s.solveNormals(k, relative, rigid())
	k.points[0].total += k.points[0].impulse
	if k.patch {
		for j := range k.points[1:] {
			k.points[1+j].total += k.points[1+j].impulse
		}
	}
	k.applyWithFriction(a, b, relative, bearing)
}

// solveNormals returns the bearing impulse that meets the points' goals.
func (s *Solver) solveNormals(k *contactRows, relative velocity, soft softness) (impulse geom.Vec3) {
	if !k.patch {
		p := &k.points[0]
		return geom.Vec3{Z: p.solve(k.normal.Dot(relative.linear), s.goalAt(p.start+k.moved.Z, soft))}
	}
	speed := k.bearing(relative)
	for sweep, unsettled := 0, true; unsettled && sweep < maxSweeps; sweep++ {
		unsettled = false
		for j := range k.points {
			p := &k.points[j]
			change := p.solve(p.share(speed), s.goalAt(p.start+p.share(k.moved), soft))
			speed = speed.AddScaled(k.responseTo(p), change)
			impulse = impulse.Add(p.push(change))
			// The others see the first one's change in this same sweep.
			unsettled = unsettled || j > 0 && geom.Abs(change) > float32(p.mass*settledSpeed)
		}
	}
	return impulse
}

// solve meets the goal of a point that is parting at a speed, and returns the change in its impulse.
func (p *pointRow) solve(speed float32, goal goal) float32 {
	impulse := float32(goal.massScale * positive(p.impulse-float32(p.mass*(speed+goal.bias))))
	change := impulse - p.impulse
	p.impulse = impulse
	return change
}

// applyRestitution makes the points that were pushed on part at their rebound speeds.
// The impulse is kept out of the warm start, since it will not be needed again.
func (s *Solver) applyRestitution(k *contactRows, _ int32) {
	a, b := &s.motions[k.a], &s.motions[k.b]
	bouncy := false
	if k.hasExtra {
		for j := range k.points {
			bouncy = bouncy || k.bounces(j)
		}
	}
	if !bouncy {
		return
	}
	speed := k.bearing(k.relative(&a.velocity, &b.velocity))
	var added [MaxPoints]float32
	for sweep := 0; bouncy && sweep < maxSweeps; sweep++ {
		for j := range k.points {
			if p := &k.points[j]; k.bounces(j) {
				change := geom.Max(float32(p.mass*(k.rebounds[j]-p.share(speed))), -added[j])
				added[j] += change
				speed = speed.AddScaled(k.responseTo(p), change)
			}
		}
	}
	var impulse geom.Vec3
	for j := range k.points {
		k.points[j].total += added[j]
		impulse = impulse.Add(k.points[j].push(added[j]))
	}
	k.applyBearing(a, b, impulse)
}

func (k *contactRows) bounces(point int) bool {
	return k.rebounds[point] != 0 && k.points[point].total != 0
}

// positive returns x, or 0 if it is negative, without a branch that could be mispredicted.
func positive(x float32) float32 {
	bits := math.Float32bits(x)
	return math.Float32frombits(bits &^ uint32(int32(bits)>>31))
}

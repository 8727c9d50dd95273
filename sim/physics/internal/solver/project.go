package solver

import (
	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/workers"
)

// Contacts can ask what joints cannot give, as when a blade is between two limbs. They are solved last, and so
// would win. Projection then moves the bodies until their pivots are nearly shut, and leaves their velocities alone.
const (
	widestPivot    = 0.025 // metres, past which a pivot is projected
	projectedPivot = 0.02  // what that leaves
	maxProjection  = 0.1   // metres in a pass, within which a joint is nearly linear
	maxProjections = 32
)

func (s *Solver) project(pool *workers.Pool) {
	for pass := 0; pass < maxProjections && s.needsProjection(); pass++ {
		s.runJoints(pool, projectJoints)
	}
}

func (s *Solver) needsProjection() bool {
	for i := range s.Joints {
		if s.Joints[i].needsProjection {
			return true
		}
	}
	return false
}

func (j *pivot) tooWide() bool { return j.gap.LengthSq() > widestPivot*widestPivot }

func (s *Solver) finishPivot(j *pivot, i int32) {
	s.storeJoint(&j.jointBase, i)
	s.Joints[i].needsProjection = j.tooWide()
}

func (s *Solver) projectPivot(j *pivot, i int32) {
	a, b := &s.motions[j.A], &s.motions[j.B]
	j.findAnchors(a, b)
	s.Joints[i].needsProjection = j.tooWide()
	if !j.tooWide() {
		return
	}
	j.linearisePivot()
	p := pair{inverseMassA: j.a.inverseMass, inverseMassB: j.b.inverseMass}
	j.pull(&p, j.response.solve(j.gap.Limit(projectedPivot).Sub(j.gap).Limit(maxProjection)))
	a.displace(p.inverseMassA, &p.a)
	b.displace(p.inverseMassB, &p.b)
}

func (m *motion) displace(inverseMass float32, by *velocity) {
	if inverseMass != 0 {
		m.moved.linear = m.moved.linear.Add(by.linear)
		m.orientation = turned(m.orientation, by.angular.Limit(geom.Pi/8))
	}
}

package solver

import (
	"slices"

	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/lanes"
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

var projecting = lanes.Of((*Solver).project)

func (s *Solver) projectJoints(c *workers.Crew) {
	for pass := 0; pass < maxProjections && slices.Contains(s.openings, opening{tooWide: true}); pass++ {
		s.links.Run(projecting, s, c)
	}
}

// opening is how a joint was last found.
type opening struct {
	tooWide bool
	_       [3]float32 // Vector code stores four words at a time.
}

func (l *link) tooWide() bool { return l.pivots() && l.gap.LengthSq() > widestPivot*widestPivot }

func (s *Solver) project(l *link, i int32) {
	a, b := &s.motions[l.A], &s.motions[l.B]
	l.locate(a, b)
	s.openings[i] = opening{tooWide: l.tooWide()}
	if !l.tooWide() {
		return
	}
	l.linearisePivot()
	p := pair{inverseMassA: l.a.inverseMass, inverseMassB: l.b.inverseMass}
	l.pull(&p, l.pivot.solve(l.gap.Limit(projectedPivot).Sub(l.gap).Limit(maxProjection)))
	a.displace(p.inverseMassA, &p.a)
	b.displace(p.inverseMassB, &p.b)
}

func (m *motion) displace(inverseMass float32, by *velocity) {
	if inverseMass != 0 {
		m.shift = m.shift.Add(by.linear)
		m.orientation = turned(m.orientation, by.angular.Limit(geom.Pi/8))
	}
}

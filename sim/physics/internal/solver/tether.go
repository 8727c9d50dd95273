package solver

import "tumbledown/sim/geom"

// tether is one row, along the line between two anchors, on which a kind of joint can build.
type tether struct {
	jointBase
	length row
}

func (s *Solver) prepareTether(j *tether, i int32) { *j = tether{jointBase: s.loadJoint(i)} }
func (s *Solver) finishTether(j *tether, i int32)  { s.storeJoint(&j.jointBase, i) }

func (s *Solver) lineariseTether(j *tether, _ int32) {
	s.locate(&j.jointBase)
	direction := j.gap.Unit()
	if direction == (geom.Vec3{}) {
		direction = geom.Up(-1)
	}
	j.length = row{
		linear: direction,
		armA:   j.anchorA.Cross(direction),
		armB:   j.anchorB.Cross(direction),
		value:  j.gap.Length(),
	}
	j.length.findMass(&j.a, &j.b)
}

func (s *Solver) warmStartTether(j *tether, _ int32) {
	p := s.loadWarmStarts(&j.jointBase)
	j.length.apply(&p, j.Cache.Axial)
	s.storeWarmStarts(&j.jointBase, &p)
}

func (s *Solver) measureTether(j *tether, _ int32) {
	j.bear(&load{}, j.length.linear.Scale(j.Cache.Axial))
}

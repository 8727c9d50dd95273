package solver

import (
	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/lanes"
)

// Distance keeps two anchors from Min to Max apart: a rod, or a rope.
const Distance JointKind = 2

var distanceKind = jointKind{clamp: clampDistance, gap: distanceGap, newWork: distanceKernels.newWork}

var distanceKernels = jointKernels[tether]{
	prepareJoints:   lanes.Of((*Solver).prepareTether),
	lineariseJoints: lanes.Of((*Solver).lineariseTether),
	warmStartJoints: lanes.Of((*Solver).warmStartTether),
	solveJoints:     lanes.Of((*Solver).solveDistance),
	measureJoints:   lanes.Of((*Solver).measureTether),
	finishJoints:    lanes.Of((*Solver).finishTether),
}

func clampDistance(p JointParams) JointParams {
	low := geom.Within(p.Min, 0, MaxSize)
	return JointParams{Min: low, Max: geom.Within(p.Max, low, MaxSize)}
}

func distanceGap(p *JointParams, a, b geom.Pose) float32 {
	length := b.Position.Distance(a.Position)
	return geom.Abs(length - geom.Clamp(length, p.Min, p.Max))
}

func (s *Solver) solveDistance(j *tether, _ int32) {
	p := s.loadPair(&j.jointBase)
	shortest := j.Min
	if shortest == 0 { // A rope has no lower limit, so that its ends can pass each other.
		shortest = -unlimited
	}
	j.length.solveLimits(&p, &j.Cache.Axial, shortest, j.Max, s.jointSoftness(), s.rate)
	s.storePair(&j.jointBase, &p)
}

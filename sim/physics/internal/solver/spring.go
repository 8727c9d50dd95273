package solver

import (
	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/lanes"
)

// Spring pulls or pushes two anchors toward a length.
const Spring JointKind = 3

var springKind = jointKind{clamp: clampSpring, gap: springGap, newWork: springKernels.newWork}

var springKernels = jointKernels[tether]{
	prepareJoints:   lanes.Of((*Solver).prepareTether),
	lineariseJoints: lanes.Of((*Solver).lineariseTether),
	warmStartJoints: lanes.Of((*Solver).warmStartTether),
	solveJoints:     lanes.Of((*Solver).solveSpring),
	measureJoints:   lanes.Of((*Solver).measureTether),
	finishJoints:    lanes.Of((*Solver).finishTether),
}

func clampSpring(p JointParams) JointParams {
	return JointParams{
		Length:    geom.Within(p.Length, 0, MaxSize),
		Frequency: geom.Within(p.Frequency, 0, MaxFactor),
		Damping:   geom.Within(p.Damping, 0, MaxFactor),
	}
}

// springGap is 0, since a spring allows any length.
func springGap(*JointParams, geom.Pose, geom.Pose) float32 { return 0 }

// solveSpring applies λ = −h·k·(x + θ·h·v) − h·c·v, where v is the speed that results. With θ = 0
// a spring loses no energy but a stiff one is unstable, so θ rises to 1 as it outruns the substeps.
func (s *Solver) solveSpring(j *tether, _ int32) {
	p := s.loadPair(&j.jointBase)
	if !s.relaxing { // The velocity that a spring gives is real, and stays.
		mass := inverse(p.inverseMassA + p.inverseMassB)
		omega := float32(2 * geom.Pi * j.Frequency)
		response := inverse(j.length.mass)
		stiffness := float32(mass * omega * omega * s.h)
		theta := geom.Min(float32(stiffness*s.h*response), 1)
		damping := float32(2*mass*j.Damping*omega*s.h) + float32(theta*s.h*stiffness)
		speed := j.length.speed(&p) - float32(j.Cache.Axial*response)
		pull := float32(stiffness*(j.length.value-j.Length)) + float32(damping*speed)
		j.length.set(&p, &j.Cache.Axial, -pull/(1+float32(damping*response)))
	}
	s.storePair(&j.jointBase, &p)
}

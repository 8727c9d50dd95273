package solver

import (
	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/lanes"
)

// Hinge turns about one axis.
const Hinge JointKind = 0

var hingeKind = jointKind{clamp: clampHinge, gap: pivotGap, newWork: hingeKernels.newWork}

var hingeKernels = jointKernels[hinge]{
	prepareJoints:   lanes.Of((*Solver).prepareHinge),
	lineariseJoints: lanes.Of((*Solver).lineariseHinge),
	warmStartJoints: lanes.Of((*Solver).warmStartHinge),
	solveJoints:     lanes.Of((*Solver).solveHinge),
	measureJoints:   lanes.Of((*Solver).measureHinge),
	finishJoints:    lanes.Of((*Solver).finishHinge),
	projectJoints:   lanes.Of((*Solver).projectHinge),
}

type hinge struct {
	pivot
	swing [2]row // hold the axes in line
	twist freedom
}

func clampHinge(p JointParams) JointParams {
	clamped := clampPivot(p)
	clamped.Motor = p.Motor.clamped(MaxSpin)
	return clamped
}

func (s *Solver) prepareHinge(j *hinge, i int32) {
	// After this many radians the count of turns starts again, before a float32 is too coarse for a motor.
	const mostTurns = 128 * 2 * geom.Pi
	*j = hinge{pivot: pivot{jointBase: s.loadJoint(i)}}
	if geom.Abs(j.Cache.Position) > mostTurns {
		j.Cache.Position = geom.WrapAngle(j.Cache.Position)
	}
	j.twist.prepare(&j.jointBase)
}

func (s *Solver) finishHinge(j *hinge, i int32)  { s.finishPivot(&j.pivot, i) }
func (s *Solver) projectHinge(j *hinge, i int32) { s.projectPivot(&j.pivot, i) }

func (s *Solver) lineariseHinge(j *hinge, _ int32) {
	s.locate(&j.jointBase)
	j.linearisePivot()
	t := s.swingTwistOf(&j.jointBase)
	j.setAngular(&j.swing[0], t.axesA.Y, t.sine.Dot(t.axesA.Y))
	j.swing[0].findMass(&j.a, &j.b)
	j.setAngular(&j.swing[1], t.axesA.Z, t.sine.Dot(t.axesA.Z))
	j.swing[1].decouple(&j.swing[0], &j.a, &j.b)
	j.swing[1].findMass(&j.a, &j.b)

	if nearLimit := j.trackTwist(&t); !nearLimit && j.Friction == 0 && j.Motor.Force == 0 {
		j.twist.idle(&j.Cache.Axial)
		return
	}
	j.setAngular(&j.twist.row, t.twistAxis(), j.Cache.Position)
	j.twist.decouple(&j.swing[0], &j.a, &j.b)
	j.twist.decouple(&j.swing[1], &j.a, &j.b)
	j.twist.findMass(&j.a, &j.b)
}

func (s *Solver) warmStartHinge(j *hinge, _ int32) {
	p := s.loadWarmStarts(&j.jointBase)
	j.pull(&p, j.Cache.Pivot)
	j.swing[0].apply(&p, j.Cache.Swing[0])
	j.swing[1].apply(&p, j.Cache.Swing[1])
	j.twist.apply(&p, j.Cache.alongFreedom())
	s.storeWarmStarts(&j.jointBase, &p)
}

func (s *Solver) solveHinge(j *hinge, _ int32) {
	p := s.loadPair(&j.jointBase)
	soft := s.jointSoftness()
	s.solveFreedom(&j.twist, &j.jointBase, &p, soft)
	j.swing[0].solveEqual(&p, &j.Cache.Swing[0], 0, soft)
	j.swing[1].solveEqual(&p, &j.Cache.Swing[1], 0, soft)
	j.solvePivot(&p, soft)
	s.storePair(&j.jointBase, &p)
}

func (s *Solver) measureHinge(j *hinge, _ int32) {
	var rows load
	rows.add(&j.swing[0], j.Cache.Swing[0])
	rows.add(&j.swing[1], j.Cache.Swing[1])
	rows.add(&j.twist.row, j.Cache.alongFreedom())
	j.bear(&rows, j.Cache.Pivot)
	s.advanceSetpoint(&j.twist, &j.jointBase)
}

package solver

import (
	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/lanes"
)

// Character is a ball and socket, with a cone for its swing and limits for its twist.
const Character JointKind = 1

var characterKind = jointKind{
	clamp:    clampCharacter,
	gap:      pivotGap,
	solvedAs: hingeIfNarrow,
	newWork:  characterKernels.newWork,
}

var characterKernels = jointKernels[character]{
	prepareJoints:   lanes.Of((*Solver).prepareCharacter),
	lineariseJoints: lanes.Of((*Solver).lineariseCharacter),
	warmStartJoints: lanes.Of((*Solver).warmStartCharacter),
	solveJoints:     lanes.Of((*Solver).solveCharacter),
	measureJoints:   lanes.Of((*Solver).measureCharacter),
	finishJoints:    lanes.Of((*Solver).finishCharacter),
	projectJoints:   lanes.Of((*Solver).projectCharacter),
}

type character struct {
	pivot
	spinResponse factors // the inverse mass of the bodies' relative spin, for friction
	cone, twist  row
}

func clampCharacter(p JointParams) JointParams {
	clamped := clampPivot(p)
	clamped.Swing = geom.Within(p.Swing, 0, geom.Pi)
	return clamped
}

// hingeIfNarrow is for a cone that is too narrow to have a steady direction to push in.
func hingeIfNarrow(p *JointParams) JointKind {
	if p.Swing < 0.5*geom.Degree {
		return Hinge
	}
	return Character
}

func (s *Solver) prepareCharacter(j *character, i int32) { j.jointBase = s.loadJoint(i) }
func (s *Solver) finishCharacter(j *character, i int32)  { s.finishPivot(&j.pivot, i) }
func (s *Solver) projectCharacter(j *character, i int32) { s.projectPivot(&j.pivot, i) }

func (s *Solver) lineariseCharacter(j *character, _ int32) {
	s.locate(&j.jointBase)
	j.linearisePivot()
	if j.Limited || j.Swing < geom.Pi {
		t := s.swingTwistOf(&j.jointBase)
		j.lineariseLimits(&t)
	} else {
		j.cone.idle(&j.Cache.Swing[0])
		j.twist.idle(&j.Cache.Axial)
	}
	if j.Friction != 0 {
		j.spinResponse = j.factoriseSpin()
	}
}

func (j *character) lineariseLimits(t *swingTwist) {
	if axis, swing := t.swingAhead(); j.Swing < geom.Pi && swing > j.Swing-t.reach {
		j.setAngular(&j.cone, axis, swing)
		j.cone.findMass(&j.a, &j.b)
	} else {
		j.cone.idle(&j.Cache.Swing[0])
	}
	if j.Limited && j.trackTwist(t) {
		j.setAngular(&j.twist, t.twistAxis(), j.Cache.Position)
		j.twist.findMass(&j.a, &j.b)
	} else {
		j.twist.idle(&j.Cache.Axial)
	}
}

func (s *Solver) warmStartCharacter(j *character, _ int32) {
	p := s.loadWarmStarts(&j.jointBase)
	j.pull(&p, j.Cache.Pivot)
	j.cone.apply(&p, j.Cache.Swing[0])
	j.twist.apply(&p, j.Cache.Axial)
	if j.Friction != 0 {
		j.turn(&p, j.Cache.Friction)
	}
	s.storeWarmStarts(&j.jointBase, &p)
}

func (s *Solver) solveCharacter(j *character, _ int32) {
	p := s.loadPair(&j.jointBase)
	soft := s.jointSoftness()
	if limit := float32(j.Friction * s.h); limit != 0 {
		impulse := j.Cache.Friction.Sub(j.spinResponse.solve(p.b.angular.Sub(p.a.angular))).Limit(limit)
		j.turn(&p, impulse.Sub(j.Cache.Friction))
		j.Cache.Friction = impulse
	}
	if j.twist.active() {
		j.twist.solveLimits(&p, &j.Cache.Axial, j.Min, j.Max, soft, s.rate)
	}
	if j.cone.active() {
		j.cone.solveLimits(&p, &j.Cache.Swing[0], -unlimited, j.Swing, soft, s.rate)
	}
	j.solvePivot(&p, soft)
	s.storePair(&j.jointBase, &p)
}

func (s *Solver) measureCharacter(j *character, _ int32) {
	rows := load{angular: j.Cache.Friction}
	rows.add(&j.cone, j.Cache.Swing[0])
	rows.add(&j.twist, j.Cache.Axial)
	j.bear(&rows, j.Cache.Pivot)
}

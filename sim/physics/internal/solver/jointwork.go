package solver

import (
	"tumbledown/sim/physics/internal/lanes"
	"tumbledown/sim/physics/internal/workers"
)

// jointPass is one thing that the solver does to every joint.
type jointPass int

const (
	prepareJoints   jointPass = iota // fill a joint's rows from Solver.Joints, once in a tick
	lineariseJoints                  // find its Jacobians and errors for the bodies' present poses
	solveJoints                      // improve them, as softly as Solver.jointSoftness says
	measureJoints                    // end a substep: add up its load, and move its motor on
	warmStartJoints                  // add up what its impulses will do to its bodies in the next substep
	finishJoints                     // write its cache back
	projectJoints                    // move its bodies together, if it was left far open
	jointPasses
)

// jointKernels is what one kind of joint does in each pass. It sits out a pass that is nil.
type jointKernels[Rows any] [jointPasses]*lanes.Kernel[Solver, Rows]

func (k *jointKernels[Rows]) newWork() jointWork { return &jointsOfKind[Rows]{kernels: k} }

// jointWork is a jointsOfKind, whatever its rows.
type jointWork interface {
	Clear()
	AddStage(joints []int32) lanes.Stage
	run(passes uint, stage lanes.Stage, s *Solver, pool *workers.Pool)
}

type jointsOfKind[Rows any] struct {
	lanes.Work[Solver, Rows]
	kernels *jointKernels[Rows]
}

func (j *jointsOfKind[Rows]) run(passes uint, stage lanes.Stage, s *Solver, pool *workers.Pool) {
	var room jointKernels[Rows]
	kernels := room[:0]
	for pass, kernel := range j.kernels {
		if passes>>pass&1 != 0 {
			kernels = append(kernels, kernel)
		}
	}
	j.Prefetch = s.outgrowsCache()
	j.RunStage(stage, s, pool, kernels...)
}

// jointStage is joints of one kind and one colour.
type jointStage struct {
	work  jointWork
	stage lanes.Stage
}

// batchJoints colours the joints of all kinds together, since any two may share a body, and then parts them by kind.
func (s *Solver) batchJoints() {
	s.jointStages = s.jointStages[:0]
	if len(s.Joints) == 0 {
		return
	}
	for len(s.jointWork) < len(jointKinds) {
		s.jointWork = append(s.jointWork, jointKinds[len(s.jointWork)].newWork())
	}
	for _, work := range s.jointWork {
		work.Clear()
	}
	s.jointColours.reset(s.dynamic, len(s.Joints), len(jointKinds))
	for i := range s.Joints {
		j := &s.Joints[i]
		kind := j.Kind
		if solvedAs := jointKinds[kind].solvedAs; solvedAs != nil {
			kind = solvedAs(&j.JointParams)
		}
		s.jointColours.add(int32(i), j.A, j.B, int32(kind))
		s.Bodies[j.A].jointed = true
		s.Bodies[j.B].jointed = true
	}
	s.jointColours.eachStage(func(stage []int32) {
		for len(stage) > 0 {
			joints := s.jointColours.leadingAlike(stage)
			work := s.jointWork[s.jointColours.variant(joints[0])]
			s.jointStages = append(s.jointStages, jointStage{work, work.AddStage(joints)})
			stage = stage[len(joints):]
		}
	})
}

// runJoints takes each joint through some passes at once, so that its rows are fetched once. That changes no
// result, since only solving reads or writes the velocities that another joint changes.
func (s *Solver) runJoints(pool *workers.Pool, passes ...jointPass) {
	var set uint
	for _, pass := range passes {
		set |= 1 << pass
	}
	for _, j := range s.jointStages {
		j.work.run(set, j.stage, s, pool)
	}
}

package physics

import (
	"tumbledown/sim/physics/internal/collide"
	"tumbledown/sim/physics/internal/lanes"
	"tumbledown/sim/physics/internal/solver"
	"tumbledown/sim/physics/internal/workers"
)

// solvePhase is a solver for each thread, and the groups that they share out.
type solvePhase struct {
	world   *World
	groups  []*group
	solvers [workers.MaxSize]*groupSolver
}

// groupSolver solves a group at a time. It changes only what belongs to that, and lists whatever more is to be done.
type groupSolver struct {
	*World
	group   *group
	helpers *workers.Pool // nil while other threads solve other groups
	jobs    workers.Task[groupSolver]

	solver   solver.Solver
	solverOf []int32          // by body: its place in the solver, or 0
	driven   []int32          // the solver's kinematic bodies
	loaded   []loadedManifold // its contacts
	loading  lanes.Work[groupSolver, contactSlots]
	rays     collide.Scratch

	newImpacts          []Impact
	strayed, overflowed []int32 // bodies
}

// solveIslands finds the paths of the awake dynamic bodies. All the threads
// solve a large group together, and then each takes small ones by itself.
func (w *World) solveIslands() {
	const (
		fewestShared = 600 // constraints
		groupsEach   = 4   // With fewer, some threads would long be idle.
	)
	w.groupIslands()
	p := &w.solving
	p.world = w
	p.groups = p.groups[:0]
	all := len(w.touches) + len(w.islandJoints)
	for i := range w.groups {
		g := &w.groups[i]
		size := g.touches + int(g.joints.length)
		if size >= fewestShared && size*groupsEach*w.pool.Size() > all {
			p.solver(0).solve(g, &w.pool)
		} else {
			p.groups = append(p.groups, g)
		}
	}
	w.pool.Run(p, 0, len(p.groups), 1)
	for _, s := range p.solvers {
		if s != nil {
			s.report()
		}
	}
}

func (p *solvePhase) Do(worker, from, to int) {
	for _, g := range p.groups[from:to] {
		p.solver(worker).solve(g, nil)
	}
}

func (p *solvePhase) solver(worker int) *groupSolver {
	if p.solvers[worker] == nil {
		p.solvers[worker] = &groupSolver{World: p.world}
	}
	return p.solvers[worker]
}

func (w *groupSolver) solve(g *group, helpers *workers.Pool) {
	w.group = g
	w.helpers = helpers
	w.solver.Reset(int(g.bodies.length), g.substeps)
	w.solver.ExtraIterations = g.iterations
	w.loadBodies()
	w.loadJoints()
	w.loadContacts()
	w.solver.Solve(helpers)
	w.unloadContacts()
	w.unloadJoints()
	w.unloadBodies()
}

// share does a job with the helpers, if there are any, and returns what its parts deferred.
func (w *groupSolver) share(length, least int, part workers.Part[groupSolver]) []int32 {
	return w.jobs.Run(w.helpers, w, length, least, part)
}

// report does what had to wait until all groups were solved.
func (w *groupSolver) report() {
	w.impacts = append(w.impacts, w.newImpacts...)
	for _, slot := range w.strayed {
		w.diverted.Add(slot)
	}
	for _, slot := range w.overflowed {
		w.halt(slot)
	}
	w.newImpacts = w.newImpacts[:0]
	w.strayed = w.strayed[:0]
	w.overflowed = w.overflowed[:0]
}

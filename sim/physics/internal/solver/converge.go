package solver

import (
	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/lanes"
	"tumbledown/sim/physics/internal/store"
	"tumbledown/sim/physics/internal/workers"
)

// One pass takes an impact through a light body only by the ratio of the masses. The warm start then builds up
// over the substeps, overshoots, and throws the heavy body back. Repeating each pass until it has converged
// prevents that. Momentum cuts the iterations from about that ratio to about its square root (Nesterov's
// method, restarted as in O'Donoghue and Candès, "Adaptive restart for accelerated gradient schemes", 2015).

// A pass is repeated if it changes a contact's speed by unsettledSpeed, until it does so by under convergedSpeed.
const (
	unsettledSpeed = 0.1 // m/s
	convergedSpeed = 0.02
)

// impulses are a contact's along each point's normal, along its tangents, and about its normal.
type impulses [MaxPoints + 3]float32

// convergence is how a contact's impulses are converging.
type convergence struct {
	first           impulses           // before the first pass
	solved, guessed impulses           // by the pass before the last, and for the last to start from
	totals          [MaxPoints]float32 // of its points, before this substep
}

// guess is where the next pass starts from: where the last ended, unless one of these is set.
type guess struct {
	onward  bool // as far again as the last one moved
	back    bool // where the first began
	nothing bool // no impulse at all
}

// residual is how a pass changed a contact.
type residual struct {
	speed  float32    // the most along any of its rows
	onward float32    // positive if it went the way that was guessed
	_      [2]float32 // Vector code stores four words at a time.
}

var (
	pushWithFrictionKernel = lanes.Of((*Solver).pushWithFriction)
	startConvergenceKernel = lanes.Of((*Solver).startConvergence)
	residualKernel         = lanes.Of((*Solver).measureResidual)
	guessKernel            = lanes.Of((*Solver).makeGuess)
)

// pass solves the joints and then the contacts, once or until they have converged.
func (s *Solver) pass(contacts *lanes.Kernel[Solver, contactRows], pool *workers.Pool) {
	iterations := min(s.ExtraIterations, s.passIterations)
	if iterations > 0 {
		store.Resize(&s.convergences, len(s.Contacts))
		store.Resize(&s.residuals, len(s.Contacts))
		s.contactWork.Run(s, pool, startConvergenceKernel)
	}
	s.runJoints(pool, solveJoints)
	s.contactWork.Run(s, pool, contacts)
	if iterations == 0 {
		return
	}
	again := func(guess guess) {
		s.guess = guess
		s.contactWork.Run(s, pool, guessKernel)
		s.runJoints(pool, solveJoints)
		s.contactWork.Run(s, pool, contacts)
	}
	r := s.residual(pool)
	first := r.speed
	for ; iterations > 0 && first > unsettledSpeed && r.speed > convergedSpeed; iterations-- {
		again(guess{onward: r.onward >= 0})
		s.ExtraIterations--
		r = s.residual(pool)
	}
	switch {
	case s.ExtraIterations == 0: // Single passes would give the impact again in every substep.
		again(guess{nothing: true})
	case iterations == 0 && r.speed > float32(first*0.5): // It is jammed or crushed, and its impulses only grow.
		again(guess{back: true})
		s.ExtraIterations = 0
	}
}

func (s *Solver) residual(pool *workers.Pool) (all residual) {
	s.contactWork.Run(s, pool, residualKernel)
	for i := range s.residuals {
		all.speed = geom.Max(all.speed, s.residuals[i].speed)
		all.onward += s.residuals[i].onward
	}
	return all
}

// pushWithFriction is pushContact for an island that iterates. It solves friction too,
// so that the friction of an impact falls with its normal impulse.
func (s *Solver) pushWithFriction(k *contactRows, _ int32) {
	a, b := &s.motions[k.a], &s.motions[k.b]
	relative := k.relative(&a.velocity, &b.velocity)
	k.applyWithFriction(a, b, relative, s.solveNormals(k, relative, s.contactSoftness(k)))
}

func (k *contactRows) impulses() (all impulses) {
	for j := range k.used() {
		all[j] = k.points[j].impulse
	}
	f := &k.friction
	all[MaxPoints] = f.impulse.X
	all[MaxPoints+1] = f.impulse.Y
	all[MaxPoints+2] = f.impulse.Z
	return all
}

func (s *Solver) startConvergence(k *contactRows, i int32) {
	to := &s.convergences[i]
	*to = convergence{first: k.impulses(), solved: k.impulses(), guessed: k.impulses()}
	for j := range k.used() {
		to.totals[j] = k.points[j].total
	}
}

func (s *Solver) measureResidual(k *contactRows, i int32) {
	history, now := &s.convergences[i], k.impulses()
	var r residual
	add := func(j int, mass float32) {
		speed := float32((now[j] - history.guessed[j]) * inverse(mass))
		r.speed = geom.Max(r.speed, geom.Abs(speed))
		r.onward += float32(speed * (history.guessed[j] - history.solved[j]))
	}
	for j := range k.used() {
		add(j, k.points[j].mass)
	}
	f := &k.friction
	add(MaxPoints, f.mass.X)
	add(MaxPoints+1, f.mass.Y)
	add(MaxPoints+2, f.mass.Z)
	s.residuals[i] = r
}

// makeGuess readies a contact for another pass. Its impulses may break their limits, which the pass sees to.
func (s *Solver) makeGuess(k *contactRows, i int32) {
	a := &s.motions[k.a]
	b := &s.motions[k.b]
	history := &s.convergences[i]
	advance := func(impulse *float32, j int) float32 {
		var step float32
		switch {
		case s.guess.onward:
			step = *impulse - history.solved[j]
		case s.guess.back:
			step = history.first[j] - *impulse
		case s.guess.nothing:
			step = -*impulse
		}
		history.solved[j] = *impulse
		*impulse += step
		history.guessed[j] = *impulse
		return step
	}
	var bearing geom.Vec3
	for j := range k.used() {
		p := &k.points[j]
		bearing = bearing.Add(p.push(advance(&p.impulse, j)))
		p.total = history.totals[j]
	}
	f := &k.friction.impulse
	k.apply(a, b, bearing, geom.V(advance(&f.X, MaxPoints), advance(&f.Y, MaxPoints+1), advance(&f.Z, MaxPoints+2)))
}

package solver

import (
	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/lanes"
	"tumbledown/sim/physics/internal/store"
	"tumbledown/sim/physics/internal/workers"
)

// One pass takes a blow through a light body only by the ratio of the masses. The warm start then builds up
// over the substeps, overshoots, and throws the heavy body back. Repeating each pass until it has converged
// prevents that. Momentum cuts the repeats from about that ratio to about its square root (Nesterov's
// method, restarted as in O'Donoghue and Candès, "Adaptive restart for accelerated gradient schemes", 2015).

// A pass is repeated if it changes a contact's speed by unsettledSpeed, until it does so by under convergedSpeed.
const (
	unsettledSpeed = 0.1 // m/s
	convergedSpeed = 0.02
)

// impulses are a contact's along each point's normal, along its tangents, and about its normal.
type impulses [MaxPoints + 3]float32

// search is how a contact's impulses are converging.
type search struct {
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
	pushingWithFriction = lanes.Of((*Solver).pushWithFriction)
	startingSearches    = lanes.Of((*Solver).startSearch)
	measuring           = lanes.Of((*Solver).measure)
	guessing            = lanes.Of((*Solver).makeGuess)
)

// pass solves the joints and then the contacts, once or until they have converged.
func (s *Solver) pass(contacts *lanes.Kernel[Solver, touch], pool *workers.Pool) {
	repeats := min(s.Repeats, s.passRepeats)
	if repeats > 0 {
		store.Resize(&s.searches, len(s.Contacts))
		store.Resize(&s.residuals, len(s.Contacts))
		s.touches.Run(startingSearches, s, pool)
	}
	s.runJoints(solveJoints, pool)
	s.touches.Run(contacts, s, pool)
	if repeats == 0 {
		return
	}
	again := func(guess guess) {
		s.guess = guess
		s.touches.Run(guessing, s, pool)
		s.runJoints(solveJoints, pool)
		s.touches.Run(contacts, s, pool)
	}
	r := s.residual(pool)
	first := r.speed
	for ; repeats > 0 && first > unsettledSpeed && r.speed > convergedSpeed; repeats-- {
		again(guess{onward: r.onward >= 0})
		s.Repeats--
		r = s.residual(pool)
	}
	switch {
	case s.Repeats == 0: // Single passes would give the blow again in every substep.
		again(guess{nothing: true})
	case repeats == 0 && r.speed > float32(first*0.5): // It is jammed or crushed, and its impulses only grow.
		again(guess{back: true})
		s.Repeats = 0
	}
}

func (s *Solver) residual(pool *workers.Pool) (all residual) {
	s.touches.Run(measuring, s, pool)
	for i := range s.residuals {
		all.speed = geom.Max(all.speed, s.residuals[i].speed)
		all.onward += s.residuals[i].onward
	}
	return all
}

// pushWithFriction keeps the friction of a blow from outlasting it.
func (s *Solver) pushWithFriction(k *touch, _ int32) {
	a, b := &s.motions[k.a], &s.motions[k.b]
	goals := k.softGoals(s.rate)
	n := k.solveNormals(a, b, &goals)
	k.rub(a, b, &n)
}

func (k *touch) impulses() (all impulses) {
	for j := range k.points[:k.count] {
		all[j] = k.points[j].impulse
	}
	f := &k.friction
	all[MaxPoints] = f.u.impulse
	all[MaxPoints+1] = f.v.impulse
	all[MaxPoints+2] = f.twist.impulse
	return all
}

func (s *Solver) startSearch(k *touch, i int32) {
	to := &s.searches[i]
	*to = search{first: k.impulses(), solved: k.impulses(), guessed: k.impulses()}
	for j := range k.points[:k.count] {
		to.totals[j] = k.points[j].total
	}
}

func (s *Solver) measure(k *touch, i int32) {
	search, now := &s.searches[i], k.impulses()
	var r residual
	add := func(j int, mass float32) {
		speed := float32((now[j] - search.guessed[j]) * inverse(mass))
		r.speed = geom.Max(r.speed, geom.Abs(speed))
		r.onward += float32(speed * (search.guessed[j] - search.solved[j]))
	}
	for j := range k.points[:k.count] {
		add(j, k.points[j].mass)
	}
	f := &k.friction
	add(MaxPoints, f.u.mass)
	add(MaxPoints+1, f.v.mass)
	add(MaxPoints+2, f.twist.mass)
	s.residuals[i] = r
}

// makeGuess readies a contact for another pass. Its impulses may break their limits, which the pass sees to.
func (s *Solver) makeGuess(k *touch, i int32) {
	a := &s.motions[k.a]
	b := &s.motions[k.b]
	search := &s.searches[i]
	w, f := spins{a.angular, b.angular}, &k.friction
	advance := func(impulse *float32, turnA, turnB geom.Vec3, j int) float32 {
		var step float32
		switch {
		case s.guess.onward:
			step = *impulse - search.solved[j]
		case s.guess.back:
			step = search.first[j] - *impulse
		case s.guess.nothing:
			step = -*impulse
		}
		search.solved[j] = *impulse
		*impulse += step
		search.guessed[j] = *impulse
		w.add(turnA, turnB, step)
		return step
	}
	var normal float32
	for j := range k.points[:k.count] {
		p := &k.points[j]
		normal += advance(&p.impulse, p.turnA, p.turnB, j)
		p.total = search.totals[j]
	}
	u := advance(&f.u.impulse, f.u.turnA, f.u.turnB, MaxPoints)
	v := advance(&f.v.impulse, f.v.turnA, f.v.turnB, MaxPoints+1)
	advance(&f.twist.impulse, f.twist.turnA, f.twist.turnB, MaxPoints+2)
	k.apply(a, b, k.normal.Scale(normal).AddScaled(f.u.direction, u).AddScaled(f.v.direction, v), &w)
}

package workers

// Tally is how a step's shared jobs went.
type Tally struct {
	Jobs, Helped int // those, and those in which a worker took part
	Waited       int // spins, by the caller
}

// Governor keeps steps on one thread while the machine is too busy for more. There a worker gets no core
// and only takes the caller's turns, or loses its core in the middle of a part and holds the step up.
type Governor struct {
	credit   int // spins that threads have lately saved
	failures int // how often they have run out of that, less how often they have since paid
	pause    int // steps yet to take on one thread
}

// Allows reports whether the next step should take more threads than one.
func (g *Governor) Allows() bool {
	g.pause = max(g.pause-1, -1)
	return g.pause < 0
}

// Count takes in a step that threads would shorten by some spins on a quiet machine.
func (g *Governor) Count(t Tally, saving int) {
	const (
		mostCredit   = 8 // steps' savings, so that a hiccup on a quiet machine changes nothing
		mostFailures = 7
	)
	missed := t.Jobs - t.Helped
	g.credit += saving*(t.Helped-missed)/max(t.Jobs, 1) - t.Waited
	switch {
	case g.credit < 0:
		g.credit = 0
		g.failures = min(g.failures+1, mostFailures)
		g.pause = 1 << g.failures
	case g.credit > mostCredit*saving:
		g.credit = mostCredit * saving
		g.failures = max(g.failures-1, 0)
	}
}

package workers

// Governor keeps steps on one thread while the machine is too busy for more. There a worker
// loses its core in the middle of a part, and the step waits for longer than the threads save.
type Governor struct {
	debt  int // spins waited, less those saved
	pause int // steps yet to take on one thread
}

// Allows reports whether the next step should take more threads than one.
func (g *Governor) Allows() bool {
	g.pause = max(g.pause-1, -1)
	return g.pause < 0
}

// Count takes in a step that waited for some spins, and that threads would have shortened by some if it had not.
func (g *Governor) Count(waited, saved int) {
	const (
		credit    = 16 // steps' savings, so that a hiccup on a quiet machine changes nothing
		caution   = 4  // times a loss is made up before threads are tried again
		mostPause = 120
	)
	g.debt = max(g.debt+waited-saved, -credit*saved)
	if g.debt > 0 {
		g.pause = min(caution*g.debt/saved, mostPause)
		g.debt = 0
	}
}

package physics

import (
	"cmp"
	"runtime"

	"tumbledown/sim/physics/internal/workers"
)

// minThreadedWork is the work from which threads gain more than they cost.
const minThreadedWork = 4000

// SetThreads sets how many threads a large step takes: 0, as at first, for one on each core, up to
// eight, unless the machine is too busy for that to gain. It changes no result.
func (w *World) SetThreads(count int) { w.threads = max(count, 0) }

// work guesses what the next step will take, in contacts. One takes about 0.2 µs.
func (w *World) work() int {
	const perBody = 2
	return len(w.active) + len(w.activating) + perBody*w.awake.Len()
}

// startThreads starts the workers if they would help, and reports whether it did.
func (w *World) startThreads() bool {
	threads := cmp.Or(w.threads, runtime.GOMAXPROCS(0))
	if threads == 1 || w.threads == 0 && !w.governor.Allows() {
		return false
	}
	w.pool.Start(threads)
	return true
}

func (w *World) stopThreads(work int) {
	const spinsSaved = 150 // for each contact's work
	w.governor.Count(w.pool.Stop(), work*spinsSaved)
}

// shareAwake shares the awake bodies among the threads, by the parts of their set, and returns what they deferred.
func (w *World) shareAwake(part workers.Part[World]) []int32 {
	const leastShare = 2
	return w.task.Run(&w.pool, w, w.awake.Parts(), leastShare, part)
}

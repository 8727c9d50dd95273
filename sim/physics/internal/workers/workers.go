// Package workers shares the work of one step among threads. The jobs that it is given do
// not depend on who does which part, so the bits are the same with any number.
// It imports only the standard library.
package workers

import (
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
)

// MaxSize is the most threads that a crew has. More would wait longer than they worked.
const MaxSize = 8

// Job is work in parts that touch nothing in common. A hand, from 0 to MaxSize-1, does one part at a time.
type Job interface{ Do(hand, from, to int) }

// Crew is the calling thread and its helpers. The zero value works alone.
//
// A step has hundreds of short jobs, too short to sleep between, so helpers spin for as long as they are mustered.
type Crew struct {
	helpers  int
	hands    atomic.Int32
	mustered atomic.Bool
	gone     sync.WaitGroup
	helper   func() // c.help, kept so that starting it does not allocate

	job             Job
	from, to, share int
	// A part is claimed by counting unclaimed down, so one who comes late can only claim a part of the present job.
	unclaimed, unfinished atomic.Int32
	fault                 atomic.Pointer[string] // a helper's panic
}

// Muster starts helpers, so that there are size threads in all. Dismiss must follow.
func (c *Crew) Muster(size int) {
	if c.helper == nil {
		c.helper = c.help
	}
	c.helpers = min(size, MaxSize) - 1
	c.hands.Store(0)
	c.mustered.Store(true)
	c.gone.Add(c.helpers)
	for range c.helpers {
		go c.helper()
	}
}

// Dismiss ends the helpers.
func (c *Crew) Dismiss() {
	c.mustered.Store(false)
	c.gone.Wait()
	c.helpers = 0
}

// Run does a job from one index up to another, in parts of at least the given size, and returns when all are done.
// A helper's panic comes out of it, where the caller can recover.
func (c *Crew) Run(job Job, from, to, least int) {
	if c.helpers == 0 || to-from < 2*least {
		job.Do(0, from, to)
		return
	}
	const partsEach = 4 // so that one who starts late or runs slowly holds the others up little
	c.job = job
	c.from = from
	c.to = to
	c.share = max(least, (to-from)/(partsEach*(c.helpers+1)))
	parts := int32((to - from + c.share - 1) / c.share)
	c.unfinished.Store(parts)
	c.unclaimed.Store(parts)
	for spins := 1; c.unfinished.Load() > 0; spins++ {
		c.work(0, spins)
	}
	if fault := c.fault.Swap(nil); fault != nil {
		panic(*fault)
	}
}

func (c *Crew) help() {
	defer c.gone.Done()
	defer c.handOverPanic()
	for hand, spins := int(c.hands.Add(1)), 1; c.mustered.Load(); spins++ {
		c.work(hand, spins)
	}
}

func (c *Crew) handOverPanic() {
	if cause := recover(); cause != nil {
		stack := make([]byte, 16<<10)
		c.fault.Store(new(fmt.Sprintf("%v, on a helper thread:\n%s", cause, stack[:runtime.Stack(stack, false)])))
		c.unfinished.Add(-1) // the part that it was doing
	}
}

// work does a part if one is left, and otherwise now and then lets other goroutines run.
func (c *Crew) work(hand, spins int) {
	if left := c.unclaimed.Load(); left > 0 && c.unclaimed.CompareAndSwap(left, left-1) {
		start := c.from + int(left-1)*c.share
		c.job.Do(hand, start, min(start+c.share, c.to))
		c.unfinished.Add(-1)
	} else if spins%4096 == 0 {
		runtime.Gosched()
	}
}

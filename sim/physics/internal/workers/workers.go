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

// MaxSize is the most threads that a pool has. More would wait longer than they worked.
const MaxSize = 8

// Job is work in parts that touch nothing in common. A worker, from 0 to MaxSize-1, does one part at a time.
type Job interface{ Do(worker, from, to int) }

// Pool is the calling thread, which is worker 0, and some more. The zero value has no more.
//
// A step has hundreds of short jobs, too short to sleep between, so workers spin from Start until Stop.
type Pool struct {
	extra   int // workers besides the caller
	started atomic.Int32
	running atomic.Bool
	stopped sync.WaitGroup
	loop    func() // p.spin, kept so that starting it does not allocate

	job             Job
	from, to, share int
	// A part is claimed by counting unclaimed down, so a late worker can only claim a part of the present job.
	unclaimed, unfinished atomic.Int32
	panicked              atomic.Pointer[string] // on another thread than the caller's
}

// Start starts workers, so that there are size threads in all. Stop must follow.
func (p *Pool) Start(size int) {
	if p.loop == nil {
		p.loop = p.spin
	}
	p.extra = min(size, MaxSize) - 1
	p.started.Store(0)
	p.running.Store(true)
	p.stopped.Add(p.extra)
	for range p.extra {
		go p.loop()
	}
}

// Stop ends the workers, and waits for them.
func (p *Pool) Stop() {
	p.running.Store(false)
	p.stopped.Wait()
	p.extra = 0
}

// Size returns how many threads are running, the caller's too.
func (p *Pool) Size() int { return p.extra + 1 }

// Shares reports whether Run would split a job of some length among threads. A nil pool would not.
func (p *Pool) Shares(length, least int) bool { return p != nil && p.extra > 0 && length >= 2*least }

// Run does a job from one index up to another, in parts of at least the given size, and returns when all are done.
// A worker's panic comes out of it, where the caller can recover.
func (p *Pool) Run(job Job, from, to, least int) {
	if !p.Shares(to-from, least) {
		job.Do(0, from, to)
		return
	}
	const partsEach = 4 // so that a worker that starts late or runs slowly holds the others up little
	p.job = job
	p.from = from
	p.to = to
	p.share = max(least, (to-from)/(partsEach*(p.extra+1)))
	parts := int32((to - from + p.share - 1) / p.share)
	p.unfinished.Store(parts)
	p.unclaimed.Store(parts)
	for spins := 1; p.unfinished.Load() > 0; spins++ {
		p.work(0, spins)
	}
	if cause := p.panicked.Swap(nil); cause != nil {
		panic(*cause)
	}
}

func (p *Pool) spin() {
	defer p.stopped.Done()
	defer p.forwardPanic()
	worker := int(p.started.Add(1))
	for spins := 1; p.running.Load(); spins++ {
		p.work(worker, spins)
	}
}

func (p *Pool) forwardPanic() {
	if cause := recover(); cause != nil {
		stack := make([]byte, 16<<10)
		stack = stack[:runtime.Stack(stack, false)]
		p.panicked.Store(new(fmt.Sprintf("%v, on a worker thread:\n%s", cause, stack)))
		p.unfinished.Add(-1) // the part that it was doing
	}
}

// work does a part if one is left, and otherwise now and then lets other goroutines run.
func (p *Pool) work(worker, spins int) {
	if left := p.unclaimed.Load(); left > 0 && p.unclaimed.CompareAndSwap(left, left-1) {
		start := p.from + int(left-1)*p.share
		p.job.Do(worker, start, min(start+p.share, p.to))
		p.unfinished.Add(-1)
	} else if spins%4096 == 0 {
		runtime.Gosched()
	}
}

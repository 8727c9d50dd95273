// Package workers shares the work of one step among threads. The jobs that it is given do
// not depend on who does which part, so the bits are the same with any number.
// It imports only the standard library.
package workers

import (
	"fmt"
	"runtime"
	"sync/atomic"
)

// MaxSize is the most threads that a pool has. More would wait longer than they worked.
const MaxSize = 8

// The simulation has no clock, so waits are counted in spins. A spin takes about half a nanosecond.
const (
	yieldSpins  = 1 << 16 // after which other goroutines may run
	lingerSpins = 1 << 19 // after which a worker with no job ends
)

// Job is work in parts that touch nothing in common. A worker, from 0 to MaxSize-1, does one part at a time.
type Job interface{ Do(worker, from, to int) }

// Pool is the calling thread, which is worker 0, and some more. The zero value has no more, and nor has a nil one.
//
// A step has hundreds of short jobs, too short to sleep between, so workers spin. They end when none has come
// for a while. Each is dealt the same share of every job, and so finds its data in its own cache. One that
// is done takes from the others' ends, so nobody waits for a worker that has not begun.
type Pool struct {
	extra int   // workers besides the caller
	tally Tally // since Start

	queues   [MaxSize]queue
	panicked atomic.Pointer[string]
	_        padding

	// A worker reads job only once it has claimed a part, so a late one can only do a part of the present job.
	job                        Job
	threads, least, unfinished atomic.Int32
	_                          padding
}

// padding keeps what one thread spins on out of the cache line that another writes.
type padding [64]byte

// queue is a worker's share of the job.
type queue struct {
	_       padding
	left    atomic.Uint64 // the indices that nobody has claimed: from<<32 | to
	present atomic.Bool   // its goroutine is running
	loop    func()        // which is kept, so that starting it does not allocate
	_       padding
}

// Start has the jobs to come shared among so many threads in all.
func (p *Pool) Start(size int) {
	p.extra = min(size, MaxSize) - 1
	p.tally = Tally{}
	for worker := range p.Size() {
		p.summon(worker)
	}
}

// Stop leaves the jobs to come to the caller, and says how those since Start went.
func (p *Pool) Stop() Tally {
	p.extra = 0
	return p.tally
}

// Size returns how many threads are running, the caller's too.
func (p *Pool) Size() int {
	if p == nil {
		return 1
	}
	return p.extra + 1
}

// Shares reports whether Run would split a job of some length among threads.
func (p *Pool) Shares(length, least int) bool { return p.Size() > 1 && length >= 2*least }

// Run does a job from one index up to another, in parts of at least the given size, and returns when all are done.
// A worker's panic comes out of it, where the caller can recover.
func (p *Pool) Run(job Job, from, to, least int) {
	length := to - from
	if !p.Shares(length, least) {
		job.Do(0, from, to)
		return
	}
	threads := min(p.Size(), length/least)
	p.job = job
	p.threads.Store(int32(threads))
	p.least.Store(int32(least))
	p.unfinished.Store(int32(length))
	for worker := threads - 1; worker >= 0; worker-- {
		p.summon(worker) // Once it has work, it takes its queue's cache line.
		p.queues[worker].left.Store(pack(from+length*worker/threads, from+length*(worker+1)/threads))
	}
	done := p.work(0)
	spins := 0
	for p.unfinished.Load() > 0 {
		spins++
		if spins%yieldSpins == 0 {
			runtime.Gosched()
		}
	}
	p.tally.Jobs++
	p.tally.Waited += spins
	if done < length {
		p.tally.Helped++
	}
	if p.panicked.Load() != nil {
		panic(*p.panicked.Swap(nil))
	}
}

func pack(from, to int) uint64 { return uint64(from)<<32 | uint64(to) }

func (q *queue) empty() bool {
	left := q.left.Load()
	return uint32(left>>32) == uint32(left)
}

// claim takes the first or the last half of what is left, or all if that is little. Parts
// that shrink so are few, and yet the threads end at much the same time.
func (q *queue) claim(least int, last bool) (from, to int) {
	for {
		left := q.left.Load()
		from, to = int(left>>32), int(uint32(left))
		middle, rest := (from+to)/2, uint64(0)
		switch {
		case from == to:
			return from, to
		case to-from < 2*least:
		case last:
			rest = pack(from, middle)
			from = middle
		default:
			rest = pack(middle, to)
			to = middle
		}
		if q.left.CompareAndSwap(left, rest) {
			return from, to
		}
	}
}

// work does a worker's own share, and then what is left of the others'. It returns how many indices it did.
func (p *Pool) work(worker int) int {
	done := p.drain(worker, worker)
	if done == 0 && worker != 0 { // The job may be over, and the next may not be for so many threads.
		return 0
	}
	threads := int(p.threads.Load())
	for i := 1; i < threads; i++ {
		done += p.drain(worker, (worker+i)%threads)
	}
	p.unfinished.Add(int32(-done))
	return done
}

// drain has a worker empty a queue, and returns how many indices it did.
func (p *Pool) drain(worker, owner int) (done int) {
	for {
		from, to := p.queues[owner].claim(int(p.least.Load()), owner != worker)
		if from == to {
			return done
		}
		p.do(worker, from, to)
		done += to - from
	}
}

// do does a part, and keeps the first panic for when no thread is still at work.
func (p *Pool) do(worker, from, to int) {
	defer func() {
		if cause := recover(); cause != nil {
			stack := make([]byte, 16<<10)
			stack = stack[:runtime.Stack(stack, false)]
			p.panicked.CompareAndSwap(nil, new(fmt.Sprintf("%v, on worker %d:\n%s", cause, worker, stack)))
		}
	}()
	p.job.Do(worker, from, to)
}

// summon starts a worker, unless it is running or is the caller.
func (p *Pool) summon(worker int) {
	q := &p.queues[worker]
	if worker == 0 || q.present.Load() {
		return
	}
	if q.loop == nil {
		q.loop = p.loopOf(worker)
	}
	q.present.Store(true)
	go q.loop()
}

func (p *Pool) loopOf(worker int) func() {
	q := &p.queues[worker]
	return func() {
		defer q.present.Store(false)
		for idle := 1; idle < lingerSpins; idle++ {
			if !q.empty() {
				p.work(worker)
				idle = 0
			} else if idle%yieldSpins == 0 {
				runtime.Gosched()
			}
		}
	}
}

package workers

import "slices"

// Part does a [Task] from one index up to another. It appends to a list whatever it cannot do while other threads run.
type Part[Owner any] func(owner *Owner, from, to int, deferred []int32) []int32

// Task makes jobs of an owner's methods, and does not allocate to do so.
type Task[Owner any] struct {
	owner    *Owner
	part     Part[Owner]
	deferred [MaxSize][]int32
}

// Run does a job of some length, and returns what its parts deferred, sorted. That lasts until the next run.
func (t *Task[Owner]) Run(pool *Pool, owner *Owner, length, least int, part Part[Owner]) []int32 {
	t.owner = owner
	t.part = part
	t.deferred[0] = t.deferred[0][:0]
	pool.Run(t, 0, length, least)
	for worker := 1; worker < pool.Size(); worker++ {
		t.deferred[0] = append(t.deferred[0], t.deferred[worker]...)
		t.deferred[worker] = t.deferred[worker][:0]
	}
	slices.Sort(t.deferred[0])
	return t.deferred[0]
}

// Do makes the task a [Job].
func (t *Task[Owner]) Do(worker, from, to int) {
	t.deferred[worker] = t.part(t.owner, from, to, t.deferred[worker])
}

package workers

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
)

// trap panics on another thread, and keeps the caller's thread until one has come.
type trap chan struct{}

func (sprung trap) Do(worker, _, _ int) {
	if worker != 0 {
		close(sprung)
		panic("a sprung trap")
	}
	<-sprung
}

func TestAWorkersPanicComesOutOfRun(t *testing.T) {
	defer func() {
		if said := fmt.Sprint(recover()); !strings.Contains(said, "a sprung trap") ||
			!strings.Contains(said, "workers_test.go") {
			t.Errorf("Run ended with: %s", said)
		}
	}()
	var pool Pool
	pool.Start(2)
	defer pool.Stop()
	pool.Run(make(trap), 0, 8, 1)
}

// tally counts how often each index is done.
type tally []int32

func (t tally) Do(_, from, to int) {
	for i := from; i < to; i++ {
		t[i]++
	}
}

func TestEveryIndexIsDoneOnceByAnyNumberOfThreads(t *testing.T) {
	var pool Pool
	for round := range 300 {
		pool.Start(1 + round%(MaxSize+1))
		done, from := make(tally, round*37%500+3), round%3
		pool.Run(done, from, len(done), 1+round%7)
		pool.Stop()
		for i, count := range done {
			if want := int32(min(max(i-from+1, 0), 1)); count != want {
				t.Fatalf("in round %d, index %d was done %d times", round, i, count)
			}
		}
	}
}

func TestATaskReturnsWhatItsPartsDeferredInOrder(t *testing.T) {
	var pool Pool
	var task Task[int]
	multiples := func(of *int, from, to int, found []int32) []int32 {
		for i := from; i < to; i++ {
			if i%*of == 0 {
				found = append(found, int32(i))
			}
		}
		return found
	}
	pool.Start(3)
	defer pool.Stop()
	for of := 1; of < 50; of++ {
		got, want := task.Run(&pool, &of, 5000, 4, multiples), multiples(&of, 0, 5000, nil)
		if !slices.Equal(got, want) {
			t.Fatalf("the multiples of %d are %v", of, got)
		}
	}
}

func TestWorkersEndAfterTheLastStep(t *testing.T) {
	var pool Pool
	pool.Start(MaxSize)
	pool.Stop()
	for worker := range pool.queues {
		for pool.queues[worker].present.Load() { // If one never ends, the test times out.
			time.Sleep(time.Millisecond)
		}
	}
}

// threadedSteps returns how many of a thousand steps take threads, if each of those waits as it is told.
func threadedSteps(waited func(step int) int) (count int) {
	const saved = 100
	var g Governor
	for step := range 1000 {
		if g.Allows() {
			g.Count(waited(step), saved)
			count++
		}
	}
	return count
}

func TestABusyMachineMostlyStepsOnOneThread(t *testing.T) {
	if got := threadedSteps(func(int) int { return 600 }); got > 60 || got < 10 {
		t.Errorf("%d steps took threads", got)
	}
}

func TestAHiccupDoesNotStopTheThreads(t *testing.T) {
	if got := threadedSteps(func(step int) int { return 10 + step%50/49*1000 }); got != 1000 {
		t.Errorf("%d steps took threads", got)
	}
}

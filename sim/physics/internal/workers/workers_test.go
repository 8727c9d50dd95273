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

// counts counts how often each index is done.
type counts []int32

func (t counts) Do(_, from, to int) {
	for i := from; i < to; i++ {
		t[i]++
	}
}

func TestEveryIndexIsDoneOnceByAnyNumberOfThreads(t *testing.T) {
	var pool Pool
	for round := range 300 {
		pool.Start(1 + round%(MaxSize+1))
		done, from := make(counts, round*37%500+3), round%3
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
		for sleeps := 0; pool.queues[worker].present.Load(); sleeps++ {
			if sleeps == 100_000 { // It needs under a millisecond of a core.
				t.Fatalf("worker %d is still spinning", worker)
			}
			time.Sleep(time.Millisecond)
		}
	}
}

func TestThreadsAreGivenUpOnlyWhileTheMachineIsBusy(t *testing.T) {
	const steps, saving = 1000, 100
	quiet, stalled := Tally{Jobs: 50, Helped: 47, Waited: 10}, Tally{Jobs: 50, Helped: 47, Waited: 600}
	var g Governor
	for _, phase := range []struct {
		name        string
		usual, rare Tally
		least, most int // steps that take threads
	}{
		{"quiet, with hiccups", quiet, stalled, steps, steps},
		{"workers lose their cores", stalled, stalled, 5, 20},
		{"workers get no cores", Tally{Jobs: 50, Helped: 5}, quiet, 5, 20},
		{"quiet again", quiet, quiet, steps - 130, steps},
	} {
		threaded := 0
		for step := range steps {
			tally := phase.usual
			if step%50 == 49 {
				tally = phase.rare
			}
			if g.Allows() {
				g.Count(tally, saving)
				threaded++
			}
		}
		if threaded < phase.least || threaded > phase.most {
			t.Errorf("%s: %d steps took threads", phase.name, threaded)
		}
	}
}

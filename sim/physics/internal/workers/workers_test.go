package workers

import (
	"fmt"
	"strings"
	"testing"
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

package workers

import (
	"fmt"
	"strings"
	"testing"
)

// trap panics on a helper, and keeps the caller's thread until one has come.
type trap chan struct{}

func (sprung trap) Do(hand, _, _ int) {
	if hand != 0 {
		close(sprung)
		panic("a sprung trap")
	}
	<-sprung
}

func TestAHelpersPanicComesOutOfRun(t *testing.T) {
	defer func() {
		if said := fmt.Sprint(recover()); !strings.Contains(said, "a sprung trap") ||
			!strings.Contains(said, "workers_test.go") {
			t.Errorf("Run ended with: %s", said)
		}
	}()
	var c Crew
	c.Muster(2)
	defer c.Dismiss()
	c.Run(make(trap), 0, 8, 1)
}

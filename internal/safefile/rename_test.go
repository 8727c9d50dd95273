package safefile

import (
	"errors"
	"testing"
	"time"
)

func TestARenameOutwaitsAScannerButNotAProgramThatKeepsTheFile(t *testing.T) {
	held := errors.New("held")
	for heldFor, want := range map[time.Duration]error{0: nil, 1500 * time.Millisecond: nil, time.Hour: held} {
		var waited time.Duration
		try := func() error {
			if waited < heldFor {
				return held
			}
			return nil
		}
		err := retry(try, func(err error) bool { return err != nil }, func(wait time.Duration) { waited += wait })
		if !errors.Is(err, want) || waited > min(2*heldFor, 3*time.Second) {
			t.Errorf("held for %v, it gave %v after %v", heldFor, err, waited)
		}
	}
}

package pace

import (
	"testing"
	"time"
)

const ms = time.Millisecond

// steps are those of a fine clock, and of Windows' finest and coarsest.
var steps = []time.Duration{1, ms / 2, 15625 * time.Microsecond}

func TestTheCapHoldsOnAnyClock(t *testing.T) {
	for _, step := range steps {
		for work, want := range map[time.Duration]int{0: 1200, ms: 1200, 7 * ms: 1200, 20 * ms: 500} {
			var l Limiter
			frames := 0
			for now := time.Duration(0); now < 10*time.Second; frames++ {
				now += work
				now += (l.Wait(now.Truncate(step), time.Second/120) + step - 1).Truncate(step) // A sleep is as coarse.
			}
			if frames < want-5 || frames > want+5 {
				t.Errorf("with steps of %v and %v of work, 10 s have %d frames, want %d", step, work, frames, want)
			}
		}
	}
}

// verdict returns when the governor first finds some frames too slow, or 0 if it has not in a minute.
func verdict(step, refresh time.Duration, length func(now time.Duration) time.Duration) time.Duration {
	var g Governor
	for now := time.Duration(0); now < time.Minute; {
		began := now
		now += length(now)
		if g.TooSlow(now.Truncate(step)-began.Truncate(step), refresh) {
			return now
		}
	}
	return 0
}

func TestOnlyFramesThatStaySlowAreTooSlowOnAnyClock(t *testing.T) {
	const at60, at30 = time.Second / 60, time.Second / 30
	for name, c := range map[string]struct {
		usual, refresh time.Duration
		stall, until   time.Duration // frames take 100 ms between these
		by             time.Duration // or 0 for never
	}{
		"far quicker than the clock": {usual: ms / 10, refresh: at60},
		"in step with the screen":    {usual: at60, refresh: at60},
		"in step with a slow screen": {usual: at30, refresh: at30},
		"60 a second at 144 Hz":      {usual: at60, refresh: time.Second / 144},
		"a slow start":               {usual: at60, refresh: at60, until: 500 * ms},
		"a stall of 2 s":             {usual: at60, refresh: at60, stall: 10 * time.Second, until: 12 * time.Second},
		"every second refresh":       {usual: at30, refresh: at60, by: 1100 * ms},
		"one a second":               {usual: time.Second, refresh: at60, by: 7 * time.Second},
		"slow from a later level on": {
			usual: at60, refresh: at60, stall: 9 * time.Second, until: time.Hour, by: 20 * time.Second,
		},
	} {
		for _, step := range steps {
			got := verdict(step, c.refresh, func(now time.Duration) time.Duration {
				if now >= c.stall && now < c.until {
					return 100 * ms
				}
				return c.usual
			})
			if got > c.by || got == 0 && c.by > 0 {
				t.Errorf("%s, with steps of %v: too slow at %v, want by %v", name, step, got, c.by)
			}
		}
	}
}

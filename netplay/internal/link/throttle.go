package link

import "time"

// throttle has messages and unreliable packets take less of a path on which a queue builds. Left alone, every packet
// repeats all that is not acknowledged: a queue makes packets longer, and they make the queue longer. With a set number
// of copies, the rate does not depend on the round trip. Loss does not move it, as that is what the copies are for.
type throttle struct {
	level    int       // in levels
	neededAt time.Time // when the queue was last long enough for that level
	base     minimum   // the round trip with no queue

	round, span window
	standing    time.Duration // the least queue of the last span

	unreliable float64 // packets that may be sent now
	filledAt   time.Time
}

// levels are the steps. The queue may be somebody else's, so all but the last are still good to play on.
var levels = [...]struct {
	queue      time.Duration // from which it applies
	gap        time.Duration // between packets, at least
	copies     int           // of each byte; 0 for any number
	unreliable float64       // packets a second; 0 for any number
}{
	{},
	{queue: 2 * longestQueue, gap: 25 * time.Millisecond, copies: mostCopies}, // A blob gives way first.
	{queue: 150 * time.Millisecond, gap: 42 * time.Millisecond, copies: 2, unreliable: 100},
	{queue: 500 * time.Millisecond, gap: 42 * time.Millisecond, copies: 1, unreliable: 50},
}

const mostCopies = 3

// window is the least round trip since some time.
type window struct {
	began time.Time
	minimum
}

// add takes a sample. Once the window is long enough it returns the least, and begins again.
func (w *window) add(sample, length time.Duration, now time.Time) (quickest time.Duration, over bool) {
	if !w.known {
		w.began = now
	}
	w.minimum.add(sample)
	if now.Sub(w.began) < length {
		return 0, false
	}
	w.known = false
	return w.value, true
}

func (t *throttle) measure(roundTrip time.Duration, now time.Time) {
	const (
		round = 150 * time.Millisecond // to see past jitter
		span  = 4 * time.Second
		hold  = 10 * time.Second // in which the queue runs empty, before the level below is tried again
	)
	t.base.add(roundTrip)
	if quickest, over := t.round.add(roundTrip, round, now); over {
		for level := t.level; level < len(levels); level++ {
			if quickest-t.base.value >= levels[level].queue {
				t.level = level
				t.neededAt = now
			}
		}
		if t.level > 0 && now.Sub(t.neededAt) > hold {
			t.level--
			t.neededAt = now
		}
	}
	if quickest, over := t.span.add(roundTrip, span, now); over {
		t.judge(quickest-t.base.value, now)
	}
}

// judge takes a delay that has lasted a whole span. If sending less does not shorten it, it is a longer route.
func (t *throttle) judge(standing time.Duration, now time.Time) {
	const little, steady = 2, 20 * time.Millisecond
	switch {
	case standing < levels[1].queue:
	case t.level < little:
		t.level = little
		t.neededAt = now
		standing = 0
	case (standing - t.standing).Abs() < steady:
		t.base.value += standing
		t.level = 1
		standing = 0
	}
	t.standing = standing
}

func (t *throttle) fill(now time.Time) {
	const atOnce = 10
	t.unreliable = min(t.unreliable+levels[t.level].unreliable*now.Sub(t.filledAt).Seconds(), atOnce)
	t.filledAt = now
}

// allowUnreliable reports whether an unreliable packet may go.
func (t *throttle) allowUnreliable() bool {
	if t.unreliable < 1 {
		return levels[t.level].unreliable == 0
	}
	t.unreliable--
	return true
}

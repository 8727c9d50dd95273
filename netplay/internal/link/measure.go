package link

import (
	"slices"
	"time"
)

// arrivals remembers which of the latest packets came.
type arrivals struct {
	newest uint64
	seen   [2048]uint32 // by number: its low bits
}

// add reports whether a packet is new.
func (a *arrivals) add(number uint64) bool {
	if number == 0 || number+uint64(len(a.seen)) <= a.newest || a.has(number) {
		return false
	}
	a.seen[number%uint64(len(a.seen))] = uint32(number)
	a.newest = max(a.newest, number)
	return true
}

func (a *arrivals) has(number uint64) bool {
	return a.seen[number%uint64(len(a.seen))] == uint32(number)
}

func (a *arrivals) loss() float32 {
	const window, stragglers = 200, 4
	lost, all := 0, 0
	for back := uint64(stragglers); back < window+stragglers && back < a.newest; back++ {
		all++
		if !a.has(a.newest - back) {
			lost++
		}
	}
	return float32(lost) / float32(max(all, 1))
}

// rttEstimator measures the round trip: each stream packet echoes the last that came, and says how long it held it.
type rttEstimator struct {
	sent     [128]stamp
	next     int
	echo     stamp
	measured uint64 // the last packet that was echoed
	smoothed time.Duration
}

type stamp struct {
	number uint64
	at     time.Time
}

func (t *rttEstimator) note(number uint64, now time.Time) {
	t.sent[t.next] = stamp{number, now}
	t.next = (t.next + 1) % len(t.sent)
}

// measure returns the round trip that an echo shows, if it is a new one.
func (t *rttEstimator) measure(echoed uint64, held time.Duration, now time.Time) (sample time.Duration, ok bool) {
	index := slices.IndexFunc(t.sent[:], func(sent stamp) bool { return sent.number == echoed })
	if echoed <= t.measured || index < 0 {
		return 0, false
	}
	sample = max(now.Sub(t.sent[index].at)-held, time.Microsecond) // A coarse clock may not have moved.
	if t.smoothed == 0 {
		t.smoothed = sample
	}
	t.smoothed += (sample - t.smoothed) / 8
	t.measured = echoed
	return sample, true
}

func (t *rttEstimator) roundTrip() time.Duration {
	if t.smoothed == 0 {
		return 100 * time.Millisecond
	}
	return t.smoothed
}

// minimum is the shortest of some durations. On a coarse clock that may be 0.
type minimum struct {
	value time.Duration
	known bool
}

func (l *minimum) add(sample time.Duration) {
	if !l.known || sample < l.value {
		*l = minimum{sample, true}
	}
}

package link

import "time"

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
	a.seen[number%uint64(len(a.seen))], a.newest = uint32(number), max(a.newest, number)
	return true
}

func (a *arrivals) has(number uint64) bool {
	return a.seen[number%uint64(len(a.seen))] == uint32(number)
}

func (a *arrivals) loss() float32 {
	const window, stragglers = 200, 4
	lost, all := 0, 0
	for back := uint64(stragglers); back < window+stragglers && back < a.newest; back++ {
		if all++; !a.has(a.newest - back) {
			lost++
		}
	}
	return float32(lost) / float32(max(all, 1))
}

// timer measures the round trip: each stream packet echoes the last that came, and says how long it held it.
type timer struct {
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

func (t *timer) note(number uint64, now time.Time) {
	t.sent[t.next], t.next = stamp{number, now}, (t.next+1)%len(t.sent)
}

func (t *timer) measure(echoed uint64, held time.Duration, now time.Time) {
	if echoed <= t.measured {
		return
	}
	for _, sent := range t.sent {
		if sent.number != echoed {
			continue
		}
		sample := max(now.Sub(sent.at)-held, time.Microsecond)
		if t.measured = echoed; t.smoothed == 0 {
			t.smoothed = sample
		}
		t.smoothed += (sample - t.smoothed) / 8
	}
}

func (t *timer) roundTrip() time.Duration {
	if t.smoothed == 0 {
		return 100 * time.Millisecond
	}
	return t.smoothed
}

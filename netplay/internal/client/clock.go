package client

import (
	"slices"
	"time"

	"tumbledown/netplay/internal/wire"
	"tumbledown/sim/world"
)

const (
	maxLead = 60  // ticks that are predicted beyond the verified one; then the game waits
	ringLen = 128 // more than maxLead and the longest input delay
)

// clock says when to send each tick's input, so that it reaches the room just in time.
//
// The room reports how early an input came, and the clock knows when it was sent. Together they give that input's
// deadline, whatever the clock has done since. So the target has no lag in it, and time dilation does not oscillate.
type clock struct {
	next   world.Tick // whose input is sent next; 0 before the first
	origin time.Time  // the time of some tick, to keep the sums small
	base   world.Tick // that tick
	sent   [ringLen]sending

	deadlines []time.Duration // recent ones, as offsets
	target    time.Duration   // the offset at which inputs should be sent
}

type sending struct {
	tick world.Tick
	at   time.Time
}

// offset returns how much later than the origin's schedule a time is for a tick.
func (k *clock) offset(tick world.Tick, at time.Time) time.Duration {
	return at.Sub(k.origin) - time.Duration(tick-k.base)*wire.TickLength
}

// observeTick takes the arrival of a confirmed tick. Until the room has timed an input, the target is some lead
// before that.
func (k *clock) observeTick(tick world.Tick, now time.Time, lead time.Duration) {
	if k.origin.IsZero() {
		k.origin = now
		k.base = tick
	}
	if len(k.deadlines) == 0 {
		k.target = k.offset(tick, now) - lead - wire.TickLength
	}
}

// leadBy has a clock that has kept a spectator's time jump ahead, to send a player's inputs.
func (k *clock) leadBy(lead time.Duration) {
	k.target -= lead
	k.next = 0
}

func (k *clock) observeTiming(m *wire.Timing) {
	const (
		remembered = 40                   // reports, which is 4 s
		widest     = 8 * wire.TickLength  // Further from the usual, it was an outage, which no margin would cover.
		margin     = 4 * time.Millisecond // for timers
	)
	sent := k.sent[m.Tick%ringLen]
	if sent.tick != m.Tick || sent.at.IsZero() {
		return
	}
	k.deadlines = append(k.deadlines[max(0, len(k.deadlines)+1-remembered):], k.offset(m.Tick, sent.at)+m.Slack)
	sorted := slices.Sorted(slices.Values(k.deadlines))
	usual := sorted[len(sorted)/2]
	first, _ := slices.BinarySearch(sorted, usual-widest)
	// Once there are enough, the worst is ignored.
	k.target = sorted[min(first+len(sorted)/remembered, len(sorted)/2)] - margin
}

// behind returns how much too late a time is for sending the next input. It is negative if it is too early.
func (k *clock) behind(at time.Time) time.Duration { return k.offset(k.next, at) - k.target }

// dilatedTick returns how long the next tick is to last: a little less to catch up, a little more to fall back.
func dilatedTick(behind time.Duration) time.Duration {
	const smoothing, fastest, slowest = 8, wire.TickLength / 10, wire.TickLength / 25
	return wire.TickLength - max(-slowest, min(behind/smoothing, fastest))
}

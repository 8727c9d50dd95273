package link

import "time"

// pacer finds the rate for blobs. Like LEDBAT (RFC 6817) it backs off when a queue begins to build, so that the game's
// packets on the same path are not held up.
// It puts up with the random loss of a bad radio link, which says nothing of that.
type pacer struct {
	window   float64 // chunks that may be in flight
	goodRate float64 // chunks a second, in the last round that met no long queue
	settled  bool    // it has backed off once, and grows gently
	credit   float64 // chunks that may be sent now
	filledAt time.Time
	base     baseDelay
	lastBase time.Duration // in the last round
	delayed  int           // chunks in a row that met a queue

	// These describe the present round, which lasts a round trip.
	began           time.Time
	quickest        minimum
	delivered, lost int
	full            bool // the window was what held the sender back
}

const (
	firstWindow, leastWindow = 20, 2 // so that several blobs on a slow path still leave it a short queue
	shortestRound            = 4     // chunks
	longestQueue             = 25 * time.Millisecond
	worstLoss                = 0.35
	longestBurst             = 64              // chunks, which a socket's buffer holds
	period                   = 2 * time.Second // of the base delay
	// pause begins each period. The queue that all of a machine's blobs have made runs empty in it,
	// so that none of them takes that for the base delay.
	pause = 3 * longestQueue
)

func newPacer() pacer {
	return pacer{window: firstWindow, credit: firstWindow}
}

func intoPeriod(now time.Time) time.Duration { return now.Sub(now.Truncate(period)) }

func (p *pacer) spend() { p.credit-- }
func (p *pacer) lose()  { p.lost++ }

func (p *pacer) deliver() {
	p.delivered++
	if !p.settled && p.full && p.delayed == 0 {
		p.window = min(p.window+1, chunkWindow) // So it doubles in a round trip.
	}
}

func (p *pacer) measure(roundTrip time.Duration, now time.Time) {
	p.quickest.add(roundTrip)
	p.base.add(roundTrip, now)
	p.delayed++
	if roundTrip <= p.base.value()+longestQueue {
		p.delayed = 0
	}
}

// allow returns how many chunks may be sent now.
func (p *pacer) allow(now time.Time, roundTrip time.Duration, inFlight int) int {
	if now.Sub(p.began) > max(roundTrip, longestQueue) && p.delivered+p.lost >= shortestRound {
		p.endRound(now)
	}
	// A window is spread over most of a round trip.
	earned := 1.5 * p.window * now.Sub(p.filledAt).Seconds() / roundTrip.Seconds()
	p.credit = min(p.credit+earned, p.window, longestBurst)
	p.filledAt = now
	p.full = p.full || float64(inFlight)+1 >= p.window*3/4
	if p.base.present.known && intoPeriod(now) < pause {
		p.credit = min(p.credit, 1)
		return 0
	}
	return min(int(p.credit), int(p.window)-inFlight)
}

func (p *pacer) endRound(now time.Time) {
	const fewToJudge = 8 // A few losses in a small window may be chance.
	base := p.base.value()
	queue := max(p.quickest.value-base, 0) // It is unknown if all that came had been sent twice.
	switch {
	case queue > longestQueue:
		// What is left of the window is what the path holds without the queue.
		p.window *= max(0.5, min(0.9, float64(base+longestQueue/2)/float64(p.quickest.value)))
		p.settled = true
	case float64(p.lost) > worstLoss*float64(p.lost+p.delivered) && (p.lost >= fewToJudge || p.delivered == 0):
		p.window *= 0.7
		p.settled = true
	case intoPeriod(now) < min(pause+3*base, period/2):
		// This round has seen the queue that the pause left, and not the one that the window makes.
	case p.full && p.settled:
		// A queue shows two rounds late, so it grows ever less as that nears its limit.
		p.window += (0.08*p.window + 1) * (1 - float64(queue)/float64(longestQueue))
	}
	if base > p.lastBase+longestQueue/2 && p.lastBase > 0 {
		// It has been backing off from a longer route, and not from a queue.
		p.window = max(p.window, p.goodRate*base.Seconds())
	} else if p.quickest.known && queue <= longestQueue {
		p.goodRate = p.window / (base + longestQueue).Seconds()
	}
	p.lastBase = base
	p.window = max(leastWindow, min(p.window, chunkWindow))
	p.began = now
	p.quickest = minimum{}
	p.delivered = 0
	p.lost = 0
	p.full = false
}

// baseDelay is the round trip with no queue: the least of this period and the last, so that it follows a new route.
type baseDelay struct {
	began        time.Time // All of a machine's links begin their periods together.
	present, old minimum
}

func (b *baseDelay) add(sample time.Duration, now time.Time) {
	if began := now.Truncate(period); !began.Equal(b.began) {
		last := b.present
		if began.Sub(b.began) != period {
			last = minimum{}
		}
		*b = baseDelay{began: began, old: last}
	}
	b.present.add(sample)
}

func (b *baseDelay) value() time.Duration {
	both := b.old
	both.add(b.present.value)
	return both.value
}

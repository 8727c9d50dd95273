package link

import "time"

// pace finds the rate for blobs. Like LEDBAT (RFC 6817) it backs off when a queue begins to build, so that the game's
// packets on the same path are not held up. It puts up with the random loss of a bad radio link, which says nothing of that.
type pace struct {
	window   float64 // chunks that may be in flight
	settled  bool    // it has backed off once, and grows gently
	credit   float64 // chunks that may be sent now
	filledAt time.Time
	fastest  time.Duration // round trip ever

	// These describe the present round, which lasts a round trip.
	began           time.Time
	quickest        time.Duration
	delivered, lost int
	full            bool // the window was what held the sender back
}

const (
	firstWindow, leastWindow = 20, 4
	longestQueue             = 25 * time.Millisecond
	worstLoss                = 0.35
	longestBurst             = 64 // chunks, which a socket's buffer holds
)

func newPace() pace { return pace{window: firstWindow, credit: firstWindow} }

func (p *pace) spend()   { p.credit-- }
func (p *pace) deliver() { p.delivered++ }
func (p *pace) lose()    { p.lost++ }

func (p *pace) measure(roundTrip time.Duration) {
	if p.quickest == 0 || roundTrip < p.quickest {
		p.quickest = roundTrip
	}
	if p.fastest == 0 || roundTrip < p.fastest {
		p.fastest = roundTrip
	}
}

// allow returns how many chunks may be sent now.
func (p *pace) allow(now time.Time, roundTrip time.Duration, inFlight int) int {
	if now.Sub(p.began) > max(roundTrip, longestQueue) && p.delivered+p.lost >= leastWindow {
		p.endRound(now)
	}
	// A window is spread over most of a round trip.
	earned := 1.5 * p.window * now.Sub(p.filledAt).Seconds() / roundTrip.Seconds()
	p.credit, p.filledAt = min(p.credit+earned, p.window, longestBurst), now
	p.full = p.full || float64(inFlight)+1 >= p.window*3/4
	return min(int(p.credit), int(p.window)-inFlight)
}

func (p *pace) endRound(now time.Time) {
	const fewToJudge = 8 // A few losses in a small window may be chance.
	switch {
	case p.quickest > p.fastest+longestQueue:
		// What is left of the window is what the path holds without the queue.
		p.window, p.settled = p.window*max(0.5, min(0.9, float64(p.fastest+longestQueue/2)/float64(p.quickest))), true
	case float64(p.lost) > worstLoss*float64(p.lost+p.delivered) && (p.lost >= fewToJudge || p.delivered == 0):
		p.window, p.settled = p.window*0.7, true
	case p.full && p.settled:
		p.window = p.window*1.08 + 1
	case p.full:
		p.window *= 2
	}
	p.window = max(leastWindow, min(p.window, chunkWindow))
	p.began, p.quickest, p.delivered, p.lost, p.full = now, 0, 0, 0, false
}

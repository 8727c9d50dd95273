package link

import (
	"time"

	"tumbledown/sim/cursor"
)

// ShortDatagram is the UDP payload that a link falls back on. With the headers it is within the 576 bytes that
// every IP host must take (RFC 791).
const ShortDatagram = 512

const (
	shortPacket = ShortDatagram - Overhead
	mostMisses  = 30 // No loss that a game could be played through misses so often by chance.
)

// pathMTU finds how long a packet may be, on a path that drops long ones silently (RFC 8899).
// When nothing is acknowledged it falls back on short packets, and it probes for when long ones pass again.
type pathMTU struct {
	longest  int // MaxPacket or shortPacket
	probedAt time.Time
	misses   int  // empty probes that were answered since a short packet last was
	asked    bool // one has been sent since the last answer
	blocked  bool
}

// Blocked reports whether the path, in either direction, carries empty packets but none of [ShortDatagram].
func (l *Link) Blocked() bool { return l.mtu.blocked }

// wait is how long something has gone unacknowledged. The zero value has not begun.
type wait struct{ since time.Time }

func (w *wait) elapsed(waiting bool, now time.Time) time.Duration {
	if !waiting {
		*w = wait{}
		return 0
	}
	if w.since.IsZero() {
		w.since = now
	}
	return now.Sub(w.since)
}

func (l *Link) probeMTU(now time.Time) {
	const retryEvery = 2 * time.Second
	s := &l.mtu
	waited := max(l.out.wait.elapsed(l.Backlog() > 0, now), l.upload.wait.elapsed(len(l.upload.chunks) > 0, now))
	stuck := waited > 2*l.RoundTrip()+2*heartbeat
	if !stuck {
		s.misses = 0
	}
	switch since := now.Sub(s.probedAt); {
	case stuck && s.longest == MaxPacket:
		l.resize(shortPacket)
	case stuck && since >= heartbeat:
		s.probedAt = now
		s.asked = true
		l.probe(0)
	case s.longest < MaxPacket && since >= retryEvery && (l.Uploading() || l.Backlog() > l.streamRoom()):
		s.probedAt = now
		l.probe(MaxPacket)
	}
}

func (l *Link) resize(longest int) {
	l.mtu.longest = longest
	l.out.wait = wait{}
	l.upload.wait = wait{}
}

// probe sends a packet that is padded to a size. The answer is the size that came.
func (l *Link) probe(size int) {
	packet := l.begin(probePacket, uint64(l.mtu.misses))
	l.write(append(packet, make([]byte, max(0, size-len(packet)))...))
}

func (l *Link) receiveProbe(in *cursor.Reader, size int) {
	l.mtu.blocked = l.mtu.blocked || readNumber(in) >= mostMisses
	l.write(l.begin(probeAckPacket, uint64(size)))
}

func (l *Link) receiveProbeAck(in *cursor.Reader) {
	s := &l.mtu
	switch size := readNumber(in); {
	case size >= MaxPacket:
		l.resize(MaxPacket)
	case size >= shortPacket:
		s.misses = 0
	case in.Err() == nil && s.asked: // An end that has stood still answers many at once.
		s.asked = false
		s.misses++
		s.blocked = s.blocked || s.misses >= mostMisses
		l.probe(shortPacket)
	}
}

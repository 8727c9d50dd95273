package link

import (
	"encoding/binary"
	"errors"
	"time"

	"tumbledown/sim/cursor"
)

const (
	streamHeader = 40       // bytes, at most
	streamWindow = 64 << 10 // bytes that may be on their way
	heartbeat    = 100 * time.Millisecond
	heldUnit     = 250 * time.Microsecond
)

// sender holds the bytes of messages that are not acknowledged. Offsets count from the start of the stream.
type sender struct {
	bytes    []byte
	acked    uint64             // the offset of bytes[0]
	sent     uint64             // the offset up to which it has been sent
	starts   [mostCopies]uint64 // where the new bytes of the last packets began, the latest first
	sentAt   time.Time
	movedAt  time.Time // when acked last moved, or a packet began there
	wait     wait
	owesAck  bool
	skipping bool
}

// receiver puts the stream back in order.
type receiver struct {
	next  uint64            // the offset that it lacks first
	bytes []byte            // before that, of a message that is not whole
	early map[uint64][]byte // pieces after it
}

// Send queues a message for the next [Link.Flush].
func (l *Link) Send(message []byte) {
	l.out.bytes = append(binary.AppendUvarint(l.out.bytes, uint64(len(message))), message...)
}

// Backlog returns how many bytes of messages are not acknowledged.
func (l *Link) Backlog() int { return len(l.out.bytes) }

func (l *Link) flushStream(now time.Time) {
	const (
		coalesceOver = 120 // bytes
		cheap        = 64  // bytes, which cost less than the headers around them
		burst        = 8   // packets
	)
	s := &l.out
	size := len(l.out.bytes)
	level := &levels[l.throttle.level]
	idle := size == 0 && !s.owesAck || l.Silence(now) > 5*heartbeat
	s.skipping = l.options.Coalesce && level.gap == 0 && size > coalesceOver && !s.skipping
	if since := now.Sub(s.sentAt); s.skipping || since < level.gap || idle && since < heartbeat {
		return
	}
	// What has been sent goes again from the gap whenever acknowledgement stops for a round trip.
	if idle || now.Sub(s.movedAt) > l.RoundTrip()+heartbeat/2 {
		s.sent = s.acked
	}
	room, end := l.streamRoom(), min(size, streamWindow)
	for range burst {
		from := s.index(s.sent)
		to := min(from+room, end)
		copy(s.starts[1:], s.starts[:])
		s.starts[0] = s.acked + uint64(from)
		s.sent = s.acked + uint64(to)
		repeatFrom := 0
		if level.copies > 0 {
			repeatFrom = min(s.index(s.starts[level.copies-1]), to-cheap)
		}
		l.sendStream(min(from, max(0, repeatFrom, to-room)), to, now)
		if to == end || idle || level.gap > 0 {
			return
		}
	}
}

// index returns where an offset is in the bytes, or 0 if it has been acknowledged.
func (s *sender) index(offset uint64) int { return int(max(offset, s.acked) - s.acked) }

// streamRoom returns how many bytes of messages a packet holds.
func (l *Link) streamRoom() int { return l.mtu.longest - streamHeader }

func (l *Link) sendStream(from, to int, now time.Time) {
	s, echo := &l.out, l.rtt.echo
	held := max(0, min(now.Sub(echo.at), time.Minute)) / heldUnit
	packet := l.begin(streamPacket, echo.number, uint64(held), l.in.next, s.acked+uint64(from))
	l.rtt.note(l.number, now)
	s.sentAt = now
	s.owesAck = false
	if from == 0 {
		s.movedAt = now
	}
	l.write(append(packet, s.bytes[from:to]...))
}

func (l *Link) receiveStream(in *cursor.Reader, number uint64, now time.Time, handler Handler) {
	s := &l.out
	echoed := readNumber(in)
	held := readNumber(in)
	acked := readNumber(in)
	offset := readNumber(in)
	if !in.Require(acked <= s.acked+uint64(len(s.bytes)) && offset <= l.in.next+streamWindow) {
		return
	}
	if roundTrip, ok := l.rtt.measure(echoed, time.Duration(min(held, 1<<20))*heldUnit, now); ok {
		l.throttle.measure(roundTrip, now)
	}
	if number > l.rtt.echo.number {
		l.rtt.echo = stamp{number, now}
	}
	if acked > s.acked {
		s.bytes = s.bytes[:copy(s.bytes, s.bytes[acked-s.acked:])]
		s.acked = acked
		s.movedAt = now
		s.wait = wait{}
	}
	if in.Len() > 0 {
		s.owesAck = true
		l.in.add(offset, in.Rest())
		in.Require(l.deliver(handler))
	}
}

func (in *receiver) add(offset uint64, piece []byte) {
	const mostEarly = 256
	if offset > in.next {
		if in.early == nil {
			in.early = map[uint64][]byte{}
		}
		if len(in.early) < mostEarly && len(piece) > len(in.early[offset]) {
			in.early[offset] = append([]byte(nil), piece...)
		}
		return
	}
	in.extend(offset, piece)
	for again := true; again; {
		again = false
		for offset, piece := range in.early {
			if offset <= in.next {
				in.extend(offset, piece)
				delete(in.early, offset)
				again = true
			}
		}
	}
}

func (in *receiver) extend(offset uint64, piece []byte) {
	if end := offset + uint64(len(piece)); end > in.next {
		in.bytes = append(in.bytes, piece[in.next-offset:]...)
		in.next = end
	}
}

// deliver hands over the messages that are whole, and reports whether the stream can go on.
func (l *Link) deliver(handler Handler) bool {
	in := cursor.NewReader(l.in.bytes)
	delivered := 0 // bytes
	for {
		message := in.Take(in.Count(l.options.MaxMessage))
		if in.Err() != nil {
			break
		}
		handler.Message(message)
		delivered = len(l.in.bytes) - in.Len()
	}
	l.broken = !errors.Is(in.Err(), cursor.ErrShort)
	if delivered > 0 {
		l.in.bytes = l.in.bytes[:copy(l.in.bytes, l.in.bytes[delivered:])]
	}
	return !l.broken
}

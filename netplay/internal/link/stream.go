package link

import (
	"encoding/binary"
	"time"
)

const (
	streamRoom   = MaxPacket - 40 // bytes of messages in a packet
	streamWindow = 64 << 10       // that may be on their way
	heartbeat    = 100 * time.Millisecond
	heldUnit     = 250 * time.Microsecond
)

// sender holds the bytes of messages that are not acknowledged. Offsets count from the start of the stream.
type sender struct {
	bytes    []byte
	acked    uint64 // the offset of bytes[0]
	cursor   uint64 // up to which a backlog has been sent
	sentAt   time.Time
	movedAt  time.Time // when acked last moved, or the cursor went back to it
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
	const thriftOver, burst = 120, 8 // bytes, packets
	s, size := &l.out, len(l.out.bytes)
	idle := size == 0 && !s.owesAck || l.Silence(now) > 5*heartbeat
	if s.skipping = l.options.Thrifty && size > thriftOver && !s.skipping; s.skipping || idle && now.Sub(s.sentAt) < heartbeat {
		return
	}
	if size <= streamRoom || idle {
		l.sendStream(0, now)
		s.cursor, s.movedAt = s.acked+uint64(min(size, streamRoom)), now
		return
	}
	// A backlog goes once, and again from the gap whenever acknowledgement stops for a round trip.
	if now.Sub(s.movedAt) > l.RoundTrip()+heartbeat/2 {
		s.cursor, s.movedAt = s.acked, now
	}
	end := min(size, streamWindow)
	from := int(max(s.cursor, s.acked) - s.acked)
	for range burst {
		l.sendStream(min(from, end-streamRoom), now) // The last is filled with repeats.
		if from = min(from+streamRoom, end); from == end {
			break
		}
	}
	s.cursor = s.acked + uint64(from)
}

func (l *Link) sendStream(from int, now time.Time) {
	s, echo := &l.out, l.timer.echo
	held := max(0, min(now.Sub(echo.at), time.Minute)) / heldUnit
	packet := l.begin(streamPacket, echo.number, uint64(held), l.in.next, s.acked+uint64(from))
	l.timer.note(l.number, now)
	s.sentAt, s.owesAck = now, false
	l.write(append(packet, s.bytes[from:min(from+streamRoom, len(s.bytes))]...))
}

func (l *Link) receiveStream(r *reader, number uint64, now time.Time, owner Owner) {
	s := &l.out
	echoed, held, acked, offset := r.number(), r.number(), r.number(), r.number()
	if r.bad = r.bad || acked > s.acked+uint64(len(s.bytes)) || offset > l.in.next+streamWindow; r.bad {
		return
	}
	if l.timer.measure(echoed, time.Duration(min(held, 1<<20))*heldUnit, now); number > l.timer.echo.number {
		l.timer.echo = stamp{number, now}
	}
	if acked > s.acked {
		s.bytes, s.acked, s.movedAt = s.bytes[:copy(s.bytes, s.bytes[acked-s.acked:])], acked, now
	}
	if len(r.bytes) > 0 {
		s.owesAck = true
		l.in.add(offset, r.bytes)
		r.bad = !l.deliver(owner)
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
		in.bytes, in.next = append(in.bytes, piece[in.next-offset:]...), end
	}
}

// deliver hands over the messages that are whole, and reports whether the stream can go on.
func (l *Link) deliver(owner Owner) bool {
	rest := l.in.bytes
	for {
		length, width := binary.Uvarint(rest)
		if l.broken = width < 0 || length > uint64(l.options.MaxMessage); l.broken || width == 0 || int(length) > len(rest)-width {
			break
		}
		owner.Message(rest[width:][:length])
		rest = rest[width+int(length):]
	}
	if len(rest) < len(l.in.bytes) {
		l.in.bytes = l.in.bytes[:copy(l.in.bytes, rest)]
	}
	return !l.broken
}

// Package link makes three channels out of packets that may be lost, repeated or reordered:
//
//   - messages, which arrive once and in order, and which every packet repeats until they are acknowledged,
//     as far as the path has room
//   - blobs, which are large, and go beside them at whatever rate the path has to spare
//   - loose packets, which are sent once
//
// A link is handed packets and the time. It imports cursor.
package link

import (
	"encoding/binary"
	"errors"
	"time"

	"tumbledown/sim/cursor"
)

const (
	// Overhead is the room that a packet leaves in its datagram, for the transport.
	Overhead = 42
	// MaxPacket is the most bytes in a packet.
	MaxPacket = 1200 - Overhead
)

// A packet is its kind, its number, and a body. A stream packet never changes, so any two builds can greet each other.
const (
	streamPacket = iota
	chunkPacket
	receiptPacket
	loosePacket
	piecePacket
	probePacket
	answerPacket
)

// Owner is what a link delivers to. The slices are good only during the call, but for a blob's body.
type Owner interface {
	Message(message []byte)
	Blob(header, body []byte)
	Loose(payload []byte)
}

// Options is how one end behaves.
type Options struct {
	MaxMessage, MaxBlob int  // bytes that it accepts
	Thrifty             bool // while much is unacknowledged, it skips every other tick's packet
}

// Link is one end of a connection.
type Link struct {
	options Options
	write   func(packet []byte)
	packet  []byte
	number  uint64 // of the last packet sent

	arrivals arrivals
	timer    timer
	throttle throttle
	size     sizer
	heard    time.Time
	broken   bool

	out      sender
	in       receiver
	upload   uploader
	download downloader
}

// The ways in which a packet is refused.
var (
	errMalformed = errors.New("the packet is malformed")
	errRepeated  = errors.New("the packet is a repeat")
)

// New returns a link that sends by write, which must not keep the packet.
func New(write func(packet []byte), options Options, now time.Time) *Link {
	return &Link{
		options: options, write: write, heard: now,
		size: sizer{longest: MaxPacket}, upload: uploader{pace: newPace()},
	}
}

// Silence returns how long ago the other end was last heard.
func (l *Link) Silence(now time.Time) time.Duration { return now.Sub(l.heard) }

// RoundTrip returns the smoothed time there and back.
func (l *Link) RoundTrip() time.Duration { return l.timer.roundTrip() }

// Loss returns the share of the other end's recent packets that did not come.
func (l *Link) Loss() float32 { return l.arrivals.loss() }

// Broken reports whether the other end has sent a message past the limit, after which no more can be read.
func (l *Link) Broken() bool { return l.broken }

// Receive takes a packet, and hands the owner what it completes. An error means that the packet was dropped.
func (l *Link) Receive(packet []byte, now time.Time, owner Owner) error {
	in := cursor.NewReader(packet)
	kind, number := in.Uvarint(answerPacket), readNumber(in)
	if !in.Require(len(packet) <= MaxPacket && !l.broken) {
		return errMalformed
	}
	if !l.arrivals.add(number) {
		return errRepeated
	}
	l.heard = now
	switch kind {
	case streamPacket:
		l.receiveStream(in, number, now, owner)
	case chunkPacket, piecePacket:
		l.receiveChunk(in, kind == piecePacket, owner)
	case probePacket:
		l.receiveProbe(in, len(packet))
	case answerPacket:
		l.receiveAnswer(in)
	case receiptPacket:
		l.upload.acknowledge(in, now)
	default:
		owner.Loose(in.Rest())
	}
	l.pump(now)
	if in.Err() != nil {
		return errMalformed
	}
	return nil
}

// Flush sends what is due. Call it once a tick.
func (l *Link) Flush(now time.Time) {
	l.throttle.fill(now)
	l.watchSize(now)
	l.flushStream(now)
	l.pump(now)
}

// SendLoose sends a payload at once, and once only.
// While the path has a long queue, those past 100 a second are dropped, or at worst those past 50.
func (l *Link) SendLoose(payload []byte) {
	if l.throttle.allowLoose() {
		l.write(append(l.begin(loosePacket), payload...))
	}
}

// begin starts the next packet with some numbers.
func (l *Link) begin(kind uint64, numbers ...uint64) []byte {
	if l.packet == nil {
		l.packet = make([]byte, 0, MaxPacket)
	}
	l.number++
	packet := binary.AppendUvarint(binary.AppendUvarint(l.packet, kind), l.number)
	for _, number := range numbers {
		packet = binary.AppendUvarint(packet, number)
	}
	return packet
}

// readNumber reads one of the numbers that a packet begins with.
func readNumber(in *cursor.Reader) uint64 {
	const limit = 1 << 48 // so that sums cannot overflow
	return in.Uvarint(limit)
}

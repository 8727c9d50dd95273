// Package link makes three channels out of packets that may be lost, repeated or reordered:
//
//   - messages, which arrive once and in order, and which every packet repeats until they are acknowledged,
//     as far as the path has room
//   - blobs, which are large, and go beside them at whatever rate the path has to spare
//   - unreliable packets, which are sent once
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
	// Overhead is the room that a packet leaves in its datagram, for the transport and a relay.
	Overhead = 42
	// MaxPacket is the most bytes in a packet.
	MaxPacket = 1200 - Overhead
)

// A packet is its kind, its number, and a body. A stream packet never changes, so any two builds can greet each other.
const (
	streamPacket = iota
	chunkPacket
	chunkAckPacket
	unreliablePacket
	piecePacket
	probePacket
	probeAckPacket
)

// Handler takes what a link has received. The slices are good only during the call, but for a blob's body.
type Handler interface {
	Message(message []byte)
	Blob(header, body []byte)
	Unreliable(payload []byte)
}

// Options is how one end behaves.
type Options struct {
	MaxMessage, MaxBlob int  // bytes that it accepts
	Coalesce            bool // while much is unacknowledged, it skips every other tick's packet
}

// Link is one end of a connection.
type Link struct {
	options Options
	write   func(packet []byte)
	packet  []byte
	number  uint64 // of the last packet sent

	arrivals arrivals
	rtt      rttEstimator
	throttle throttle
	mtu      pathMTU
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
		mtu: pathMTU{longest: MaxPacket}, upload: uploader{pacer: newPacer()},
	}
}

// Silence returns how long ago the other end was last heard.
func (l *Link) Silence(now time.Time) time.Duration { return now.Sub(l.heard) }

// RoundTrip returns the smoothed time there and back.
func (l *Link) RoundTrip() time.Duration { return l.rtt.roundTrip() }

// Loss returns the share of the other end's recent packets that did not come.
func (l *Link) Loss() float32 { return l.arrivals.loss() }

// Broken reports whether the other end has sent a message past the limit, after which no more can be read.
func (l *Link) Broken() bool { return l.broken }

// Receive takes a packet, and hands the handler what it completes. An error means that the packet was dropped.
func (l *Link) Receive(packet []byte, now time.Time, handler Handler) error {
	in := cursor.NewReader(packet)
	kind, number := in.Uvarint(probeAckPacket), readNumber(in)
	if !in.Require(len(packet) <= MaxPacket && !l.broken) {
		return errMalformed
	}
	if !l.arrivals.add(number) {
		return errRepeated
	}
	l.heard = now
	switch kind {
	case streamPacket:
		l.receiveStream(in, number, now, handler)
	case chunkPacket, piecePacket:
		l.receiveChunk(in, kind == piecePacket, handler)
	case probePacket:
		l.receiveProbe(in, len(packet))
	case probeAckPacket:
		l.receiveProbeAck(in)
	case chunkAckPacket:
		l.upload.acknowledge(in, now)
	default:
		handler.Unreliable(in.Rest())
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
	l.probeMTU(now)
	l.flushStream(now)
	l.pump(now)
}

// SendUnreliable sends a payload at once, and once only.
// While the path has a long queue, those past 100 a second are dropped, or at worst those past 50.
func (l *Link) SendUnreliable(payload []byte) {
	if l.throttle.allowUnreliable() {
		l.write(append(l.begin(unreliablePacket), payload...))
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

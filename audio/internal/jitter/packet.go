package jitter

import "encoding/binary"

// Frame is the samples in a packet: 20 ms.
const Frame = 960

// MaxPayload is the most bytes that a frame is coded in.
const MaxPayload = 120

// A packet is two bytes, most significant first, and its payload. Their top bit says that
// the speaker pauses after this frame. The rest count frames, also those that were not sent.
const (
	headerBytes = 2
	lastBit     = 1 << 15
)

// Packet is one frame as it travels.
type Packet struct {
	header  uint16
	length  uint8
	payload [MaxPayload]byte
}

// Append appends the packet of a frame.
func Append(packet []byte, number int, last bool, payload []byte) []byte {
	header := uint16(number) &^ lastBit
	if last {
		header |= lastBit
	}
	return append(binary.BigEndian.AppendUint16(packet, header), payload...)
}

// Parse copies a packet, and reports whether its length can be right.
func Parse(packet []byte) (p Packet, ok bool) {
	if len(packet) <= headerBytes || len(packet) > headerBytes+MaxPayload {
		return p, false
	}
	p.header = binary.BigEndian.Uint16(packet)
	p.length = uint8(copy(p.payload[:], packet[headerBytes:]))
	return p, true
}

// Payload returns the coded frame.
func (p *Packet) Payload() []byte { return p.payload[:p.length] }

func (p *Packet) last() bool { return p.header&lastBit != 0 }

// number returns the whole number of p's frame that is nearest to another.
func (p *Packet) number(near int64) int64 { return near + int64(int16((p.header-uint16(near))<<1)>>1) }

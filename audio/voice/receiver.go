//go:build cgo

package voice

import (
	"fmt"
	"sync"

	"gopkg.in/hraban/opus.v2"

	"tumbledown/audio"
	"tumbledown/audio/internal/jitter"
	"tumbledown/audio/internal/ring"
)

// Receiver is one speaker's voice. It is an [audio.Stream], which must be read all the time, as that is its clock.
type Receiver struct {
	putting sync.Mutex // never taken by Read
	arrived *ring.Ring[jitter.Packet]
	buffer  *jitter.Buffer
	packet  [1]jitter.Packet
	meter   meter
}

// NewReceiver returns a silent receiver.
func NewReceiver() (*Receiver, error) {
	decoder, err := opus.NewDecoder(audio.Rate, 1)
	if err != nil {
		return nil, fmt.Errorf("the voice decoder: %w", err)
	}
	return &Receiver{arrived: ring.New[jitter.Packet](64), buffer: jitter.New(codec{decoder})}, nil
}

// Put copies a packet as it arrives, on any goroutine. It drops one that no [Sender] made.
func (r *Receiver) Put(packet []byte) {
	if p, ok := jitter.Parse(packet); ok && isOneFrame(p.Payload()[0]) {
		r.putting.Lock()
		defer r.putting.Unlock()
		r.arrived.Write(p)
	}
}

// isOneFrame reports whether an Opus packet's first byte announces a single mono frame of 20 ms (RFC 6716, 3.1).
func isOneFrame(toc byte) bool {
	const of20ms = 1<<1 | 1<<5 | 1<<9 | 1<<13 | 1<<15 | 1<<19 | 1<<23 | 1<<27 | 1<<31 // by configuration
	return toc&7 == 0 && uint32(of20ms)>>(toc>>3)&1 != 0
}

// Read fills out, or returns false for silence. It neither waits nor allocates.
func (r *Receiver) Read(out []float32) bool {
	for r.arrived.Read(r.packet[:]) {
		r.buffer.Put(&r.packet[0])
	}
	sounding := r.buffer.Read(out)
	r.meter.set(r.buffer.Power())
	return sounding
}

// Level returns that of what is being played, in dB of full scale, and whether the speaker is talking.
// Any goroutine may ask.
func (r *Receiver) Level() (level float32, talking bool) { return r.meter.get() }

// codec plays silence for a frame that Opus cannot make.
type codec struct{ decoder *opus.Decoder }

func (c codec) Decode(payload []byte, frame []float32) {
	if _, err := c.decoder.DecodeFloat32(payload, frame); err != nil {
		clear(frame)
	}
}

func (c codec) Recover(next []byte, frame []float32) {
	if c.decoder.DecodeFECFloat32(next, frame) != nil {
		clear(frame)
	}
}

func (c codec) Conceal(frame []float32) {
	if c.decoder.DecodePLCFloat32(frame) != nil {
		clear(frame)
	}
}

// Package audio mixes sounds and voices for a pair of ears. It is pure Go, knows nothing of the game, and
// imports only sim/geom. Whoever has a sound device plays what it mixes. Package voice makes and decodes speech.
package audio

import (
	"slices"
	"sync/atomic"

	"tumbledown/sim/geom"
)

// Rate is that of all samples, in Hz.
const Rate = 48000

// maxSources is how many sources a mixer plays at once.
const maxSources = 80

// blockFrames is the most that is mixed with one setting of the filters: 5 ms.
const blockFrames = 240

// Stream is sound that is made as it is played. Read is called by whoever calls [Mixer.Mix], and must not wait.
type Stream interface {
	// Read fills out with one channel. It may return false instead, for silence.
	Read(out []float32) bool
}

// Source is something that sounds: a recording, or else a stream.
type Source struct {
	ID uint64 // not zero. A source starts when its ID is first set, and fades out when it no longer is.

	Samples []float32 // one channel, which must not change
	Loop    bool
	Start   float32 // where to begin, as a share of the samples
	Speed   float32 // 1 plays them as recorded, and 2 an octave higher

	Stream Stream

	Place
}

// Place is how a source reaches the listener. A change to it glides.
type Place struct {
	Direction geom.Vec3 // X is right, and Z behind. Shorter than 1, it is that much nearer to the middle of the head.
	Level     float32   // multiplies the samples
	Cutoff    float32   // Hz; zero cuts nothing off
	Reverb    float32   // the level of its echoes against its own
}

// Mixer turns sources into stereo. One goroutine calls Set and another Mix, and neither ever waits for the other.
type Mixer struct {
	// The lists are a triple buffer: each side owns one, and swaps it for the one between them.
	lists           [3][]Source
	between         atomic.Uint32 // an index, and the bit fresh
	writing, mixing uint32

	channels [maxSources + maxSources/2]channel // The extra ones let sources fade out as others start.
	bus      bus
	reverb   reverb
	limiter  limiter
}

const fresh = 4

// bus is where a block of every channel adds up.
type bus struct {
	ears       [2][blockFrames]float32
	reverbSend [blockFrames]float32

	work  [headFrames + blockFrames]float32 // the channel that is being mixed
	faded [blockFrames]float32
}

// NewMixer returns a silent mixer.
func NewMixer() *Mixer {
	m := &Mixer{writing: 1, mixing: 2, reverb: newReverb(), limiter: newLimiter()}
	for i := range m.lists {
		m.lists[i] = make([]Source, 0, maxSources)
	}
	return m
}

// Set says all that sounds from now on. The first 80 sources are sure of a place, and the rest may be left out.
func (m *Mixer) Set(sources []Source) {
	m.lists[m.writing] = append(m.lists[m.writing][:0], sources[:min(len(sources), maxSources)]...)
	m.writing = m.between.Swap(m.writing|fresh) &^ fresh
}

// Mix fills out with the next frames, each a left and a right sample from −1 to 1. It does not allocate.
func (m *Mixer) Mix(out []float32) {
	if m.between.Load()&fresh != 0 {
		m.mixing = m.between.Swap(m.mixing) &^ fresh
		m.assignChannels(m.lists[m.mixing])
	}
	for len(out) >= 2 {
		frames := min(len(out)/2, blockFrames)
		m.bus = bus{}
		for i := range m.channels {
			if c := &m.channels[i]; c.source.ID != 0 {
				c.mix(&m.bus, frames)
			}
		}
		left, right := m.bus.ears[0][:frames], m.bus.ears[1][:frames]
		m.reverb.add(m.bus.reverbSend[:frames], left, right)
		m.limiter.interleave(left, right, out)
		out = out[2*frames:]
	}
}

// assignChannels gives each source the channel that it had, or a free one.
func (m *Mixer) assignChannels(sources []Source) {
	var ids [len(m.channels)]uint64
	for i := range m.channels {
		ids[i] = m.channels[i].source.ID
		m.channels[i].fadingOut = true
	}
	for i := range sources {
		source := &sources[i]
		if index := slices.Index(ids[:], source.ID); index >= 0 {
			m.channels[index].setTarget(source)
		} else if free := slices.Index(ids[:], 0); free >= 0 {
			ids[free] = source.ID
			m.channels[free].start(source)
		}
	}
}

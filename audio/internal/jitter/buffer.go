// Package jitter turns voice packets that come late, twice, out of order or never into steady sound.
//
// Its only clock is the count of samples that have been read. It imports nothing, and never allocates.
package jitter

// Codec makes frames. Each call makes the one after the last.
type Codec interface {
	Decode(payload []byte, frame []float32)
	// Recover makes a lost frame from the spare copy in the payload that follows it.
	Recover(next []byte, frame []float32)
	// Conceal makes up a lost frame.
	Conceal(frame []float32)
}

const (
	slots        = 64         // frames that can wait
	maxConcealed = 6          // frames made up before the speaker is taken to have stopped
	longestWait  = 25 * Frame // What is this overdue is no longer worth hearing.
	resyncGap    = 50 * Frame // A packet this far from its time comes from a sender who has started again.
)

// fixedOne is a sample, in fixed point.
const fixedOne = 1 << 20

// Buffer plays one speaker. One goroutine must make all the calls.
type Buffer struct {
	codec     Codec
	now       int64 // in samples
	transits  transits
	waiting   [slots]Packet // by frame number; a length of zero is a gap
	next      int64         // the number of the first frame that has not been played
	newest    int64
	playing   bool
	concealed int // frames played in place of next, in the hope that it is only late

	pcm      [1 + Frame]float32 // the last sample of the frame before, and this frame
	spare    [Frame]float32
	at, step uint32 // in pcm, in fixed point
	power    float32
}

// New returns an empty buffer.
func New(codec Codec) *Buffer { return &Buffer{codec: codec, at: Frame * fixedOne} }

// Power returns the mean square of the frame that is playing, and whether there is one.
func (b *Buffer) Power() (power float32, playing bool) {
	return b.power, b.at < Frame*fixedOne || b.playing
}

// Put takes a packet that has just arrived.
func (b *Buffer) Put(p *Packet) {
	number := p.number(b.newest)
	transit := b.now - number*Frame
	if off := transit - b.transits.delay(); b.transits.count == 0 || max(off, -off) > resyncGap {
		b.transits = transits{}
		b.waiting = [slots]Packet{}
		b.playing = false
		b.next = number - maxConcealed
		b.newest = number
	}
	b.transits.add(transit)
	if number < b.next {
		return
	}
	b.newest = max(b.newest, number)
	b.skipTo(b.newest - slots + 1)
	*b.slot(number) = *p
}

func (b *Buffer) slot(number int64) *Packet { return &b.waiting[number&(slots-1)] }

func (b *Buffer) has(number int64) bool { return b.slot(number).length > 0 }

func (b *Buffer) skipTo(number int64) {
	for ; b.next < number; b.next++ {
		b.slot(b.next).length = 0
	}
}

// Read fills out with the next samples, or returns false for silence.
func (b *Buffer) Read(out []float32) (sounding bool) {
	for len(out) > 0 && (b.at < Frame*fixedOne || b.refill()) {
		run := out[:min(len(out), int((Frame*fixedOne-b.at+b.step-1)/b.step))]
		at, step, pcm := b.at, b.step, &b.pcm
		for i := range run {
			before, after := pcm[at/fixedOne], pcm[at/fixedOne+1]
			run[i] = before + (after-before)*(float32(int32(at%fixedOne))*(1.0/fixedOne))
			at += step
		}
		b.at = at
		b.now += int64(len(run))
		out = out[len(run):]
		sounding = true
	}
	clear(out)
	b.now += int64(len(out))
	return sounding
}

// overdue returns by how many samples a frame should already have begun.
func (b *Buffer) overdue(number int64) int64 { return b.now - number*Frame - b.transits.delay() }

// refill makes the next frame, if the speaker is talking.
func (b *Buffer) refill() bool {
	const (
		quiet         = 1e-5 // −50 dB
		maxPitchShift = 0.01 // a sixth of a semitone
	)
	for b.next < b.newest && b.overdue(b.next) > longestWait {
		b.skipTo(b.next + 1)
	}
	if !b.playing && !b.begin() {
		b.power = 0
		b.pcm[Frame] = 0
		return false
	}
	frame := b.pcm[1:]
	b.pcm[0] = b.pcm[Frame]
	b.at -= Frame * fixedOne
	b.decodeNext(frame)
	b.power = meanSquare(frame)

	// Drift between the clocks is taken up by playing a little faster or slower. A long
	// delay that is no longer needed is cut by fading one frame into the next, if possible in a pause.
	late := b.overdue(b.next - 1)
	b.step = uint32(fixedOne * (1 + min(max(float64(late)/(25*Frame), -maxPitchShift), maxPitchShift)))
	if b.playing && b.has(b.next) && (late > Frame && b.power < quiet || late > 5*Frame && b.next%4 == 0) {
		b.decodeNext(b.spare[:])
		crossFade(frame, b.spare[:])
	}
	if !b.playing {
		clear(b.spare[:])
		crossFade(frame, b.spare[:])
	}
	return true
}

// begin starts to play at the first frame that waits, once that is due.
func (b *Buffer) begin() bool {
	for number := b.next; number <= b.newest; number++ {
		if b.has(number) {
			b.playing = b.overdue(number) >= 0
			if b.playing {
				b.next = number
				b.concealed = 0
			}
			break
		}
	}
	return b.playing
}

// decodeNext makes a frame of the best that there is.
func (b *Buffer) decodeNext(frame []float32) {
	// Now that something later has come, what was waited for is lost, and it has been made up already.
	for ; b.concealed > 0 && b.next < b.newest && !b.has(b.next); b.concealed-- {
		b.next++
	}
	switch {
	case b.has(b.next):
		b.codec.Decode(b.slot(b.next).Payload(), frame)
		b.playing = !b.slot(b.next).last()
		b.concealed = 0
	case b.has(b.next + 1):
		b.codec.Recover(b.slot(b.next+1).Payload(), frame)
	case b.next < b.newest:
		b.codec.Conceal(frame)
	default:
		b.codec.Conceal(frame)
		b.concealed++
		b.playing = b.concealed < maxConcealed
		return
	}
	b.skipTo(b.next + 1)
}

// meanSquare looks at every third sample, which is enough for speech that stops at 8 kHz.
func meanSquare(frame []float32) (sum float32) {
	for i := 0; i < len(frame); i += 3 {
		sum += frame[i] * frame[i]
	}
	return sum * 3 / Frame
}

func crossFade(from, to []float32) {
	for i := range from {
		from[i] += (to[i] - from[i]) * float32(i+1) / Frame
	}
}

package audio

import (
	"math"

	"tumbledown/sim/geom"
)

const (
	openCutoff = 20000 // Hz
	inaudible  = 1e-4

	// antiDenormal is an offset far below hearing.
	// It keeps a filter that is fed silence out of the subnormal numbers, which are slow.
	antiDenormal = 1e-18
)

// The head, as a sphere of 8.75 cm. A sound from straight aside reaches the far ear this much later, weaker and duller.
const (
	earDelay    = 0.00066 * Rate
	headFrames  = 34 // holds that delay
	nearBoost   = 0.25
	farLoss     = 0.5
	shadowPole  = 0.8 // a low-pass at 1.7 kHz
	behindLoss  = 0.25
	behindHertz = 3200 // the outer ear shades what is behind
)

// channelParams is a [Place] in the terms that are smoothed.
type channelParams struct {
	level, reverb, speed float32
	side                 float32 // from −1 at the left to 1 at the right
	octave               float32 // of the cutoff, above 1 Hz, so that a glide is even to the ear
}

// channel plays one source.
type channel struct {
	source      Source
	now, target channelParams
	fadingOut   bool
	player      samplePlayer
	filter      streamFilter

	past   [headFrames]float32 // the end of the last block, which the far ear has yet to hear
	shadow float32
}

// clamp also turns NaN into low, or one bad place would poison the reverb for good.
func clamp(x, low, high float32) float32 {
	if x >= low {
		return min(x, high)
	}
	return low
}

func (c *channel) start(source *Source) {
	first := uint64(float64(clamp(source.Start, 0, 1)) * float64(len(source.Samples)))
	*c = channel{player: samplePlayer{position: first << 32}}
	c.setTarget(source)
	// A recording keeps its attack. What starts in the middle of a wave fades in.
	c.now = c.target
	if source.Loop || source.Start != 0 {
		c.now.level = 0
	}
}

func (c *channel) setTarget(source *Source) {
	behind, cutoff := clamp(source.Direction.Z, 0, 1), float32(openCutoff)
	if source.Cutoff != 0 {
		cutoff = clamp(source.Cutoff, 50, openCutoff)
	}
	c.source = *source
	c.fadingOut = false
	c.target = channelParams{
		level: clamp(source.Level, 0, 16) * (1 - behindLoss*behind), reverb: clamp(source.Reverb, 0, 4),
		speed: clamp(source.Speed, 1.0/16, 16), side: clamp(source.Direction.X, -1, 1),
		octave: -float32(math.Log2(float64(1/(cutoff*cutoff)+behind*behind/(behindHertz*behindHertz)))) / 2,
	}
}

// glide moves the parameters toward their targets by a block.
func (c *channel) glide(frames int) {
	const lag = 0.02 * Rate
	if c.fadingOut {
		c.target.level = 0
	}
	share, was := float32(frames)/(lag+float32(frames)/2), c.now
	toward := func(now, wanted, share float32) float32 {
		if geom.Abs(wanted-now) < 1e-7 {
			return wanted
		}
		return geom.Lerp(now, wanted, share)
	}
	c.now = channelParams{
		toward(was.level, c.target.level, share), toward(was.reverb, c.target.reverb, share),
		toward(was.speed, c.target.speed, share),
		// A filter moves in steps, so by smaller ones.
		toward(was.side, c.target.side, share), toward(was.octave, c.target.octave, share/2),
	}
	if c.now.side*was.side < 0 { // The ears swap roles only where they hear the same.
		c.now.side = 0
	}
}

func (c *channel) mix(b *bus, frames int) {
	from := c.now
	c.glide(frames)
	block, audible := b.work[headFrames:][:frames], max(from.level, c.now.level) > inaudible
	if c.fadingOut && !audible {
		*c = channel{}
		return
	}
	cutoff, sounding := math.Exp2(float64(c.now.octave)), false
	if c.source.Stream != nil {
		sounding = c.filter.read(c.source.Stream, block, cutoff)
	} else {
		sounding = c.player.read(&c.source, block, c.now.speed, cutoff)
	}
	if sounding && audible {
		copy(b.work[:], c.past[:])
		c.pan(b, from, frames)
		copy(c.past[:], b.work[frames:])
	}
}

// ramp is a gain that moves evenly over a block.
type ramp struct{ gain, step float32 }

// pan adds the block to the ears and the reverb. The near ear hears it as it is, and the far one shaded and late.
func (c *channel) pan(b *bus, from channelParams, frames int) {
	const centred = math.Sqrt2 / 2
	nearEar, farEar := 1, 0
	if from.side+c.now.side < 0 {
		nearEar, farEar = 0, 1
	}
	was, is := geom.Abs(from.side), geom.Abs(c.now.side)
	between := func(before, after float32) ramp {
		return ramp{from.level * before, (c.now.level*after - from.level*before) / float32(frames)}
	}
	pole, shadow := shadowPole*is*(2-is), c.shadow
	near := between(centred*(1+nearBoost*was), centred*(1+nearBoost*is))
	far := between(centred*(1-farLoss*was)*(1-pole), centred*(1-farLoss*is)*(1-pole))
	reverb := between(from.reverb, c.now.reverb)

	block := b.work[headFrames:][:frames]
	late := b.delayed(was, is, frames)[:len(block)]
	nearOut := b.ears[nearEar][:len(block)]
	farOut := b.ears[farEar][:len(block)]
	reverbSend := b.reverbSend[:len(block)]
	for i, sample := range block {
		near.gain += near.step
		far.gain += far.step
		reverb.gain += reverb.step
		shadow = pole*shadow + far.gain*late[i]
		nearOut[i] += near.gain * sample
		farOut[i] += shadow
		reverbSend[i] += reverb.gain * sample
	}
	c.shadow = shadow
}

// delayed returns the block as it reaches the far ear.
// If the source has moved aside, it fades from the one delay to the other.
func (b *bus) delayed(was, is float32, frames int) []float32 {
	old, now := int(earDelay*was+0.5), int(earDelay*is+0.5)
	to := b.work[headFrames-now:][:frames]
	if old == now {
		return to
	}
	from := b.work[headFrames-old:][:len(to)]
	faded := b.faded[:len(to)]
	share := float32(0)
	step := 1 / float32(frames)
	for i := range to {
		share += step
		faded[i] = from[i] + (to[i]-from[i])*share
	}
	return faded
}

package audio

import "math"

// samplePlayer reads a recording at any speed, through two one-pole low-pass filters. Most of a busy mix is spent here.
type samplePlayer struct {
	position      uint64 // in the samples, with 32 bits of fraction
	first, second float32
}

// read fills a block, and reports whether there was any sound.
func (t *samplePlayer) read(source *Source, block []float32, speed float32, cutoff float64) bool {
	const spread = 1.554 // Two filters at this many times the cutoff are together 3 dB down at it.
	samples, step := source.Samples, uint64(float64(speed)*(1<<32))
	last := uint64(max(len(samples)-1, 0)) << 32
	share := float32(1 - math.Exp(-2*math.Pi*spread*cutoff/Rate))
	if t.position >= last && (!source.Loop || last == 0) {
		return false
	}
	for len(block) > 0 {
		switch {
		case t.position < last:
			run := min(uint64(len(block)), (last-t.position+step-1)/step)
			t.run(samples, block[:run], step, share)
			block = block[run:]
		case !source.Loop:
			clear(block)
			return true
		case t.position < last+1<<32: // between the last sample and the first
			t.position -= last
			t.run([]float32{samples[len(samples)-1], samples[0]}, block[:1], step, share)
			t.position += last
			block = block[1:]
		default:
			t.position %= last + 1<<32
		}
	}
	return true
}

// run fills a block that ends before the samples do.
func (t *samplePlayer) run(samples, block []float32, step uint64, share float32) {
	at := t.position
	first := t.first / share
	second := t.second
	keep := 1 - share
	gain := share * share // The second filter has the gain of both.
	for i := range block {
		after, before := samples[at>>32+1], samples[at>>32]
		fraction := math.Float32frombits(0x3f800000|uint32(at)>>9) - 1 // quicker than a conversion
		first = keep*first + (before + antiDenormal + (after-before)*fraction)
		second = keep*second + gain*first
		block[i] = second
		at += step
	}
	*t = samplePlayer{at, first * share, second}
}

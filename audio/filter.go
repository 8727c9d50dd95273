package audio

import "math"

// streamFilter reads a stream through a fourth-order Butterworth low-pass filter.
// Speech is understood by its overtones, so a wall must cut them off steeply.
type streamFilter struct {
	x1, x2, y1, y2, z1, z2 float32 // Direct form I: the state is only past samples, so the cutoff can move.
	quietFrames            int     // since the stream last gave sound
}

// read fills a block, and reports whether there was any sound.
func (s *streamFilter) read(stream Stream, block []float32, cutoff float64) bool {
	const ringing = 0.02 * Rate // how long the filter sounds on
	if stream.Read(block) {
		s.quietFrames = 0
	} else {
		s.quietFrames = min(s.quietFrames+len(block), ringing)
		if s.quietFrames == ringing {
			return false
		}
		clear(block)
	}
	k := math.Tan(math.Pi * cutoff / Rate)
	b, a1, a2 := section(k, 1.8478)
	d, c1, c2 := section(k, 0.7654)
	x1, x2 := s.x1, s.x2
	y1, y2 := s.y1, s.y2
	z1, z2 := s.z1, s.z2
	for i, x := range block {
		y := b*(x+2*x1+x2+antiDenormal) - a2*y2 - a1*y1
		z := d*(y+2*y1+y2) - c2*z2 - c1*z1
		x1, x2 = x, x1
		y1, y2 = y, y1
		z1, z2 = z, z1
		block[i] = z
	}
	*s = streamFilter{x1, x2, y1, y2, z1, z2, s.quietFrames}
	return true
}

// section is the bilinear transform of 1 / (s² + damping·s + 1), with the cutoff warped to k.
func section(k, damping float64) (b, a1, a2 float32) {
	norm := 1 / (1 + damping*k + k*k)
	return float32(k * k * norm), float32(2 * (k*k - 1) * norm), float32((1 - damping*k + k*k) * norm)
}

// Package soundtest makes speech and sound devices for tests, and measures what comes out. All is at 48 kHz.
package soundtest

import (
	"math"
	"math/rand/v2"
	"slices"
)

// Rate is that of all samples, in Hz.
const Rate = 48000

// Noise returns seeded white noise.
func Noise(seed uint64, samples int, peak float32) []float32 {
	random, out := rand.New(rand.NewPCG(seed, 0)), make([]float32, samples)
	for i := range out {
		out[i] = peak * (2*random.Float32() - 1)
	}
	return out
}

// Tone returns a sine wave.
func Tone(hertz float64, samples int, peak float32) []float32 {
	out := make([]float32, samples)
	for i := range out {
		out[i] = peak * float32(math.Sin(2*math.Pi*hertz*float64(i)/Rate))
	}
	return out
}

// Ears parts stereo into its two channels.
func Ears(stereo []float32) (left, right []float32) {
	for i := 0; i+1 < len(stereo); i += 2 {
		left, right = append(left, stereo[i]), append(right, stereo[i+1])
	}
	return left, right
}

// Level returns the root mean square, in dB of full scale.
func Level(samples []float32) float64 {
	return 10 * math.Log10(dot(samples, samples)/float64(max(len(samples), 1))+1e-20)
}

func dot(a, b []float32) (sum float64) {
	for i := range min(len(a), len(b)) {
		sum += float64(a[i] * b[i])
	}
	return sum
}

// Band returns the level between two frequencies, in dB of an arbitrary scale,
// from a few bins of a windowed Fourier transform.
func Band(samples []float32, low, high float64) float64 {
	const window, bins = 512, 8
	var energy float64
	for bin := range bins {
		var sin, cos [window]float32
		for i := range window {
			s, c := math.Sincos(2 * math.Pi * (low + (high-low)*(float64(bin)+0.5)/bins) * float64(i) / Rate)
			hann := 1 - math.Cos(2*math.Pi*float64(i)/window)
			sin[i] = float32(s * hann)
			cos[i] = float32(c * hann)
		}
		for at := 0; at+window <= len(samples); at += window / 2 {
			re, im := dot(samples[at:], cos[:]), dot(samples[at:], sin[:])
			energy += re*re + im*im
		}
	}
	return 10 * math.Log10(energy+1e-20)
}

// Brightness returns the level from 3.5 to 6 kHz against that under 1 kHz, in dB.
func Brightness(samples []float32) float64 {
	return Band(samples, 3500, 6000) - Band(samples, 100, 1000)
}

// Colouring returns how much more one band of speech has changed than another, in dB.
// Unlike a likeness, it is not upset by a stutter.
func Colouring(said, heard []float32) float64 {
	var changes []float64
	for low := 200.0; low < 4500; low *= 1.4 {
		changes = append(changes, Band(heard, low, 1.4*low)-Band(said, low, 1.4*low))
	}
	return slices.Max(changes) - slices.Min(changes)
}

// Lag returns by how many samples, from least to most, late is most like early, and how alike they then are, up to 1.
func Lag(early, late []float32, least, most int) (lag int, likeness float64) {
	for try := least; try <= most && try < len(late); try++ {
		a, b := early[max(-try, 0):], late[max(try, 0):]
		n := min(len(a), len(b))
		if alike := dot(a, b) / math.Sqrt(dot(a[:n], a)*dot(b[:n], b)+1e-20); alike > likeness {
			lag, likeness = try, alike
		}
	}
	return lag, likeness
}

// Envelope returns the root mean square of each millisecond, smoothed over ten, less the mean of them all.
// Unlike the wave, it survives a codec, so its [Lag] is a delay in milliseconds.
func Envelope(samples []float32) (out []float32) {
	const step = Rate / 1000
	var sum float32
	for at := 0; at+10*step <= len(samples); at += step {
		window := samples[at : at+10*step]
		out = append(out, float32(math.Sqrt(dot(window, window)/(10*step))))
		sum += out[len(out)-1]
	}
	for i := range out {
		out[i] -= sum / float32(len(out))
	}
	return out
}

package main

import (
	"math"
	"slices"
)

const rate = 24000 // Hz

// A track is sound. Its methods return a new one.
type track []float64

// A curve is a value over seconds.
type curve func(t float64) float64

func steady(value float64) curve { return func(float64) float64 { return value } }

// through eases from point to point, each a time and then a value.
func through(points ...float64) curve {
	return func(t float64) float64 {
		for i := 2; i < len(points); i += 2 {
			if t < points[i] {
				x := max(t-points[i-2], 0) / (points[i] - points[i-2])
				return points[i-1] + (points[i+1]-points[i-1])*x*x*(3-2*x)
			}
		}
		return points[len(points)-1]
	}
}

// struck rises in attack seconds, and falls by 60 dB in decay.
func struck(attack, decay float64) curve {
	return func(t float64) float64 { return min(t/attack, 1) * math.Exp(-6.9*t/decay) }
}

// wobbling adds a vibrato to a curve.
func (c curve) wobbling(hertz, depth float64) curve {
	return func(t float64) float64 { return c(t) * (1 + depth*math.Sin(2*math.Pi*hertz*t)) }
}

func samples(seconds float64) int { return int(math.Round(seconds * rate)) }

func render(seconds float64, value curve) track {
	out := make(track, samples(seconds))
	for i := range out {
		out[i] = value(float64(i) / rate)
	}
	return out
}

func (t track) each(change func(sample, seconds float64) float64) track {
	out := make(track, len(t))
	for i, sample := range t {
		out[i] = change(sample, float64(i)/rate)
	}
	return out
}

func (t track) shape(level curve) track {
	return t.each(func(sample, seconds float64) float64 { return sample * level(seconds) })
}

// peak scales t so that its greatest sample is level.
func (t track) peak(level float64) track {
	return t.shape(steady(level / max(slices.Max(t), -slices.Min(t))))
}

// drive rounds the peaks off, which adds the overtones that let a small speaker play a thump.
func (t track) drive(amount float64) track {
	return t.peak(amount).each(func(sample, _ float64) float64 { return math.Tanh(sample) })
}

// at returns t at a peak level, after a delay.
func (t track) at(seconds, level float64) track {
	return append(make(track, samples(seconds)), t.peak(level)...)
}

func mix(tracks ...track) (out track) {
	for _, t := range tracks {
		out = append(out, make(track, max(len(t)-len(out), 0))...)
		for i, sample := range t {
			out[i] += sample
		}
	}
	return out
}

// filter is a state-variable filter in trapezoidal form, which stays stable as it sweeps. It mixes its three outputs.
func (t track) filter(hertz curve, q, low, band, high float64) track {
	var s1, s2 float64
	return t.each(func(sample, seconds float64) float64 {
		g := math.Tan(math.Pi * min(hertz(seconds)/rate, 0.48))
		v1 := (s1 + g*(sample-s2)) / (1 + g*(g+1/q))
		v2 := s2 + g*v1
		s1, s2 = 2*v1-s1, 2*v2-s2
		return low*v2 + band*v1/q + high*(sample-v1/q-v2)
	})
}

func (t track) below(hertz float64) track         { return t.filter(steady(hertz), 0.7, 1, 0, 0) }
func (t track) above(hertz float64) track         { return t.filter(steady(hertz), 0.7, 0, 0, 1) }
func (t track) band(hertz curve, q float64) track { return t.filter(hertz, q, 0, 1, 0) }

// ended takes out any offset, drops the tail that nobody would hear, and closes without a click.
func (t track) ended() track {
	t = t.above(30).peak(1)
	for math.Abs(t[len(t)-1]) < 0.004 {
		t = t[:len(t)-1]
	}
	end := float64(len(t)-1) / rate
	return t.shape(through(0, 0, 0.0004, 1, end-0.015, 1, end, 0))
}

// looped fades what comes after a length into the start, at even power, so that the end joins it.
func (t track) looped(seconds float64) track {
	out, rest := slices.Clone(t[:samples(seconds)]), t[samples(seconds):]
	for i, sample := range rest {
		sin, cos := math.Sincos(math.Pi / 2 * float64(i) / float64(len(rest)))
		out[i] = out[i]*sin + sample*cos
	}
	return out
}

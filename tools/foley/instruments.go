package main

import "math"

// The pitches of the instruments' one note each, in Hz. The game's sequencer plays them faster or slower.
const (
	d2 = d3 / 2
	d3 = d4 / 2
	d4 = 293.6648
	d5 = d4 * 2
)

// plucked is a string that is pulled aside at a share of its length. Its overtones die before it does.
func plucked(hertz, decay, place float64, overtones int) (out track) {
	for k := 1.0; k <= float64(overtones); k++ {
		life := decay / (1 + 0.22*(k-1))
		level := math.Sin(math.Pi*k*place) / math.Pow(k, 1.3)
		out = mix(out, tone(life, steady(k*hertz)).shape(struck(0.003, life)).shape(steady(level)))
	}
	return out
}

// sung is a held pitch whose vibrato sets in late, as a player's does.
func sung(hertz, depth float64) curve {
	return func(t float64) float64 { return hertz * (1 + depth*min(t/0.5, 1)*math.Sin(2*math.Pi*5.2*t)) }
}

func (d random) flute(seconds float64) (out track) {
	for i, level := range []float64{1, 0.28, 0.14, 0.04, 0.02} {
		out = mix(out, tone(seconds, sung(d5*float64(i+1), 0.005)).at(0, level))
	}
	breath := d.noise(seconds).band(steady(3*d5), 2).shape(through(0, 1, 0.08, 0.2))
	return mix(out, breath.at(0, 0.14)).shape(through(0, 0, 0.035, 1, 0.2, 0.85, seconds-0.3, 0.7, seconds, 0))
}

// bowed is three players, each a little out of tune with the others.
func bowed(seconds float64) (out track) {
	for i, tuning := range []float64{1, 1.004, 0.9965} {
		out = mix(out, buzz(seconds, steady(d4*tuning).wobbling(4.3+0.6*float64(i), 0.003)).at(0.007*float64(i), 1))
	}
	return out.below(1500).shape(through(0, 0, 0.28, 1, seconds-0.5, 0.85, seconds, 0))
}

func instruments() map[string]track {
	d := newRandom(31)
	jingles := mix(d.noise(0.2).above(5500).at(0, 1), d.ring(5200, 0.2, 1, 1.31, 1.57, 1.83).at(0.004, 0.5))
	return map[string]track{
		"note_lute":  mix(plucked(d4, 1.7, 0.17, 14).at(0, 1), d.burst(1900, 1, 0.015).at(0, 0.1)),
		"note_bass":  plucked(d2, 1.7, 0.23, 12),
		"note_flute": d.flute(1.6),
		"note_viols": bowed(1.9),
		"note_horn": buzz(1.4, sung(d4, 0.003)).filter(through(0, 400, 0.07, 1900, 0.3, 1150), 0.9, 1, 0, 0).
			shape(through(0, 0, 0.04, 1, 0.25, 0.75, 1.1, 0.65, 1.4, 0)),
		"note_bell": mix(tone(1.8, steady(d5)).shape(struck(0.001, 1.8)).at(0, 1),
			tone(0.7, steady(4*d5)).shape(struck(0.001, 0.7)).at(0, 0.3), d.burst(5400, 8, 0.12).at(0, 0.1)),
		"note_drum":       mix(thump(150, d2, 0.55).at(0, 1), d.burst(420, 0.8, 0.09).at(0, 0.35)).drive(1.3),
		"note_tabor":      mix(thump(300, 220, 0.14).at(0, 0.8), d.burst(2400, 0.5, 0.16).at(0, 1)),
		"note_tambourine": jingles.shape(struck(0.004, 0.22)),
		"note_cymbal": mix(d.noise(1.8).above(3800).at(0, 1), d.ring(2900, 1.8, plateModes[:5]...).at(0, 0.2)).
			shape(struck(0.006, 2)),
	}
}

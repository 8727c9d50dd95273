package main

import "math"

// clank is iron that is struck, and held so that it cannot ring for long.
func (d random) clank(hertz, decay float64) track {
	return mix(d.ring(hertz, decay, plateModes[:8]...).at(0, 1), d.burst(3000, 0.9, 0.025).at(0, 0.7))
}

// ratchet is a pawl that drops so many times, at even steps.
func (d random) ratchet(count int, step, hertz float64) (out track) {
	for i := range count {
		out = mix(out, d.clank(hertz*d.between(0.96, 1.04), 0.06).at(float64(i)*step, d.between(0.7, 1)))
	}
	return out
}

// grind is stone that slides on stone.
func (d random) grind(seconds float64, hertz curve) track {
	return mix(d.noise(seconds).band(hertz, 1.8).at(0, 1), d.grit(seconds, 900, 1900).at(0, 0.45)).
		shape(through(0, 0, 0.2*seconds, 1, 0.8*seconds, 0.8, seconds, 0))
}

func machines() map[string]track {
	d := newRandom(11)
	var bells track
	for i, semitones := range []float64{0, 4, 7, 12} {
		bells = mix(bells, d.ring(523*math.Pow(2, semitones/12), 1, 1, 2, 3.01, 4.2).at(0.09*float64(i), 0.6))
	}
	return map[string]track{
		"lever": mix(d.ratchet(4, 0.045, 1250).at(0, 0.5), d.clank(330, 0.35).at(0.2, 0.9),
			thump(160, 75, 0.16).at(0.2, 1)),
		"plate_down": mix(d.grind(0.18, through(0, 520, 0.18, 330)).at(0, 0.5), d.stone(430).at(0.15, 1),
			d.clank(820, 0.1).at(0.21, 0.35)),
		"plate_up":   mix(d.clank(1050, 0.08).at(0, 0.4), d.grind(0.22, through(0, 350, 0.22, 620)).at(0.02, 0.7)),
		"checkpoint": mix(d.whoosh(0.45, 500, 1700).at(0, 0.3), bells.at(0.05, 1)),
		"dispense": mix(tone(0.3, through(0, 260, 0.3, 1040).wobbling(24, 0.05)).shape(through(0, 0, 0.22, 1, 0.3, 0)).
			at(0, 0.5), d.whoosh(0.3, 900, 4200).at(0, 0.3), thump(330, 120, 0.14).at(0.27, 1)),
		// The last fibres creak, and then the whole lets go with a twang.
		"snap": mix(d.burst(2300, 0.6, 0.06).at(0, 1), thump(260, 80, 0.14).at(0, 0.8), d.clank(640, 0.4).at(0, 0.5),
			spring(0.35, 190, 110, 30).at(0.01, 0.4)).drive(1.8),
	}
}

func machineLoops() map[string]track {
	d := newRandom(12)
	rumble := func(seconds float64) track { return d.noise(seconds).below(150).above(45) }
	return map[string]track{
		"gate": mix(rumble(1.7).at(0, 0.7), d.ratchet(18, 0.09375, 560).below(3500).at(0.03, 0.8),
			d.grit(1.7, 260, 2300).at(0, 0.2)).looped(1.5),
		"winch": mix(d.ratchet(13, 0.125, 900).below(4000).at(0.04, 0.7), rumble(1.7).at(0, 0.35),
			d.creak(1.7, steady(55).wobbling(2/1.5, 0.4), 310, 560, 980).at(0, 0.45)).looped(1.5),
		"conveyor": mix(rumble(2.2).at(0, 0.6), d.creak(2.2, steady(6), 170, 390, 720).at(0, 0.8),
			d.creak(2.2, steady(90).wobbling(1, 0.3), 620, 1150).shape(steady(1).wobbling(1, 0.9)).at(0,
				0.12)).looped(2),
	}
}

package main

// bellModes are those of a cast bell, from its hum up.
var bellModes = []float64{1, 2, 2.4, 3, 4, 5.33}

// rockfall is so many stones that strike one another, fewer and fainter as they drop away.
func (d random) rockfall(count int, seconds float64) (out track) {
	for range count {
		when := seconds * d.between(0, 1) * d.between(0, 1)
		out = mix(out, d.stone(d.between(250, 800)).at(when, d.between(0.3, 1)*(1-when/seconds)))
	}
	return out
}

func climbing() map[string]track {
	d := newRandom(32)
	ding := func(hertz float64) track { return d.ring(hertz, 1.4, bellModes...) }
	return map[string]track{
		// The lever goes over, the pawl runs, and the rope takes the strain.
		"brake": mix(d.clank(210, 0.6).at(0, 1), thump(140, 50, 0.4).at(0, 1), d.ratchet(9, 0.05, 700).at(0.12, 0.5),
			d.creak(0.7, through(0, 25, 0.7, 90), 180, 330, 620).shape(through(0, 0, 0.3, 1, 0.7, 0)).at(0.45, 0.6)),
		"weight": mix(thump(120, 48, 0.6).drive(2.5).at(0, 1), d.ring(92, 0.7, plankModes...).at(0, 0.8),
			d.ratchet(5, 0.055, 1400).at(0.16, 0.25)),
		"tipped":   mix(ding(440).at(0, 0.8), ding(587.3).at(0.16, 1)),
		"untipped": mix(d.ring(220, 0.4, bellModes...).at(0, 1), d.ring(155.6, 0.6, bellModes...).at(0.16, 1)),
		"lid":      mix(d.whoosh(0.3, 200, 700).at(0, 0.3), d.wood(88).at(0.28, 1), d.clank(480, 0.25).at(0.4, 0.45)),
		"tick":     mix(d.ring(1170, 0.07, 1, 2.4).at(0, 1), d.burst(2800, 1.5, 0.012).at(0, 0.4)),
		"toll":     mix(d.ring(146.8, 2.4, bellModes...).at(0, 1), d.burst(900, 1, 0.04).at(0, 0.3)),
		"slab_crack": mix(d.burst(1900, 0.5, 0.09).at(0, 1), thump(180, 55, 0.3).at(0, 0.9),
			d.grit(0.7, 500, 1500).shape(struck(0.01, 1)).at(0.03, 0.6),
			d.burst(1200, 0.6, 0.07).at(0.17, 0.6)).drive(2),
		"slab_fall": mix(thump(95, 36, 1.3).drive(3).at(0, 1), d.rockfall(22, 1.5).at(0.02, 0.8),
			d.noise(1.9).below(260).shape(struck(0.05, 2.2)).at(0, 0.9)),
	}
}

func climbingLoops() map[string]track {
	d := newRandom(33)
	return map[string]track{
		"rumble": mix(d.noise(1.9).below(130).above(35).shape(steady(1).wobbling(10, 0.4)).drive(2).at(0, 1),
			d.grit(1.9, 180, 1300).at(0, 0.45), d.grit(1.9, 14, 420).at(0, 0.6)).looped(1.6),
		"pulley": mix(d.noise(1.9).below(190).above(50).at(0, 0.4), d.ratchet(9, 0.2, 420).below(2500).at(0.05, 0.45),
			d.creak(1.9, steady(70).wobbling(1.25, 0.6), 240, 450, 830, 1500).shape(steady(1).wobbling(1.25, 0.8)).
				at(0, 1)).looped(1.6),
	}
}

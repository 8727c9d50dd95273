package main

import "math"

// scatter is a number of pieces that land over some seconds: thick and loud at first, and then few and faint.
func (d random) scatter(count int, from, to float64, piece func() track) (out track) {
	for range count {
		late := math.Pow(d.between(0, 1), 1.7)
		out = mix(out, piece().at(from+(to-from)*late, d.between(0.45, 1)*(1-0.85*late)))
	}
	return out
}

// snap is fibres or crystals that give way one after another, in an instant.
func (d random) snap(hertz, seconds float64) track {
	return mix(d.burst(hertz, 0.6, 0.04).at(0, 1),
		d.grit(seconds, 2500, 1.3*hertz).shape(struck(0.002, 1.5*seconds)).at(0, 0.9))
}

// crashes are things that break. Each is the blow, the tearing, and the pieces coming down.
func crashes() map[string]track {
	d := newRandom(11)
	rock := func() track { return d.stone(d.between(280, 900)) }
	sherd := func() track { return d.ring(d.between(1300, 3300), 0.11, 1, 1.52, 2.3, 3.1) }
	plank := func() track { return d.wood(d.between(170, 520)) }
	scrap := func() track { return d.ring(d.between(450, 1500), 0.4, plateModes[:7]...) }
	splinter := func() track { return d.ring(d.between(2400, 4600), 0.25, 1, 1.47, 2.2) }
	lump := func() track { return d.flesh(d.between(140, 260)) }
	shred := func() track { return spring(0.14, d.between(160, 300), d.between(320, 520), 26) }
	return map[string]track{
		"crash_stone": mix(thump(120, 42, 0.8).drive(3).at(0, 1), d.snap(1300, 0.16).at(0, 0.8),
			d.noise(1.6).below(170).shape(through(0, 0.6, 0.45, 1, 1.6, 0)).at(0, 0.55),
			d.scatter(24, 0.06, 1.3, rock).at(0, 0.7),
			d.grit(1.7, 500, 2800).shape(through(0, 1, 0.7, 0.6, 1.7, 0)).at(0.03, 0.2)),
		"crash_pottery": mix(thump(420, 240, 0.1).at(0, 0.7), d.snap(2600, 0.07).at(0, 1),
			d.ring(820, 0.12, 1, 1.7, 2.5, 3.6).at(0, 0.7), d.scatter(18, 0.02, 0.6, sherd).at(0, 0.65)),
		"crash_wood": mix(d.wood(130).drive(2).at(0, 1), d.snap(1900, 0.12).at(0, 1), d.snap(1200, 0.1).at(0.05, 0.7),
			d.creak(0.16, through(0, 420, 0.16, 110), 620, 1150, 2300).shape(struck(0.005, 0.3)).at(0.01, 0.45),
			d.scatter(9, 0.1, 0.7, plank).at(0, 0.55)),
		"crash_metal": mix(d.ring(210, 1.2, plateModes...).drive(2).at(0, 0.9), d.snap(3200, 0.1).at(0, 0.8),
			thump(150, 70, 0.2).at(0, 0.7), d.scatter(10, 0.08, 0.8, scrap).at(0, 0.55)),
		"crash_ice": mix(d.snap(4800, 0.2).at(0, 1), thump(260, 130, 0.08).at(0, 0.5),
			d.noise(0.5).above(4500).shape(struck(0.002, 0.5)).at(0, 0.4),
			d.scatter(30, 0.01, 0.8, splinter).at(0, 0.7)),
		"crash_flesh": mix(d.flesh(120).at(0, 1),
			d.noise(0.3).band(through(0, 1900, 0.3, 450), 3).shape(struck(0.01, 0.45).wobbling(38, 0.7)).at(0, 0.8),
			d.scatter(6, 0.12, 0.55, lump).at(0, 0.45)),
		"crash_rubber": mix(d.burst(1100, 0.5, 0.09).drive(3).at(0, 1), thump(260, 80, 0.14).at(0, 0.9),
			d.scatter(5, 0.07, 0.5, shred).at(0, 0.35)),
	}
}

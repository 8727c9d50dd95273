package main

import (
	"maps"
	"math"
)

// The ratios of a shape's modes to its lowest.
var (
	plankModes = []float64{1, 1.58, 2.31, 2.76, 3.9, 5.4, 7.1}
	plateModes = []float64{1, 1.012, 1.59, 2.14, 2.3, 2.92, 3.6, 4.23, 5.41, 6.8, 8.9}
	rodModes   = []float64{1, 2.756, 5.404}
)

func (d random) wood(hertz float64) track {
	return mix(d.ring(hertz, 0.2, plankModes...).at(0, 1), d.burst(1500, 0.8, 0.05).at(0, 0.5),
		thump(150, 85, 0.16).at(0, 0.55))
}

func (d random) stone(hertz float64) track {
	return mix(d.burst(hertz, 2.5, 0.12).at(0, 1), d.burst(2.9*hertz, 3, 0.06).at(0, 0.7),
		d.burst(4500, 0.7, 0.025).at(0, 0.4),
		thump(190, 90, 0.13).at(0, 0.7), d.grit(0.3, 300, 3400).shape(struck(0.01, 0.45)).at(0.01, 0.2))
}

func (d random) flesh(hertz float64) track {
	return mix(thump(hertz, 0.45*hertz, 0.25).drive(2).at(0, 1), d.burst(420, 0.9, 0.14).at(0, 0.6),
		d.burst(1400, 0.8, 0.05).at(0.002, 0.3))
}

// spring is the boing of a plucked coil: a twang whose pitch climbs as it wobbles.
func spring(seconds, from, to, wobbles float64) track {
	pitch := func(t float64) float64 {
		return through(0, from, 0.5*seconds, to)(t) * (1 + 0.22*math.Exp(-3*t/seconds)*math.Sin(2*math.Pi*wobbles*t))
	}
	return buzz(seconds, pitch).filter(func(t float64) float64 { return 4.5 * pitch(t) }, 4, 1, 0, 0).
		shape(struck(0.004, 1.3*seconds))
}

func impacts() map[string]track {
	d := newRandom(1)
	var jingle track
	for i, when := range []float64{0, 0.07, 0.125, 0.16, 0.185} {
		jingle = mix(jingle,
			d.ring(d.between(1650, 1900), 0.5, 1, 1.47, 2.09, 2.756, 4.1).at(when, math.Pow(0.62, float64(i))))
	}
	return map[string]track{
		// A crate lands on one edge, and then on the others.
		"wood":    mix(d.wood(185), d.wood(240).at(0.055, 0.4), d.wood(300).at(0.095, 0.14)),
		"wood_2":  mix(d.wood(215), d.wood(165).at(0.04, 0.5)),
		"stone":   d.stone(760),
		"stone_2": mix(d.stone(620), d.stone(900).at(0.06, 0.3)),
		"metal": mix(d.ring(390, 1.1, plateModes...).at(0, 1),
			d.burst(3200, 0.7, 0.03).at(0, 0.6), thump(160, 90, 0.1).at(0, 0.4)),
		"flesh":   d.flesh(150),
		"flesh_2": mix(d.flesh(130), d.flesh(190).at(0.075, 0.45)),
		"rubber":  mix(spring(0.3, 130, 260, 22).at(0, 0.8), thump(200, 110, 0.12).at(0, 1)),
		"ice": mix(d.ring(1480, 0.22, 1, 1.7, 2.6, 3.9, 5.2).at(0, 0.8),
			d.grit(0.25, 700, 6000).shape(struck(0.002, 0.3)).at(0, 0.6),
			thump(240, 130, 0.07).at(0, 0.5)),
		"jingle": jingle,
	}
}

// step is a heel, and then the sole with what it grinds.
func (d random) step(heel track, scuff float64) track {
	return mix(heel.at(0, 1), heel.below(900).at(d.between(0.05, 0.07), 0.35),
		d.grit(0.14, 1500, 2600).below(5000).shape(through(0, 0.4, 0.06, 1, 0.14, 0)).at(0.005, scuff))
}

func bodies() map[string]track {
	d := newRandom(2)
	onStone := func(hertz float64) track {
		return d.step(mix(d.burst(hertz, 1.6, 0.07).at(0, 0.9), d.burst(2100, 1, 0.025).at(0, 0.3),
			thump(170, 95, 0.08).at(0, 0.8)), 0.17)
	}
	rustle := func(seconds float64) track { return d.whoosh(seconds, 900, 2400) }
	return map[string]track{
		"step_stone": onStone(520), "step_stone_2": onStone(610), "step_stone_3": onStone(450),
		"step_wood": d.step(d.wood(150).below(1700), 0.05), "step_wood_2": d.step(d.wood(172).below(1700), 0.05),
		"step_metal": d.step(mix(d.ring(310, 0.3, plateModes...).at(0, 0.6), d.burst(600, 1, 0.06).at(0, 1)), 0.08),
		"step_soft":  d.step(d.flesh(140).below(600), 0.03),
		"stomp": mix(thump(110, 46, 0.45).drive(3).at(0, 1), d.burst(260, 1, 0.2).at(0, 0.6),
			d.grit(0.4, 160, 2400).shape(struck(0.03, 0.6)).at(0.02, 0.12)),
		"jump": mix(onStone(700).at(0, 0.6), rustle(0.2).at(0, 0.3),
			tone(0.14, through(0, 190, 0.14, 430)).shape(through(0, 0, 0.04, 1, 0.14, 0)).at(0.01, 0.5)),
		"land": mix(d.flesh(135).at(0, 1), onStone(480).at(0.025, 0.55),
			d.ring(2900, 0.12, 1, 1.5, 2.2).at(0.05, 0.05)),
		// A cork goes in, and comes out.
		"grab": mix(rustle(0.1).at(0, 0.35), tone(0.09, through(0, 240, 0.06, 720)).shape(struck(0.006, 0.16)).
			at(0.03, 1), d.burst(900, 1, 0.04).at(0.03, 0.4)),
		"drop": mix(rustle(0.14).at(0, 0.5),
			tone(0.1, through(0, 520, 0.08, 220)).shape(struck(0.008, 0.17)).at(0.01, 1)),
		"swing": d.whoosh(0.32, 260, 1300),
		"kick": mix(thump(230, 62, 0.28).at(0, 1), d.burst(1700, 0.6, 0.07).at(0, 0.9),
			d.burst(650, 1.2, 0.13).at(0.004, 0.8),
			d.burst(2600, 0.8, 0.03).at(0.014, 0.5)).drive(2.2),
		// Two coconut halves.
		"bonk": mix(thump(760, 520, 0.24).at(0, 1), d.ring(1290, 0.08, 1, 1.9).at(0, 0.4),
			d.burst(2500, 1, 0.015).at(0, 0.4)),
	}
}

func mechanisms() map[string]track {
	d := newRandom(3)
	click := func(hertz float64) track {
		return mix(d.ring(hertz, 0.07, plateModes[:7]...).at(0, 1), d.burst(3500, 1, 0.02).at(0, 0.8))
	}
	return map[string]track{
		// The key slides in, three tumblers lift, and the bolt shoots back.
		"unlock": mix(d.whoosh(0.16, 3000, 5200).at(0, 0.15), click(1300).at(0.15, 0.4),
			click(1500).at(0.24, 0.4), click(1750).at(0.31, 0.45),
			click(520).at(0.46, 0.9), d.wood(105).at(0.47, 1), d.ring(260, 0.7, plateModes...).at(0.47, 0.35)),
		"pad": mix(spring(0.85, 85, 240, 15).at(0, 1), thump(170, 70, 0.18).at(0, 0.9),
			d.whoosh(0.6, 400, 1900).at(0.02, 0.3)),
		"slash": mix(d.ring(1180, 0.8, 1, 1.01, 1.93, 2.756, 4.07, 5.404).at(0.01, 0.6),
			d.whoosh(0.16, 2500, 6500).at(0, 0.6),
			d.flesh(180).at(0.01, 1)),
		"rope": d.creak(0.5, through(0, 34, 0.2, 95, 0.5, 48), 340, 590, 1040, 1750).
			shape(through(0, 0, 0.15, 1, 0.33, 0.7, 0.5, 0)),
		"rope_2": d.creak(0.42, through(0, 130, 0.25, 70, 0.42, 30), 410, 720, 1230, 2100).
			shape(through(0, 0, 0.08, 1, 0.28, 0.6, 0.42, 0)),
		// A drop's bubble rises in pitch as it nears the surface.
		"drip": mix(d.burst(4200, 2, 0.008).at(0, 0.3),
			tone(0.13, through(0, 880, 0.09, 1750)).shape(struck(0.002, 0.16)).at(0.012, 1)),
	}
}

func loops() map[string]track {
	d := newRandom(4)
	gusts := through(0, 0.5, 1.3, 1, 2.6, 0.45, 3.6, 0.7, 4.5, 0.35, 5.7, 0.9, 7, 0.5, 8, 0.9)
	howl := func(hertz float64) track {
		return d.noise(8).band(func(t float64) float64 { return hertz * (0.7 + 0.5*gusts(t)) }, 16).below(2 * hertz).
			shape(gusts)
	}
	// Four scythes pass in a turn and a half a second, at the built-in speed.
	passing := func(t float64) float64 { return math.Pow(math.Sin(math.Pi*t/0.375), 4) }
	all := map[string]track{
		"drag": dragging(),
		"wind": mix(d.noise(8).below(330).above(50).shape(gusts).at(0, 1), howl(430).at(0, 0.5), howl(690).at(0, 0.22),
			d.noise(8).band(steady(1500), 0.6).shape(gusts).shape(gusts).at(0, 0.07)).looped(7),
		"fire": mix(d.noise(3.5).below(240).above(50).shape(steady(1).wobbling(3.3, 0.25)).at(0, 0.3),
			d.noise(3.5).band(steady(2500), 0.5).at(0, 0.015),
			d.grit(3.5, 45, 3600).at(0, 0.6), d.grit(3.5, 9, 1300).at(0, 1)).looped(3.1),
		"blades": mix(d.noise(1.6).band(func(t float64) float64 { return 330 + 1100*passing(t) }, 3).below(3000).
			shape(passing).at(0, 1),
			d.creak(1.6, steady(16), 190, 470, 1150).at(0, 0.2),
			tone(1.6, steady(2350).wobbling(1/0.375, 0.02)).shape(passing).at(0, 0.02)).looped(1.5),
		"hinge": d.creak(1.7, through(0, 70, 0.4, 170, 0.6, 140, 0.9, 260, 1.2, 110, 1.5, 70, 1.7, 120),
			430, 810, 1270, 2150, 3100).looped(1.5),
	}
	maps.Copy(all, machineLoops())
	maps.Copy(all, climbingLoops())
	return all
}

package main

import (
	"math"
	"math/rand/v2"
)

// random is a seeded source of chance. Each group of sounds has its own, so that changing one leaves the others alone.
type random struct{ source *rand.PCG }

func newRandom(seed uint64) random { return random{rand.NewPCG(seed, 1)} }

func (d random) between(low, high float64) float64 {
	return low + (high-low)*float64(d.source.Uint64()>>11)/(1<<53)
}

func (d random) noise(seconds float64) track {
	return render(seconds, func(float64) float64 { return d.between(-1, 1) })
}

// burst is a puff of noise about a pitch.
func (d random) burst(hertz, q, decay float64) track {
	return d.noise(decay).band(steady(hertz), q).shape(struck(0.001, decay))
}

// grit is so many tiny clicks a second, most of them faint: sand under a boot, or sap in a fire.
func (d random) grit(seconds, clicks, hertz float64) track {
	return render(seconds, func(float64) float64 {
		if d.between(0, rate) > clicks {
			return 0
		}
		return math.Pow(d.between(-1, 1), 3)
	}).band(steady(hertz), 1.3)
}

// whoosh is air past something that is fastest a little before half way.
func (d random) whoosh(seconds, low, high float64) track {
	return d.noise(seconds).band(through(0, low, 0.45*seconds, high, seconds, low), 2.2).below(2.5 * high).
		shape(through(0, 0, 0.45*seconds, 1, 0.7*seconds, 0.25, seconds, 0))
}

func tone(seconds float64, hertz curve) track {
	var phase float64
	return render(seconds, func(t float64) float64 {
		phase += hertz(t) / rate
		return math.Sin(2 * math.Pi * phase)
	})
}

// thump is the weight of a blow: a low tone that drops as it dies.
func thump(from, to, decay float64) track {
	return tone(decay, func(t float64) float64 { return to + (from-to)*math.Exp(-12*t/decay) }).
		shape(struck(0.002, decay))
}

// ring is a struck thing, whose modes are at ratios to its lowest. Higher ones are weaker, and die sooner.
func (d random) ring(hertz, decay float64, ratios ...float64) (out track) {
	for _, ratio := range ratios {
		life := decay / math.Pow(ratio, 0.6)
		mode := tone(life, steady(hertz*ratio*d.between(0.995, 1.005))).shape(struck(0.0005, life))
		out = mix(out, mode.at(0, d.between(0.6, 1)/math.Sqrt(ratio)))
	}
	return out
}

// buzz has every overtone that fits, as a reed, a lip or a throat has.
func buzz(seconds float64, hertz curve) track {
	var phase float64
	return render(seconds, func(t float64) (sample float64) {
		pitch := hertz(t)
		phase += pitch / rate
		for k := 1.0; k*pitch < 9000; k++ {
			sample += math.Sin(2*math.Pi*k*phase) / k * min((9000-k*pitch)/2000, 1)
		}
		return sample
	})
}

// creak is two things that stick and slip so many times a second, heard through the resonances of their wood.
func (d random) creak(seconds float64, slips curve, resonances ...float64) (out track) {
	var strain float64
	clicks := render(seconds, func(t float64) float64 {
		strain += slips(t) / rate
		if strain < 1 {
			return 0
		}
		strain = d.between(-0.04, 0.04)
		return d.between(0.5, 1)
	})
	for i, hertz := range resonances {
		out = mix(out, clicks.band(steady(hertz), 14).at(0, 1/(1+0.4*float64(i))))
	}
	return out
}

// vowel is a throat at a pitch, with the mouth's first two formants. Roughness makes it growl.
func (d random) vowel(seconds float64, pitch, first, second curve, roughness float64) track {
	waver := d.noise(seconds).below(45).peak(1)
	unsteady := func(t float64) float64 {
		return pitch(t) * (1 + (0.02+0.2*roughness)*waver[min(samples(t), len(waver)-1)])
	}
	rattle := steady(1).wobbling(27, 0.7*roughness)
	throat := mix(buzz(seconds, unsteady).at(0, 1), d.noise(seconds).at(0, 0.1+0.35*roughness)).shape(rattle)
	return mix(throat.band(first, 5).at(0, 1), throat.band(second, 8).at(0, 0.55),
		throat.band(steady(2600), 10).at(0, 0.14), throat.below(220).at(0, 0.3))
}

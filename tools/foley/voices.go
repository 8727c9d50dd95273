package main

import "math"

func throats() map[string]track {
	d := newRandom(5)
	puff := d.noise(0.16).band(steady(3000), 0.5).shape(through(0, 0, 0.04, 1, 0.16, 0))
	oof := func(pitch float64) track {
		return mix(d.vowel(0.22, through(0, pitch, 0.04, 1.15*pitch, 0.22, 0.62*pitch),
			through(0, 560, 0.2, 330), through(0, 1050, 0.2, 760), 0.12).
			shape(through(0, 0, 0.015, 1, 0.12, 0.8, 0.22, 0)).at(0, 1), puff.at(0.17, 0.1))
	}
	ow := d.vowel(0.38, through(0, 230, 0.07, 300, 0.38, 165), through(0, 820, 0.1, 800, 0.32, 380),
		through(0, 1350, 0.1, 1250, 0.32, 760), 0.08)
	// The ogre's throat is half as long again, so all its formants are lower.
	ogre := func(seconds float64, pitch curve, open float64) track {
		mouth := func(shut, wide float64) curve {
			return through(0, shut, 0.3*seconds, shut+open*(wide-shut), seconds, shut)
		}
		return d.vowel(seconds, pitch, mouth(270, 620), mouth(620, 1050), 0.8).
			shape(through(0, 0, 0.12*seconds, 1, 0.65*seconds, 0.8, seconds, 0)).drive(2)
	}
	var laugh track
	for i := range 4 {
		pitch := 112 - 9*float64(i)
		laugh = mix(laugh, ogre(0.17, through(0, pitch, 0.17, 0.8*pitch), 0.7).at(0.21*float64(i), 1-0.15*float64(i)))
	}
	return map[string]track{
		"oof": oof(190), "oof_2": ow.shape(through(0, 0, 0.02, 1, 0.25, 0.7, 0.38, 0)),
		"ogre_growl": ogre(1.1, through(0, 58, 0.35, 96, 0.7, 88, 1.1, 55), 0.9),
		"ogre_roar":  ogre(0.6, through(0, 80, 0.35, 150, 0.6, 95), 1),
		"ogre_hurt":  ogre(0.65, through(0, 150, 0.12, 205, 0.65, 70), 0.75),
		"ogre_fall":  ogre(1.8, through(0, 170, 0.2, 215, 1.8, 85).wobbling(6.5, 0.05), 1),
		"ogre_laugh": laugh,
		"ogre_huh":   ogre(0.42, through(0, 72, 0.15, 68, 0.42, 128), 0.4),
	}
}

// note returns the pitch so many semitones above middle C.
func note(semitones float64) float64 { return 261.63 * math.Exp2(semitones/12) }

// horn scoops up to its note, and is brighter as it is louder.
func horn(semitones, seconds float64) track {
	breath := through(0, 0, 0.03, 1, 0.09, 0.75, max(0.6*seconds, 0.1), 0.8, seconds, 0)
	pitch := func(t float64) float64 {
		return note(semitones) * (1 - 0.05*math.Exp(-45*t) + 0.007*min(2*t, 1)*math.Sin(2*math.Pi*5.6*t))
	}
	return buzz(seconds, pitch).filter(func(t float64) float64 { return 400 + 2900*breath(t) }, 1.2, 1, 0, 0).
		shape(breath)
}

func (d random) chimes(gap float64, semitones ...float64) (out track) {
	for i, s := range semitones {
		out = mix(out, d.ring(note(s), 0.8, rodModes...).at(gap*float64(i), 1))
	}
	return out
}

func (d random) slideWhistle(seconds float64, pitch curve) track {
	return mix(tone(seconds, pitch).drive(1.1).at(0, 1), d.noise(seconds).band(pitch, 9).at(0, 0.25)).
		shape(through(0, 0, 0.04, 1, 0.7*seconds, 0.7, seconds, 0))
}

func tunes() map[string]track {
	d := newRandom(6)
	// Two horns and a kettledrum. The last chord gets a tuba and a cymbal.
	var fanfare track
	for _, n := range []struct{ when, upper, lower, length float64 }{
		{0, 7, 4, 0.13}, {0.14, 7, 4, 0.13}, {0.28, 7, 4, 0.13}, {0.42, 12, 7, 0.4},
		{0.84, 9, 5, 0.2}, {1.05, 14, 11, 0.2}, {1.26, 16, 12, 1.3},
	} {
		fanfare = mix(fanfare, horn(n.upper, n.length).at(n.when, 1), horn(n.lower, n.length).at(n.when+0.006, 0.7))
	}
	drum := func(semitones float64) track { return d.ring(note(semitones), 0.9, 1, 1.5, 1.98, 2.44) }
	fanfare = mix(fanfare, horn(-12, 1.3).at(1.26, 0.8), horn(7, 1.3).at(1.27, 0.5),
		drum(-12).at(0.42, 0.9), drum(-17).at(0.84, 0.7),
		drum(-17).at(1.05, 0.8), drum(-12).at(1.26, 1.1),
		d.noise(1.4).above(4500).shape(struck(0.003, 1.9)).at(1.26, 0.45))
	return map[string]track{
		"victory": fanfare,
		"chime":   d.chimes(0.09, 19, 24, 28),
		"respawn": mix(d.whoosh(0.3, 300, 1500).at(0, 0.8), d.chimes(0.05, 12, 16, 19, 24).at(0.1, 0.8)),
		"plummet": d.slideWhistle(1.1, through(-0.5, 1900, 1.3, 420).wobbling(7, 0.012)),
		"get_up":  d.slideWhistle(0.22, through(0, 480, 0.2, 1050)),
	}
}

package main

// efforts are the sounds of a player who strains, shouts and points.
func efforts() map[string]track {
	d := newRandom(41)
	// The throat is all but shut, and lets the breath go at the end.
	heave := func(seconds, pitch float64) track {
		voice := d.vowel(seconds, through(0, pitch, 0.7*seconds, 1.25*pitch, seconds, 0.85*pitch).wobbling(17, 0.025),
			through(0, 290, 0.7*seconds, 360, seconds, 600), through(0, 1250, seconds, 1100), 0.4)
		breath := d.noise(0.2).band(steady(1400), 0.7).shape(through(0, 0, 0.04, 1, 0.2, 0))
		return mix(voice.shape(through(0, 0, 0.05, 0.7, 0.75*seconds, 1, seconds, 0)).drive(1.6).at(0, 1),
			breath.at(0.85*seconds, 0.2))
	}
	hey := func(pitch float64, first, second curve) track {
		voice := d.vowel(0.34, through(0, 0.85*pitch, 0.1, 1.15*pitch, 0.34, 0.8*pitch), first, second, 0.12)
		return mix(d.noise(0.08).band(steady(1700), 0.9).shape(through(0, 0, 0.05, 1, 0.08, 0)).at(0, 0.2),
			voice.shape(through(0, 0, 0.03, 1, 0.22, 0.85, 0.34, 0)).drive(1.8).at(0.05, 1))
	}
	return map[string]track{
		"heave": heave(0.42, 165), "heave_2": heave(0.6, 150), "heave_3": heave(0.3, 185),
		"hey":   hey(270, through(0.1, 620, 0.3, 380), through(0.1, 1750, 0.3, 2250)),
		"hey_2": hey(250, through(0.12, 520, 0.3, 360), through(0.1, 880, 0.28, 2100)),
		"ping":  mix(d.ring(note(19), 0.25, rodModes...).at(0, 0.7), d.ring(note(26), 0.5, rodModes...).at(0.07, 1)),
	}
}

// dragging is something heavy and soft on stone, which comes in tugs.
func dragging() track {
	d := newRandom(42)
	return mix(d.noise(1.9).below(420).above(60).at(0, 0.8), d.noise(1.9).band(steady(950), 0.8).at(0, 0.35),
		d.grit(1.9, 260, 1700).at(0, 0.5)).shape(steady(1).wobbling(1.875, 0.45)).looped(1.6)
}

package main

// Each monster has a register, a rhythm and a material of its own, so that it is known with the eyes shut. The ogre
// growls low under an iron pot, the imp chatters high, the ram bleats and wears a bell, the knight is brass and
// wood, and the glutton is wet.

// swell is the level of a sound that comes in over a share of its length, and dies over the last third.
func swell(seconds, attack float64) curve {
	return through(0, 0, attack*seconds, 1, max(attack, 0.66)*seconds, 0.85, seconds, 0)
}

// syllables says something so many times, at even steps.
func syllables(count int, step float64, say func(i float64) track) (out track) {
	for i := range count {
		out = mix(out, say(float64(i)).at(step*float64(i), 1-0.4*float64(i)/float64(count)))
	}
	return out
}

func ogreSounds() map[string]track {
	d := newRandom(31)
	pot := func(decay float64) track { return d.ring(215, decay, 1, 1.02, 2.6, 2.64, 4.7, 7.2) }
	cry := func(seconds float64, pitch curve) track {
		return d.vowel(seconds, pitch, through(0, 300, seconds, 620), through(0, 620, seconds, 1000), 0.7).
			shape(swell(seconds, 0.2)).drive(2)
	}
	return map[string]track{
		"ogre_step": mix(thump(100, 42, 0.45).drive(3).at(0, 1), d.burst(240, 1, 0.2).at(0, 0.5),
			pot(0.16).at(0.07, 0.22), pot(0.12).at(0.16, 0.12)),
		"ogre_heave": mix(cry(0.16, steady(85)).at(0, 0.6), cry(0.6, through(0, 78, 0.6, 175)).at(0.17, 1)),
		"ogre_gong": mix(pot(1.6).shape(steady(1).wobbling(7, 0.5)).at(0, 1),
			cry(0.6, through(0, 170, 0.6, 65)).at(0.12, 0.8)),
	}
}

func impSounds() map[string]track {
	d := newRandom(32)
	squeal := func(seconds float64, pitch curve, open float64) track {
		return d.vowel(seconds, pitch, steady(650+650*open), steady(3300-1100*open), 0.15).above(500).
			shape(swell(seconds, 0.1))
	}
	hee := func(pitch, open float64) track {
		return mix(d.burst(3600, 1.5, 0.05).at(0, 0.2),
			squeal(0.07, through(0, pitch, 0.07, 0.82*pitch), open).at(0.012, 1))
	}
	pat := func(i float64) track {
		return mix(d.burst(2300+500*i, 3, 0.03).at(0, 1), thump(900, 600, 0.03).at(0, 0.6))
	}
	return map[string]track{
		"imp_giggle":   syllables(6, 0.095, func(i float64) track { return hee(1020-45*i, 0) }),
		"imp_giggle_2": syllables(4, 0.085, func(i float64) track { return hee(780+90*i, 0.2) }),
		"imp_cackle": mix(squeal(0.24, through(0, 620, 0.2, 1180), 1).at(0, 1),
			syllables(7, 0.085, func(i float64) track { return hee(1150-60*i, 0.9) }).at(0.27, 1)),
		"imp_squeak":  squeal(0.26, through(0, 900, 0.07, 1750, 0.26, 1000), 0.4),
		"imp_grumble": syllables(5, 0.11, func(i float64) track { return hee(d.between(480, 620), 0.15*i) }),
		"imp_fall":    squeal(1.3, through(0, 1300, 0.15, 1600, 1.3, 620).wobbling(11, 0.04), 0.1),
		"imp_step":    syllables(3, 0.06, pat),
	}
}

func ramSounds() map[string]track {
	d := newRandom(33)
	// A bleat is a flat "a" that is shaken nine times a second.
	bleat := func(seconds float64, pitch curve, roughness float64) track {
		return d.vowel(seconds, pitch.wobbling(9, 0.06), through(0, 300, 0.07, 760), through(0, 1000, 0.07, 1650),
			roughness).
			shape(steady(1).wobbling(9, 0.65)).shape(swell(seconds, 0.06)).drive(1.6)
	}
	snort := func(seconds float64) track {
		return mix(d.noise(seconds).band(through(0, 1500, seconds, 650), 2).at(0, 1),
			d.noise(seconds).below(300).at(0, 0.7)).
			shape(steady(1).wobbling(38, 0.7)).shape(through(0, 0, 0.02, 1, seconds, 0))
	}
	bell := func() track {
		return mix(d.ring(565, 0.5, 1, 1.48, 2.2, 3.05, 4.4).at(0, 1), d.burst(2600, 1, 0.02).at(0, 0.4))
	}
	hoof := func(hertz float64) track {
		return mix(d.burst(hertz, 7, 0.09).at(0, 1), thump(170, 75, 0.12).at(0, 0.9))
	}
	return map[string]track{
		"ram_bleat":  bleat(0.85, through(0, 190, 0.1, 235, 0.85, 195), 0.2),
		"ram_bellow": bleat(1.2, through(0, 120, 0.15, 185, 1.2, 160), 0.6),
		"ram_dazed":  bleat(1.1, through(0, 280, 0.15, 310, 1.1, 120), 0.15),
		"ram_snort":  mix(snort(0.16).at(0, 0.8), snort(0.34).at(0.2, 1)),
		"ram_paw":    mix(hoof(700).at(0, 0.7), d.grind(0.22, through(0, 1100, 0.22, 520)).at(0.02, 1)),
		"ram_step":   mix(hoof(880).at(0, 1), hoof(680).at(0.09, 0.8), bell().at(0.03, 0.45)),
		"ram_step_2": mix(hoof(800).at(0, 1), hoof(620).at(0.08, 0.9)),
		"ram_crash": mix(thump(130, 40, 0.5).at(0, 1), d.clank(240, 0.9).at(0, 0.8), d.stone(500).at(0, 0.8),
			syllables(4, 0.13, func(float64) track { return bell() }).at(0.12, 0.4)).drive(2),
	}
}

func knightSounds() map[string]track {
	d := newRandom(34)
	// He speaks from inside a tin, which rings at one pitch and its overtones.
	tinny := func(seconds float64, pitch, first, second curve) track {
		voice := d.vowel(seconds, pitch, first, second, 0.05).shape(swell(seconds, 0.1)).above(300)
		return mix(voice.at(0, 1), voice.at(0.0022, 0.7), voice.at(0.0044, 0.5), voice.at(0.0066, 0.3))
	}
	ha := func(seconds float64, pitch curve) track { return tinny(seconds, pitch, steady(820), steady(1350)) }
	whoa := func(seconds float64, pitch curve) track {
		return tinny(seconds, pitch, steady(560).wobbling(4.5, 0.35), steady(980).wobbling(4.5, 0.25))
	}
	step := func(hertz float64) track {
		return mix(d.ring(hertz, 0.22, rodModes...).at(0, 1), d.burst(1800, 1, 0.02).at(0, 0.5),
			d.creak(0.2, through(0, 420, 0.2, 640), 1900, 2900).shape(swell(0.2, 0.4)).at(0.1, 0.16))
	}
	var clatter track
	for i := range 9 {
		clatter = mix(clatter,
			d.clank(d.between(420, 1300), 0.35).at(0.085*float64(i)+d.between(0, 0.05), 1-0.09*float64(i)))
	}
	return map[string]track{
		"knight_step": step(440), "knight_step_2": step(330),
		// The last note is beyond him.
		"knight_bugle": mix(horn(7, 0.11).at(0, 1), horn(12, 0.11).at(0.13, 1), horn(16, 0.11).at(0.26, 1),
			horn(19, 0.2).at(0.39, 1), horn(17.4, 0.32).shape(steady(1).wobbling(22, 0.5)).at(0.56, 0.8)),
		"knight_ha": mix(ha(0.12, steady(290)).at(0, 0.7), ha(0.42, through(0, 340, 0.3, 470)).at(0.17, 1)),
		"knight_scoff": mix(d.ring(1760, 0.6, rodModes...).at(0, 0.8),
			syllables(3, 0.15,
				func(i float64) track { return tinny(0.11, steady(330-30*i), steady(480), steady(880)) }).
				at(0.16, 1)),
		"knight_whoa":    whoa(1.1, through(0, 300, 0.5, 480, 1.1, 250).wobbling(4.5, 0.1)),
		"knight_groan":   whoa(0.6, through(0, 240, 0.3, 190, 0.6, 260)),
		"knight_clatter": clatter,
	}
}

func gluttonSounds() map[string]track {
	d := newRandom(35)
	bubble := func(hertz, seconds float64) track {
		return tone(seconds, through(0, hertz, seconds, 2.4*hertz)).shape(struck(0.004, 1.4*seconds))
	}
	gurgle := func(count int, step float64) track {
		return syllables(count, step, func(float64) track { return bubble(d.between(130, 380), 0.09) })
	}
	smack := func() track { return mix(d.burst(1900, 2.5, 0.04).at(0, 1), bubble(420, 0.05).at(0.005, 0.8)) }
	hum := func(seconds float64, pitch curve) track {
		return buzz(seconds, pitch).below(420).shape(swell(seconds, 0.15))
	}
	belch := d.creak(0.85, through(0, 95, 0.2, 70, 0.6, 62, 0.85, 38), 110, 330, 560, 900, 1250, 2400).
		filter(through(0, 500, 0.25, 1400, 0.85, 450), 2, 1, 0, 0).shape(swell(0.85, 0.04)).drive(3)
	return map[string]track{
		"glutton_step": mix(d.burst(1150, 1.2, 0.07).at(0, 0.8), d.flesh(170).at(0, 0.7),
			bubble(190, 0.13).at(0.06, 1)),
		"glutton_yum": mix(hum(0.65, through(0, 125, 0.25, 215, 0.65, 115)).at(0, 1),
			syllables(3, 0.13, func(float64) track { return smack() }).at(0.66, 0.8)),
		"glutton_gape": mix(
			d.vowel(0.9, through(0, 120, 0.9, 290).wobbling(6, 0.02), through(0, 400, 0.4, 900), steady(1250),
				0.1).at(0, 1),
			d.noise(0.9).band(through(0, 500, 0.9, 2600), 2).at(0, 0.4),
		).shape(through(0, 0, 0.1, 0.5, 0.8, 1, 0.9, 0)),
		"glutton_chomp": mix(d.wood(420).at(0, 0.8), d.flesh(150).at(0, 1), smack().at(0.01, 0.6)),
		"glutton_gulp": mix(thump(420, 90, 0.3).drive(2).at(0, 1), bubble(110, 0.22).drive(2).at(0.17, 1),
			gurgle(5, 0.07).at(0.38, 0.35)),
		"glutton_burp":   mix(bubble(300, 0.07).at(0, 0.8), belch.at(0.04, 1)),
		"glutton_gurgle": gurgle(9, 0.065),
		"glutton_fall": d.vowel(1.6, through(0, 260, 0.2, 300, 1.6, 105).wobbling(13, 0.08),
			steady(520).wobbling(13, 0.4),
			steady(900), 0.1).shape(swell(1.6, 0.05)),
	}
}

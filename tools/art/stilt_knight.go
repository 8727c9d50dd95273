package main

import (
	. "tumbledown/tools/art/sculpt" //nolint:revive,staticcheck // the vocabulary of every model
)

var (
	canary  = RGB(0xffd21e)
	magenta = RGB(0xf0308c)
	armour  = RGB(0x9cb0cc)
)

// stiltLength is from the knight's knee to the floor. A stilt is one limb with the shin that it is strapped to.
const stiltLength = 1.7

var stiltKnightSkeleton = skeleton{
	hips:     boxLimb(Vec{0, stiltLength + 0.34, 0}, Vec{0.42, 0.16, 0.32}, 0),
	chest:    boxLimb(Vec{0, stiltLength + 0.44, 0}, Vec{0.46, 0.34, 0.4}, 0.18),
	head:     ballLimb(Vec{0, stiltLength + 0.82, 0}, 0.23, 0.22),
	upperArm: hangingLimb(Vec{0.32, stiltLength + 0.72, 0}, 0.075, 0.07, -0.22),
	lowerArm: hangingLimb(Vec{0.32, stiltLength + 0.52, 0}, 0.07, 0.03, -0.28),
	upperLeg: hangingLimb(Vec{0.15, stiltLength + 0.28, 0}, 0.09, 0.05, -0.3),
	lowerLeg: hangingLimb(Vec{0.15, stiltLength, 0}, 0.09, 0.04, -stiltLength),
	forearm:  0.17, shin: stiltLength - 0.08, stature: 1.1,
}

// stiltKnight is a very small man with a very large opinion of himself.
func stiltKnight() figure {
	skull := Vec{0, 0.21, 0}
	gauntlet := Join(
		Lathe(10, Profile{{0.045, -0.02}, {0.08, 0.06}, {0.04, 0.05}}).Smooth(),
		Ball(0.07, 0.075, 0.07).At(0, -0.055, 0),
	).Paint(metal, armour)
	return figure{
		hips: Repeat(8, func(i float64) Shape {
			return Sector(2, 45*i, 45*i+45, Profile{{0.31, -0.12}, {0.27, 0}, {0.18, 0.13}}).Smooth().
				Paint(cloth, []Vec{canary, magenta}[int(i)%2])
		}).Scale(1, 1, 0.85),
		chest: Join(
			Ball(0.26, 0.235, 0.24).Paint(metal, armour).At(0, 0.17, -0.01),
			Ring(0.2, 0.028).Paint(metal, gold).At(0, 0.02, 0),
			Ring(0.14, 0.055).Paint(matte, white).At(0, 0.385, 0),
			Block(0.13, 0.13, 0.04, 0.012).Turn(0, 0, 45).Paint(glossy, magenta).At(0, 0.19, -0.24),
		),
		head: greatHelm().At(skull.Elem()),
		upperArm: Join(
			Limb(0.05, 0.045, 0.2).Paint(matte, magenta),
			Band(-10, 90, 0.125, 0.11, 0.125).Turn(0, 0, -25).Paint(metal, gold).At(-0.015, -0.01, 0),
		),
		lowerArm: Limb(0.058, 0.045, 0.15).Paint(metal, armour),
		hand:     gauntlet,
		upperLeg: Limb(0.085, 0.06, 0.28).Paint(matte, magenta),
		lowerLeg: stilt(),
		foot: Lathe(10,
			Profile{{0, -0.08}, {0.13, -0.08}, {0.125, -0.03}, {0.07, 0.03}, {0.075, 0.08}, {0, 0.1}}).Smooth().
			Paint(metal, iron),
		inRight: pennant().Turn(0, -90, 0).Turn(-90, -62, 0).At(0, -0.055, 0),
		inLeft:  buckler().Turn(-90, 0, 0).At(0, -0.05, -0.08),
		face: []Node{
			feature("jaw", skull, Vec{0, -0.02, 0.04}, bevor()),
			feature("eyes", skull, Vec{0, 0.05, -0.2},
				eye(0.055, 0.022, white, honed).Turn(0, -18, 0).At(0.072, 0.05, -0.195).Pair()),
			feature("dazed_eyes", skull, Vec{},
				cross(0.085).Shade(func(_, _, _ Vec) Vec { return white }).Turn(0, -20, 0).At(0.075, 0.05,
					-0.21).Pair()),
		},
	}
}

// stilt hangs from the knee: a shin whose pointed shoe stands on a peg, and the striped pole.
func stilt() Shape {
	const stripes, top = 7, -0.3
	const stripe = (stiltLength - 0.1 + top) / stripes
	pole := func(from, to float64) Shape { return Lathe(8, Profile{{0.062, from}, {0.062, to}}).Smooth() }
	return Join(
		Ball(0.075, 0.075, 0.08).Paint(metal, gold),
		Limb(0.062, 0.055, 0.2).Paint(metal, armour),
		Horn(Vec{0, -0.23, 0.06}, Vec{0, -0.29, -0.24}, Vec{0, -0.14, -0.27}, 0.04, 0.065, 0.05, 0.025, 0).
			Paint(metal, armour),
		Block(0.16, 0.05, 0.26, 0.012).Paint(wood, timbers[0]).At(0, top-0.015, -0.04),
		Spike(Vec{0, top - 0.03, -0.07}, Vec{0, top - 0.3, -0.03}, 0.07).Paint(wood, oldTimbers[0]),
		Repeat(stripes, func(i float64) Shape {
			return pole(top-(i+1)*stripe, top-i*stripe).Paint(skin, []Vec{canary, ink.Mul(2.5)}[int(i)%2])
		}),
	)
}

// greatHelm is about the skull's centre. Its visor is up, and a moustache has got out.
func greatHelm() Shape {
	feather := func(rise, reach float64, color Vec) Shape {
		return Horn(Vec{0, 0.3, 0}, Vec{0, 0.3 + 1.5*rise, 0.1 * reach}, Vec{0, 0.3 + 0.55*rise, reach},
			0.02, 0.06, 0.095, 0.105, 0.08, 0).Scale(0.7, 1, 1).Paint(matte, color)
	}
	return Join(
		Ball(0.205, 0.2, 0.205).Paint(matte, ink),
		Sector(10, -122, 122, Profile{{0.24, -0.19}, {0.225, -0.1}, {0.23, 0.12}}).Smooth().Paint(metal, armour),
		Lathe(16, Profile{{0.2, 0.11}, {0.235, 0.115}, {0.2, 0.22}, {0.1, 0.29}, {0.03, 0.34}}).Smooth().
			Paint(metal, armour),
		Ring(0.232, 0.02).Paint(metal, gold).At(0, 0.125, 0),
		Spike(Vec{0, 0.18, -0.12}, Vec{0, 0.27, -0.42}, 0.085).Scale(1.9, 1, 1).Paint(metal, armour.Mul(0.8)),
		Ball(0.045, 0.042, 0.055).Paint(skin, blush).At(0, -0.02, -0.235),
		Horn(Vec{0.005, -0.06, -0.24}, Vec{0.27, -0.19, -0.26}, Vec{0.37, 0.04, -0.2}, 0.025, 0.052, 0.046, 0.028,
			0.014, 0).
			Paint(matte, white).Pair(),
		feather(0.42, 0.5, magenta),
		feather(0.3, 0.42, canary).Turn(0, 50, 0).Pair(),
	)
}

// bevor guards the chin. It is about the skull's centre.
func bevor() Shape {
	return Sector(6, 112, 248, Profile{{0.17, -0.22}, {0.235, -0.17}, {0.245, -0.08}, {0.2, -0.08}}).Smooth().
		Paint(metal, armour)
}

// pennant is a short lance that stands on +Y, with its grip at the origin.
func pennant() Shape {
	return Join(
		Lathe(6, Profile{{0, -0.2}, {0.022, -0.2}, {0.018, 0.95}}).Smooth().Paint(wood, timbers[0]),
		Lathe(10, Profile{{0, 0.09}, {0.11, 0.08}, {0.02, 0.22}}).Smooth().Paint(metal, gold),
		Spike(Vec{0, 0.93, 0}, Vec{0, 1.12, 0}, 0.04).Paint(metal, armour),
		Sheet(4, 1, func(column, row int) Vec {
			along := float64(column) / 4
			return Vec{0.04 * Sin(360*along), 0.78 + 0.28*(float64(row)-0.5)*(1.02-along), 0.5 * along}
		}).Smooth().Paint(cloth, magenta),
	)
}

// buckler faces +Y.
func buckler() Shape {
	return Join(
		Repeat(4, func(i float64) Shape {
			return Sector(3, 90*i, 90*i+90, Profile{{0.19, 0}, {0, 0.05}}).Smooth().
				Paint(cloth, []Vec{canary, magenta}[int(i)%2])
		}),
		Ring(0.19, 0.018).Paint(metal, armour),
		Ball(0.05, 0.04, 0.05).Paint(metal, armour).At(0, 0.045, 0),
	)
}

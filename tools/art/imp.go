package main

import (
	. "tumbledown/tools/art/sculpt" //nolint:revive,staticcheck // the vocabulary of every model
)

var (
	scarlet = RGB(0xf2382c)
	maroon  = RGB(0x8c1c3c)
)

var impSkeleton = skeleton{
	hips:     boxLimb(Vec{0, 0.26, 0}, Vec{0.16, 0.08, 0.14}, 0),
	chest:    boxLimb(Vec{0, 0.31, 0}, Vec{0.18, 0.15, 0.15}, 0.08),
	head:     ballLimb(Vec{0, 0.47, 0}, 0.15, 0.14),
	upperArm: hangingLimb(Vec{0.145, 0.44, 0}, 0.04, 0.03, -0.13),
	lowerArm: hangingLimb(Vec{0.145, 0.32, 0}, 0.04, 0.02, -0.17),
	upperLeg: hangingLimb(Vec{0.055, 0.23, 0}, 0.04, 0.02, -0.12),
	lowerLeg: hangingLimb(Vec{0.055, 0.13, 0}, 0.045, 0.02, -0.13),
	forearm:  0.11, shin: 0.095, stature: 1,
}

// imp is a burglar: all ears and grin, in a mask and a striped jersey.
func imp() figure {
	skull := Vec{0, 0.14, 0}
	return figure{
		hips: Join(
			Ball(0.095, 0.07, 0.085).Paint(skin, scarlet),
			Horn(Vec{0, 0, 0.06}, Vec{0, -0.08, 0.36}, Vec{0, 0.22, 0.32}, 0.022, 0.018, 0.015, 0.013, 0.012, 0.012).
				Paint(skin, scarlet),
			Spike(Vec{0, 0.2, 0}, Vec{0, 0.33, 0}, 0.065).Scale(1, 1, 0.4).Paint(cloth, maroon).At(0, 0, 0.322),
		),
		chest:    Join(jersey(), batWing().Turn(0, -35, 0).At(0.03, 0.11, 0.07).Pair()),
		head:     impHead().At(skull.Elem()),
		upperArm: Limb(0.034, 0.024, 0.12).At(-0.008, 0, 0).Paint(matte, ink.Mul(2)),
		lowerArm: Limb(0.022, 0.022, 0.11).Paint(skin, scarlet),
		hand: Join(
			Ball(0.03, 0.035, 0.035).At(0, -0.02, 0),
			Repeat(3, func(i float64) Shape {
				return Spike(Vec{0, -0.03, 0}, Vec{-0.015, -0.1, 0}, 0.016).Turn(32*(i-1), 0, 0)
			}),
		).Paint(skin, scarlet),
		upperLeg: Limb(0.036, 0.024, 0.1).Paint(skin, scarlet),
		lowerLeg: Limb(0.024, 0.02, 0.095).Paint(skin, scarlet),
		foot: Horn(Vec{0, -0.005, 0.035}, Vec{0, -0.03, -0.13}, Vec{0, 0.04, -0.14}, 0.012, 0.034, 0.03, 0.016, 0).
			Paint(skin, maroon),
		face: []Node{
			feature("jaw", skull, Vec{0, -0.02, 0.06}, impJaw()),
			feature("eyes", skull, Vec{0, 0.04, -0.13},
				eye(0.047, 0.017, RGB(0xffe860), evilEye).Scale(1, 0.9, 1).Turn(0, -22, 14).At(0.066, 0.04,
					-0.128).Pair()),
			feature("dazed_eyes", skull, Vec{},
				cross(0.07).Shade(func(_, _, _ Vec) Vec { return straw }).Turn(0, -25, 0).At(0.068, 0.04,
					-0.142).Pair()),
		},
	}
}

func jersey() Shape {
	outline := Profile{{0.085, -0.04}, {0.112, 0}, {0.118, 0.04}, {0.112, 0.08}, {0.105, 0.12}, {0.03, 0.17}}
	return Repeat(len(outline)-1, func(i float64) Shape {
		return Lathe(12, outline[int(i):int(i)+2]).Smooth().Paint(matte, []Vec{ink.Mul(2), white}[int(i)%2])
	}).Scale(1.05, 1, 0.88)
}

// batWing reaches toward +X.
func batWing() Shape {
	edge := []Vec{
		{0.07, 0.11, 0}, {0.22, 0.09, 0}, {0.15, 0.03, 0}, {0.17, -0.04, 0}, {0.09, -0.02, 0}, {0.06, -0.08, 0},
	}
	return Sheet(len(edge)-1, 1, func(column, row int) Vec { return edge[column].Mul(float64(row)) }).Paint(cloth,
		maroon)
}

// impTeeth is a row that points down, round the front of the head.
func impTeeth(count int, radius float64) Shape {
	return Repeat(count, func(i float64) Shape {
		return Spike(Vec{0, 0.005, -radius}, Vec{0, -0.042, -radius}, 0.021).Turn(0, 17*(i-float64(count-1)/2), 0)
	}).Scale(1.15, 1, 1).Paint(glossy, white)
}

// impHead is about the skull's centre.
func impHead() Shape {
	ear := func(width float64) Shape {
		return Horn(Vec{0.13, 0, 0}, Vec{0.27, 0.01, 0}, Vec{0.42, 0.16, 0}, 0.4*width, width, 0.9*width, 0.5*width, 0)
	}
	return Join(
		Band(-12, 90, 0.175, 0.16, 0.15).Paint(skin, scarlet),
		Band(1, 30, 0.18, 0.168, 0.155).Paint(matte, ink),
		Spike(Vec{0, 0.04, 0.14}, Vec{0.07, -0.02, 0.25}, 0.022).Paint(matte, ink).Pair(),
		Ball(0.15, 0.06, 0.125).Paint(matte, gullet).At(0, -0.05, 0),
		impTeeth(7, 0.132).At(0, -0.032, 0),
		Horn(Vec{0, 0, -0.13}, Vec{0, -0.01, -0.2}, Vec{0, 0.03, -0.235}, 0.03, 0.026, 0.016, 0).Paint(skin, scarlet),
		Join(
			ear(0.075).Scale(1, 1, 0.3).Paint(skin, scarlet),
			ear(0.045).Scale(0.92, 0.9, 0.3).Paint(skin, RGB(0xffa070)).At(0, 0, -0.016),
		).Turn(0, -12, 0).Pair(),
		Horn(Vec{0.07, 0.12, -0.03}, Vec{0.13, 0.2, -0.04}, Vec{0.08, 0.27, -0.05}, 0.036, 0.03, 0.018, 0).
			Paint(glossy, straw).Pair(),
	)
}

// impJaw is about the skull's centre.
func impJaw() Shape {
	return Join(
		Band(-90, 0, 0.162, 0.075, 0.138).Paint(skin, scarlet).At(0, -0.078, 0),
		Lathe(14, Profile{{0.162, 0}, {0, -0.01}}).Scale(1, 1, 0.85).Paint(matte, gullet).At(0, -0.078, 0),
		impTeeth(6, 0.122).Scale(1, -1, 1).At(0, -0.082, 0),
	)
}

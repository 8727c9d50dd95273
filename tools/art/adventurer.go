package main

import (
	"math"

	. "tumbledown/tools/art/sculpt" //nolint:revive,staticcheck // the vocabulary of every model
)

var (
	peach    = RGB(0xf2b48c)
	blush    = RGB(0xe87f6c)
	glove    = RGB(0xc08a4e)
	boot     = RGB(0x8a5430)
	breeches = RGB(0x4d4660)
)

// adventurer is the player: a big-headed squire under a kettle hat.
func adventurer() figure {
	skull := Vec{0, 0.21, 0}
	return figure{
		hips: Join(
			Ball(0.19, 0.15, 0.15).Paint(matte, breeches),
			Lathe(16, Profile{{0.17, -0.1}, {0.245, -0.15}, {0.25, -0.12}, {0.2, 0.07}, {0, 0.14}}).Smooth().
				Scale(1, 1, 0.82).Paint(tint, white).Fade(-0.1, 0.1, 0.7),
			Lathe(16, Profile{{0.2, 0.03}, {0.222, 0.035}, {0.215, 0.105}, {0.18, 0.11}}).Smooth().Scale(1, 1, 0.84).
				Paint(skin, leather),
			buckle(0.1).At(0, 0.07, -0.185),
			Block(0.11, 0.12, 0.07, 0.018).Smooth().Paint(skin, leather.Mul(1.5)).Turn(8, -35, 0).
				At(0.135, -0.01, -0.165),
		),
		chest: adventurerChest(),
		head:  adventurerHead().At(skull.Elem()),
		upperArm: Join(Limb(0.078, 0.062, 0.25).Paint(tint, white.Mul(0.8)),
			Limb(0.095, 0.085, 0.05).At(-0.01, 0, 0).Paint(tint, white)),
		lowerArm: Limb(0.064, 0.054, 0.2).Paint(tint, white.Mul(0.6)),
		hand: Join(
			Lathe(12, Profile{{0.055, -0.02}, {0.066, 0.02}, {0.088, 0.075}, {0.05, 0.065}}).Smooth().
				Paint(skin, glove.Mul(0.7)),
			fist(0.092).Paint(skin, glove).At(0, -0.075, 0),
		),
		upperLeg: Limb(0.1, 0.08, 0.33).Paint(matte, breeches),
		lowerLeg: Join(
			Limb(0.08, 0.065, 0.2).Paint(matte, breeches),
			Lathe(12, Profile{{0.074, -0.33}, {0.08, -0.19}, {0.102, -0.185}, {0.11, -0.1}, {0.06, -0.1}}).Smooth().
				Paint(skin, boot).Stain(Vec{0, -0.12, 0}, 0.17, glove),
		),
		foot: Join(
			Limb(0.078, 0.085, 0.015).Paint(skin, boot),
			Band(0, 90, 0.104, 0.125, 0.135).Paint(skin, boot).Stain(Vec{0, 0.06, -0.13}, 0.13, glove).
				At(0, -0.07, -0.105),
			buckle(0.06).Turn(38, 0, 0).At(0, 0.05, -0.07),
			Lathe(16, Profile{{0, 0}, {1, 0}, {1, 0.032}, {0, 0.032}}).Smooth().Scale(0.112, 1, 0.178).
				Paint(matte, leather.Mul(0.35)).At(0, -0.1, -0.075),
		),
		face: []Node{
			adventurerMouth(skull),
			feature("helmet", skull, Vec{}, kettleHat().Turn(13, 0, -4).At(0, 0.105, 0.018)),
			feature("eyes", skull, Vec{0, 0.03, -0.17},
				eye(0.058, 0.032, white, glossy).Scale(1, 1.15, 1).Turn(0, -16, 0).At(0.078, 0.03, -0.17).Pair()),
			feature("dazed_eyes", skull, Vec{}, cross(0.085).Turn(0, -22, 0).At(0.08, 0.03, -0.192).Pair()),
		},
	}
}

func adventurerChest() Shape {
	torso := Lathe(16, Profile{
		{0, -0.09}, {0.13, -0.06}, {0.195, 0.01}, {0.222, 0.13}, {0.232, 0.25}, {0.2, 0.34}, {0.11, 0.4}, {0, 0.41},
	})
	return Join(
		torso.Smooth().Scale(1, 1, 0.78).Paint(tint, white).Fade(0.25, 0, 0.72),
		Ring(0.12, 0.045).Paint(matte, bone).Turn(-8, 0, 0).At(0, 0.385, 0),
		Box(0.1, 0.1, 0.03).Bevel(0.01, AllEdges).Shape().Turn(0, 0, 45).Scale(0.85, 1.1, 1).Paint(metal, gold).
			At(0, 0.21, -0.175),
		Block(0.28, 0.26, 0.13, 0.035).Smooth().Paint(skin, leather.Mul(1.3)).At(0, 0.17, 0.19),
		buckle(0.055).At(0, 0.19, 0.26),
		Limb(0.058, 0.058, 0.24).Turn(0, 0, 90).Paint(sacking, RGB(0x6f8f5a)).At(-0.12, 0.34, 0.2),
	)
}

func kettleHat() Shape {
	return Join(
		Band(0, 90, 0.222, 0.165, 0.218).Paint(metal, steel),
		Lathe(20, Profile{{0.18, 0}, {0.29, -0.03}, {0.295, -0.014}, {0.215, 0.025}}).Smooth().
			Paint(metal, steel.Mul(0.8)),
		Ring(0.218, 0.018).Paint(metal, gold).At(0, 0.028, 0),
		Horn(Vec{0, 0.14, -0.02}, Vec{0, 0.33, 0.04}, Vec{0, 0.19, 0.25}, 0.015, 0.04, 0.055, 0.05, 0.03, 0).
			Paint(tint, white),
	)
}

// adventurerHead is about the skull's centre.
func adventurerHead() Shape {
	hair := RGB(0x8a4520)
	return Join(
		Limb(0.07, 0.075, 0.1).At(0, -0.12, 0).Paint(skin, peach.Mul(0.8)),
		Ball(0.215, 0.205, 0.205).Paint(skin, peach).Stain(Vec{0.13, -0.06, -0.15}, 0.08, blush).
			Stain(Vec{-0.13, -0.06, -0.15}, 0.08, blush),
		Ball(0.215, 0.17, 0.18).Paint(matte, hair).At(0, 0.035, 0.05),
		Ball(0.025, 0.048, 0.036).Paint(skin, peach).At(0.215, -0.015, -0.01).Pair(),
		Ball(0.045, 0.038, 0.046).Paint(skin, Mix(peach, blush, 0.6)).At(0, -0.03, -0.205),
		Horn(Vec{0.035, 0.1, -0.18}, Vec{0.08, 0.12, -0.172}, Vec{0.13, 0.085, -0.145}, 0, 0.014, 0.015, 0.012, 0).
			Paint(matte, hair).Pair(),
		Ball(0.15, 0.07, 0.16).Paint(matte, hair).At(0, 0.16, 0.01),
	)
}

// adventurerMouth hangs from its upper lip, along the chin, so that stretching it along its own Y opens it.
func adventurerMouth(skull Vec) Node {
	const radius, latitude, slope = 0.208, -25, 36
	lip := Vec{0, Sin(latitude), -Cos(latitude)}.Mul(radius)
	return Node{
		Name: "mouth", Position: skull.Add(lip), Pitch: -slope,
		Shape: grin(radius, latitude).At(0, -lip[1], -lip[2]).Turn(slope, 0, 0),
	}
}

// eye looks toward -Z.
func eye(radius, pupil float64, color Vec, m *Material) Shape {
	lens := func(radius, bulge float64) Shape {
		return Lathe(14, Profile{{radius, -bulge}, {radius, 0}, {radius * 0.7, bulge * 0.7}, {0, bulge}}).Smooth().
			Turn(-90, 0, 0)
	}
	return Join(
		lens(radius, radius*0.62).Paint(m, color),
		lens(pupil, pupil*0.45).Paint(glossy, ink).At(-radius*0.14, 0, -radius*0.54),
		Ball(pupil*0.28, pupil*0.28, pupil*0.2).Paint(glossy, white).
			At(-radius*0.14+pupil*0.3, pupil*0.35, -radius*0.54-pupil*0.36),
	)
}

// grin is an open smile on the front of a ball, with its upper lip at the given latitude.
func grin(radius, latitude float64) Shape {
	lip := func(from, to, lift float64) Shape {
		return Sheet(10, 2, func(column, row int) Vec {
			x := 1 - float64(column)/5
			open := from + (to-from)*float64(row)/2
			pitch, yaw := latitude+5*x*x-15*open*math.Sqrt(1.001-x*x), 24*x
			return Vec{Sin(yaw) * Cos(pitch), Sin(pitch), -Cos(yaw) * Cos(pitch)}.Mul(radius + lift)
		}).Smooth()
	}
	return Join(lip(1, 0, 0).Paint(matte, RGB(0x5a1820)), lip(0.35, 0.04, 0.002).Paint(glossy, white))
}

// fist is a right hand, hanging with its thumb forward.
func fist(size float64) Shape {
	return Join(
		Ball(size*0.85, size, size*0.95),
		Ball(size*0.36, size*0.55, size*0.36).Turn(25, 0, 0).At(-size*0.35, -size*0.05, -size*0.85),
		Repeat(3, func(i float64) Shape {
			return Ball(size*0.58, size*0.42, size*0.32).At(-size*0.1, -size*0.68, (i-1)*size*0.52)
		}),
	)
}

func buckle(size float64) Shape {
	return Join(Block(size, size*0.9, 0.025, 0.006).Paint(metal, gold),
		Box(size*0.5, size*0.45, 0.03).Shape().Paint(matte, leather.Mul(0.4)))
}

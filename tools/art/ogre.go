package main

import (
	"slices"

	. "tumbledown/tools/art/sculpt" //nolint:revive,staticcheck // the vocabulary of every model
)

var (
	hide      = RGB(0x74b048)
	paleHide  = RGB(0xd2dc8a)
	darkHide  = RGB(0x4c8540)
	gullet    = RGB(0x3c1016)
	loincloth = RGB(0x7c3f2a)
)

// ogre is the enemy: all belly, fists and underbite.
func ogre() figure {
	skull := Vec{0, 0.17, -0.03}
	return figure{
		hips:  ogreHips(),
		chest: ogreChest(),
		head:  ogreHead().At(skull.Elem()),
		upperArm: Join(
			Limb(0.16, 0.115, 0.345).Turn(0, 0, 10).Paint(skin, hide),
			pauldron().Turn(0, 0, -28).At(0.005, 0.03, 0),
		),
		lowerArm: Join(
			Limb(0.12, 0.135, 0.22).Paint(skin, hide),
			Lathe(14, Profile{{0.12, -0.29}, {0.158, -0.28}, {0.152, -0.15}, {0.11, -0.14}}).Smooth().
				Paint(skin, leather.Mul(0.6)),
			Spike(Vec{0.145, -0.215, 0}, Vec{0.215, -0.215, 0}, 0.032).Paint(metal, steel).Around(6),
		),
		hand:     fist(0.155).Paint(skin, hide).Fade(0.05, -0.17, 0.72).At(0, -0.11, 0),
		upperLeg: Limb(0.155, 0.125, 0.25).Paint(skin, Mix(hide, darkHide, 0.5)),
		lowerLeg: Limb(0.125, 0.105, 0.19).Paint(skin, hide).Fade(0, -0.3, 0.75),
		foot: Join(
			Ball(0.14, 0.085, 0.19).Paint(skin, hide.Mul(0.8)).At(0, -0.018, -0.06),
			Repeat(3, func(i float64) Shape {
				toe := Join(Ball(0.05, 0.05, 0.06).Paint(skin, hide.Mul(0.8)),
					Ball(0.03, 0.02, 0.035).Paint(glossy, bone).At(0, 0.018, -0.04))
				return toe.At(0, -0.05, -0.215).Turn(0, (i-1)*22, 0)
			}),
		),
		face: []Node{
			feature("jaw", skull, Vec{0, -0.04, 0.05}, ogreJaw()),
			feature("eyes", skull, Vec{0, 0.066, -0.165}, Join(
				eye(0.052, 0.019, RGB(0xfff0b0), evilEye).Turn(0, -16, 0).At(0.085, 0.068, -0.165),
				eye(0.044, 0.016, RGB(0xfff0b0), evilEye).Turn(0, -16, 0).At(0.085, 0.064, -0.168).Mirror(),
			)),
			feature("dazed_eyes", skull, Vec{}, cross(0.08).Turn(0, -25, 0).At(0.088, 0.055, -0.187).Pair()),
		},
	}
}

func pauldron() Shape {
	return Join(
		Band(10, 90, 0.182, 0.17, 0.186).Paint(metal, iron.Mul(1.4)),
		Ring(0.18, 0.02).Paint(metal, gold.Mul(0.7)).At(0, 0.03, 0),
		Spike(Vec{0, 0.15, 0}, Vec{0, 0.3, 0}, 0.048).Paint(glossy, bone),
	)
}

func ogreHips() Shape {
	d := newRandom(3)
	skirt := Sheet(20, 2, func(column, row int) Vec {
		angle := 18 * float64(column)
		radius := []float64{0.365, 0.355, 0.32}[row]
		y := []float64{-0.16, -0.06, 0.08}[row]
		if row == 0 && column%2 == 0 {
			y -= 0.09 + 0.03*Sin(3*angle)
		}
		return Vec{radius * Sin(angle), y, 0.88 * radius * Cos(angle)}
	})
	return Join(
		Ball(0.31, 0.2, 0.27).Paint(matte, loincloth.Mul(0.5)),
		skirt.Smooth().Paint(cloth, loincloth).Shade(func(p, _, c Vec) Vec { return c.Mul(1 - 2*p.Y()) }),
		d.paint(Lathe(20, Profile{{0.32, 0.01}, {0.362, 0.02}, {0.362, 0.12}, {0.3, 0.14}}).Smooth().Scale(1, 1, 0.92),
			skin, []Vec{leather.Mul(0.45)}),
		skull().Scale(0.62, 0.62, 0.45).At(0, -0.025, -0.345),
	)
}

func ogreChest() Shape {
	return Join(
		Ball(0.365, 0.33, 0.345).At(0, 0.19, -0.025).Paint(skin, hide).Shade(func(p, _, c Vec) Vec {
			return Mix(paleHide, c, (p.Sub(Vec{0, 0.16, -0.37}).Len()-0.2)/0.14)
		}),
		Ball(0.4, 0.24, 0.27).At(0, 0.46, 0.03).Paint(skin, hide).Stain(Vec{0, 0.55, 0.3}, 0.4, darkHide),
		necklace(),
		Ring(0.02, 0.011).Turn(80, 0, 0).Paint(skin, Mix(paleHide, darkHide, 0.6)).At(0, 0.12, -0.358),
		Repeat(4, func(i float64) Shape {
			return Spike(Vec{0, 0, 0.24}, Vec{0, 0.03, 0.39 - 0.01*i}, 0.055).Paint(glossy, bone).Turn(i*22-48, 0, 0).
				At(0, 0.42, 0.03)
		}),
	)
}

// necklace is a cord of other creatures' teeth, lying on the chest.
func necklace() Shape {
	left := Vec{-0.27, 0.6, -0.1}
	low := Vec{0, 0.24, -0.5}
	right := Vec{0.27, 0.6, -0.1}
	return Join(
		Horn(left, low, right, slices.Repeat([]float64{0.015}, 9)...).Paint(matte, leather.Mul(0.5)),
		Repeat(5, func(i float64) Shape {
			t := 0.22 + 0.14*i
			root := Mix(Mix(left, low, t), Mix(low, right, t), t)
			return Spike(root, root.Add(Vec{0.25 * root.X(), -0.105, -0.075}), 0.027).Paint(glossy, bone)
		}),
	)
}

// ogreJaw is about the skull's centre.
func ogreJaw() Shape {
	tusk := Horn(Vec{0.125, -0.1, -0.215}, Vec{0.165, -0.04, -0.27}, Vec{0.15, 0.045, -0.265}, 0.034, 0.031, 0.021, 0).
		Paint(glossy, bone)
	return Join(
		Band(-90, 20, 0.245, 0.125, 0.225).Paint(skin, hide).At(0, -0.12, -0.04).
			Stain(Vec{0, -0.2, -0.24}, 0.16, paleHide),
		Lathe(18, Profile{{0.231, 0}, {0.2, 0.012}}).Scale(1, 1, 0.918).Paint(skin, darkHide).At(0, -0.078, -0.04),
		Lathe(18, Profile{{0.2, 0.012}, {0, 0}}).Scale(1, 1, 0.918).Paint(matte, gullet).At(0, -0.078, -0.04),
		Ball(0.085, 0.025, 0.1).Paint(skin, blush.Mul(0.6)).At(0, -0.075, -0.11),
		Horn(Vec{-0.205, -0.075, -0.13}, Vec{0, -0.125, -0.385}, Vec{0.205, -0.075, -0.13}, 0.015,
			0.028, 0.032, 0.033, 0.033, 0.032, 0.028, 0.015).Paint(skin, darkHide),
		tusk, tusk.Scale(1, 0.8, 1).At(0, -0.02, 0).Mirror(),
		Repeat(3, func(i float64) Shape {
			return Block(0.04, 0.05, 0.02, 0.006).Paint(glossy, bone).Turn(0, 0, 9*i-12).
				At(0.055*(i-1), -0.062-0.006*i, -0.245)
		}),
	)
}

// ogreHead is about the skull's centre.
func ogreHead() Shape {
	horn := Horn(Vec{0.12, 0.11, 0}, Vec{0.39, 0.13, -0.01}, Vec{0.3, 0.42, -0.07},
		0.072, 0.07, 0.062, 0.052, 0.04, 0.024, 0).
		Paint(glossy, bone).Fade(0.3, 0.08, 0.45)
	return Join(
		Band(-25, 90, 0.2, 0.21, 0.2).Paint(skin, hide).At(0, 0.02, 0).Stain(Vec{0, 0.24, 0.05}, 0.2, darkHide),
		Ball(0.175, 0.1, 0.175).Paint(matte, gullet).At(0, -0.075, -0.005),
		Spike(Vec{0.065, -0.05, -0.17}, Vec{0.068, -0.125, -0.18}, 0.024).Paint(glossy, bone).Pair(),
		Ball(0.058, 0.044, 0.055).Paint(skin, Mix(hide, blush, 0.35)).At(0, 0.008, -0.208),
		Ball(0.034, 0.028, 0.034).Paint(skin, Mix(hide, blush, 0.2)).At(0.052, -0.004, -0.195).Pair(),
		Horn(Vec{0.005, 0.075, -0.205}, Vec{0.09, 0.135, -0.215}, Vec{0.17, 0.15, -0.1}, 0.005,
			0.028, 0.033, 0.03, 0.005).Paint(matte, RGB(0x2a3020)).Pair(),
		Horn(Vec{0.17, 0, 0}, Vec{0.26, 0, 0.01}, Vec{0.34, 0.06, 0.06}, 0.04, 0.06, 0.04, 0).Scale(1, 1, 0.5).
			Paint(skin, hide).Pair(),
		Ring(0.036, 0.009).Turn(90, 0, 0).Paint(metal, gold).At(0.27, -0.06, 0),
		horn.Pair(),
		Repeat(3, func(i float64) Shape {
			return Horn(Vec{0, 0.19, 0}, Vec{0, 0.3, -0.01}, Vec{0, 0.32, 0.08}, 0.04, 0.035, 0.02, 0).
				Paint(matte, RGB(0xc4452a)).Turn(24*i-16, 0, 0)
		}),
	)
}

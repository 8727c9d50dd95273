package main

import (
	. "tumbledown/tools/art/sculpt" //nolint:revive,staticcheck // the vocabulary of every model
)

var (
	ginger = RGB(0xf07a1e)
	tartan = RGB(0xc8402c)
	fleece = RGB(0xfaf0dc)
)

// cragOgre is the dungeon's enemy's cousin from the heights: blue and one-eyed, in mittens and a cooking pot.
func cragOgre() figure {
	skull := Vec{0, 0.17, -0.03}
	kin := ogre()
	return figure{
		hips:  kilt(),
		chest: cragOgreChest(),
		head:  cragOgreHead().At(skull.Elem()),
		upperArm: Join(
			chilled(Limb(0.16, 0.115, 0.345).Turn(0, 0, 10).Paint(skin, hide)),
			shag(0.19, 0.2).Turn(0, 0, 24).At(0.01, 0.03, 0),
		),
		lowerArm: Join(
			chilled(Limb(0.12, 0.145, 0.22).Paint(skin, hide)),
			Ring(0.14, 0.03).Paint(sacking, rope).At(0, -0.17, 0),
			Ring(0.145, 0.03).Paint(sacking, rope).At(0, -0.225, 0),
		),
		hand:     fist(0.185).Paint(sacking, tartan).Fade(0.05, -0.2, 0.72).At(0, -0.125, 0),
		upperLeg: chilled(kin.upperLeg),
		lowerLeg: chilled(kin.lowerLeg),
		foot:     chilled(kin.foot),
		face: []Node{
			feature("jaw", skull, Vec{0, -0.04, 0.05}, Join(chilled(ogreJaw()), beard())),
			feature("eyes", skull, Vec{0, 0.085, -0.17}, eye(0.088, 0.034, RGB(0xfff0b0), evilEye).At(0, 0.085, -0.17)),
			feature("dazed_eyes", skull, Vec{}, cross(0.13).At(0, 0.08, -0.205)),
		},
	}
}

// chilled turns what is green blue, and leaves the rest.
func chilled(s Shape) Shape {
	return s.Shade(func(_, _, c Vec) Vec {
		if c[1] <= c[0] {
			return c
		}
		return Vec{1.2 * c[2], 1.35 * c[0], 1.55 * c[1]}
	})
}

// shag is a cap of long fur, whose tufts hang a length below its middle.
func shag(radius, length float64) Shape {
	const tufts = 9
	return Sheet(2*tufts, 4, func(column, row int) Vec {
		angle, tuft := 180*float64(column)/tufts, float64(column%2)
		out := radius * []float64{1.02 + 0.2*tuft, 1 + 0.08*tuft, 0.85, 0.5, 0}[row]
		y := []float64{-length * (0.3 + 0.7*tuft), 0, 0.5 * radius, 0.82 * radius, 0.92 * radius}[row]
		return Vec{out * Sin(angle), y, out * Cos(angle)}
	}).Smooth().Paint(cloth, fleece).Fade(0.05, -length, 0.72)
}

func kilt() Shape {
	const pleats = 10
	pleat := func(i float64) Shape {
		color := []Vec{tartan, RGB(0x7a2028)}[int(i)%2]
		panel := func(profile Profile) Shape { return Sector(2, 360*i/pleats, 360*(i+1)/pleats, profile).Smooth() }
		return Join(
			panel(Profile{{0.39, -0.24}, {0.382, -0.16}}).Paint(cloth, color),
			panel(Profile{{0.382, -0.16}, {0.378, -0.125}}).Paint(cloth, Mix(color, straw, 0.6)),
			panel(Profile{{0.378, -0.125}, {0.33, 0.08}}).Paint(cloth, color),
		)
	}
	return Join(
		Ball(0.31, 0.2, 0.27).Paint(matte, loincloth.Mul(0.5)),
		Repeat(pleats, pleat).Scale(1, 1, 0.9),
		Ring(0.35, 0.04).Scale(1, 1, 0.92).Paint(sacking, rope).At(0, 0.06, 0),
		buckle(0.17).At(0, 0.04, -0.365),
	)
}

func cragOgreChest() Shape {
	return Join(
		chilled(Join(
			Ball(0.365, 0.33, 0.345).At(0, 0.19, -0.025).Paint(skin, hide).Shade(func(p, _, c Vec) Vec {
				return Mix(paleHide, c, (p.Sub(Vec{0, 0.16, -0.37}).Len()-0.2)/0.14)
			}),
			Ball(0.4, 0.24, 0.27).At(0, 0.46, 0.03).Paint(skin, hide),
			Ring(0.02, 0.011).Turn(80, 0, 0).Paint(skin, darkHide).At(0, 0.1, -0.355),
		)),
		shag(0.36, 0.34).Scale(1.1, 0.8, 0.78).Turn(22, 0, 0).At(0, 0.53, 0.13),
	)
}

// beard is about the skull's centre.
func beard() Shape {
	return Join(
		Repeat(5, func(i float64) Shape {
			long := 0.2 - 0.025*(i-2)*(i-2)
			return Horn(Vec{0, -0.15, -0.17}, Vec{0, -0.19, -0.36}, Vec{0, -0.19 - long, -0.3 - long},
				0.06, 0.085, 0.075, 0.045, 0).Turn(0, 27*(i-2), 0)
		}).Paint(matte, ginger).Fade(-0.35, -0.15, 0.7),
		Ring(0.055, 0.016).Turn(38, 0, 0).Paint(metal, gold).At(0, -0.29, -0.425),
	)
}

// cragOgreHead is about the skull's centre.
func cragOgreHead() Shape {
	soot := iron.Mul(0.75)
	pot := Join(
		Lathe(16, Profile{
			{0.17, 0.01}, {0.235, 0}, {0.24, 0.035}, {0.2, 0.05}, {0.245, 0.13}, {0.22, 0.23}, {0.12, 0.285},
			{0, 0.295},
		}).Smooth().Paint(metal, RGB(0xd0763c)).Shade(func(p, _, c Vec) Vec { return Mix(c, soot, (p.Y()-0.14)/0.14) }),
		Horn(Vec{0, 0.24, 0.12}, Vec{0, 0.33, 0.13}, Vec{0, 0.38, 0.19}, 0.045, 0.03, 0.036, 0).Paint(metal, soot).
			Around(3),
		Ring(0.06, 0.016).Turn(90, 0, 0).Paint(metal, soot).At(0.27, 0.11, 0).Pair(),
	)
	return Join(
		chilled(Join(
			Band(-25, 90, 0.2, 0.23, 0.2).Paint(skin, hide).At(0, 0.02, 0),
			Horn(Vec{0.17, 0, 0}, Vec{0.27, 0.02, 0.01}, Vec{0.34, -0.07, 0.06}, 0.04, 0.065, 0.045, 0).
				Scale(1, 1, 0.5).Paint(skin, hide).Pair(),
		)),
		Ball(0.175, 0.1, 0.175).Paint(matte, gullet).At(0, -0.075, -0.005),
		Ball(0.07, 0.045, 0.06).Paint(skin, RGB(0xe8708c)).At(0, -0.018, -0.215),
		Horn(Vec{0, 0.145, -0.225}, Vec{0.08, 0.17, -0.22}, Vec{0.18, 0.2, -0.13}, 0.026, 0.036, 0.03, 0).
			Paint(matte, ginger).Pair(),
		pot.Turn(12, 0, -9).At(0.015, 0.185, 0.015),
	)
}

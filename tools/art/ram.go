package main

import (
	"math"

	. "tumbledown/tools/art/sculpt" //nolint:revive,staticcheck // the vocabulary of every model
)

var (
	sooty = RGB(0x4a3c4c)
	amber = RGB(0xf08c1c)
)

// ram is a cloud with a temper, on four thin legs. Its ears are large, since it goes by them.
func ram() []Node {
	neck, skull := Vec{0, 0.98, -0.5}, Vec{0, 0.06, -0.27}
	nodes := []Node{
		{Name: "trunk", Position: Vec{0, 0.88, 0.08}, Shape: Join(ramTrunk(), blanket())},
		{Name: "tail", Position: Vec{0, 1.05, 0.76}, Shape: curl(0.14).At(0, 0.06, 0.1)},
		{Name: "bell", Position: Vec{0, 0.7, -0.58}, Shape: cowbell()},
	}
	for _, leg := range []Node{
		{Name: "foreleg_l", Position: Vec{-0.27, 0.6, -0.28}}, {Name: "foreleg_r", Position: Vec{0.27, 0.6, -0.28}},
		{Name: "hind_leg_l", Position: Vec{-0.25, 0.6, 0.48}}, {Name: "hind_leg_r", Position: Vec{0.25, 0.6, 0.48}},
	} {
		leg.Shape = ramLeg()
		nodes = append(nodes, leg)
	}
	ear := Join(
		Horn(Vec{}, Vec{0.2, 0.02, 0}, Vec{0.44, -0.03, 0}, 0.03, 0.09, 0.11, 0.085, 0).Scale(1, 1, 0.35).
			Paint(skin, sooty),
		Horn(Vec{0.08, 0, 0}, Vec{0.2, 0.02, 0}, Vec{0.39, -0.02, 0}, 0.02, 0.055, 0.07, 0.05, 0).Scale(1, 1, 0.35).
			Paint(skin, blush).At(0, 0, -0.025),
	)
	for _, part := range []Node{
		{Name: "head", Shape: ramHead().At(skull.Elem())},
		feature("jaw", skull, Vec{0, -0.14, -0.05}, ramJaw()),
		feature("eyes", skull, Vec{0, 0.03, -0.2},
			eye(0.075, 0.026, RGB(0xfff0b0), evilEye).Turn(0, -26, 0).At(0.125, 0.025, -0.195).Pair()),
		feature("dazed_eyes", skull, Vec{},
			cross(0.11).Shade(func(_, _, _ Vec) Vec { return white }).Turn(0, -30, 0).At(0.125, 0.01, -0.225).Pair()),
		{Name: "ear_l", Position: skull.Add(Vec{-0.13, 0.27, 0.1}), Shape: ear.Turn(0, 0, 48).Mirror()},
		{Name: "ear_r", Position: skull.Add(Vec{0.13, 0.27, 0.1}), Shape: ear.Turn(0, 0, 48)},
	} {
		part.Position = rounded(part.Position.Add(neck))
		nodes = append(nodes, part)
	}
	return nodes
}

// curl is a ball of wool, with fewer sides than its size would give it.
func curl(radius float64) Shape {
	const coarse = 0.08
	return Ball(coarse, coarse, coarse).Scale(radius/coarse, radius/coarse, radius/coarse).Paint(matte, fleece)
}

func ramTrunk() Shape {
	const curls, goldenAngle = 34, 137.5
	d := newRandom(41)
	return Join(
		Ball(0.43, 0.38, 0.6).Paint(matte, fleece.Mul(0.6)),
		Repeat(curls, func(i float64) Shape {
			along := 1 - (2*i+1)/curls
			girth := math.Sqrt(1-along*along) * (1 - 0.14*along) // It is heavier at the shoulders.
			return curl(d.between(0.2, 0.25)).
				At(0.37*girth*Cos(goldenAngle*i), 0.3*girth*Sin(goldenAngle*i)+0.03-0.06*along, 0.52*along)
		}),
	).Shade(func(p, _, c Vec) Vec { return Mix(c, Vec{0.7 * c[0], 0.55 * c[1], 0.5 * c[2]}, (0.1-p.Y())/0.6) })
}

// blanket lies across the ram's back.
func blanket() Shape {
	strip := func(from, to float64) Shape {
		return Sheet(10, 1, func(column, row int) Vec {
			angle, z := 21*float64(column-5), from+(to-from)*float64(1-row)
			return Vec{(0.59 - 0.12*z) * Sin(angle), (0.515-0.12*z)*Cos(angle) + 0.02, z}
		}).Smooth()
	}
	return Join(
		strip(-0.14, -0.08).Paint(cloth, straw), strip(-0.08, 0.26).Paint(cloth, RGB(0x14a088)),
		strip(0.26, 0.32).Paint(cloth, straw),
	)
}

func ramLeg() Shape {
	return Join(
		Limb(0.085, 0.05, 0.48).Paint(skin, sooty),
		curl(0.1).Scale(1, 0.7, 1).At(0, -0.42, 0),
		Lathe(8, Profile{{0, -0.6}, {0.075, -0.6}, {0.05, -0.46}}).Smooth().Scale(0.85, 1, 1.4).Paint(glossy,
			amber.Mul(0.6)).
			At(0.045, 0, -0.015).Pair(),
	)
}

func cowbell() Shape {
	return Join(
		Ring(0.05, 0.018).Turn(90, 0, 0).Paint(skin, crimson),
		Lathe(8,
			Profile{{0, -0.2}, {0.115, -0.24}, {0.09, -0.17}, {0.07, -0.06}, {0, -0.04}}).Smooth().Paint(metal, gold),
		Ball(0.03, 0.03, 0.03).Paint(metal, iron).At(0, -0.25, 0),
	)
}

// ramHorn is the right one. It winds back, down, forward and out, in ridges.
func ramHorn() Shape {
	const sides, steps, turn = 8, 26, 470
	return Sheet(sides, steps, func(column, row int) Vec {
		t, around := float64(row)/steps, 360*float64(column)/sides
		outward := Vec{0, Cos(turn*t - 35), Sin(turn*t - 35)}
		thickness := 0.15 * math.Sqrt(1-t) * (1 - 0.25*t) * (1 + 0.09*float64(row%2))
		middle := outward.Mul(0.31 - 0.17*t).Add(Vec{0.14 + 0.46*math.Sqrt(t), 0, 0})
		return middle.Add(outward.Mul(thickness * Sin(around))).Add(Vec{thickness * Cos(around), 0, 0})
	}).Smooth().Paint(skin,
		amber).Shade(func(p, _, c Vec) Vec { return Mix(c.Mul(0.55), Mix(c, bone, 0.15), (p.X()-0.1)/0.55) })
}

// ramHead is about the skull's centre. An iron plate is pulled down over its brows.
func ramHead() Shape {
	plate := Join(
		Band(15, 90, 0.25, 0.2, 0.24).Paint(metal, steel.Mul(0.55)),
		Ring(0.24, 0.024).Scale(1, 1, 0.96).Paint(metal, steel).At(0, 0.05, 0),
		Lathe(8, Profile{{0.1, 0.17}, {0.085, 0.25}, {0, 0.29}}).Paint(metal, steel),
		Ball(0.022, 0.022, 0.022).Paint(metal, gold).At(0, 0.125, 0.19).Around(7),
	)
	return Join(
		Ball(0.24, 0.24, 0.25).Paint(skin, sooty),
		Ball(0.17, 0.125, 0.2).Paint(skin, sooty).At(0, -0.12, -0.2).Stain(Vec{0, -0.12, -0.42}, 0.24, RGB(0xc8a098)),
		Ball(0.035, 0.022, 0.02).Turn(0, -20, 30).Paint(matte, ink).At(0.065, -0.08, -0.372).Pair(),
		Ring(0.055, 0.012).Turn(70, 0, 0).Paint(metal, gold).At(0, -0.15, -0.41),
		Horn(Vec{0.02, 0.035, -0.265}, Vec{0.12, 0.085, -0.28}, Vec{0.23, 0.13, -0.16}, 0.015, 0.035, 0.035, 0).
			Paint(matte, fleece).Pair(),
		plate.Turn(-32, 0, 0).At(0, 0.14, -0.01),
		ramHorn().Turn(0, 12, 0).At(0, -0.05, 0.17).Pair(),
	)
}

// ramJaw is about the skull's centre.
func ramJaw() Shape {
	return Join(
		Ball(0.135, 0.06, 0.17).Paint(skin, sooty.Mul(1.6)).At(0, -0.235, -0.19),
		Block(0.05, 0.06, 0.02, 0.008).Paint(glossy, white).At(0.03, -0.21, -0.355).Pair(),
		Horn(Vec{0, -0.26, -0.24}, Vec{0, -0.36, -0.28}, Vec{0, -0.45, -0.2}, 0.05, 0.06, 0.035, 0).Paint(matte,
			fleece),
	)
}

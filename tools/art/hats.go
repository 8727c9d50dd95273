package main

import (
	"fmt"

	. "tumbledown/tools/art/sculpt" //nolint:revive,staticcheck // the vocabulary of every model
)

// hatBand is the radius of every hat where it meets the head, which is at its origin.
const hatBand = 0.215

func hats() []Node {
	return []Node{
		headwear("pail", pail(), 0.3, "metal"),
		headwear("chef", toque(), 0.4, "flesh"),
		headwear("topper", topper(), 0.4, "flesh"),
		headwear("tricorn", tricorn(), 0.2, "flesh"),
		headwear("horns", hornedHelmet(), 0.22, "metal"),
		headwear("jester", jesterCap(), 0.26, "flesh"),
		headwear("wizard", wizardHat(), 0.3, "flesh"),
		headwear("crown", crown(), 0.22, "metal"),
	}
}

func headwear(name string, shape Shape, height float64, material string) Node {
	return Node{Name: "hat_" + name, Shape: shape, Components: fmt.Sprintf(
		`{%s,"body":{"mass":0.5,"linear_drag":1.2,"angular_drag":0.8},"grabbable":{},"hat":{}}`,
		standing(0.44, height, 0.44).collider(material))}
}

// lining closes a hat from below.
func lining(color Vec) Shape {
	return Lathe(16, Profile{{0, 0.1}, {hatBand - 0.03, 0.08}, {hatBand, 0}}).Smooth().Paint(matte, color.Mul(0.3))
}

// ribbon is in the player's colour.
func ribbon(radius, from, to float64) Shape {
	return Lathe(20, Profile{{radius - 0.02, from}, {radius, from}, {radius, to}, {radius - 0.02, to}}).Smooth().
		Paint(tint, white)
}

func pail() Shape {
	handle := Join(
		Horn(Vec{0.235, 0.04, 0}, Vec{0.28, -0.1, 0.2}, Vec{0, -0.12, 0.25}, 0.01, 0.01, 0.01, 0.01, 0.01, 0.01),
		Ball(0.016, 0.026, 0.026).At(0.232, 0.04, 0),
	)
	return Join(
		Lathe(14, Profile{{hatBand, 0}, {0.235, 0}, {0.17, 0.3}, {0.155, 0.3}, {0.155, 0.28}, {0, 0.28}}).
			Paint(metal, steel.Mul(0.7)).Stain(Vec{0.12, 0.24, -0.15}, 0.14, RGB(0x8a5430)),
		Ring(0.234, 0.014).Paint(metal, steel),
		Lathe(14, Profile{{0.21, 0.1}, {0.219, 0.1}, {0.204, 0.17}, {0.19, 0.17}}).Paint(tint, white),
		handle.Pair().Paint(metal, iron),
		lining(steel),
	).Turn(0, 0, 6)
}

func toque() Shape {
	return Join(
		Lathe(18, Profile{{hatBand, 0}, {0.225, 0}, {0.215, 0.24}}).Smooth().Paint(matte, white),
		Ball(0.14, 0.12, 0.14).At(0.15, 0.3, 0).Around(6).Paint(matte, white).Fade(0.34, 0.18, 0.75),
		Ball(0.19, 0.13, 0.19).At(0, 0.34, 0).Paint(matte, white),
		ribbon(0.23, 0.02, 0.06),
		lining(white),
	)
}

func topper() Shape {
	silk := RGB(0x2c2834)
	brim := Lathe(20, Profile{{hatBand, 0}, {0.32, 0.012}, {0.325, 0.03}, {0.2, 0.025}}).Smooth().Scale(0.95, 1, 1.05)
	return Join(
		brim.Paint(skin, silk),
		Lathe(20, Profile{{0.21, 0.02}, {0.195, 0.2}, {0.23, 0.42}, {0, 0.425}}).Smooth().Paint(skin, silk),
		ribbon(0.218, 0.025, 0.11),
		buckle(0.085).At(0, 0.068, -0.22),
		lining(crimson),
	).Turn(0, 0, -5)
}

func tricorn() Shape {
	const columns = 36
	felt := RGB(0x3a2c2c)
	edge := func(column float64, share float64) Vec {
		angle := 360 * column / columns
		corner := (1 - Cos(3*angle)) / 2 // 1 at the three points, of which one is ahead
		reach := hatBand + share*(0.045+0.17*corner*corner)
		return Vec{reach * Sin(angle), share * share * (0.2 - 0.15*corner), reach * Cos(angle)}
	}
	return Join(
		Sheet(columns, 4, func(column, row int) Vec { return edge(float64(column), float64(row)/4) }).Smooth().
			Paint(cloth, felt),
		Repeat(columns, func(i float64) Shape {
			from, to := edge(i, 1), edge(i+1, 1)
			return Horn(from, Mix(from, to, 0.5), to, 0.012, 0.012)
		}).Paint(metal, gold),
		Band(0, 90, hatBand, 0.19, hatBand).Paint(matte, felt),
		skull().Scale(0.4, 0.4, 0.4).At(0, 0.07, -0.235),
		Horn(Vec{0.17, 0.1, 0}, Vec{0.24, 0.42, 0.06}, Vec{0.3, 0.27, 0.3}, 0.012, 0.04, 0.055, 0.05, 0.03, 0).
			Paint(tint, white),
		lining(felt),
	)
}

func hornedHelmet() Shape {
	return Join(
		Band(0, 90, 0.225, 0.21, 0.225).Paint(metal, steel.Mul(0.65)),
		ribbon(0.236, -0.005, 0.055),
		Ball(0.015, 0.015, 0.015).At(0, 0.025, 0.236).Around(10).Paint(metal, gold),
		Band(0, 90, 0.03, 0.222, 0.236).Paint(metal, gold),
		Horn(Vec{0.17, 0.1, 0}, Vec{0.46, 0.1, 0}, Vec{0.38, 0.42, -0.05}, 0.068, 0.064, 0.055, 0.04, 0.024, 0).
			Paint(skin, bone).Fade(0.3, 0.08, 0.7).Pair(),
		Ring(0.068, 0.016).Turn(0, 0, 90).At(0.215, 0.102, 0).Pair().Paint(metal, gold),
		lining(steel),
	)
}

func jesterCap() Shape {
	point := func(m *Material, color Vec) Shape {
		return Join(
			Horn(Vec{0.05, 0.06, 0}, Vec{0.24, 0.52, 0}, Vec{0.44, 0.2, 0}, 0.14, 0.12, 0.09, 0.062, 0.04, 0.022, 0.01).
				Paint(m, color),
			Ball(0.042, 0.042, 0.042).At(0.455, 0.165, 0).Paint(gilt, gold),
		)
	}
	return Join(
		point(tint, white).Turn(0, 20, 0), point(tint, white).Turn(0, 160, 0), point(matte, straw).Turn(0, 270, 0),
		Band(0, 90, hatBand, 0.16, hatBand).Paint(matte, straw),
		Ring(hatBand, 0.032).At(0, 0.015, 0).Paint(matte, white),
		lining(straw),
	)
}

func wizardHat() Shape {
	night := RGB(0x3d3a8c)
	star := Spike(Vec{}, Vec{0.04, 0, 0}, 0.014).Around(5).Turn(90, 0, 0).Paint(gilt, gold)
	return Join(
		Lathe(20, Profile{{hatBand, 0}, {0.4, -0.03}, {0.4, -0.015}, {0.19, 0.04}}).Smooth().Paint(matte, night),
		Horn(Vec{0, 0, 0}, Vec{0, 0.62, -0.02}, Vec{0.1, 0.56, 0.27}, 0.215, 0.15, 0.1, 0.066, 0.042, 0.022, 0).
			Paint(matte, night),
		ribbon(0.212, 0.03, 0.09),
		star.At(0, 0.17, -0.168).Around(5),
		star.At(0, 0.3, -0.116).Turn(0, 36, 0).Around(3).At(0.008, 0, 0.012),
		Ball(0.028, 0.028, 0.028).At(0.1, 0.56, 0.27).Paint(magic, white),
		lining(night),
	)
}

func crown() Shape {
	const points = 7
	return Join(
		Lathe(21, Profile{{hatBand, 0}, {0.225, 0}, {0.235, 0.11}, {0.215, 0.11}}).Smooth().Paint(gilt, gold),
		Join(
			Spike(Vec{}, Vec{0, 0.16, 0}, 0.085).Scale(1, 1, 0.2).Turn(-12, 0, 0).At(0, 0.1, -0.222).Paint(gilt, gold),
			Ball(0.022, 0.022, 0.022).At(0, 0.262, -0.256).Paint(glossy, white),
			Ball(0.024, 0.03, 0.014).At(0, 0.07, -0.234).Paint(ruby, crimson),
		).Around(points),
		Band(0, 90, 0.205, 0.2, 0.205).At(0, 0.02, 0).Paint(tint, white),
		Ring(0.225, 0.028).Paint(matte, white),
		lining(crimson),
	)
}

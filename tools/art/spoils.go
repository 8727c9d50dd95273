package main

import (
	. "tumbledown/tools/art/sculpt" //nolint:revive,staticcheck // the vocabulary of every model
)

var (
	bullion = &Material{Name: "bullion", Roughness: 0.24, Metallic: 0.85, Glow: Vec{0.2, 0.075, 0.003}}
	garnet  = &Material{Name: "garnet", Roughness: 0.12, Glow: Vec{0.45, 0.004, 0.02}}
)

// statueModel is a fat little king of gold, 1.2 m to the points of his crown, who hugs a great ruby.
func statueModel() Shape {
	shine := RGB(0xf0a828)
	king := Join(
		Lathe(14, Profile{{0.27, 0.14}, {0.22, 0.2}, {0.29, 0.36}, {0.28, 0.52}, {0.2, 0.68}, {0.1, 0.76}}).Smooth(),
		Ring(0.16, 0.06).At(0, 0.72, 0), Ball(0.17, 0.16, 0.16).At(0, 0.87, -0.01),
		Ball(0.045, 0.045, 0.05).At(0, 0.87, -0.175),
		Horn(Vec{0, 0.8, -0.1}, Vec{0, 0.7, -0.24}, Vec{0, 0.62, -0.22}, 0.1, 0.08, 0.05, 0),
		Join(
			Horn(Vec{0.01, 0.83, -0.165}, Vec{0.14, 0.77, -0.17}, Vec{0.19, 0.88, -0.12}, 0.025, 0.035, 0.025, 0),
			Horn(Vec{0.19, 0.65, 0}, Vec{0.38, 0.48, -0.12}, Vec{0.14, 0.44, -0.27}, 0.085, 0.075, 0.065, 0.06),
			Ball(0.06, 0.065, 0.06).At(0.125, 0.44, -0.28), Ball(0.075, 0.05, 0.09).At(0.11, 0.18, -0.21),
		).Pair(),
		Sector(8, -80, 80, Profile{{0.33, 0.14}, {0.31, 0.5}, {0.18, 0.74}}).Smooth(),
		Lathe(10, Profile{{0.15, 0.96}, {0.165, 0.98}, {0.17, 1.06}, {0, 1.03}}),
		Join(Spike(Vec{0, 1.03, 0.135}, Vec{0, 1.19, 0.2}, 0.055),
			Ball(0.025, 0.025, 0.025).At(0, 1.19, 0.2)).Around(6),
	).Paint(bullion, shine).Fade(0.8, 0.14, 0.55)
	gem := Lathe(6, Profile{{0, -0.13}, {0.13, 0}, {0.08, 0.06}, {0, 0.06}}).Turn(-90, 0, 0)
	return Join(
		king, Block(0.6, 0.08, 0.6, 0.015).Paint(bullion, shine.Mul(0.6)).At(0, 0.04, 0),
		Block(0.54, 0.07, 0.54, 0.015).Paint(bullion, shine).At(0, 0.11, 0),
		gem.Paint(garnet, crimson.Mul(0.5)).At(0, 0.45, -0.28),
		Ball(0.025, 0.03, 0.015).Paint(glossy, ink).At(0.065, 0.915, -0.15).Pair(),
		Ball(0.026, 0.03, 0.02).Paint(magic, ink).At(0, 1.02, -0.17).Around(6),
	)
}

func anvilModel() Shape {
	return Join(
		Join(
			Box(0.5, 0.12, 0.4).Chip(Vec{1, 1.4, 0}, 0.05).Chip(Vec{-1, 1.4, 0}, 0.05).Shape().At(0, 0.06, 0),
			Block(0.24, 0.22, 0.2, 0.03).At(0, 0.2, 0),
			Box(0.52, 0.17, 0.3).Chip(Vec{-1, -1.6, 0}, 0.07).Bevel(0.012, AllEdges).Shape().At(-0.09, 0.36, 0),
			Horn(Vec{0.15, 0.35, 0}, Vec{0.3, 0.35, 0}, Vec{0.44, 0.42, 0}, 0.1, 0.07, 0.04, 0),
		).Paint(metal, iron),
		tile(0.48, 0.26).Paint(metal, steel).At(-0.09, 0.448, 0),
	)
}

func (d random) plankModel() Shape {
	return Join(
		Repeat(2, func(i float64) Shape {
			return d.paint(Block(3, 0.09, 0.245, 0.012), wood, timbers).At(0, 0.05, 0.25*i-0.125)
		}),
		Block(0.12, 0.104, 0.51, 0.01).Paint(metal, iron).At(1.2, 0.05, 0).Pair(),
	)
}

// ballAndChainModel has its chain wound round it, so that it can roll.
func ballAndChainModel() Shape {
	const radius = 0.33
	link := Ring(0.05, 0.018).Scale(1.35, 1, 1)
	chain := Repeat(20, func(i float64) Shape { return link.Turn(90*i, 0, 0).At(0, 0, radius+0.005).Turn(0, 18*i, 0) })
	return Join(
		Ball(radius, radius, radius).Paint(metal, iron.Mul(0.5)), chain.Turn(24, 0, 0).Paint(metal, steel),
		Ring(0.11, 0.03).Turn(70, 0, 0).Paint(metal, gold).At(0, radius+0.03, 0),
	).At(0, 0.35, 0)
}

// nest marks a den: trampled straw, 2.4 m across, and what is left of supper.
func (d random) nest() Shape {
	wisp := func(float64) Shape {
		return tile(d.between(0.4, 0.8), 0.045).Paint(leaf, d.color(thatch).Mul(1.2)).
			Turn(d.jitter(25), d.jitter(35), d.jitter(9)).At(0, d.between(0.06, 0.13), d.between(0.65, 1.2)).
			Turn(0, d.jitter(180), 0)
	}
	return Join(
		Lathe(11, Profile{{1.2, 0}, {0.92, 0.09}, {0.6, 0.03}, {0, 0.025}}).Paint(wood, thatch[1]).
			Stain(Vec{}, 0.9, dust.Mul(0.5)),
		Repeat(60, wisp), skull().Turn(-20, 30, 10).At(0.8, 0.04, -0.6),
		Repeat(3, func(i float64) Shape {
			return longBone(0.5).Turn(0, d.jitter(90), 0).At(0.5+0.25*i, 0.08, 0).Turn(0, 140+110*i, 0)
		}),
	)
}

// pallet marks a stash. It is thin, since what appears on it stands on the floor.
func (d random) pallet() Shape {
	coil := Repeat(3, func(i float64) Shape { return Ring(0.2-0.03*i, 0.03).At(0.01*i, 0.05+0.045*i, 0) })
	sack := Join(Ball(0.3, 0.11, 0.2).At(0, 0.08, 0), Spike(Vec{0.42, 0.07, 0}, Vec{0.2, 0.1, 0}, 0.08))
	boards := Repeat(5, func(i float64) Shape {
		board := Box(d.between(1.4, 1.55), 0.05, 0.25).Bevel(0.008, EdgesOf(up)).Shape().Without(down)
		return d.paint(board, wood, oldTimbers).Turn(0, d.jitter(2), 0).At(d.jitter(0.04), 0, 0.29*(i-2))
	})
	return Join(boards, coil.Paint(matte, rope).At(-0.62, 0, 0.6),
		sack.Paint(sacking, sailcloth.Mul(0.7)).Turn(0, 30, 0).At(0.6, 0, -0.68))
}

// dais marks a find.
func dais() Shape {
	ray := Lathe(3, Profile{{0.1, 0}, {0, 0}}).Scale(1, 1, 1.5).At(0, 0.032, 0.62)
	return Join(
		Lathe(12, Profile{{0.95, 0}, {0.9, 0.025}, {0, 0.025}}).Paint(stone, trimStones[0]),
		Lathe(12, Profile{{0.55, 0.032}, {0, 0.032}}).Paint(tapestry, crimson), ray.Around(12).Paint(gilt, gold),
	)
}

// sill marks a bucket's place: a striped beam along the edge, and arrows that loads have worn toward it.
func (d random) sill() Shape {
	chevron := tile(0.8, 0.16).Turn(0, -28, 0).At(0.32, 0, 0).Pair()
	return Join(
		d.paint(Block(3.7, 0.5, 0.62, 0.02), wood, oldTimbers).At(0, -0.235, 0.12),
		Repeat(9, func(i float64) Shape {
			return tile(0.4, 0.3).Paint(matte, []Vec{straw, ink}[int(i)%2]).At(0.4*(i-4), 0.02, 0.1)
		}),
		Repeat(2, func(i float64) Shape { return chevron.Paint(matte, straw.Mul(0.8)).At(0, 0.022, 1.1+0.6*i) }),
	)
}

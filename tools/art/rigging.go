package main

import (
	. "tumbledown/tools/art/sculpt" //nolint:revive,staticcheck // the vocabulary of every model
)

// Paints that are seen by night.
var (
	dialFace  = &Material{Name: "dial_face", Roughness: 0.9, Glow: Vec{0.26, 0.21, 0.12}}
	dialRed   = &Material{Name: "dial_red", Roughness: 0.9, Glow: Vec{0.34, 0.01, 0.005}}
	dialGreen = &Material{Name: "dial_green", Roughness: 0.9, Glow: Vec{0.02, 0.24, 0.02}}
)

// rigging is what the climb's presenter hangs over every crag. It moves their parts by name.
func rigging() []Node {
	pulley := decoration("sky_pulley", Join(pulleyBlock(), balloon().At(0, 13, 0)))
	pulley.Children = []Node{{Name: "wheel", Shape: sheave()}, {Name: "spar", Shape: spar()}}
	scale := decoration("bucket_scale", dial())
	scale.Children = []Node{{Name: "needle", Shape: dialNeedle()}, {Name: "slat", Shape: lidSlat()}}
	return []Node{pulley, scale}
}

// balloon is about the middle of its envelope, and its lines meet 10 m under that.
func balloon() Shape {
	const gores = 16
	outline := Profile{{1.3, -6.6}, {2.6, -5}, {4.5, -2.6}, {5.4, -0.3}, {5.3, 1.6}, {4.3, 3.5}, {2.5, 4.8}, {0, 5.3}}
	colors := []Vec{RGB(0xc8403c), RGB(0xf4e6c4)}
	silks := []*Material{ // The burner shines through them.
		{Name: "red_silk", Roughness: 0.8, Glow: Vec{0.32, 0.025, 0.01}, DoubleSided: true},
		{Name: "white_silk", Roughness: 0.8, Glow: Vec{0.42, 0.3, 0.13}, DoubleSided: true},
	}
	return Join(
		Repeat(gores, func(i float64) Shape {
			return Sector(2, 360*i/gores, 360*(i+1)/gores, outline).Smooth().Paint(silks[int(i)%2], colors[int(i)%2])
		}),
		Ring(5.43, 0.13).At(0, -0.3, 0).Paint(matte, gold),
		Ring(1.3, 0.12).At(0, -6.6, 0).Paint(wood, oldTimbers[0]),
		Join(cord(Vec{5.45, -0.3, 0}, Vec{4.6, -2.6, 0}, 0.05),
			cord(Vec{4.6, -2.6, 0}, Vec{0.3, -10, 0}, 0.05)).Around(8),
		Lathe(8, Profile{{0.2, -8}, {0.55, -7.6}, {0, -7.6}}).Paint(metal, iron),
		Lathe(8, Profile{{0.3, -7.6}, {0.45, -7.1}, {0, -6}}).Smooth().Paint(flameCore, white),
	)
}

// pulleyBlock holds a wheel whose axle is the Z axis.
func pulleyBlock() Shape {
	d := newRandom(61)
	cheek := Join(
		d.paint(Block(0.7, 3.4, 0.2, 0.04), wood, oldTimbers).At(0, 1.15, 0.38),
		Lathe(10, Profile{{0.24, 0}, {0.24, 0.12}, {0, 0.16}}).Turn(90, 0, 0).At(0, 0, 0.48).Paint(metal, gold),
	)
	return Join(cheek.Around(2), Block(0.9, 0.5, 1.1, 0.05).At(0, 2.8, 0).Paint(metal, iron))
}

// sheave takes a rope at 1.4 m from its axle.
func sheave() Shape {
	d := newRandom(62)
	rim := Profile{{1.15, -0.22}, {1.55, -0.22}, {1.36, 0}, {1.55, 0.22}, {1.15, 0.22}, {1.15, -0.22}}
	return Join(
		d.paint(Lathe(20, rim), wood, timbers),
		d.paint(Block(1.2, 0.2, 0.2, 0.03), wood, oldTimbers).At(0.6, 0, 0).Around(6),
		Lathe(10, Profile{{0, -0.26}, {0.35, -0.26}, {0.35, 0.26}, {0, 0.26}}).Paint(metal, iron),
	).Turn(90, 0, 0)
}

// spar is 4 m of the truss that keeps two pulleys apart, from the origin along X.
func spar() Shape {
	d := newRandom(63)
	timber := func(length, girth float64) Shape { return d.paint(beam(length, girth, girth, 0.03), wood, oldTimbers) }
	return Join(
		timber(4, 0.34).At(2, 1.9, 0), timber(4, 0.34).At(2, 2.9, 0),
		timber(2.2, 0.2).Turn(0, 0, 26.6).At(1, 2.4, 0), timber(2.2, 0.2).Turn(0, 0, -26.6).At(3, 2.4, 0),
	)
}

// dial is 3 m across, and is read from +Z. Its needle swings 110° to each side of the top.
func dial() Shape {
	const radius, sweep = 1.5, 110
	// Each flat piece is turned about Y and then stood up, which puts the lathe's 180° at the top.
	flat := func(sides int, from, to, inner, outer, height float64) Shape {
		return Sector(sides, 180+from, 180+to, Profile{{outer, height}, {inner, height}})
	}
	return Join(
		Join(
			Lathe(28, Profile{{0, -0.16}, {radius, -0.16}, {radius + 0.1, 0}, {radius, 0.2}, {radius - 0.12, 0.1}}).
				Paint(gilt, gold.Mul(0.8)),
			flat(28, 0, 360, 0, radius-0.1, 0.1).Paint(dialFace, bone),
			flat(12, 2, sweep, 0.8, 1.3, 0.115).Paint(dialRed, RGB(0xa82820)),
			flat(12, -sweep, -2, 0.8, 1.3, 0.115).Paint(dialGreen, RGB(0x2f8a30)),
			Repeat(9, func(i float64) Shape {
				angle := sweep * (i - 4) / 4
				return flat(1, angle-1.2, angle+1.2, 1.08, 1.36, 0.13).Paint(matte, ink)
			}),
		).Turn(90, 0, 0),
		// A weight, to say what is measured.
		Box(0.8, 0.46, 0.04).Cut(Vec{1, 0.35, 0}, 0.3).Cut(Vec{-1, 0.35, 0}, 0.3).Shape().At(0, -0.9,
			0.11).Paint(matte, ink),
		Ring(0.1, 0.035).Turn(90, 0, 0).At(0, -0.6, 0.11).Paint(matte, ink),
		Ring(0.22, 0.06).Turn(90, 0, 0).At(0, radius+0.25, 0).Paint(metal, iron),
		Ring(0.22, 0.06).Turn(90, 0, 0).At(0, -radius-0.25, 0).Paint(metal, iron),
	)
}

func dialNeedle() Shape {
	return Join(
		Spike(Vec{0, -0.3, 0}, Vec{0, 1.4, 0}, 0.17).Scale(1, 1, 0.25).Paint(matte, ink),
		Ball(0.2, 0.2, 0.08).Paint(gilt, gold),
	).At(0, 0, 0.19)
}

// lidSlat is one board of the shutter that rolls over the bucket.
func lidSlat() Shape {
	return Join(
		newRandom(64).paint(Block(3.7, 0.08, 0.38, 0.02), wood, timbers),
		Block(0.16, 0.1, 0.4, 0.015).At(1.2, 0.005, 0).Pair().Paint(metal, iron),
	)
}

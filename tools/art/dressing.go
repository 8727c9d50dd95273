package main

import (
	"math"

	. "tumbledown/tools/art/sculpt" //nolint:revive,staticcheck // the vocabulary of every model
)

// dressing is what makes bare stone a place. Things that hang on a wall have it at their origin, and
// face -Z.
func dressing() []Node {
	d := newRandom(40)
	return []Node{
		{Name: "torch", Shape: d.torch(), Components: `{"collider":null,` + firelight(Vec{0, 0.6, -0.6}, 4.5, 7) + `}`},
		{
			Name: "brazier", Shape: d.brazier(), Components: `{` + standing(0.7, 1.05, 0.7).
				collider("metal") + `,` + firelight(Vec{0, 1.6, 0}, 9, 9) + `}`,
		},
		decoration("banner", d.banner()),
		decoration("carpet", d.carpet()),
		decoration("grass", d.grass()),
		decoration("ivy", d.ivy()),
	}
}

// fire is a bright heart in a ring of tongues, one metre high.
func (d random) fire() Shape {
	tongue := func(lean, height, radius float64) Shape {
		const small = 0.2 // a small horn has few sides
		return Horn(Vec{lean * 0.5, 0, 0}.Mul(small), Vec{lean * 1.6, height * 0.45, 0.06}.Mul(small),
			Vec{lean * 0.6, height, -0.04}.Mul(small),
			small*radius*0.5, small*radius, small*radius*0.75, small*radius*0.3, 0).Scale(1/small, 1/small, 1/small)
	}
	return Join(
		tongue(0.02, 0.72, 0.2).Paint(flameCore, ink),
		tongue(-0.04, 0.7, 0.11).At(0, 0.3, 0).Paint(flame, ink),
		Repeat(4, func(i float64) Shape {
			return tongue(0.2, d.between(0.45, 0.8), 0.1).Turn(0, 90*i+20, 0).Paint(flame, ink)
		}),
	)
}

func (d random) torch() Shape {
	brand := Join(
		d.paint(Lathe(6, Profile{{0, -0.36}, {0.028, -0.35}, {0.05, 0.25}}), wood, oldTimbers),
		Lathe(8, Profile{{0.05, 0.17}, {0.11, 0.25}, {0.12, 0.34}, {0.1, 0.34}, {0, 0.3}}).Paint(metal, iron),
		Ring(0.048, 0.018).Paint(metal, iron),
	)
	return Join(
		Block(0.16, 0.36, 0.05, 0.015).Paint(metal, iron).At(0, 0, -0.015),
		Block(0.04, 0.04, 0.18, 0.008).Paint(metal, iron).At(0, 0, -0.09),
		brand.Turn(-20, 0, 0).At(0, 0, -0.21),
		d.fire().Scale(0.45, 0.55, 0.45).At(0, 0.29, -0.32),
	)
}

func (d random) brazier() Shape {
	return Join(
		d.paint(Block(0.7, 0.2, 0.7, 0.03), stone, trimStones).At(0, 0.1, 0),
		d.paint(Block(0.46, 0.55, 0.46, 0.05), stone, wallStones).At(0, 0.45, 0),
		Lathe(8, Profile{{0.26, 0.68}, {0.2, 0.76}, {0.38, 0.9}, {0.42, 1.02}, {0.45, 1.02},
			{0.45, 1.07}, {0.37, 1.07}, {0, 0.95}}).Paint(metal, iron),
		Horn(Vec{0.33, 0.85, 0}, Vec{0.52, 1, 0}, Vec{0.42, 1.25, 0}, 0.04, 0.04, 0.03, 0).Paint(metal, iron).Around(4).
			Turn(0, 45, 0),
		Repeat(7, func(i float64) Shape {
			return d.rock(0.2, 0.15, 0.17).Paint(matte, ink).At(0.24, 1.06, 0).Turn(0, 51*i, 0)
		}),
		d.fire().Scale(0.95, 0.9, 0.95).At(0, 1, 0),
	)
}

// bands returns cloth in lengthwise stripes, crimson with a gold line near each side. Across it u runs
// from -1 to 1, and along it v from 0 to 1.
func bands(rows int, point func(u, v float64) Vec) Shape {
	stripe := func(from, to float64, columns int, color Vec) Shape {
		return Sheet(columns, rows, func(column, row int) Vec {
			return point(from+(to-from)*float64(column)/float64(columns), float64(row)/float64(rows))
		}).Paint(tapestry, color)
	}
	return Join(
		stripe(-1, -0.86, 1, crimson.Mul(0.6)), stripe(-0.86, -0.76, 1, gold), stripe(-0.76, 0.76, 6, crimson),
		stripe(0.76, 0.86, 1, gold), stripe(0.86, 1, 1, crimson.Mul(0.6)),
	).Smooth()
}

// banner hangs 2.4 m from its pole. Its device is a toppling tower.
func (d random) banner() Shape {
	depth := func(x, y float64) float64 { return -0.1 + 0.014*y*Sin(x*620+y*50) }
	hanging := bands(8, func(u, v float64) Vec {
		x, y := -0.42*u, (v-1)*(2+0.4*math.Abs(u))
		return Vec{x, y, depth(x, y)}
	})
	piece := func(width, height, x, y float64) Shape { return Box(width, height, 0.012).Shape().At(x, y, 0) }
	tower := Join(
		piece(0.34, 0.08, 0, -0.34), piece(0.24, 0.24, 0, -0.16),
		Join(piece(0.24, 0.2, 0, 0.1), piece(0.36, 0.09, 0, 0.24), piece(0.08, 0.09, 0, 0.32),
			piece(0.08, 0.09, 0.14, 0.32).Pair()).Turn(0, 0, 16),
	)
	return Join(
		hanging.Fade(-0.5, -2.4, 0.75),
		tower.Paint(matte, gold).At(0, -0.95, -0.125),
		d.paint(Block(1.1, 0.07, 0.07, 0.012), wood, oldTimbers).At(0, 0, -0.1),
		Join(Ball(0.055, 0.055, 0.055).Paint(metal, gold).At(0.57, 0, -0.1),
			Box(0.04, 0.1, 0.15).Shape().Paint(metal, iron).At(0.3, 0, -0.07)).Pair(),
	)
}

// carpet runs 20 m along Z, and its torn end hangs over an edge at -10.
func (d random) carpet() Shape {
	const lift, width = 0.008, 1.15
	flat := bands(30, func(u, v float64) Vec {
		return Vec{width*u + 0.025*Sin(v*1440) + 0.012*Sin(v*4680)*u, lift, 10 - 20*v}
	})
	drape := func(u, v float64) Vec {
		drop := v * v * (1.8 + 0.5*Sin(u*900)*v*v)
		return Vec{width * u, lift - drop, -10 - 0.5*(1-math.Pow(1-v, 6)) - 0.04*drop*Sin(u*500)}
	}
	// The tatters are a sheet of their own, or they would shrink the weave of the part that is seen.
	torn := Join(
		bands(3, func(u, v float64) Vec { return drape(u, 0.4*v) }),
		bands(4, func(u, v float64) Vec { return drape(u, 0.4+0.6*v) }),
	)
	lozenges := Repeat(10, func(i float64) Shape {
		return Join(Lathe(4, Profile{{0.5, 0}, {0.42, 0}}), Lathe(4, Profile{{0.16, 0}, {0, 0}})).Scale(1, 1, 1.3).
			At(0, 2*lift, 2*i-9)
	})
	return Join(flat, torn, lozenges.Paint(cloth, Mix(crimson, gold, 0.55).Mul(0.8))).Shade(func(p, _, c Vec) Vec {
		return Mix(c.Mul(0.75), dust, 0.3*ramp(0.4, 0.8, clouds(p.X()/8, p.Z()/20, 8, 12, 41)))
	})
}

// grass is a few tufts, about a metre across.
func (d random) grass() Shape {
	blade := func(float64) Shape {
		height, lean := d.between(0.14, 0.36), d.between(0.05, 0.2)
		return Sheet(1, 2, func(column, row int) Vec {
			t := float64(row) / 2
			return Vec{(float64(column) - 0.5) * 0.05 * (1 - t*t), height * t, 0.02 + lean*t*t}
		}).Smooth().Paint(leaf, d.color(greens).Mul(1.3)).Fade(height, 0, 0.45).Turn(0, d.jitter(180), 0)
	}
	return Repeat(5, func(i float64) Shape { return Repeat(9, blade).At(0.11*i, -0.01, 0).Turn(0, 137*i, 0) })
}

// ivy trails down from its origin, about 1.6 m wide and 3 m long.
func (d random) ivy() Shape {
	outline := [][]Vec{
		{{0, -1.2, 0}, {0, -1.2, 0}, {0, -1.2, 0}}, {{0.85, 0.1, 0.2}, {0, 0, -0.1}, {-0.85, 0.1, 0.2}},
		{{0.4, 0.7, 0.2}, {0, 0.55, 0}, {-0.4, 0.7, 0.2}},
	}
	blade := Sheet(2, 2, func(column, row int) Vec { return outline[row][column] })
	return Repeat(7, func(strand float64) Shape {
		x := 0.24 * (strand - 3)
		leaves := int(d.between(14, 24) - 4*math.Abs(strand-3))
		return Repeat(leaves, func(i float64) Shape {
			size := d.between(0.09, 0.15) * (1 - 0.015*i)
			return blade.Scale(size, size, size).Paint(leaf, d.color(greens)).
				Turn(d.between(5, 35), d.jitter(30), d.jitter(45)).
				At(x+0.07*Sin(i*40+strand*100)+d.jitter(0.07), -0.14*i, -d.between(0.06, 0.13))
		})
	})
}

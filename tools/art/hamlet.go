package main

import (
	"math"

	. "tumbledown/tools/art/sculpt" //nolint:revive,staticcheck // the vocabulary of every model
)

var (
	plaster   = RGB(0xe6d8b8)
	sailcloth = RGB(0xf0e6cc)
	vermilion = RGB(0xd0402c)
	navy      = RGB(0x34558f)
	thatch    = []Vec{RGB(0xc9a050), RGB(0xb88e44)}
)

// hamlet is what people have built on the crags. Each piece fits on one slab.
func hamlet() []Node {
	d := newRandom(122)
	house := standing(3.2, 4, 3.2)
	warm := Vec{1, 0.72, 0.4}
	return []Node{
		timberwork("cottage", d.cottage([]Vec{roofTile, roofTile.Mul(0.8)}), house),
		timberwork("chalet", d.cottage([]Vec{snow}), house),
		timberwork("tent", d.tent(), standing(2.6, 2.6, 2.6)),
		timberwork("fence", d.fence(), standing(4, 1.05, 0.2)),
		timberwork("palisade", d.palisade(), standing(4, 2.3, 0.4)),
		masonry("balustrade", d.balustrade(), standing(4, 1.05, 0.4)),
		masonry("column", d.column(), standing(0.8, 5, 0.8)),
		masonry("cut_stone", d.cutStone(), standing(2.6, 2, 1.4)),
		timberwork("haystack", d.haystack(), standing(1.8, 2, 1.8)),
		masonry("snowman", d.snowman(), standing(1, 2, 1)),
		timberwork("tun", d.tun(), standing(2.2, 2.5, 2.2)),
		timberwork("cargo", d.cargo(), standing(2.2, 1.6, 1.4)),
		timberwork("flagpole", d.flagpole(), standing(0.2, 6, 0.2)),
		withComponents(timberwork("lamp_post", d.lampPost(), standing(0.24, 3, 0.24)),
			lamp(warm, Vec{0, 2.2, -0.7}, 7, 9)),
		masonry("stone_lantern", d.stoneLantern(), standing(0.6, 1.7, 0.6)),
		timberwork("shrine_gate", shrineGate(),
			bounds{{-2.5, 0, -0.2}, {-2.1, 4.6, 0.2}}, bounds{{2.1, 0, -0.2}, {2.5, 4.6, 0.2}}),
		masonry("telescope", d.telescope(), standing(1.2, 2, 1.2)),
		timberwork("cellar_roof", d.cellarRoof(), bounds{{-2, 4.8, -2}, {2, 5, 2}}),
		decoration("balloon", d.balloon()),
	}
}

// strut is a squared timber between any two points.
func (d random) strut(from, to Vec, width float64, colors []Vec) Shape {
	way := to.Sub(from)
	return d.paint(Box(way.Len(), width, width).Bevel(width/10, alongX).Shape(), wood, colors).
		Turn(0, Atan(-way.Z(), way.X()), Atan(way.Y(), math.Hypot(way.X(), way.Z()))).At(Mix(from, to, 0.5).Elem())
}

// cottage is half-timbered, with its door toward -Z.
func (d random) cottage(roof []Vec) Shape {
	const half, eaves, ridge = 1.6, 2.7, 4.7
	frame := func(x0, y0, x1, y1 float64) Shape {
		return d.strut(Vec{x0, y0, -half}, Vec{x1, y1, -half}, 0.18, oldTimbers)
	}
	pane := Join(Box(0.6, 0.7, 0.08).Shape().Paint(bulbGlass, ink).At(0, 0, -half),
		frame(0, -0.4, 0, 0.4).Scale(0.4, 1, 1), frame(-0.4, -0.42, 0.4, -0.42), frame(-0.4, 0.42, 0.4, 0.42))
	side := Join(frame(half, 0, half, eaves), frame(-half, eaves, half, eaves), frame(1.5, 0.7, 0.7, eaves).Pair())
	slope := Atan(ridge-eaves, half)
	gable := Box(2*half, ridge, 2*half).Cut(Vec{Sin(slope), Cos(slope), 0}, ridge/2*Cos(slope)).
		Cut(Vec{-Sin(slope), Cos(slope), 0}, ridge/2*Cos(slope))
	shingles := Repeat(5, func(i float64) Shape {
		return Block(0.72, 0.16, 3.9, 0.04).Paint(matte, d.color(roof)).Turn(0, 0, 6).At(0.3+0.6*i, 0.14, 0)
	}).Turn(0, 0, -slope).At(0, ridge, 0)
	return Join(
		gable.Shape().Paint(matte, plaster).At(0, ridge/2, 0).Fade(3, 0, 0.7),
		d.paint(Block(3.36, 0.7, 3.36, 0.05), stone, wallStones).At(0, 0.3, 0),
		side.Around(4), shingles.Pair(), pane.At(0, 3.4, 0).Around(2), pane.At(0, 1.7, 0).Turn(0, 90, 0).Pair(),
		d.paint(Block(2.1, 1.05, 0.3, 0.03), wood, []Vec{navy}).Turn(0, 0, 90).At(0, 1.05, -half),
		Ball(0.05, 0.05, 0.05).Paint(metal, gold).At(0.35, 1, -half-0.17),
		d.paint(Block(0.6, 2, 0.6, 0.04), stone, bricks).At(0.8, 4.4, 0.7),
	)
}

// streamer is a long flag that flies toward +X from its origin.
func streamer(length, height float64, color Vec) Shape {
	return Sheet(6, 1, func(column, row int) Vec {
		t := float64(column) / 6
		return Vec{length * t, (float64(row)-0.5)*height*(1-0.9*t) - 0.15*length*t*t, 0.09 * length * t * Sin(500*t)}
	}).Smooth().Paint(cloth, color)
}

// tent is a striped pavilion, open toward -Z.
func (d random) tent() Shape {
	const sides = 12
	return Join(
		Repeat(sides, func(i float64) Shape {
			return Sector(1, 30*i, 30*i+30,
				Profile{{1.6, 0}, {1.4, 2}, {1.62, 1.75}, {1.62, 2.05}, {0.6, 2.9}, {0, 3.9}}).
				Paint(cloth, []Vec{crimson, sailcloth}[int(i)%2]).Fade(2, 0, 0.65)
		}),
		stalkOf(1.9, 0.16, 1.3).Paint(cloth, ink).At(0, 0, -1.65),
		Spike(Vec{0, 3.6, 0}, Vec{0, 4.9, 0}, 0.05).Paint(metal, gold), streamer(1.1, 0.35, gold).At(0, 4.5, 0),
	)
}

func (d random) fence() Shape {
	return Join(
		Repeat(3, func(i float64) Shape {
			x := 1.9 * (i - 1)
			return d.strut(Vec{x, -0.2, 0}, Vec{x + d.jitter(0.05), d.between(1.1, 1.25), 0}, 0.17, oldTimbers)
		}),
		Repeat(2, func(i float64) Shape {
			y := 0.45 + 0.45*i
			return d.strut(Vec{-2, y + d.jitter(0.06), 0}, Vec{2, y + d.jitter(0.06), 0}, 0.12, timbers)
		}),
	)
}

func (d random) palisade() Shape {
	return Join(
		Repeat(11, func(i float64) Shape {
			height := d.between(1.9, 2.4)
			return Join(d.paint(Lathe(6, Profile{{0.2, -0.2}, {0.19, height}}), wood, bark),
				Lathe(6, Profile{{0.19, height}, {0, height + 0.45}}).Paint(matte, timbers[2])).
				Turn(d.jitter(2.5), d.jitter(30), d.jitter(1.5)).At(0.364*(i-5), 0, 0)
		}),
		d.strut(Vec{-2, 1.4, 0.2}, Vec{2, 1.3, 0.2}, 0.15, oldTimbers).Around(2),
	)
}

func (d random) balustrade() Shape {
	baluster := Lathe(6, Profile{{0.07, 0.1}, {0.14, 0.32}, {0.06, 0.68}, {0.1, 0.9}}).Paint(marble, marbles[0])
	return Join(
		d.paint(Block(4, 0.14, 0.4, 0.03), stone, marbles).At(0, 0.06, 0),
		d.paint(Block(4, 0.16, 0.36, 0.04), stone, marbles).At(0, 0.97, 0),
		Repeat(7, func(i float64) Shape { return baluster.At(0.46*(i-3), 0, 0) }),
		d.paint(Block(0.3, 1.15, 0.44, 0.03), stone, marbles).At(1.85, 0.57, 0).Pair(),
	)
}

func (d random) column() Shape {
	return Join(
		d.paint(Block(1, 0.3, 1, 0.04), stone, marbles).At(0, 0.14, 0),
		Lathe(12, Profile{{0.48, 0.3}, {0.38, 0.5}, {0.31, 4.4}}).Paint(marble, marbles[0]).Fade(3, 0, 0.75),
		Lathe(12, Profile{{0.31, 4.3}, {0.38, 4.36}, {0.33, 4.45}, {0.5, 4.8}}).Paint(gilt, gold),
		d.paint(Block(1, 0.2, 1, 0.04), stone, marbles).At(0, 4.9, 0),
		Ball(0.28, 0.28, 0.28).Paint(bulbGlass, ink).At(0, 5.3, 0),
	)
}

func (d random) cutStone() Shape {
	return Join(
		d.hewn(1.26, 1, 1.4, sandstones).At(-0.66, 0.5, 0), d.hewn(1.26, 1, 1.3, redRock).At(0.66, 0.5, 0),
		d.hewn(1.7, 1, 1.2, sandstones).Turn(0, 8, 0).At(-0.15, 1.5, 0),
		d.strut(Vec{1.15, 1, -0.4}, Vec{0.75, 2.1, -0.3}, 0.06, timbers),
		Horn(Vec{0.75, 1.95, -0.7}, Vec{0.72, 2.25, -0.3}, Vec{0.75, 1.95, 0.1}, 0.01, 0.05, 0.05, 0).Paint(metal,
			steel),
	)
}

func (d random) haystack() Shape {
	return Join(
		Repeat(4, func(i float64) Shape {
			r := 1.15 - 0.055*i*i
			return d.paint(Lathe(9, Profile{{0, 0.05}, {r, 0}, {r * 0.88, 0.5}, {r * 0.4, 0.85}, {0, 0.95}}), wood,
				thatch).
				Fade(0.6, 0, 0.7).Turn(d.jitter(4), 20*i, 0).At(0, 0.5*i-0.03, 0)
		}),
		d.strut(Vec{0, 2, 0}, Vec{0.1, 3.1, 0}, 0.08, oldTimbers),
	)
}

func (d random) snowman() Shape {
	coal := Ball(0.035, 0.035, 0.035).Paint(matte, ink)
	return Join(
		Join(Ball(0.62, 0.55, 0.62).At(0, 0.42, 0), Ball(0.44, 0.42, 0.44).At(0, 1.15, 0),
			Ball(0.3, 0.29, 0.3).At(0, 1.72, 0)).Paint(matte, snow),
		coal.At(0.11, 1.81, -0.26).Pair(), coal.At(0, 1.25, -0.43), coal.At(0, 1.05, -0.43),
		Spike(Vec{0, 1.72, -0.26}, Vec{0, 1.7, -0.62}, 0.06).Paint(matte, rightVote),
		Ring(0.27, 0.07).Paint(sacking, crimson).At(0, 1.5, 0),
		d.paint(Spike(Vec{0.35, 1.25, 0}, Vec{1.15, 1.75, 0}, 0.04), wood, bark).Pair(),
		d.paint(Lathe(8, Profile{{0.26, 0}, {0.2, 0.36}, {0, 0.36}}), wood, timbers).Turn(0, 0, 12).At(-0.03, 1.9, 0),
	)
}

// tun is a great cask on its side, with its tap toward -Z.
func (d random) tun() Shape {
	const sides = 14
	staves := Repeat(sides, func(i float64) Shape {
		return d.paint(Sector(1, 360*i/sides, 360*(i+1)/sides,
			Profile{{0.88, -1}, {0.95, -1.1}, {1.12, -0.4}, {1.12, 0.4}, {0.95, 1.1}, {0.88, 1}}), wood, timbers)
	})
	end := Join(d.paint(Lathe(sides, Profile{{0.9, 1}, {0, 1}}), wood, oldTimbers),
		Lathe(sides, Profile{{1.15, 0.36}, {1.13, 0.5}}).Paint(metal, iron),
		Lathe(sides, Profile{{1.04, 0.86}, {1, 1}}).Paint(metal, iron))
	return Join(
		Join(staves, end, end.Turn(180, 0, 0)).Turn(90, 0, 0).At(0, 1.35, 0),
		d.paint(Block(2.1, 0.6, 0.3, 0.04), wood, oldTimbers).At(0, 0.3, 0.7).Around(2),
		Horn(Vec{0, 0.9, -1}, Vec{0, 0.92, -1.3}, Vec{0, 0.7, -1.28}, 0.06, 0.06, 0.05, 0.05).Paint(gilt, gold),
	)
}

// cargo is bales that are roped down to a pallet, so that nobody takes them for props.
func (d random) cargo() Shape {
	bale := func(x, y, z float64, color Vec) Shape {
		band := Box(0.06, y+0.02, z+0.02).Bevel(0.13, alongX).Shape().Paint(matte, rope.Mul(0.5)).At(x/4, 0, 0)
		return Join(Block(x, y, z, 0.14).Smooth().Paint(sacking, color), band.Pair()).At(0, y/2, 0)
	}
	return Join(
		d.paint(Block(2.3, 0.14, 1.5, 0.02), wood, oldTimbers).At(0, 0.07, 0),
		bale(1.08, 0.8, 1.35, sailcloth).At(-0.55, 0.14, 0), bale(1.08, 0.8, 1.35, RGB(0x4f8a8c)).At(0.55, 0.14, 0),
		bale(1.5, 0.7, 1.1, thatch[0]).Turn(0, 9, 0).At(0, 0.92, 0),
	)
}

func (d random) flagpole() Shape {
	return Join(
		d.paint(Lathe(6, Profile{{0.3, 0}, {0.22, 0.35}, {0, 0.38}}), stone, trimStones),
		d.paint(Lathe(6, Profile{{0.09, 0}, {0.05, 6}}), wood, oldTimbers),
		Ball(0.13, 0.13, 0.13).Paint(gilt, gold).At(0, 6.1, 0),
		streamer(2.6, 1, crimson).At(0, 5.35, 0), streamer(1.8, 0.3, gold).At(0, 4.6, 0),
	)
}

// lantern hangs 0.55 m from its origin.
func lantern() Shape {
	return Join(
		Lathe(4, Profile{{0.11, -0.5}, {0.16, -0.2}}).Paint(lamplight, ink),
		Join(Lathe(4, Profile{{0, -0.2}, {0.23, -0.2}, {0.04, -0.06}, {0.02, 0}}),
			Lathe(4, Profile{{0, -0.58}, {0.14, -0.5}, {0, -0.5}})).Paint(metal, iron),
	)
}

func (d random) lampPost() Shape {
	return Join(
		d.strut(Vec{0, -0.1, 0}, Vec{0, 3.3, 0}, 0.2, oldTimbers),
		d.strut(Vec{0, 3.05, 0.2}, Vec{0, 3.05, -0.9}, 0.13, oldTimbers),
		d.strut(Vec{0, 2.5, 0}, Vec{0, 3.05, -0.5}, 0.09, oldTimbers), lantern().At(0, 3, -0.72),
	)
}

func (d random) stoneLantern() Shape {
	return capped(Join(
		d.paint(Lathe(6, Profile{{0.42, 0}, {0.36, 0.2}, {0.17, 0.26}, {0.15, 0.85}, {0.38, 1}, {0, 1.02}}),
			stone, wallStones),
		Lathe(6, Profile{{0.2, 1}, {0.2, 1.36}}).Paint(lamplight, ink),
		d.paint(Box(0.08, 0.36, 0.08).Shape(), stone, wallStones).At(0, 1.18, 0.23).Around(6),
		d.paint(Lathe(6, Profile{{0, 1.35}, {0.56, 1.38}, {0.2, 1.58}, {0.06, 1.7}, {0.11, 1.8}, {0, 1.95}}),
			stone, wallStones),
	), moss)
}

// shrineGate stands over a way 4 m wide that runs along Z.
func shrineGate() Shape {
	post := Join(Lathe(8, Profile{{0.22, 0.5}, {0.18, 4.7}}).Paint(skin, vermilion),
		Lathe(8, Profile{{0.27, -0.6}, {0.26, 0.5}, {0, 0.52}}).Paint(skin, ink)).At(2.3, 0, 0)
	lintel := Join(Block(1.3, 0.28, 0.36, 0.03).Paint(skin, vermilion),
		Block(1.36, 0.16, 0.56, 0.03).Paint(skin, ink).At(0, 0.2, 0))
	return Join(
		Join(post, lintel.At(0.6, 4.75, 0), lintel.Turn(0, 0, 3).At(1.8, 4.78, 0),
			lintel.Turn(0, 0, 11).At(2.9, 4.92, 0), lantern().At(1.5, 3.9, 0)).Pair(),
		Block(5.8, 0.26, 0.18, 0.03).Paint(skin, vermilion).At(0, 4, 0),
		Block(0.5, 0.7, 0.26, 0.03).Paint(gilt, gold).At(0, 4.35, 0),
	)
}

// telescope looks up toward -Z.
func (d random) telescope() Shape {
	tube := Join(
		Lathe(10, Profile{{0, -1.5}, {0.1, -1.5}, {0.1, -1.1}, {0.24, -1}, {0.26, -0.2}}).Paint(gilt, gold),
		Lathe(10, Profile{{0.26, -0.2}, {0.36, -0.18}, {0.44, 2.2}}).Paint(glossy, navy),
		Lathe(10, Profile{{0.44, 2.2}, {0.54, 2.22}, {0.56, 2.7}, {0.46, 2.7}}).Paint(gilt, gold),
		Lathe(10, Profile{{0.47, 2.66}, {0, 2.74}}).Paint(crystal, white),
		Ring(0.41, 0.05).Paint(gilt, gold).At(0, 0.9, 0),
	)
	return Join(
		d.paint(Lathe(8, Profile{{0.8, 0}, {0.72, 0.3}, {0.45, 0.4}, {0.36, 1.5}, {0.55, 1.7}, {0, 1.7}}), stone,
			marbles),
		Ring(0.55, 0.07).Turn(0, 0, 90).Paint(gilt, gold).At(0.42, 2.2, 0).Pair(), tube.Turn(-52, 0, 0).At(0, 2.3, 0),
	)
}

// cellarRoof covers a slab at the height of a plain wall: joists below, and a tiled pyramid above.
func (d random) cellarRoof() Shape {
	return Join(
		d.paint(Box(4, 0.2, 4).Shape(), wood, oldTimbers).At(0, 4.9, 0),
		Repeat(3, func(i float64) Shape {
			z := 4 * (i - 1) / 3
			return d.strut(Vec{-2, 4.68, z}, Vec{2, 4.68, z}, 0.24, timbers)
		}),
		lantern().At(0, 4.35, 0), d.strut(Vec{0, 4.5, -2}, Vec{0, 4.5, 2}, 0.34, oldTimbers),
		Repeat(4, func(i float64) Shape {
			r := 3 - 0.72*i
			return Lathe(4, Profile{{0, 0.05}, {r, 0}, {max(r-0.86, 0), 0.42}}).Paint(matte, d.color([]Vec{roofTile})).
				Turn(0, 45, 0).At(0, 5+0.34*i, 0)
		}),
	)
}

// balloon is 15 m high, and its basket is at the origin.
func (d random) balloon() Shape {
	return Join(
		Repeat(12, func(i float64) Shape {
			return Sector(1, 30*i, 30*i+30, Profile{{1, 3.5}, {3.6, 6.5}, {5, 9.5}, {4.7, 12}, {3, 14.2}, {0, 15.2}}).
				Paint(cloth, []Vec{vermilion, sailcloth, navy, sailcloth}[int(i)%4])
		}),
		d.paint(Lathe(8, Profile{{0, 0}, {0.9, 0}, {1.1, 1.2}, {0, 1}}), wood, timbers),
		cord(Vec{1, 1.2, 0}, Vec{1.2, 3.8, 0}, 0.05).Around(4), Ball(0.3, 0.5, 0.3).Paint(lamplight, ink).At(0, 3, 0),
	)
}

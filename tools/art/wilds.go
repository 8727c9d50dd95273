package main

import (
	. "tumbledown/tools/art/sculpt" //nolint:revive,staticcheck // the vocabulary of every model
)

var (
	bark    = []Vec{RGB(0x6b4a34), RGB(0x5c3f2e)}
	firs    = []Vec{RGB(0x2f6048), RGB(0x285244)}
	autumn  = []Vec{RGB(0xd8642a), RGB(0xe89030), RGB(0xb8402a)}
	crystal = &Material{Name: "crystal", Roughness: 0.25, Glow: Vec{0.12, 0.45, 0.9}}
)

// wilds are the rocks and plants of the crags, and their far scenery.
func wilds() []Node {
	d := newRandom(121)
	trunk := standing(0.6, 3, 0.6)
	heap := standing(2, 1.9, 1.6)
	return []Node{
		timberwork("oak", d.broadleaf(greens), trunk),
		timberwork("cherry", d.broadleaf(blossoms), trunk),
		timberwork("maple", d.broadleaf(autumn), trunk),
		timberwork("fir", d.fir(), standing(1, 3, 1)),
		timberwork("dead_tree", d.boughs().Paint(matte, RGB(0x3c3234)), trunk),
		timberwork("cactus", cactus(), standing(0.6, 2.6, 0.6)),
		masonry("rocks", capped(d.rocks(greyRock), moss), heap),
		masonry("rocks_snow", capped(d.rocks(blueRock), snow), heap),
		masonry("rocks_red", capped(d.rocks(redRock), sandstones[0]), heap),
		masonry("basalt", d.basalt(), standing(1.8, 2.6, 1.8)),
		withComponents(masonry("crystals", d.crystals(), standing(1, 1.6, 1)),
			lamp(Vec{0.45, 0.75, 1}, Vec{0, 2.4, 0}, 7, 9)),
		decoration("wheat", d.wheat()),
		decoration("flowers", d.flowers()),
		decoration("stack", d.stack(greyRock)),
		decoration("stack_red", d.stack(redRock)),
		decoration("stack_black", d.stack(blackRock)),
		decoration("mountain", d.mountain(blueRock, matte, snow)),
		decoration("volcano", d.mountain(blackRock, lava, ink)),
		withComponents(decoration("lava_lake", d.lavaLake()), lamp(Vec{1, 0.42, 0.12}, Vec{0, 12, 0}, 120, 26)),
	}
}

// capped gives a colour to what faces up, as moss or snow would.
func capped(s Shape, color Vec) Shape {
	return s.Shade(func(_, normal, c Vec) Vec { return Mix(c, color, ramp(0.45, 0.75, normal.Y())) })
}

// lump is a faceted ball.
func (d random) lump(radius float64) Shape {
	const facets = 17
	solid := Box(2*radius, 1.7*radius, 2*radius)
	for i := range facets {
		latitude, turn := 150*(float64(i)+0.5)/facets-75, 137.5*float64(i)
		normal := Vec{Cos(latitude) * Cos(turn), Sin(latitude), Cos(latitude) * Sin(turn)}
		solid = solid.Cut(normal, radius*d.between(0.78, 0.92))
	}
	return solid.Shape().Turn(0, d.jitter(180), 0)
}

// boughs are a bare tree, 5 m high.
func (d random) boughs() Shape {
	return Join(
		Horn(Vec{0, -0.1, 0}, Vec{0.25, 2, 0.1}, Vec{-0.1, 4.8, 0}, 0.42, 0.27, 0.22, 0.14, 0.02),
		Repeat(5, func(i float64) Shape {
			y := 2.1 + 0.35*i
			tip := Vec{d.between(1.4, 2) - 0.12*i, y + 1.5, 0}
			return Join(
				Horn(Vec{0, y, 0}, Vec{1.2, y + 0.2, 0.2}, tip, 0.14, 0.1, 0.06, 0),
				Spike(Vec{0.9, y + 0.4, 0.1}, Vec{1.2, y + 1.1, 0.7}, 0.05),
				Spike(Vec{0.1, 0.25, 0}, Vec{0.8, -0.05, 0}, 0.16),
			).Turn(0, 144*i, 0)
		}),
	)
}

func (d random) broadleaf(colors []Vec) Shape {
	crown := Repeat(10, func(i float64) Shape {
		radius := d.between(0.95, 1.3)
		return d.lump(radius).Paint(matte, d.color(colors)).Fade(radius/2, -radius, 0.62).
			At(1.85-0.017*i*i-0.02*i, 3.8+0.2*i, 0).Turn(0, 137.5*i, 0)
	})
	return Join(d.paint(d.boughs(), wood, bark), crown)
}

func (d random) fir() Shape {
	return Join(
		d.paint(Lathe(6, Profile{{0.34, -0.1}, {0.22, 2}}), wood, bark),
		Repeat(5, func(i float64) Shape {
			r := 1.55 - 0.25*i
			return Join(
				Lathe(7, Profile{{0, 0.25}, {r, 0}, {r * 0.78, 0.42}}).Paint(matte, d.color(firs)),
				Lathe(7, Profile{{r * 0.78, 0.42}, {r * 0.85, 0.36}, {r * 0.7, 0.66}, {0, 1.7}}).Paint(matte, snow),
			).Turn(d.jitter(4), 26*i, 0).At(0, 1.2+0.95*i, 0)
		}),
	)
}

func cactus() Shape {
	arm := func(y, rise float64) Shape {
		return Horn(Vec{0, y, 0}, Vec{0.85, y - 0.1, 0}, Vec{0.72, y + rise, 0}, 0.17, 0.18, 0.18, 0.18, 0.17,
			0.16, 0.02)
	}
	return Join(
		Join(Limb(0.28, 0.3, 2.6).At(0, 2.6, 0), arm(1.1, 1.2), arm(1.6, 0.9).Turn(0, 170, 0)).
			Paint(skin, RGB(0x4f8a50)).Fade(2.5, 0, 0.6),
		Ball(0.12, 0.08, 0.12).Paint(matte, blossoms[1]).At(0.05, 2.9, 0),
	)
}

func (d random) rocks(colors []Vec) Shape {
	rock := func(x, y, z, lean float64) Shape {
		return d.paint(d.rock(x, y, z), cliff, colors).Turn(d.jitter(5), d.jitter(25), lean).At(0, y/2-0.25, 0)
	}
	return Join(rock(1.5, 2.7, 1.5, 5).At(-0.25, 0, 0.1), rock(1.2, 1.7, 1.3, -9).At(0.55, 0, -0.1),
		rock(0.9, 0.9, 0.8, 0).At(-0.55, 0, -0.55), rock(0.6, 0.6, 0.6, 0).At(0.8, 0, 0.6)).Fade(1.5, 0, 0.7)
}

// basalt is a cluster of six-sided columns, with fire between them.
func (d random) basalt() Shape {
	column := func(height float64) Shape {
		return d.paint(Lathe(6, Profile{{0.37, -0.1}, {0.37, height - 0.05}, {0.31, height}, {0, height}}),
			cliff, blackRock).Fade(height, 0, 0.6)
	}
	return Join(column(3.6), Lathe(6, Profile{{0.66, 0}, {0.6, 0.9}, {0, 1.2}}).Turn(0, 30, 0).Paint(lava, ink),
		Repeat(6, func(i float64) Shape { return column(d.between(1, 3)).At(0.69, 0, 0).Turn(0, 60*i, 0) }))
}

func (d random) crystals() Shape {
	prism := func(height float64) Shape {
		return Lathe(5, Profile{{height * 0.09, 0}, {height * 0.14, height * 0.75}, {0, height}}).
			Paint(crystal, RGB(0x6f86e8)).Fade(height, 0, 0.2)
	}
	return Join(prism(2.1), d.paint(d.rock(1.2, 0.6, 1.1), cliff, blueRock), Repeat(6, func(i float64) Shape {
		return prism(d.between(0.7, 1.4)).Turn(0, 0, -d.between(14, 32)).At(0.2, 0, 0).Turn(0, 60*i, 0)
	}))
}

// wheat is a stand of corn, 3.4 m square and knee high, so that it hides nobody.
func (d random) wheat() Shape {
	ear := Lathe(3, Profile{{0, -0.16}, {0.075, -0.04}, {0, 0.2}})
	return Repeat(90, func(float64) Shape {
		height, lean := d.between(0.4, 0.65), d.between(0.04, 0.16)
		color := d.color([]Vec{straw, gold})
		return Join(stalkOf(height, lean, 0.13).Paint(leaf, color.Mul(0.85)),
			ear.Turn(14, 0, 0).Paint(leaf, color).At(0, height, lean+0.02)).
			Turn(0, d.jitter(70), 0).At(d.jitter(1.7), 0, d.jitter(1.7))
	})
}

func (d random) flowers() Shape {
	return Repeat(14, func(i float64) Shape {
		height := d.between(0.2, 0.42)
		return Join(stalkOf(height, 0.04, 0.04).Paint(leaf, d.color(greens)),
			Lathe(5, Profile{{0, -0.03}, {0.075, 0.02}, {0, 0}}).Turn(20, 0, 0).Paint(leaf, d.color(meadow)).
				At(0, height, 0.06)).At(0.1+0.06*i, 0, 0).Turn(0, 137.5*i, 0)
	})
}

// stack is a spire of rock 90 m deep and about 20 across, whose broken tip is at the origin.
func (d random) stack(colors []Vec) Shape {
	core := Lathe(7, Profile{{0, -90}, {11, -90}, {7, -12}, {0, -1}}).Paint(bedrock, colors[1])
	return Join(core, Repeat(30, func(i float64) Shape {
		width, height := d.between(5, 7.5), d.between(24, 34)
		rock := Box(width, height, width).Chip(Vec{1, 0, 1}, width*0.2).Chip(Vec{-1, 0, 1}, width*0.2).
			Chip(Vec{d.jitter(0.4), 0.55, 1}, width*0.62).Chip(Vec{d.sign(), 0.6, -0.3}, width*0.45).
			Chip(Vec{d.jitter(0.4), -0.3, 1}, width*0.45)
		return d.paint(rock.Shape(), bedrock, colors).At(0, -height/2-0.065*i*i-0.2*i, min(2+0.7*i, 6+0.1*i)).
			Turn(0, 137.5*i, 0)
	}))
}

// mountain is 100 m deep and as wide, with its peak at the origin. Its cap runs down into the gullies.
func (d random) mountain(colors []Vec, m *Material, capColor Vec) Shape {
	const sides, rows, capRows = 14, 7, 2
	var grid [rows + 1][sides]Vec
	for row := range grid {
		for side := range sides {
			gully := float64(side % 2)
			depth := []float64{100, 74, 54, 38, 27, 16 + 7*gully, 7, 0}[row] * d.between(0.88, 1.12)
			out, angle := depth*(0.62-0.2*gully)*d.between(0.9, 1.1), 360*float64(side)/sides+d.jitter(5)
			grid[row][side] = Vec{out * Sin(angle), -depth, out * Cos(angle)}
		}
	}
	band := func(from, count int) Shape {
		return Sheet(sides, count, func(column, row int) Vec { return grid[from+row][column%sides] })
	}
	return Join(band(0, rows-capRows).Paint(bedrock, colors[0]), band(rows-capRows, capRows).Paint(m, capColor))
}

// lavaLake is 22 m across, in the top of a cone that goes 70 m down.
func (d random) lavaLake() Shape {
	return Join(
		Lathe(11, Profile{{26, -70}, {14, 0}, {12.5, 4}, {10.5, 0}}).Paint(bedrock, blackRock[1]),
		Lathe(11, Profile{{11, 0.2}, {0, 0.2}}).Paint(lava, ink),
		Repeat(22, func(i float64) Shape {
			size := d.between(0.8, 1.5) + 0.04*i
			return Lathe(5, Profile{{size, 0.2}, {size * 0.8, 0.5}, {0, 0.55}}).Paint(matte,
				d.color(blackRock).Mul(0.4)).
				Turn(0, d.jitter(90), 0).At(2+0.38*i, 0, 0).Turn(0, 137.5*i, 0)
		}),
	)
}

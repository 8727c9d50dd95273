package main

import . "tumbledown/tools/art/sculpt" //nolint:revive,staticcheck // the vocabulary of every model

var (
	cliffs   = []Vec{RGB(0x77717c), RGB(0x6a6878), RGB(0x857a7a)}
	roofTile = RGB(0x9c4238)
)

// scenery is large, plain and meant to be seen from afar. Nothing collides with it.
func scenery() []Node {
	d := newRandom(50)
	return []Node{
		decoration("crag", d.crag()),
		decoration("tower", d.tower(3, 16)),
		decoration("castle", d.castle()),
		decoration("viaduct", d.viaduct()),
		decoration("pines", d.pines()),
		decoration("turret", d.turret()),
	}
}

// crag is a stack of rock 90 m deep, whose top is at the origin and about 20 m across.
func (d random) crag() Shape {
	buttress := func(top, width, out, angle float64) Shape {
		height := d.between(24, 34)
		rock := Box(width, height, width).Chip(Vec{1, 0, d.between(0.6, 1.4)}, width*0.2).
			Chip(Vec{-1, 0, d.between(0.6, 1.4)}, width*0.2).
			Chip(Vec{d.jitter(0.6), 0.7, 1}, width*0.2).Chip(Vec{d.jitter(0.4), -0.3, 1}, width*0.45).
			Chip(Vec{d.sign(), 0.5, 0.3}, width*0.15)
		return d.paint(rock.Shape(), bedrock, cliffs).At(0, top-height/2, out).Turn(0, angle, 0)
	}
	// The core is two closed, convex solids, so that the renderer finds the faces that are buried in it.
	core := Join(
		Lathe(9, Profile{{0, -90}, {11, -90}, {8.5, -6}, {0, -6}}),
		Lathe(9, Profile{{0, -6.5}, {8.4, -6.5}, {9.5, -0.8}, {8.8, 0}, {0, 0}}),
	).Paint(bedrock, cliffs[1])
	return Join(core, Repeat(36, func(i float64) Shape {
		return buttress(-0.3-i*i*0.05-d.between(0, 2), d.between(5, 8), 7+0.07*i, 137.5*i)
	})).Shade(func(_, normal, c Vec) Vec { return Mix(c, moss, ramp(0.6, 0.9, normal.Y())) })
}

func window(height float64) Shape {
	return Box(height*0.45, height, 0.3).Chip(Vec{1, 0.8, 0}, height*0.14).Chip(Vec{-1, 0.8, 0}, height*0.14).Shape().
		Paint(lamplight, ink)
}

// tower is round, with a pointed roof and lit windows.
func (d random) tower(radius, height float64) Shape {
	eaves := height + 2.4
	return Join(
		Lathe(10, Profile{{radius * 1.25, -3}, {radius, height * 0.3}, {radius * 0.92, height - 1},
			{radius * 1.2, height}, {radius * 1.2, eaves}}).
			Paint(matte, d.color(wallStones)).Fade(height, 0, 0.6),
		Lathe(10, Profile{{radius, eaves}, {radius * 1.5, eaves - 0.2}, {radius * 0.75, eaves + radius*1.1},
			{0, eaves + radius*3.2}}).Paint(matte, roofTile),
		Box(0.14, 3, 0.14).Shape().Paint(matte, iron).At(0, eaves+radius*3.2, 0),
		Spike(Vec{0, 1, 0}, Vec{2.6, 0.8, 0}, 0.5).Scale(1, 1, 0.2).Paint(matte, crimson).At(0, eaves+radius*3.2, 0),
		window(1.2).At(0, height+1.1, radius*1.13).Turn(0, 18, 0).Around(5),
		Repeat(5, func(i float64) Shape {
			return window(1.4).At(0, height*(0.35+0.11*i), radius*0.91).Turn(0, 18+144*i, 0)
		}),
	)
}

// turret is a tower that bears a closer look. It rises 15 m from the corbel that hangs it on a wall.
func (d random) turret() Shape {
	const radius, sides = 2.2, 10
	layer := func(course float64, radius float64, colors []Vec) Shape {
		return Repeat(sides, func(i float64) Shape {
			from := (i + course/2) * 360 / sides
			block := Sector(1, from+0.3, from+360/sides-0.3, Profile{
				{radius - 0.3, 0}, {radius, 0.04}, {radius, 0.56}, {radius - 0.3, 0.6},
			})
			return d.paint(block, stone, colors).Fade(0.6, 0, 0.8).At(0, course*courseHeight, 0)
		})
	}
	return Join(
		Lathe(sides, Profile{{0, -4}, {radius - 0.3, 0}, {radius - 0.3, 9.6}}).Paint(stone, wallStones[1].Mul(0.6)),
		Repeat(4, func(i float64) Shape { return layer(-i-1, radius-0.25*i-0.1, trimStones) }),
		Repeat(12, func(i float64) Shape { return layer(i, radius, wallStones) }),
		layer(12, radius+0.2, trimStones), Repeat(3, func(i float64) Shape {
			return layer(13+i, radius+0.4, wallStones)
		}),
		Repeat(9, func(i float64) Shape {
			skirt := 3.2 * (1 - i/9) * (1 - i/30)
			return d.paint(Lathe(12, Profile{{0, 0.1}, {skirt, 0}, {skirt * 0.78, 0.75}}), matte, []Vec{roofTile}).
				Turn(0, 15*i, 0).At(0, 9.5+0.62*i, 0)
		}),
		Spike(Vec{0, 14.9, 0}, Vec{0, 16.6, 0}, 0.25).Paint(metal, gold),
		window(1).At(0, 8.6, radius+0.28).Around(5), window(1.2).At(0, 4.6, radius-0.12).Around(3),
	)
}

// castle fits the top of a crag.
func (d random) castle() Shape {
	gable := Box(12, 5, 8.6).Cut(Vec{0, 1, 1.1}, 1.5).Cut(Vec{0, 1, -1.1}, 1.5).Shape().Paint(matte, roofTile)
	merlons := Box(1.2, 1, 0.7).Shape().Paint(matte, wallStones[0]).At(0, 4.5, 8.2).Around(24)
	return Join(
		Lathe(12, Profile{{9.2, -3}, {8.5, 4}, {0, 4}}).Paint(matte, wallStones[1]).Fade(4, -3, 0.6), merlons,
		Box(11, 11, 7).Shape().Paint(matte, wallStones[0]).At(0, 5.5, 0), gable.At(0, 13.4, 0),
		Repeat(4, func(i float64) Shape { return window(2).At(2.2*i-3.3, 8, -3.4) }).Around(2),
		d.tower(2.6, 21).At(1.5, 0, 2), d.tower(1.8, 13).At(-6, 0, -1.5),
		d.tower(1.6, 8).At(6.8, 0, -4), d.tower(1.1, 6).At(-2.5, 12, 1),
	)
}

// viaduct is three arches on tall piers, its deck level with the origin and 30 m along X.
func (d random) viaduct() Shape {
	const span, radius = 10, 3.8
	spandrels := Repeat(8, func(i float64) Shape {
		from, to := 22.5*i, 22.5*(i+1)
		x0 := radius * Cos(from)
		x1 := radius * Cos(to)
		normal := Vec{-Cos(from + 11.25), -Sin(from + 11.25), 0}
		centre := Vec{(x0 + x1) / 2, 2.75, 0}
		return Box(x0-x1, 5.5, 3).Cut(normal, -radius*Cos(11.25)-normal.Dot(centre)).Shape().At(centre.X(), -2.75, 0)
	})
	pier := Join(Box(span-2*radius, 70, 3.4).Shape().At(0, -35, 0), Box(3, 0.7, 4).Shape().At(0, -5.8, 0),
		Box(1.4, 1.6, 3.6).Shape().At(0, 0.8, 0))
	return Join(
		Repeat(3, func(i float64) Shape {
			return Join(spandrels, Box(span, 0.7, 3.6).Shape().At(0, 0.2, 0)).Paint(matte, d.color(wallStones)).
				At(span*(i-1), 0, 0)
		}),
		Repeat(4, func(i float64) Shape { return pier.Paint(matte, d.color(wallStones)).At(span*(i-1.5), 0, 0) }),
	)
}

// pines is a copse for the top of a crag.
func (d random) pines() Shape {
	return Repeat(8, func(i float64) Shape {
		size := d.between(0.7, 1.3)
		tree := Lathe(6, Profile{{0.3, -1}, {0.3, 1}, {2, 1}, {0.9, 3.2}, {1.5, 3.1}, {0.55, 5.2}, {1, 5.1}, {0, 7.5}})
		return tree.Paint(matte, d.color([]Vec{RGB(0x35603f), RGB(0x2c5444)})).Scale(size, size, size).
			At(1.5+0.8*i, 0, 0).Turn(0, 137.5*i, 0)
	})
}

package main

import . "tumbledown/tools/art/sculpt" //nolint:revive,staticcheck // the vocabulary of every model

// interiors are what rooms on several storeys are built of.
func interiors() []Node {
	d := newRandom(70)
	return []Node{
		d.stairs(),
		opaque(masonry("ledge", d.ledge(), standing(4, 3, 4))),
		masonry("plinth", d.plinth(), standing(1.8, 1, 1.8)),
		opaque(masonry("ceiling", d.ceiling(), standing(20, 0.6, 20))),
		masonry("tomb", d.tomb(), standing(1.1, 0.95, 2.3)),
		masonry("throne", d.throne(), standing(1.9, 0.8, 1.4), bounds{{-0.95, 0, 0.35}, {0.95, 3, 0.7}}),
		decoration("runner", runner()),
		{
			Name: "mushrooms", Shape: d.mushrooms(),
			Components: `{"collider":null,` + lamp(Vec{0.3, 0.95, 0.85}, Vec{0, 0.6, 0}, 0.35, 2.2) + `}`,
		},
	}
}

// stairs rise 3 m toward -Z. They collide as the wedge under their steps, as a capsule takes no step.
func (d random) stairs() Node {
	const steps, rise, tread = 20, 0.15, 0.3
	n := decoration("stairs", Repeat(steps, func(i float64) Shape {
		joint := d.jitter(0.9)
		step := func(from, to float64) Shape {
			return d.paint(Box(to-from, 0.3, tread+0.12).Bevel(0.018, EdgesOf(up)).Shape().Without(down),
				stone, trimStones).
				Fade(0.15, 0, 0.6).At((from+to)/2, 0, 0)
		}
		return Join(step(-2.03, joint), step(joint, 2.03)).At(0, rise*(i+1)-0.144, 3-tread*(i+0.5))
	}))
	wedge := d.paint(Box(4, 3, 6).Cut(Vec{0, 2, 1}, 0).Shape(), stone, wallStones).At(0, 1.5, 0)
	n.Children = []Node{{Name: "ramp", Shape: wedge, Components: `{"collider":{"shape":"hull"}}`}}
	return n
}

// facing is one side of a square block of masonry, laid in courses, without the faces that are inside it.
func (d random) facing(side float64, courses int) Shape {
	return Repeat(courses, func(i float64) Shape {
		from, to := -side/2, side/2-wallThickness
		if int(i)%2 == 1 {
			from, to = -to, -from
		}
		return d.stretch(from, to, false).Without(back).At(0, (i+0.5)*courseHeight, (wallThickness-side)/2)
	})
}

func (d random) ledge() Shape {
	sides := Repeat(4, func(i float64) Shape { return d.facing(4, 4).Turn(0, 90*i, 0) })
	cornice := Repeat(4,
		func(i float64) Shape { return d.hewn(1.02, 0.56, 0.5, trimStones).At(1.02*(i-1.5), 2.68, -1.8) }).Around(4)
	return Join(weathered(sides), cornice,
		d.floor(4, 4).Only(func(normal Vec) bool { return normal.Y() > 0.1 }).At(0, 3, 0))
}

func (d random) plinth() Shape {
	return Join(
		Repeat(2, func(i float64) Shape { return d.hewn(0.86, 0.72, 1.72, wallStones).At(0.86*i-0.43, 0.36, 0) }),
		d.paint(Box(1.8, 0.28, 1.8).Chip(Vec{1, 1, 1}, 0.1).Chip(Vec{-1, 0.4, -1}, 0.1).Bevel(0.03, AllEdges).Shape(),
			stone, trimStones).At(0, 0.86, 0),
	)
}

// ceiling covers a large floor with slabs on ribs. The slabs' underside is at the origin.
func (d random) ceiling() Shape {
	rib := Repeat(10, func(i float64) Shape {
		return d.paint(beam(2, 0.5, 0.5, 0.08).Without(up), stone, trimStones).At(2*i-9, -0.15, 0)
	})
	ribs := Repeat(4, func(i float64) Shape { return rib.At(0, 0, 4*i-6) })
	return Join(
		Repeat(25, func(i float64) Shape {
			return d.paint(Box(4, 0.6, 4).Shape(), stone, wallStones).
				At(4*float64(int(i)%5)-8, 0.3, 4*float64(int(i)/5)-8)
		}),
		ribs, ribs.Turn(0, 90, 0).At(0, 0.02, 0),
	)
}

// tomb has a sword on its lid.
func (d random) tomb() Shape {
	lid := Box(1.14, 0.24, 2.34).Chip(Vec{1, 2, 0}, 0.07).Chip(Vec{-1, 2, 0}, 0.07).Chip(Vec{1, 0.5, 1}, 0.1).
		Bevel(0.02, AllEdges).Shape()
	return Join(
		d.paint(Block(1.14, 0.16, 2.34, 0.03), stone, trimStones).At(0, 0.08, 0),
		d.paint(Block(0.94, 0.6, 2.14, 0.03), stone, wallStones).At(0, 0.44, 0),
		Repeat(4, func(i float64) Shape {
			return d.paint(Block(0.14, 0.58, 0.16, 0.03), stone, trimStones).At(0.45, 0.44, 0.68*i-1.02)
		}).Pair(),
		d.paint(lid, stone, trimStones).Turn(0, 3, 0).At(0, 0.83, 0),
		Join(Box(0.13, 0.03, 1.3).Chip(Vec{2, 0, -1}, 0.06).Chip(Vec{-2, 0, -1}, 0.06).Shape().At(0, 0, -0.2),
			Block(0.5, 0.05, 0.08, 0.01).At(0, 0, 0.45),
			Block(0.06, 0.05, 0.3, 0.01).At(0, 0, 0.62), Ball(0.06, 0.04, 0.06).At(0, 0, 0.8)).Paint(metal, gold).
			At(0, 0.96, 0),
	)
}

// throne is an ogre's, of slabs and tusks.
func (d random) throne() Shape {
	slab := Box(1.5, 3, 0.35).Chip(Vec{1, 1, 0}, 0.35).Chip(Vec{-1, 1, 0}, 0.35).Bevel(0.04, AllEdges).Shape()
	return Join(
		d.hewn(1.3, 0.7, 1.3, wallStones).At(0, 0.35, 0), d.paint(slab, stone, trimStones).At(0, 1.5, 0.52),
		Block(1.15, 0.14, 1, 0.05).Paint(tapestry, crimson).At(0, 0.74, -0.15),
		Block(0.9, 1.5, 0.08, 0.03).Paint(tapestry, crimson).At(0, 1.55, 0.33),
		Join(
			d.hewn(0.36, 1.15, 1.4, trimStones).At(0.78, 0.575, 0), skull().Scale(1.3, 1.3, 1.3).At(0.78, 1.15, -0.45),
			Horn(Vec{0.6, 1.9, 0.52}, Vec{1.9, 2.3, 0.5}, Vec{1.2, 3.8, 0.3}, 0.2, 0.18, 0.15, 0.11, 0.06, 0).
				Paint(skin, bone),
		).Pair(),
		skull().Scale(2, 2, 2).At(0, 2.35, 0.25),
	)
}

// runner is 4 m of carpet along Z, whose arrowheads point toward -Z.
func runner() Shape {
	const lift, width = 0.008, 0.9
	arrowhead := Box(0.5, 0.002, 0.1).Shape().Only(func(normal Vec) bool { return normal.Y() > 0.9 }).At(0.2, 0, 0).
		Turn(0, -45, 0).Pair()
	return Join(
		bands(4, func(u, v float64) Vec { return Vec{width*u + 0.015*Sin(v*360), lift, 2 - 4*v} }),
		Repeat(2, func(i float64) Shape {
			return arrowhead.Paint(cloth, Mix(crimson, gold, 0.55).Mul(0.8)).At(0, 2*lift, 2*i-1.15)
		}),
	).Shade(func(_, _, c Vec) Vec { return c.Mul(0.75) })
}

// mushrooms glow enough to mark a way in the dark.
func (d random) mushrooms() Shape {
	return Repeat(6, func(i float64) Shape {
		size := 1.25 - 0.14*i
		stem := Lathe(5, Profile{{0.03, 0}, {0.018, 0.22}}).Paint(matte, bone)
		top := Lathe(7, Profile{{0, 0.21}, {0.11, 0.19}, {0.085, 0.26}, {0, 0.29}}).Paint(foxfire, RGB(0x3a8f88))
		return Join(stem, top).Scale(size, size, size).Turn(0, 0, -d.between(3, 6)*i).At(0.07*i, 0, 0).Turn(0, 137*i, 0)
	})
}

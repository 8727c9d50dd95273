package main

import (
	. "tumbledown/tools/art/sculpt" //nolint:revive,staticcheck // the vocabulary of every model
)

// wired things are the sources of a puzzle, and its signs and checkpoints.
func wired() []Node {
	d := newRandom(90)
	return []Node{
		d.plate(),
		{Name: "zone", Components: `{"collider":{"size":[2,2,2],"offset":[0,1,0],"trigger":true},"sensor":{}}`},
		d.lever(Vec{}),
		d.dispenser(),
		{
			Name: "sign", Shape: d.signboard(),
			Components: `{` + standing(1.5, 1.8, 0.12).collider("wood") + `,"sign":{}}`,
		},
		d.checkpoint(),
	}
}

// plate is a red slab with a gold sun on it, in an iron frame. Things stand on the floor beneath, where the slab sinks
// to.
func (d random) plate() Node {
	redStone := RGB(0xb8503f) // so that it stands out from any floor
	frame := Join(
		Block(1.5, 0.05, 0.11, 0.015).Paint(metal, iron).At(0, 0.015, 0.745),
		Block(0.2, 0.08, 0.2, 0.02).Paint(metal, gold.Mul(0.7)).At(0.72, 0.02, 0.72),
	).Around(4)
	ray := Lathe(3, Profile{{0.09, 0}, {0, 0.004}}).Scale(0.8, 1, 1.5).At(0, 0, 0.42)
	slab := Join(
		d.paint(Block(1.34, 0.1, 1.34, 0.02), stone, []Vec{redStone}).At(0, 0.008, 0),
		Join(Lathe(20, Profile{{0.3, 0}, {0.26, 0.008}, {0.22, 0}}), Lathe(12, Profile{{0.14, 0}, {0, 0.012}}),
			ray.Around(8)).Paint(gilt, gold).At(0, 0.06, 0),
	)
	bed := Box(1.4, 0.012, 1.4).Shape().Without(down).Paint(stone, redStone.Mul(0.7))
	return Node{
		Name: "plate", Shape: Join(frame, bed),
		Children:   []Node{{Name: "slab", Shape: slab}},
		Components: `{"collider":{"size":[1.5,0.3,1.5],"offset":[0,0.15,0],"trigger":true},"sensor":{}}`,
	}
}

// lever stands on a stone, with its handle in a slot between two iron cheeks.
func (d random) lever(at Vec) Node {
	const pivot = 0.62
	cheek := Join(
		Sector(8, -90, 90, Profile{{0, -0.025}, {0.26, -0.025}, {0.26, 0.025}, {0, 0.025}}).Turn(-90, 90, 0).
			Paint(metal, iron),
		Ball(0.04, 0.06, 0.06).Paint(metal, gold).At(0.025, 0.07, 0),
	).At(0.075, pivot-0.07, 0)
	base := Join(
		d.hewn(0.62, 0.16, 0.76, wallStones).At(0, 0.08, 0), d.hewn(0.48, 0.36, 0.62, trimStones).At(0, 0.33, 0),
		Block(0.34, 0.05, 0.58, 0.012).Paint(metal, iron).At(0, 0.53, 0), cheek.Pair(),
	)
	handle := Join(
		Lathe(8, Profile{{0.045, -0.05}, {0.032, 0.5}}).Paint(metal, steel),
		Lathe(8, Profile{{0.03, 0.46}, {0.055, 0.48}, {0.05, 0.7}, {0.03, 0.71}}).Smooth().Paint(wood, leather),
		Ring(0.052, 0.016).Paint(gilt, gold).At(0, 0.47, 0),
		Ball(0.09, 0.09, 0.09).Paint(ruby, crimson).At(0, 0.77, 0),
	)
	return Node{
		Name: "lever", Position: at, Shape: base,
		Children:   []Node{{Name: "handle", Position: Vec{0, pivot, 0}, Shape: handle}},
		Components: `{` + standing(0.5, 1.35, 0.7).collider("metal") + `,"switch":{}}`,
	}
}

// dispenser is a shrine, open toward -Z. What it makes appears in the circle under its crystal.
func (d random) dispenser() Node {
	post := Repeat(4, func(i float64) Shape { return d.hewn(0.36, 0.55, 0.5, wallStones).At(0, 0.275+0.55*i, 0) })
	circle := Join(Lathe(24, Profile{{0.74, 0}, {0.69, 0}}),
		Lathe(3, Profile{{0.07, 0}, {0, 0}}).At(0, 0, 0.58).Around(8))
	shape := Join(
		d.paint(Lathe(16, Profile{{0.92, 0}, {0.88, 0.015}, {0, 0.015}}), stone, trimStones),
		circle.Paint(magic, ink).At(0, 0.022, 0),
		Join(post, d.hewn(0.5, 0.2, 0.64, trimStones).At(0, 2.3, 0)).At(1.1, 0, 0.35).Pair(),
		d.paint(Block(2.7, 0.26, 0.34, 0.03), wood, oldTimbers).At(0, 2.53, 0.35),
		Lathe(8, Profile{{0.2, 2.15}, {0.3, 2.2}, {0.62, 2.85}, {0.68, 2.9}, {0.56, 2.9}, {0, 2.7}}).Paint(metal, iron),
		Ring(0.3, 0.035).Paint(gilt, gold).At(0, 2.2, 0), Ring(0.64, 0.035).Paint(gilt, gold).At(0, 2.86, 0),
		Lathe(6, Profile{{0, 1.85}, {0.17, 2.1}, {0.14, 2.2}}).Paint(magic, ink),
	)
	n := Node{
		Name: "dispenser", Shape: shape,
		Components: `{"collider":null,"spawner":{"prefab":"crate"},` + lamp(Vec{0.3, 0.95, 1}, Vec{0, 1.6, 0}, 2,
			4) + `}`,
	}
	for i, x := range [...]float64{-1.1, 1.1} {
		n.Children = append(n.Children, Node{
			Name:       []string{"left", "right"}[i],
			Components: "{" + bounds{{x - 0.18, 0, 0.1}, {x + 0.18, 2.4, 0.6}}.collider("stone") + "}",
		})
	}
	return n
}

// signboard is a slate in a frame, under a little roof. The game writes on it.
func (d random) signboard() Shape {
	const middle = 1.35
	return Join(
		d.paint(Block(1.9, 0.11, 0.11, 0.012), wood, oldTimbers).Turn(0, 0, 90).At(0.76, 0.95, 0.01).Pair(),
		Box(1.42, 0.82, 0.08).Shape().Paint(matte, RGB(0x2b2630)).At(0, middle, -0.005),
		Repeat(2, func(i float64) Shape {
			return d.paint(Block(1.72, 0.08, 0.14, 0.012), wood, timbers).At(0, middle+0.88*(i-0.5), 0)
		}),
		rivet(0.025).At(0.76, middle+0.44, -0.07).Pair(), rivet(0.025).At(0.76, middle-0.44, -0.07).Pair(),
		d.paint(Block(1.9, 0.035, 0.24, 0.008), wood, oldTimbers).Turn(28, 0, 0).At(0, 1.92, 0.1).Around(2),
	)
}

// checkpoint is a compass rose in the floor, beside a pole whose flag goes up when someone comes by.
func (d random) checkpoint() Node {
	const poleX = 1.35
	flag := Sheet(2, 6, func(column, row int) Vec {
		t := float64(row) / 6
		notch := 0.25 * float64(column%2) * t * t
		return Vec{0.05 + 0.85*t - notch, (float64(column) - 1) * 0.25, 0.08 * Sin(420*t)}
	}).Smooth().Paint(cloth, greens[1])
	point := Lathe(3, Profile{{0.14, 0}, {0, 0.01}}).Scale(0.8, 1, 2.6).At(0, 0, 0.3)
	shape := Join(
		d.paint(Lathe(16, Profile{{0.95, 0}, {0.9, 0.025}, {0, 0.025}}), stone, trimStones),
		Join(Lathe(24, Profile{{0.82, 0}, {0.76, 0}}), point.Around(4)).Paint(foxfire, greens[0]).At(0, 0.032, 0),
		Join(
			d.paint(Lathe(6, Profile{{0.22, 0}, {0.17, 0.3}, {0, 0.32}}), stone, trimStones),
			d.paint(Lathe(6, Profile{{0.05, 0}, {0.035, 2.9}}), wood, oldTimbers),
			Ball(0.08, 0.08, 0.08).Paint(gilt, gold).At(0, 2.95, 0),
		).At(poleX, 0, 0),
	)
	return Node{
		Name: "checkpoint", Shape: shape, Children: []Node{{Name: "flag", Position: Vec{poleX, 1.1, 0}, Shape: flag}},
		Components: `{"collider":{"size":[4,3,3],"offset":[0,1.5,0],"trigger":true},"sensor":{"of":"players"},` +
			`"spawn_point":{"when":"checkpoint"}}`,
	}
}

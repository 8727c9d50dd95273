package main

import (
	"fmt"

	. "tumbledown/tools/art/sculpt" //nolint:revive,staticcheck // the vocabulary of every model
)

// puzzles are the things that open a way or end one.
func puzzles() []Node {
	const comesBack = `"grabbable":{},"ground_tracker":{"config":"prop_ground"}`
	d := newRandom(60)
	return []Node{
		{Name: "key", Shape: key(),
			Components: fmt.Sprintf(`{%s,"body":{"mass":3,"angular_drag":0.5},
				"key":{},"sound":{"impact":"jingle"},%s,%s}`,
				standing(0.18, 0.4, 0.84).collider("metal"), comesBack,
				lamp(Vec{1, 0.82, 0.4}, Vec{0, 0.5, 0}, 1.2, 3.5))},
		{
			Name: "lock", Shape: lock(), Children: []Node{shackle()},
			Components: `{"collider":{"shape":"box","size":[1,1,1],"trigger":true},"lock":{"seat":[0,-0.2,-0.3]}}`,
		},
		// The leaf is a little smaller than its doorway, so that it scrapes neither floor nor jamb.
		{Name: "door", Shape: d.door(),
			Components: `{` + bounds{{-0.97, 0.05, -0.06}, {0.97, 2.98, 0.06}}.collider("wood") +
				`,"body":{"mass":40,"kinematic":true,"angular_drag":1},` +
				`"joints":[{"type":"hinge","anchor":[-0.9,1.5,0],"axis":[0,1,0],"limits":[-90,90],"friction":4}]}`},
		{Name: "light_bulb", Shape: bulb(), Components: fmt.Sprintf(`{%s,"body":{"mass":2,"angular_drag":0.5},%s,%s}`,
			standing(0.28, 0.44, 0.28).collider("metal"), comesBack, lamp(Vec{1, 0.82, 0.64}, Vec{0, 0.28, 0}, 9, 13))},
		{Name: "goal", Shape: d.goal(),
			Components: `{"collider":{"shape":"box","size":[2,3,2],"offset":[0,1.5,0],"trigger":true},"goal":{},` +
				lamp(Vec{1, 0.82, 0.4}, Vec{0, 1, 0}, 5, 6) + `}`},
	}
}

// key stands on its edge, with its bow toward -Z, so that it sticks out of the front of a lock.
func key() Shape {
	alongZ := func(s Shape, z float64) Shape { return s.Turn(90, 0, 0).At(0, 0, z) }
	lobe := func(y, z float64) Shape { return Ring(0.075, 0.03).Turn(0, 0, 90).At(0, y, z) }
	return Join(
		Join(
			lobe(0.095, -0.2), lobe(-0.095, -0.2), lobe(0, -0.315),
			alongZ(Lathe(8, Profile{{0.036, -0.14}, {0.036, 0.39}, {0, 0.42}}).Smooth(), 0),
			alongZ(Ring(0.045, 0.024), -0.08), alongZ(Ring(0.04, 0.016), -0.02), alongZ(Ring(0.04, 0.016), 0.14),
			Block(0.045, 0.09, 0.2, 0.008).At(0, -0.06, 0.28),
			Block(0.045, 0.11, 0.06, 0.008).At(0, -0.145, 0.21), Block(0.045, 0.11, 0.06, 0.008).At(0, -0.145, 0.35),
		).Paint(gilt, gold),
		Ball(0.055, 0.055, 0.055).Paint(ruby, crimson).At(0, 0, -0.21),
	).At(0, 0.2, 0)
}

// lock is a padlock of the key's gold, with a keyhole in each face.
func lock() Shape {
	body := Box(0.66, 0.64, 0.24).Chip(Vec{1, -1, 0}, 0.15).Chip(Vec{-1, -1, 0}, 0.15).Chip(Vec{1, 1, 0}, 0.05).
		Chip(Vec{-1, 1, 0}, 0.05)
	face := Join(
		Ring(0.19, 0.022).Turn(90, 0, 0).Paint(metal, iron).At(0, -0.03, -0.12),
		Join(Lathe(10, Profile{{0.065, 0}, {0, 0}}).At(0, 0, 0.02),
			Lathe(3, Profile{{0.1, 0}, {0, 0}}).Scale(0.8, 1, 1.3).At(0, 0, -0.09)).
			Turn(-90, 0, 0).Paint(matte, ink).At(0, 0, -0.125),
		rivet(0.035).At(0.24, 0.2, -0.12).Pair(),
	)
	plate := Join(Block(0.9, 0.2, 0.06, 0.015), rivet(0.035).At(0.39, 0, -0.03).Pair()).Paint(metal, iron).
		At(0, -0.03, 0.11)
	return Join(body.Bevel(0.025, AllEdges).Shape().Paint(gilt, gold.Mul(0.45)).At(0, -0.03, 0), face.Around(2), plate)
}

// shackle has its origin at the leg on which it swings open.
func shackle() Node {
	hoop := Join(Horn(Vec{0.2, 0.25, 0}, Vec{0.22, 0.6, 0}, Vec{0, 0.6, 0}, 0.05, 0.05, 0.05, 0.05, 0.05, 0.05).Pair(),
		Ball(0.055, 0.055, 0.055).At(0, 0.6, 0))
	leg := Limb(0.05, 0.05, 0.2)
	return Node{
		Name: "shackle", Position: Vec{-0.2, 0.25, 0}, Shape: Join(hoop.At(0.2, -0.25, 0), leg).Paint(metal, steel),
	}
}

// door is hinged at -X, and wears the key's gold.
func (d random) door() Shape {
	strap := Join(
		Block(1.5, 0.17, 0.16, 0.012).At(-0.23, 0, 0), Block(0.24, 0.24, 0.16, 0.012).Turn(0, 0, 45).At(0.56, 0, 0),
		Lathe(8, Profile{{0, -0.17}, {0.095, -0.14}, {0.095, 0.14}, {0, 0.17}}).At(-0.9, 0, 0),
	).Paint(metal, iron)
	studs := Repeat(5, func(i float64) Shape { return rivet(0.04).At(0.3*i-0.64, 0, -0.08) })
	boss := Join(Ring(0.17, 0.03).At(0, 0.03, -0.13), Ball(0.07, 0.05, 0.07),
		Lathe(4, Profile{{0.2, -0.02}, {0.17, 0.005}, {0, 0.005}})).
		Turn(-90, 0, 0).Paint(metal, gold).At(0.6, 1.45, -0.07)
	return Join(
		Repeat(7, func(i float64) Shape {
			return d.paint(Block(2.96, 2.0/7, 0.12, 0.014), wood, oldTimbers).Turn(0, 0, 90).At((i-3)*2/7, 1.52, 0)
		}),
		Repeat(2, func(i float64) Shape { return Join(strap, studs, studs.Scale(1, 1, -1)).At(0, 0.6+1.8*i, 0) }),
		boss, boss.Scale(1, 1, -1),
	)
}

// bulb stands on its brass screw, in a cage of wire.
func bulb() Shape {
	return Join(
		Lathe(10, Profile{{0.055, 0.12}, {0.065, 0.17}, {0.115, 0.24}, {0.125, 0.3}, {0.105, 0.37},
			{0.06, 0.41}, {0, 0.42}}).Smooth().Paint(bulbGlass, ink),
		Lathe(10, Profile{{0, 0}, {0.13, 0}, {0.13, 0.025}, {0.07, 0.045}, {0.07, 0.13}, {0, 0.13}}).
			Paint(gilt, gold.Mul(0.6)),
		Repeat(3, func(i float64) Shape { return Ring(0.07, 0.011).Paint(gilt, gold.Mul(0.6)).At(0, 0.065+0.03*i, 0) }),
		Horn(Vec{0.07, 0.13, 0}, Vec{0.25, 0.41, 0}, Vec{0, 0.435, 0}, 0.007, 0.007, 0.007, 0.007, 0.007, 0.007, 0.007).
			Paint(metal, iron).Around(5),
		Ring(0.14, 0.008).Paint(metal, iron).At(0, 0.29, 0),
	)
}

// goal is a ring of light on the floor, between two pennants.
func (d random) goal() Shape {
	pennant := Sheet(1, 6, func(column, row int) Vec {
		t := float64(row) / 6
		return Vec{-0.9 * t, (float64(column) - 0.5) * 0.5 * (1 - t), 0.07 * Sin(400*t)}
	}).Smooth().Paint(cloth, crimson)
	return Join(
		d.paint(Lathe(16, Profile{{1.2, 0}, {1.15, 0.03}, {0, 0.03}}), stone, trimStones),
		Join(Lathe(16, Profile{{1, 0}, {0.9, 0}}), Lathe(4, Profile{{0.4, 0}, {0, 0}}),
			Lathe(3, Profile{{0.12, 0}, {0, 0}}).At(0, 0, 0.62).Around(8)).
			Paint(lamplight, ink).At(0, 0.04, 0),
		Join(
			d.paint(Lathe(6, Profile{{0.05, 0}, {0.035, 3}}), wood, oldTimbers),
			Ball(0.08, 0.08, 0.08).Paint(gilt, gold).At(0, 3.05, 0), pennant.At(0, 2.68, 0),
		).At(1.15, 0, 0).Pair(),
	)
}

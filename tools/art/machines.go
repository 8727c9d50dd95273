package main

import . "tumbledown/tools/art/sculpt" //nolint:revive,staticcheck // the vocabulary of every model

const bladeReach = 1.35

// machines move by themselves, or move what steps on them.
func machines() []Node {
	d := newRandom(61)
	// The blades are above a fallen body and below a jump.
	sweep := func(name string, x, z float64) Node {
		return Node{Name: name, Components: "{" + bounds{{-x, 0.6, -z}, {x, 0.85, z}}.collider("metal") + "}"}
	}
	return []Node{
		{Name: "jump_pad", Shape: pad(),
			Components: `{"collider":{"shape":"box","size":[2,0.2,2],"offset":[0,0.1,0],"trigger":true},` +
				`"jump_pad":{},` + lamp(Vec{0.3, 0.95, 1}, Vec{0, 0.8, 0}, 3, 5) + `}`},
		{
			Name: "blade", Shape: d.blade(), Children: []Node{
				sweep("edge_x", bladeReach, 0.12), sweep("edge_z", 0.12, bladeReach),
			},
			Components: `{"collider":{"shape":"capsule","radius":0.24,"height":1.7,"offset":[0,0.87,0],` +
				`"material":"metal"},"body":{"kinematic":true},"rotating_obstacle":{},"mover":{"time":2.5}}`,
		},
		decoration("hoop", hoop()),
		decoration("blade_track", track()),
		{Name: "platform", Shape: d.platform(),
			Components: `{` + bounds{{-1.5, -0.3, -1.5}, {1.5, 0, 1.5}}.collider("wood") +
				`,"body":{"kinematic":true},"mover":{"pause":1}}`},
	}
}

// pad is an iron plate with glowing chevrons that point where it throws.
func pad() Shape {
	chevron := Box(0.62, 0.012, 0.17).Cut(Vec{-Cos(35), 0, Sin(35)}, 0.2).Shape().Without(down).At(0.244, 0, 0).
		Turn(0, -35, 0).Pair()
	rim := Join(Block(1.8, 0.05, 0.13, 0.012).At(0, 0.01, 0.93), Block(0.26, 0.08, 0.26, 0.02).At(0.87, 0.01, 0.87)).
		Paint(metal, gold.Mul(0.7))
	return Join(
		Box(1.9, 0.04, 1.9).Shape().Without(down).Paint(metal, iron.Mul(0.5)),
		Join(rim, Ball(0.06, 0.04, 0.06).Paint(magic, ink).At(0.87, 0.05, 0.87)).Around(4),
		Repeat(3, func(i float64) Shape {
			return chevron.Scale(1.25, 1, 1.1).Paint(magic, ink).At(0, 0.025, 0.45*i-0.58)
		}),
	)
}

// hoop floats around the Z axis in the pad's colour, to show where an arc goes.
func hoop() Shape {
	return Join(
		Lathe(40, Profile{{1.5, -0.035}, {1.535, 0}, {1.5, 0.035}, {1.465, 0}, {1.5, -0.035}}).Paint(magic, ink),
		Lathe(4, Profile{{0, -0.3}, {0.11, 0.05}, {0, 0.16}}).Scale(1, -1, 1).Paint(gilt, gold).At(1.5, 0, 0).Around(6),
	).Turn(-90, 0, 0)
}

// blade is a striped post with four scythes.
func (d random) blade() Shape {
	section := func(column, row int) Vec {
		t := float64(row) / 7
		width := 0.42 * (0.55 + 0.9*t) * (1 - t*t*t*t)
		spine := Vec{0.2 + (bladeReach-0.15)*t, 0, 0.28*Sin(170*t) - 0.2*t*t}
		return spine.Add([]Vec{{0, 0, -width}, {0, -0.05, -width / 2}, {0, -0.06, 0}, {0, 0.06, 0},
			{0, 0.05, -width / 2}, {0, 0, -width}}[column].Mul(min(1, 7-7*t)))
	}
	scythe := Join(
		Sheet(1, 7, section).Paint(honed, white),
		Sheet(3, 7, func(column, row int) Vec { return section(column+1, row) }).Paint(metal, iron.Mul(1.5)).
			Stain(Vec{bladeReach, 0, -0.2}, 0.55, crimson),
		Sheet(1, 7, func(column, row int) Vec { return section(column+4, row) }).Paint(honed, white),
	).Turn(-40, 0, 0) // pitched like a screw, or it would be a mere line to someone standing
	band := func(y float64) Shape {
		return Lathe(8, Profile{{0.2, -0.08}, {0.27, -0.06}, {0.27, 0.06}, {0.2, 0.08}}).Paint(metal, iron).At(0, y, 0)
	}
	return Join(
		Repeat(6, func(i float64) Shape {
			return d.paint(Lathe(8, Profile{{0.22, 0}, {0.22, 0.23}}), wood, []Vec{[]Vec{crimson, bone}[int(i)%2]}).
				At(0, 0.1+0.23*i, 0)
		}),
		Lathe(8, Profile{{0.4, 0.02}, {0.38, 0.1}, {0.22, 0.2}}).Paint(metal, iron),
		band(0.72).Scale(1.3, 1, 1.3), band(1.45),
		Lathe(8, Profile{{0.22, 1.52}, {0.07, 1.66}, {0, 1.95}}).Paint(metal, gold),
		Spike(Vec{0.25, 1.45, 0}, Vec{0.52, 1.5, 0}, 0.06).Paint(metal, steel).Around(4).Turn(0, 45, 0),
		scythe.At(0, 0.72, 0).Around(4),
	)
}

// track is the slot in which a blade runs 4 m toward -Z, between warning stripes at the scythes' reach.
func track() Shape {
	flat := func(x, z float64) Shape { return Box(x, 0.02, z).Shape().Without(down) }
	return Join(
		flat(0.2, 4.6).Paint(matte, ink),
		Block(0.12, 0.05, 4.8, 0.012).Paint(metal, iron).At(0.16, 0, 0).Pair(),
		Repeat(11, func(i float64) Shape {
			return flat(0.16, 0.6).Paint(matte, []Vec{crimson.Mul(0.8), bone.Mul(0.7)}[int(i)%2]).
				At(bladeReach+0.25, 0, 0.6*(i-5))
		}).Pair(),
	).At(0, 0, -2)
}

// platform is a raft, 3 m square, that a crystal keeps aloft. Its deck is at the origin.
func (d random) platform() Shape {
	return Join(
		Repeat(7, func(i float64) Shape {
			return d.paint(Block(2.8, 0.1, 0.39, 0.012), wood, timbers).At(0, -0.05, 0.4*(i-3))
		}),
		Join(
			d.paint(Block(2.7, 0.3, 0.16, 0.02), wood, oldTimbers).At(0, -0.145, 1.42),
			Block(0.3, 0.34, 0.3, 0.03).Paint(metal, iron).At(1.36, -0.15, 1.36),
			Ball(0.08, 0.04, 0.08).Paint(magic, ink).At(1.36, 0.02, 1.36),
			Horn(Vec{1.3, -0.3, 1.3}, Vec{0.8, -0.9, 0.8}, Vec{0.15, -0.75, 0.15}, 0.06, 0.05, 0.05, 0.04).
				Paint(metal, iron),
		).Around(4),
		Lathe(6, Profile{{0, -1.6}, {0.3, -0.8}, {0.2, -0.2}}).Paint(magic, ink),
	)
}

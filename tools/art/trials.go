package main

import (
	"fmt"

	. "tumbledown/tools/art/sculpt" //nolint:revive,staticcheck // the vocabulary of every model
)

// trials returns the avatar that moves by a KCC, and the obstacles, zones and signs of the course where it is tried.
func trials() []Node {
	d := newRandom(80)
	all := []Node{
		d.stile("steps_02", 0.2, 0.4, 8), d.stile("steps_04", 0.4, 0.7, 4),
		d.stile("steps_05", 0.5, 0.9, 3), d.stile("steps_06", 0.6, 0.9, 3),
		d.bank(25), d.bank(49), d.bank(52), d.bank(70), d.canopy(), d.turntable(),
		{Name: "kcc_player", Base: "player", Components: `{"kcc":{}}`},
		zone("ice", 0.1, Join(puddle(glossy, RGB(0x5fa3c7)), d.cracks())),
		zone("mud", 0.1,
			Join(puddle(skin, RGB(0x4a2f1c)), scatter(3, 14, Ball(0.22, 0.07, 0.22).Paint(skin, RGB(0x5c3b22)), 0))),
		d.basin(),
		zone("low_gravity", 8,
			Join(puddle(matte, RGB(0x4b3a78)),
				scatter(7, 40, Block(0.09, 0.09, 0.09, 0.02).Turn(35, 20, 45).Paint(magic, white), 7))),
		zone("speed_boost", 2, Join(puddle(matte, RGB(0x2f6b3c)), chevrons(gilt, gold))),
		zone("slowdown", 2, Join(puddle(matte, RGB(0x6e2430)), chevrons(matte, bone).Turn(0, 180, 0))),
	}
	for _, text := range []string{
		"steps|0.2 m", "steps|0.4 m", "steps|0.5 m", "steps|too high",
		"slope|25°", "slope|49°", "slope|52°", "slope|70°",
		"ceiling|1.85 m", "ceiling|too low", "ceiling|sloping", "corner|15°", "corner|45°", "gap|0.75 m",
		"gap|too narrow",
		"ice", "mud", "water", "low|gravity", "lift", "ferry", "turntable", "jump pad",
		"boost|when rested", "slow|until rested",
	} {
		all = append(all, signpost(text))
	}
	return all
}

// zone is a trigger, 6 m square, that names a processor.
func zone(processor string, height float64, shape Shape) Node {
	return Node{Name: processor + "_zone", Shape: shape, Components: fmt.Sprintf(
		`{"collider":{"shape":"box","size":[6,%g,6],"offset":[0,%g,0],"trigger":true,"processor":%q}}`,
		height, height/2, processor)}
}

func puddle(m *Material, color Vec) Shape {
	kerb := Block(6.2, 0.06, 0.2, 0.015).Paint(stone, trimStones[0]).At(0, 0.005, 3).Around(4)
	return Join(Box(6, 0.04, 6).Shape().Paint(m, color), kerb)
}

func scatter(seed uint64, count int, thing Shape, height float64) Shape {
	d := newRandom(seed)
	return Repeat(count, func(float64) Shape { return thing.At(d.jitter(2.7), d.between(0, height), d.jitter(2.7)) })
}

func (d random) cracks() Shape {
	return Repeat(9, func(float64) Shape {
		return Repeat(4, func(float64) Shape {
			length := d.between(0.3, 0.9)
			return Box(0.025, 0.044, length).Shape().Without(down).At(0, 0, length/2).Turn(0, d.jitter(180), 0)
		}).Paint(glossy, RGB(0xcdebf7)).At(d.jitter(2), 0, d.jitter(2))
	})
}

func chevrons(m *Material, color Vec) Shape {
	arm := Box(0.3, 0.06, 2).Shape().Paint(m, color).Turn(0, 55, 0).At(0.75, 0, 0)
	return Repeat(3, func(i float64) Shape { return arm.Pair().At(0, 0, 1.5*(i-1)) })
}

// basin is the water zone, in a rim that has a step inside and out on its +Z side.
func (d random) basin() Node {
	const height, half, rim = 0.9, 3.0, 0.5
	side := Repeat(12, func(i float64) Shape {
		return d.hewn((2*half+rim)/6, height/2, rim, wallStones).
			At((2*half+rim)/6*(float64(int(i)%6)+0.5)-half, height/4+height/2*float64(int(i)/6), half+rim/2)
	})
	step := Repeat(4, func(i float64) Shape {
		return d.hewn(0.75, height/2, 2.1, trimStones).At(0.75*(i-1.5), height/4, half+rim/2)
	})
	n := zone("water", 2,
		Join(side.Around(4), step,
			Box(2*half, 0.01, 2*half).Shape().Paint(glossy, RGB(0x2f86b8)).At(0, height-0.12, 0)))
	const out = half + rim
	for i, b := range []bounds{
		{{-out, 0, half}, {out, height, out}}, {{-out, 0, -out}, {out, height, -half}},
		{{half, 0, -half}, {out, height, half}},
		{{-out, 0, -half}, {-half, height, half}}, {{-1.5, 0, half - 0.8}, {1.5, height / 2, out + 0.8}},
	} {
		n.Children = append(n.Children, Node{Name: fmt.Sprint("rim", i), Components: "{" + b.collider("stone") + "}"})
	}
	return n
}

// stile is steps, 3 m wide, that rise from its origin toward -Z to a landing, and go down again.
func (d random) stile(name string, rise, tread float64, steps int) Node {
	const width, landing = 3, 1.6
	length := 2*tread*float64(steps-1) + landing
	var boxes []bounds
	shape := Repeat(steps, func(i float64) Shape {
		boxes = append(boxes, bounds{
			{-width / 2.0, rise * i, tread*i - length}, {width / 2.0, rise * (i + 1), -tread * i},
		})
		depth, joint := length-2*tread*i, d.jitter(0.7)
		blocks := int(depth/1.3) + 1
		return Repeat(blocks, func(j float64) Shape {
			block := func(from, to float64) Shape {
				return d.paint(Block(to-from, rise, depth/float64(blocks), 0.025).Without(down), stone, trimStones).
					Fade(rise/2, -rise/2, 0.6).At((from+to)/2, 0, 0)
			}
			return Join(block(-width/2.0, joint), block(joint, width/2.0)).
				At(0, rise*(i+0.5), -tread*i-depth/float64(blocks)*(j+0.5))
		})
	})
	return masonry(name, shape, boxes...)
}

// bank is a slope, 3 m wide and 2.4 m high, that rises from its origin toward -Z to a landing.
// It collides as triangles.
func (d random) bank(degrees float64) Node {
	const width, height, landing = 3, 2.4, 2
	run, length := height*Cos(degrees)/Sin(degrees), height/Sin(degrees)
	face := Vec{0, Cos(degrees), Sin(degrees)}
	core := Box(width, height, run+landing).Cut(face, face.Dot(Vec{0, -height / 2, (run + landing) / 2})).Shape().
		At(0, height/2, -(run+landing)/2)
	paving := func(length float64) Shape { // It lies in its own plane, from the origin toward -Z.
		rows := int(length/0.8) + 1
		return Repeat(3*rows, func(i float64) Shape {
			slab := d.paint(Block(1.02, 0.24, length/float64(rows), 0.025), stone, trimStones)
			return slab.At(1.02*float64(int(i)%3-1), -0.09, -length/float64(rows)*(float64(int(i)/3)+0.5))
		})
	}
	pier := Repeat(8, func(i float64) Shape {
		return d.hewn(1.53, 0.55, landing+0.03, wallStones).
			At(1.53*(float64(int(i)%2)-0.5), 0.55*(float64(int(i)/2)+0.5), -run-landing/2)
	})
	n := decoration(fmt.Sprint("slope_", degrees),
		Join(paving(length).Turn(degrees, 0, 0), paving(landing).At(0, height, -run), pier))
	n.Children = []Node{
		{Name: "core", Shape: d.paint(core, stone, wallStones), Components: `{"collider":{"shape":"mesh"}}`},
	}
	return n
}

// canopy is a roof of planks, 3 m by 4, whose underside is at its origin. Its posts go 2.8 m down.
func (d random) canopy() Node {
	const drop = 2.8
	planks := Repeat(10, func(i float64) Shape {
		return d.paint(Block(3, 0.1, 0.39, 0.012), wood, timbers).At(0, 0.05, 0.4*(i-4.5))
	})
	post := d.paint(Block(0.2, drop+0.4, 0.2, 0.02), wood, oldTimbers).At(1.6, 0.2-drop/2, 0)
	frame := Join(post.At(0, 0, 1.8), post.At(0, 0, -1.8),
		d.paint(Block(0.2, 0.22, 4.3, 0.02), wood, oldTimbers).At(1.42, 0.2, 0))
	boxes := []bounds{{{-1.5, 0, -2}, {1.5, 0.1, 2}}}
	for _, at := range []Vec{{1.6, 0, 1.8}, {1.6, 0, -1.8}, {-1.6, 0, 1.8}, {-1.6, 0, -1.8}} {
		boxes = append(boxes, bounds{at.Sub(Vec{0.1, drop, 0.1}), at.Add(Vec{0.1, 0.4, 0.1})})
	}
	return timberwork("canopy", Join(planks, frame.Pair()), boxes...)
}

// turntable is a wheel, 6 m across and 0.3 m high, that turns on its origin.
func (d random) turntable() Node {
	const radius, height, wedges = 3, 0.3, 16
	wheel := Profile{{0, 0.02}, {radius, 0.02}, {radius, height}, {0, height}}
	deck := Repeat(wedges, func(i float64) Shape {
		return d.paint(Sector(1, 360/float64(wedges)*i, 360/float64(wedges)*(i+1), wheel),
			wood, [][]Vec{timbers, {crimson}}[int(i)%2])
	})
	trim := Join(Lathe(wedges,
		Profile{{radius + 0.02, 0.1}, {radius + 0.02, height + 0.01}, {radius - 0.15, height + 0.01}}).
		Paint(metal, iron),
		Ball(0.4, 0.04, 0.4).Paint(metal, gold).At(0, height, 0))
	return Node{Name: "turntable", Shape: deck, Children: []Node{{Name: "trim", Shape: trim}},
		Components: `{"collider":{"shape":"hull","material":"wood"},` +
			`"body":{"kinematic":true,"angular_velocity":[0,45,0]}}`}
}

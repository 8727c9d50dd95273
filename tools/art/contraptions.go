package main

import (
	"fmt"
	"slices"

	. "tumbledown/tools/art/sculpt" //nolint:revive,staticcheck // the vocabulary of every model
)

// contraptions are the machines that give each crag its idea.
func contraptions() []Node {
	d := newRandom(123)
	return []Node{
		d.windmill(), d.wideBridge(), d.hoist(), d.goldCage(), d.orrery(), d.snowChute(),
		withComponents(prop("snowball", d.lump(0.68).Smooth().Scale(1, 1.08, 1).Paint(matte, snow).At(0, 0.6, 0),
			`"collider":{"shape":"sphere","radius":0.6,"offset":[0,0.6,0],"material":"ice","rolling_resistance":0.03}`,
			`"mass":30,"gravity_scale":1.8`), `"breakable":{"impulse":120,"pieces":7,"life":3}`),
	}
}

// fixturePart is a fixture inside a prefab, whose further colliders are named after it.
func fixturePart(name, material string, shape Shape, boxes ...bounds) Node {
	n := fixture(name, material, shape, boxes)
	for i := range n.Children {
		n.Children[i].Name = fmt.Sprint(name, i+1)
	}
	return n
}

// windmill has its sails 3 m toward -Z. Their tips pass over a fallen body, and knock down whoever stands.
func (d random) windmill() Node {
	const hub, reach, out = 7.4, 6.7, 3.0
	tower := Join(
		Repeat(4, func(i float64) Shape {
			return d.paint(Lathe(10, Profile{{2.1 - 0.06*i, 0}, {2.08 - 0.06*i, 0.46}, {1.8, 0.5}}), stone, wallStones).
				Turn(0, 18*i, 0).At(0, 0.5*i-0.05, 0)
		}),
		Lathe(10, Profile{{1.85, 1.9}, {1.4, 6.8}}).Paint(matte, plaster).Fade(6, 2, 0.8),
		Repeat(5, func(i float64) Shape {
			r := 1.95 - 0.07*i*i - 0.08*i
			return Lathe(10, Profile{{0, 0.05}, {r, 0}, {r * 0.72, 0.7}, {0, 0.9}}).
				Paint(matte, d.color([]Vec{roofTile})).Turn(0, 18*i, 0).At(0, 6.7+0.52*i, 0)
		}),
		d.paint(Block(2, 1.1, 0.4, 0.03), wood, []Vec{navy}).Turn(0, 0, 90).At(0, 1, 1.92),
		window(0.9).At(0, 4.4, 1.52).Turn(0, 45, 0).Around(4), streamer(1.4, 0.4, crimson).At(0, 10.2, 0),
		Spike(Vec{0, 9.4, 0}, Vec{0, 10.7, 0}, 0.06).Paint(metal, gold),
		d.strut(Vec{0, hub, 0}, Vec{0, hub, -out}, 0.4, oldTimbers),
	)
	canvas := func(from, to float64, color Vec) Shape {
		return Sheet(2, 1, func(column, row int) Vec {
			return Vec{0.1 + 0.7*float64(column), from + (to-from)*float64(row), 0.06 + 0.1*float64(column%2)}
		}).Paint(cloth, color)
	}
	sail := Join(
		d.strut(Vec{}, Vec{0, reach, 0}, 0.22, oldTimbers), d.strut(Vec{1.5, 1.6, 0}, Vec{1.5, reach, 0}, 0.1, timbers),
		Repeat(6,
			func(i float64) Shape { return d.strut(Vec{-0.2, 1.65 + i, 0}, Vec{1.6, 1.65 + i, 0}, 0.08, timbers) }),
		canvas(1.65, 5.65, sailcloth), canvas(5.65, 6.65, vermilion),
	).At(-0.7, 0, 0)
	wheel := Join(Repeat(4, func(i float64) Shape { return sail.Turn(0, 0, 90*i) }),
		Block(1.7, 1.7, 0.3, 0.1).Paint(wood, oldTimbers[0]), Ball(0.35, 0.35, 0.4).Paint(gilt, gold))
	sails := fixturePart("sails", "wood", wheel,
		bounds{{-0.8, -reach, -0.15}, {0.8, reach, 0.15}}, bounds{{-reach, -0.8, -0.15}, {reach, 0.8, 0.15}})
	sails.Position = Vec{0, hub, -out}
	n := masonry("windmill", tower, standing(3.4, 8, 3.4))
	n.Children = append(n.Children, withComponents(sails,
		`"body":{"kinematic":true},"rotating_obstacle":{"axis":[0,0,1],"speed":30,"push_speed":6,"cooldown":2}`))
	return n
}

// wideBridge spans 8 m toward -Z. Its planks hang on springs over an unseen floor, which they pass through. That floor
// sags as they do: it is what the navmesh sees, and it keeps a heavy load from sinking behind a lip.
func (d random) wideBridge() Node {
	const (
		span, count, half = 8.0, 10, 1.9
		pitch, sag        = span / count, 0.22
		layer             = 1 << 15
	)
	unseen := func(name string, size, offset Vec, tilt float64) Node {
		return Node{Name: name, Components: fmt.Sprintf(
			`{"collider":{"size":%s,"offset":%s,"rotation":%s,"material":"wood","layers":%d}}`,
			list(size), list(offset), list(Vec{tilt, 0, 0}), layer)}
	}
	tilt := Atan(sag, span/2)
	n := decoration("wide_bridge", d.bridgeRopes(span, half+0.1))
	n.Children = []Node{
		unseen("near", Vec{2 * half, 0.2, span / 2}, Vec{0, -0.11 - sag/2, -span / 4}, -tilt),
		unseen("far", Vec{2 * half, 0.2, span / 2}, Vec{0, -0.11 - sag/2, -span * 3 / 4}, tilt),
		unseen("left", Vec{0.2, 1.5, span}, Vec{-half - 0.1, 0.35, -span / 2}, 0),
		unseen("right", Vec{0.2, 1.5, span}, Vec{half + 0.1, 0.35, -span / 2}, 0),
	}
	look := func() Shape {
		return Repeat(2, func(i float64) Shape {
			return d.paint(Block(d.between(3.9, 4.2), 0.09, 0.37, 0.014), wood, timbers).Turn(0, d.jitter(0.7), 0).
				At(d.jitter(0.06), -0.045, 0.4*i-0.2)
		})
	}
	looks := []Shape{look(), look(), look()}
	// springs tie one edge of a plank to a line across something else.
	springs := func(side float64, to string, z float64) string {
		spring := func(x float64) string {
			return fmt.Sprintf(
				`{"type":"spring","to":%q,"anchor":%s,"to_anchor":%s,"length":0.1,"frequency":12,"damping":1}`,
				to, list(Vec{x, 0, side * 0.25}), list(Vec{x, 0, z}))
		}
		return spring(-1.4) + "," + spring(1.4)
	}
	for i := range count {
		joints := springs(1, fmt.Sprint("plank", i-1), -0.25)
		if i == 0 {
			joints = springs(1, "near", pitch/2-0.25)
		}
		if i == count-1 {
			joints += "," + springs(-1, "far", 0.25-pitch/2-span)
		}
		n.Children = append(n.Children, Node{
			Name: fmt.Sprint("plank", i), Position: Vec{0, 0, -(float64(i) + 0.5) * pitch}, Shape: looks[i%len(looks)],
			Components: fmt.Sprintf(`{"collider":{"size":[3.8,0.1,0.76],"offset":[0,-0.05,0],"material":"wood",`+
				`"ignores":%d},"body":{"mass":25,"inertia_box":[4,2,2],"linear_drag":2,"angular_drag":4},`+
				`"joints":[%s]}`,
				layer, joints),
		})
	}
	return n
}

// bridgeRopes are the posts and the netted sides of a wide bridge.
func (d random) bridgeRopes(span, x float64) Shape {
	const meshes = 10
	hand := func(t float64) Vec { return Vec{x, 1.55 - 2*t*(1-t), -span * t} }
	foot := func(t float64) Vec { return Vec{x, -0.05 - 0.7*t*(1-t), -span * t} }
	post := d.post().Scale(1.3, 1.35, 1.3)
	return Join(
		post.At(x+0.1, 0, 0), post.At(x+0.1, 0, -span),
		Repeat(meshes, func(i float64) Shape {
			from, to := i/meshes, (i+1)/meshes
			return Join(cord(hand(from), hand(to), 0.05), cord(foot(from), foot(to), 0.05),
				cord(hand(from), foot(to), 0.02), cord(foot(from), hand(to), 0.02))
		}),
	).Pair()
}

// hoist fills the place of one slab. Its deck is open along Z, and goes 3 m up and down.
func (d random) hoist() Node {
	const top, half = 7.6, 1.97
	wheel := Join(Ring(0.7, 0.09).Paint(metal, iron), d.strut(Vec{-0.7, 0, 0}, Vec{0.7, 0, 0}, 0.1, timbers).Around(3),
		Ball(0.16, 0.2, 0.16).Paint(gilt, gold)).Turn(0, 0, 90)
	gantry := Join(
		Join(
			d.strut(Vec{2.2, -2, 1.8}, Vec{2.2, top, 0.3}, 0.3, oldTimbers),
			d.strut(Vec{2.2, -2, -1.8}, Vec{2.2, top, -0.3}, 0.3, oldTimbers),
			d.strut(Vec{2.2, 4.6, -1}, Vec{2.2, 4.6, 1}, 0.2, timbers),
			wheel.At(1.85, top, 0), cord(Vec{1.85, top, 0.7}, Vec{1.85, -1.5, 0.7}, 0.04),
			cord(Vec{1.85, top, -0.7}, Vec{1.85, -1.5, -0.7}, 0.04),
		).Pair(),
		d.strut(Vec{-2.7, top, 0}, Vec{2.7, top, 0}, 0.36, oldTimbers), lantern().At(0, top-0.18, 0),
	)
	stripes := Repeat(8, func(i float64) Shape {
		return tile(0.49, 0.25).Paint(matte, []Vec{straw, ink}[int(i)%2]).At(0.49*(i-3.5), 0.008, 1.84)
	})
	deck := fixturePart("deck", "wood", Join(
		d.decking().Scale(half/2, 1, half/2), stripes.Around(2), d.fence().Turn(0, 90, 0).At(1.87, 0, 0).Pair(),
		Block(2*half, 0.3, 2*half, 0.03).Paint(metal, iron).At(0, -0.2, 0),
	), bounds{{-half, -0.35, -half}, {half, 0, half}},
		bounds{{-half, 0, -half}, {0.2 - half, 1.05, half}}, bounds{{half - 0.2, 0, -half}, {half, 1.05, half}})
	n := decoration("hoist", gantry)
	n.Children = []Node{withComponents(deck, `"body":{"kinematic":true},"mover":{"offset":[0,3,0],"time":3,"pause":3}`)}
	return n
}

// goldCage fills a slab, and opens toward -Z. Its root is logic that the gate obeys.
func (d random) goldCage() Node {
	const half, height = 1.8, 3.0
	bars := Join(
		Repeat(7, func(i float64) Shape {
			return Lathe(4, Profile{{0.075, 0}, {0.075, height}}).At(0.46*(i-3), 0, 0)
		}),
		Box(2*half, 0.1, 0.1).Shape().At(0, 0.3, 0), Box(2*half, 0.1, 0.1).Shape().At(0, 2.3, 0),
	).Paint(metal, iron).At(0, 0, -half)
	rib := Horn(Vec{half, height, half}, Vec{half * 0.8, 4.4, half * 0.8}, Vec{0, 4.5, 0}, 0.09, 0.08, 0.07, 0.06, 0.06)
	frame := Join(
		Join(d.paint(Block(0.36, height, 0.36, 0.04), stone, trimStones).At(half, height/2, half),
			Block(2*half+0.4, 0.22, 0.3, 0.03).Paint(metal, iron).At(0, height, half),
			Join(rib, Ball(0.2, 0.2, 0.2).At(half, height+0.25, half)).Paint(gilt, gold)).Around(4),
		Repeat(3, func(i float64) Shape { return bars.Turn(0, 90*(i+1), 0) }), bars.At(0, -height/2, half).
			Scale(1, 1.15, 1).Turn(90, 0, 0).At(0, height, 0),
		Spike(Vec{0, 4.4, 0}, Vec{0, 5.3, 0}, 0.2).Paint(gilt, gold),
		tile(3.2, 3.2).Paint(tapestry, crimson).At(0, 0.02, 0),
	)
	const in, out = half - 0.15, half + 0.15
	n := fixture("gold_cage", "metal", frame, []bounds{
		{{-out, 0, in}, {out, height, out}}, {{-out, 0, -out}, {-in, height, in}}, {{in, 0, -out}, {out, height, in}},
		{{-out, height, -out}, {out, height + 0.1, out}},
	})
	friend := Join(Ball(0.11, 0.11, 0.04).At(0, 0.2, 0), Ball(0.14, 0.2, 0.04).At(0, -0.1, 0)).At(0.17, 0, -0.05)
	badge := Join(Lathe(12, Profile{{0, -0.03}, {0.48, -0.03}, {0.48, 0.03}, {0, 0.03}}).Turn(90, 0, 0).
		Paint(matte, crimson), friend.Pair().Paint(gilt, gold)).At(0, 2.3, -half-0.08)
	gate := fixturePart("gate", "metal", Join(bars, badge), bounds{{-in, 0, -half - 0.06}, {in, height, -half + 0.06}})
	n.Children = append(n.Children,
		withComponents(gate, `"body":{"kinematic":true},"mover":{"offset":[0,2.8,0],"time":1,"when":"gold_cage"}`))
	return withComponents(n, `"logic":{"mode":"latch"}`)
}

// orrery is a turning floor 12 m across, that lies on the slabs. Its comet sweeps that while its root, a logic, is on.
func (d random) orrery() Node {
	const radius, height, wedges, orbit = 6, 0.03, 24, 4.6
	floor := Repeat(wedges, func(i float64) Shape {
		return Sector(1, 15*i, 15*i+15, Profile{{radius + 0.2, -0.02}, {radius, height}, {0, height}}).
			Paint(marble, []Vec{RGB(0x2c3c78), RGB(0x40589c)}[int(i)%2])
	})
	circle := func(r float64) Shape { return Lathe(wedges, Profile{{r, 0}, {r - 0.1, 0}}) }
	star := Lathe(3, Profile{{0.1, 0}, {0, 0}}).Scale(1, 1, 3).At(0, 0, 0.15).Around(4)
	chart := Join(circle(radius), circle(orbit+0.5), circle(orbit-0.5), circle(2),
		star.At(0, 0, 5.5).Around(12), star.Scale(1.8, 1, 1.8).At(0, 0, 3).Around(6)).Paint(gilt, gold)
	disc := Node{
		Name: "disc", Shape: floor, Children: []Node{{Name: "chart", Shape: chart.At(0, height+0.008, 0)}},
		Components: `{"collider":{"shape":"hull"},"body":{"kinematic":true,"angular_velocity":[0,10,0]}}`,
	}
	comet := fixturePart("comet", "metal", Join(
		Ring(0.55, 0.1).Paint(gilt, gold).At(0, 0.95, 0), Box(0.12, 0.12, orbit-0.5).Shape().Paint(gilt, gold).
			At(0, 0.95, orbit/2+0.25), d.lump(0.5).Paint(crystal, white).At(0, 1.05, orbit),
		Horn(Vec{0, 1.05, orbit}, Vec{-0.9, 1.05, orbit}, Vec{-1.6, 1.05, orbit - 0.3}, 0.36, 0.2, 0).Paint(magic, ink),
	), bounds{{-0.1, 0.85, 0.5}, {0.1, 1.05, orbit}}, bounds{{-0.4, 0.65, orbit - 0.4}, {0.4, 1.45, orbit + 0.4}})
	n := masonry("orrery", Join(
		d.paint(Lathe(10, Profile{{0.62, 0}, {0.55, 0.5}, {0.42, 0.6}, {0.36, 2.4}, {0.5, 2.6}, {0, 2.7}}), stone,
			marbles),
		Lathe(8, Profile{{0.2, 2.6}, {0.1, 5.4}}).Paint(gilt, gold), Ball(1, 1, 1).Paint(bulbGlass, ink).At(0, 6.2, 0),
		Spike(Vec{0, 0, 1}, Vec{0, 0, 1.7}, 0.2).Around(10).Turn(90, 0, 0).Around(2).Paint(gilt, gold).At(0, 6.2, 0),
	), standing(0.9, 2.7, 0.9))
	n.Children = slices.Concat([]Node{
		disc, withComponents(comet, `"body":{"kinematic":true},"rotating_obstacle":{"speed":120,"when":"orrery"}`),
	}, planets())
	return withComponents(n, `"logic":{"hold":3},`+lamp(Vec{1, 0.85, 0.6}, Vec{0, 8.2, 0}, 45, 20))
}

// planets wheel over everyone's heads.
func planets() (all []Node) {
	for i, color := range []Vec{RGB(0xd8643c), RGB(0x48a8c8), RGB(0xd8b878), RGB(0x9a70d0)} {
		n := float64(i)
		out, y, size := 2.4+1.15*n, 5.1-0.3*n, []float64{0.35, 0.5, 0.7, 0.45}[i]
		planet := Join(Ball(size, size, size).Paint(skin, color),
			Lathe(16, Profile{{size * 1.7, 0}, {size * 1.3, 0}}).Turn(20, 0, 0).Paint(cloth, Mix(color, white, 0.4)))
		arm := Horn(Vec{0, y, 0}, Vec{out, y - 0.2, 0}, Vec{out, 6.2, 0}, 0.07, 0.06, 0.06, 0.05, 0.05, 0.04)
		all = append(all, Node{
			Name: fmt.Sprint("planet", i), Shape: Join(arm.Paint(gilt, gold), planet.At(out, 6.2, 0)),
			Motion: &Motion{Axis: up, Seconds: 60, Keys: 20, Angle: func(t float64) float64 {
				return 100*n + 360*(4-n)*t
			}},
		})
	}
	return all
}

// snowChute lets a snowball roll out toward -Z whenever its root, a logic, is on and the last one has burst.
func (d random) snowChute() Node {
	const tilt, length = 24.0, 3.4
	trough := Join(
		Repeat(4, func(i float64) Shape {
			return d.paint(Block(length, 0.1, 0.39, 0.015), wood, timbers).Turn(0, 90, 0).At(0.4*(i-1.5), -0.05, 0)
		}),
		d.paint(Block(length, 0.5, 0.12, 0.02), wood, []Vec{vermilion}).Turn(0, 90, 0).At(0.85, 0.15, 0).Pair(),
	).Turn(-tilt, 0, 0).At(0, 0.69, 0)
	hopper := Join(
		d.strut(Vec{0.9, 0, 1.5}, Vec{0.9, 3.4, 1.5}, 0.2, oldTimbers).Pair(),
		d.strut(Vec{0.9, 0, 0.2}, Vec{0.9, 3.4, 0.2}, 0.2, oldTimbers).Pair(),
		d.paint(Lathe(4, Profile{{0.7, 2.9}, {1.5, 3.9}, {0, 3.9}}), wood, timbers).Turn(0, 45, 0).At(0, 0, 0.85),
		d.lump(1.1).Scale(1, 0.6, 1).Paint(matte, snow).At(0, 4, 0.85),
	)
	return Node{
		Name: "snow_chute", Shape: Join(trough, hopper),
		Components: `{"logic":{},"collider":{"shape":"ramp","size":[1.8,1.38,3.1],"offset":[0,0.69,0],` +
			`"rotation":[0,180,0],"material":"wood"}}`,
		Children: []Node{{
			Name: "mouth", Position: Vec{0, 1.5, 0.9},
			Components: `{"spawner":{"prefab":"snowball","every":2,"when":"snow_chute"}}`,
		}},
	}
}

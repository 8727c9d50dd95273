package main

import (
	"math"

	. "tumbledown/tools/art/sculpt" //nolint:revive,staticcheck // the vocabulary of every model
)

const (
	slabSide  = 4.0
	slabDepth = 3.0 // of its collider, which is the wall of a terrace
	rampRise  = 1.0 // over one slab, which is 14°
)

var (
	soil   = &Material{Name: "soil", Roughness: 1, Texture: "stone", Tile: 1.1}
	cliff  = &Material{Name: "cliff", Roughness: 0.9, Texture: "stone", Tile: 4.5}
	marble = &Material{Name: "marble", Roughness: 0.45}
	lava   = &Material{Name: "lava", Roughness: 1, Glow: Vec{2.6, 0.3, 0.015}}

	greyRock   = []Vec{RGB(0x8d8790), RGB(0x7c7a88), RGB(0x998c86)}
	brownRock  = []Vec{RGB(0x9a8468), RGB(0x87725c), RGB(0xa89274)}
	blueRock   = []Vec{RGB(0x74809c), RGB(0x66708c), RGB(0x8490a8)}
	redRock    = []Vec{RGB(0xc0683e), RGB(0xa85434), RGB(0xd08450)}
	blackRock  = []Vec{RGB(0x5c5866), RGB(0x4e4c5a), RGB(0x686068)}
	sandstones = []Vec{RGB(0xc88c54), RGB(0xba7846), RGB(0xd29c62)}
	bricks     = []Vec{RGB(0xa5664c), RGB(0x935842), RGB(0xb07858), RGB(0x86584a)}
	marbles    = []Vec{RGB(0xdcd8d0), RGB(0xcfcdcc)}
	blossoms   = []Vec{RGB(0xf5a8c0), RGB(0xee8fb0), RGB(0xfbc6d4)}
	meadow     = []Vec{white, RGB(0xffd84a), RGB(0xe8504a), RGB(0x8fa0ff)}

	snow = RGB(0xdde6f4)
)

// A terrain is what one kind of slab is made of.
type terrain struct {
	name     string
	top      Shape // at the height 0
	lip      Vec   // the colour of the rim that overhangs the rock
	rock     []Vec
	material string // of the collider
	ramp     bool   // it comes as a ramp too
}

// slabs are what a crag's floor is made of.
func slabs() (all []Node) {
	d := newRandom(120)
	for _, t := range d.terrains() {
		root := d.slabRoot(t.rock)
		top := Join(t.top, d.slabLip(t.lip))
		all = append(all, slab(t.name, top, root, t.material))
		if t.ramp {
			all = append(all, d.slabRamp(t, top, root))
		}
	}
	return append(all, d.slabConveyor())
}

func (d random) terrains() []terrain {
	turf, mossy, stubble, mud := RGB(0x6f9c3e), RGB(0x5c8f52), RGB(0xc9a64e), RGB(0x74624a)
	petal := Lathe(4, Profile{{0.06, 0}, {0, 0.01}}).Scale(1, 1, 0.7).At(0, 0.015, 0)
	pebble := d.rock(0.2, 0.1, 0.15)
	drift := Band(0, 90, 0.17, 0.05, 0.1).Scale(2, 1, 2).At(0, -0.01, 0)
	return []terrain{
		{"slab", d.paving(), moss.Mul(0.8), greyRock, "stone", true},
		{
			"slab_turf", Join(d.earth(soil, turf, RGB(0x96b048)), d.tufts(7, greens), d.strewn(9, petal, meadow)),
			turf.Mul(0.8), brownRock, "stone", true,
		},
		{
			"slab_moss", Join(d.earth(soil, mossy, RGB(0x86a858)), d.tufts(4, greens), d.strewn(34, petal, blossoms)),
			mossy.Mul(0.8), greyRock, "stone", false,
		},
		{
			"slab_stubble", Join(d.earth(soil, stubble, RGB(0xa8843e)), d.tufts(12, []Vec{straw})),
			stubble.Mul(0.8), brownRock, "stone", false,
		},
		{
			"slab_mud", Join(d.earth(soil, mud, RGB(0x66703f)), d.tufts(4, []Vec{moss}), d.strewn(4, pebble, greyRock)),
			mud.Mul(0.8), greyRock, "stone", false,
		},
		{
			"slab_snow", Join(d.earth(soil, snow, RGB(0xa9bfe6)), d.tufts(1, thatch), d.strewn(3, drift, []Vec{snow})),
			snow, blueRock, "stone", true,
		},
		{
			"slab_sandstone", Join(d.crazed(5, sandstones, matte, redRock[1].Mul(0.6)), d.strewn(3, pebble, redRock)),
			sandstones[1], redRock, "stone", true,
		},
		{"slab_basalt", d.crazed(9, blackRock, lava, ink), blackRock[1], blackRock, "stone", false},
		{"slab_planks", d.decking(), oldTimbers[1], brownRock, "wood", true},
		{"slab_brick", d.brickwork(), bricks[3], greyRock, "stone", true},
		{"slab_marble", d.inlay(), marbles[1].Mul(0.7), blueRock, "stone", false},
	}
}

// slab has its root as a part of its own, which need not be drawn where the floor hides it.
func slab(name string, top, root Shape, material string) Node {
	const half = slabSide / 2
	solid := bounds{{-half, -slabDepth, -half}, {half, 0, half}}
	return Node{
		Name: name, Shape: top, Children: []Node{{Name: "root", Shape: root}},
		Components: "{" + solid.collider(material) + `,"slab":{},"occluder":{}}`,
	}
}

// slabRamp rises toward -Z from the height of its origin.
func (d random) slabRamp(t terrain, top, root Shape) Node {
	angle := Atan(rampRise, slabSide)
	wedge := Box(slabSide-0.04, rampRise+0.5, slabSide-0.04).Cut(Vec{0, Cos(angle), Sin(angle)}, 0.15).Shape()
	n := slab(t.name+"_ramp", Join(
		top.Scale(1, 1, 1/Cos(angle)).Turn(angle, 0, 0).At(0, rampRise/2, 0),
		d.paint(wedge, cliff, t.rock).At(0, rampRise/2-0.25, 0),
	), root.At(0, -0.1, 0), t.material)
	n.Children = append(n.Children, Node{
		Name: "ramp", Components: `{"collider":{"shape":"ramp","size":[4,1,4],"offset":[0,0.5,0],"material":"` +
			t.material + `"}}`,
	})
	return n
}

// slabConveyor runs toward -Z. Its belt lies a little low, so that its ends slide out of sight under the next slab.
func (d random) slabConveyor() Node {
	slat := Box(3.3, 0.05, 0.23).Bevel(0.012, EdgesOf(up)).Shape().Without(down)
	chevron := Box(0.8, 0.01, 0.11).Shape().Without(down).Turn(0, -20, 0).At(0.36, 0.025, 0).Pair()
	pair := Join(slat.Paint(wood, oldTimbers[0]).At(0, 0, -0.125), slat.Paint(wood, oldTimbers[1]).At(0, 0, 0.125),
		chevron.Paint(gilt, gold))
	rail := Join(
		Block(0.34, 0.3, slabSide, 0.02).Paint(metal, iron).At(0, -0.14, 0),
		Repeat(4, func(i float64) Shape { return tile(0.2, 0.5).Paint(matte, straw).At(0, 0.014, i-1.5) }),
	).At(1.83, 0, 0)
	n := slab("slab_conveyor",
		Join(rail.Pair(), Box(3.9, 0.3, 3.98).Shape().Paint(matte, ink).At(0, -0.26, 0)), d.slabRoot(redRock), "wood")
	n.Components = `{"sound":{"loop":"conveyor","range":7,"volume":0.5},"collider":{"surface_velocity":[0,0,-1.2],` +
		n.Components[len(`{"collider":{`):]
	n.Children = append(n.Children, Node{
		Name: "belt", Shape: Repeat(9, func(i float64) Shape { return pair.At(0, -0.055, 0.5*i-1.75) }),
	})
	return n
}

// slabRoot is the rock under a slab. It fills the collider, and then tapers to a few teeth.
func (d random) slabRoot(colors []Vec) Shape {
	tooth := func(width, height float64) Shape {
		rock := Box(width, height, width)
		for side := range 5 {
			angle := 72*float64(side) + d.jitter(18)
			normal := Vec{Cos(angle), -d.between(0.2, 0.3), Sin(angle)}
			rock = rock.Cut(normal, -normal.Normalize().Y()*height/2+0.12)
		}
		return d.paint(rock.Shape().Without(up), cliff, colors).At(0, -height/2, 0)
	}
	buttress := func(x float64) Shape {
		height := d.between(2.6, 4.2)
		rock := Box(d.between(1.3, 1.6), height, 1).Chip(Vec{1, d.jitter(0.1), 1.3}, d.between(0.15, 0.3)).
			Chip(Vec{-1, d.jitter(0.1), 1.3}, d.between(0.15, 0.3)).Chip(Vec{d.jitter(0.5), -0.55, 1}, 0.65)
		return d.paint(rock.Shape().Without(front).Without(up), cliff, colors).
			At(x, -0.2-height/2, d.between(1.5, 1.62))
	}
	return Join(
		d.paint(Box(3.7, 2.8, 3.7).Shape().Without(up), cliff, colors).Fade(2, -2, 0.6).At(0, -1.55, 0),
		Repeat(4, func(side float64) Shape {
			return Join(buttress(-1.3), buttress(0), buttress(1.3),
				tooth(1.9, d.between(2.4, 4)).At(0.85, -2.8, 0.85)).Turn(0, 90*side, 0)
		}),
		tooth(2.6, 5.5).At(d.jitter(0.2), -2.8, d.jitter(0.2)),
	).Fade(-1, -8, 0.55)
}

// slabLip is a ragged rim. It is lower than the top, so a neighbour hides it.
func (d random) slabLip(color Vec) Shape {
	const perSide = 5
	var reach, drop [4 * perSide]float64
	for i := range reach {
		reach[i] = d.between(0.08, 0.24)
		drop[i] = d.between(0.3, 0.65)
	}
	return Sheet(len(reach), 3, func(column, row int) Vec {
		i := column % len(reach)
		along := slabSide * (float64(i%perSide)/perSide - 0.5)
		turn := 90 * float64(i/perSide)
		place := Vec{along*Cos(turn) + 2*Sin(turn), 0, 2*Cos(turn) - along*Sin(turn)}
		out := []float64{-0.05, reach[i], reach[i] * 0.8, -0.03}[row]
		return place.Mul(1 + out/2).Add(Vec{0, []float64{-drop[i], -0.26, -0.09, -0.045}[row], 0})
	}).Paint(matte, color).Fade(-0.1, -0.6, 0.7)
}

// tile is a rectangle that faces up.
func tile(x, z float64) Shape {
	return Sheet(1, 1,
		func(column, row int) Vec { return Vec{x * (float64(column) - 0.5), 0, z * (0.5 - float64(row))} })
}

// earth is soft ground, with patches of a second colour. It dips at its borders, to show what will fall together.
func (d random) earth(m *Material, color, patch Vec) Shape {
	stops := []float64{-2, -1.9, -1.15, -0.4, 0.4, 1.15, 1.9, 2}
	last, seed := len(stops)-1, d.Uint32()
	return Sheet(last, last, func(column, row int) Vec {
		p := Vec{stops[column], 0, -stops[row]}
		switch min(column, row, last-column, last-row) {
		case 0:
			return p.Add(Vec{0, -0.04, 0})
		case 1:
			return p.Add(Vec{d.jitter(0.06), 0, d.jitter(0.06)})
		}
		return p.Add(Vec{d.jitter(0.25), d.jitter(0.012), d.jitter(0.25)})
	}).Paint(m, color).Shade(func(p, _, c Vec) Vec {
		return Mix(c, patch, ramp(0.35, 0.8, noise(p.X()/4+0.5, p.Z()/4+0.5, 3, 3, seed)))
	}).Fade(-0.015, -0.04, 0.72)
}

// strewn scatters copies of a small thing over a slab.
func (d random) strewn(count int, thing Shape, colors []Vec) Shape {
	return Repeat(count, func(float64) Shape {
		return thing.Paint(matte, d.color(colors)).Turn(0, d.jitter(180), 0).At(d.jitter(1.85), 0, d.jitter(1.85))
	})
}

// stalkOf is one blade of grass or corn.
func stalkOf(height, lean, width float64) Shape {
	return Sheet(1, 1, func(column, row int) Vec {
		t := float64(row)
		return Vec{(float64(column) - 0.5) * width * (1 - t), height * t, 0.02 + lean*t}
	})
}

func (d random) tufts(count int, colors []Vec) Shape {
	return Repeat(count, func(float64) Shape {
		return Repeat(5, func(i float64) Shape {
			return stalkOf(d.between(0.12, 0.26), d.between(0.04, 0.14), 0.06).Paint(leaf, d.color(colors).Mul(1.25)).
				Turn(0, 72*i+d.jitter(30), 0)
		}).At(d.jitter(1.9), 0, d.jitter(1.9))
	})
}

func facesUp(normal Vec) bool { return normal.Y() > 0.1 }

// bedding shows in the joints between stones.
func bedding(m *Material, color Vec) Shape {
	return tile(slabSide, slabSide).Paint(m, color).At(0, -0.035, 0)
}

func (d random) paving() Shape {
	stones := [][4]float64{ // the middle and the size of each
		{-1, -1.5, 2, 1}, {0.5, -1, 1, 2}, {1.5, -1.5, 1, 1}, {-1.5, 0, 1, 2}, {-0.5, -0.5, 1, 1}, {1.5, 0, 1, 2},
		{0, 0.5, 2, 1}, {-1.5, 1.5, 1, 1}, {0, 1.5, 2, 1}, {1.5, 1.5, 1, 1},
	}
	shape := bedding(matte, RGB(0x44502f))
	for _, s := range stones {
		shape = append(shape, d.flagstones(s[2], s[3]).At(s[0], 0, s[1])...)
	}
	return shape
}

// crazed is rock that has cracked into plates, as a Voronoi diagram.
func (d random) crazed(plates int, colors []Vec, seam *Material, seamColor Vec) Shape {
	seeds := make([]Vec, plates)
	for i := range seeds {
		out, angle := 1.9*math.Sqrt((float64(i)+0.4)/float64(plates)), 137.5*float64(i)+d.jitter(15)
		seeds[i] = Vec{out * Cos(angle), 0, out * Sin(angle)}
	}
	shape := Join(bedding(matte, colors[1].Mul(0.4)), tile(3.7, 3.7).Paint(seam, seamColor).At(0, -0.018, 0))
	for _, seed := range seeds {
		plate := Box(slabSide-0.02, 0.1, slabSide-0.02)
		for _, other := range seeds {
			if other != seed {
				way := other.Sub(seed).Normalize()
				plate = plate.Cut(way, way.Dot(Mix(seed, other, 0.5))-d.between(0.002, 0.03))
			}
		}
		top := plate.Bevel(0.02, EdgesOf(up)).Shape().Only(facesUp)
		shape = append(shape, d.paint(top, stone, colors).At(0, -0.05, 0)...)
	}
	return shape
}

func (d random) decking() Shape {
	greyed := []Vec{RGB(0xa88358), RGB(0x97744e), RGB(0xb08e64), RGB(0x8c6c4c)}
	nail := tile(0.04, 0.04).Paint(metal, iron).At(1.8, 0.004, 0).Pair()
	return Join(bedding(matte, ink), Repeat(8, func(i float64) Shape {
		board := Box(slabSide-0.02, 0.08, 0.48).Bevel(0.014, EdgesOf(up)).Shape().Only(facesUp)
		return Join(d.paint(board, wood, greyed).At(0, -0.04, 0), nail.At(0, 0, 0.12), nail.At(0, 0, -0.12)).
			At(0, 0, 0.5*i-1.75)
	}))
}

// brickwork is a basket weave.
func (d random) brickwork() Shape {
	return Join(bedding(matte, RGB(0x3a302c)), Repeat(25, func(i float64) Shape {
		column, row := math.Mod(i, 5), math.Floor(i/5)
		return Repeat(2, func(half float64) Shape {
			return d.paint(tile(0.77, 0.37), stone, bricks).At(0, 0, 0.4*half-0.2)
		}).Turn(0, 90*(column+row), 0).At(0.8*(column-2), 0, 0.8*(row-2))
	}))
}

// inlay is a marble floor with a gold star in a dark lozenge.
func (d random) inlay() Shape {
	square := Box(1.98, 0.08, 1.98).Bevel(0.015, EdgesOf(up)).Shape().Only(facesUp).At(1, -0.04, 1)
	ray := Lathe(3, Profile{{0.12, 0}, {0, 0}}).Scale(1, 1, 3).At(0, 0.016, 0.18)
	return Join(
		bedding(matte, ink),
		Repeat(4, func(i float64) Shape { return d.paint(square, stone, marbles).Turn(0, 90*i, 0) }),
		Lathe(4, Profile{{1.15, 0.008}, {0, 0.008}}).Paint(marble, RGB(0x33467c)),
		ray.Around(4).Paint(gilt, gold),
	)
}

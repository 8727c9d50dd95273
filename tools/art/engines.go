package main

import (
	"fmt"
	"math"

	. "tumbledown/tools/art/sculpt" //nolint:revive,staticcheck // the vocabulary of every model
)

// engines shut a way, or lift, carry or throw what is put on them.
func engines() []Node {
	d := newRandom(91)
	return []Node{
		{Name: "portcullis", Shape: portcullis(),
			Components: `{` + standing(2, 3, 0.16).collider("metal") +
				`,"body":{"kinematic":true},"mover":{"offset":[0,2.7,0],"time":1.2,"pause":2}}`},
		d.lift(),
		d.conveyor(),
		d.catapult(),
		prop("boulder", d.boulder(), `"collider":{"shape":"hull","rolling_resistance":0.08}`, `"mass":200`),
	}
}

// portcullis fits the doorway of a wall_door, and rises into its wall.
func portcullis() Shape {
	const bars, rails = 7, 6
	x := func(i float64) float64 { return (i - 3) * 0.305 }
	return Join(
		Repeat(bars, func(i float64) Shape {
			return Join(Block(0.075, 2.76, 0.075, 0.012).Paint(metal, iron).At(0, 1.62, 0),
				Spike(Vec{0, 0.26, 0}, Vec{0, 0, 0}, 0.065).Paint(metal, steel)).At(x(i), 0, 0)
		}),
		Repeat(rails, func(i float64) Shape {
			studs := Repeat(bars, func(j float64) Shape { return rivet(0.03).At(x(j), 0, -0.065) }).Around(2)
			return Join(Block(2, 0.09, 0.13, 0.012).Paint(metal, iron.Mul(1.3)), studs).At(0, 0.45+0.5*i, 0)
		}),
		Lathe(4, Profile{{0.24, 0}, {0.2, 0.03}, {0, 0.045}}).Turn(-90, 0, 0).Paint(gilt, gold).
			At(0, 1.7, -0.06).Around(2),
	)
}

// lift is a railed deck, 3 m square and open at both ends along Z, on a screw that goes 6 m down into the floor.
func (d random) lift() Node {
	const deck, rail, screw = 0.15, 1.1, 6
	side := Join(
		Repeat(3, func(i float64) Shape {
			return Join(d.paint(Block(0.13, rail, 0.13, 0.015), wood, oldTimbers).At(0, rail/2, 0),
				Ball(0.085, 0.085, 0.085).Paint(metal, gold).At(0, rail+0.06, 0)).At(0, 0, 1.4*(i-1))
		}),
		Repeat(2, func(i float64) Shape {
			return d.paint(Block(2.8, 0.09, 0.07, 0.01), wood, timbers).Turn(0, 90, 0).At(0, 0.55+0.45*i, 0)
		}),
	).At(1.42, 0, 0)
	shape := Join(
		Repeat(7, func(i float64) Shape {
			return d.paint(Block(2.8, 0.1, 0.39, 0.012), wood, timbers).At(0, deck-0.05, 0.4*(i-3))
		}),
		Block(3, deck, 0.11, 0.015).Paint(metal, iron).At(0, deck/2+0.005, 1.445).Around(4), side.Pair(),
		Lathe(8, Profile{{0.22, -screw}, {0.22, -0.7}, {0.6, -0.05}, {1.1, 0.02}}).Paint(metal, iron),
		Repeat(17, func(i float64) Shape {
			return Lathe(8, Profile{{0.2, -0.07}, {0.32, 0}, {0.2, 0.07}}).Turn(9, 0, 0).
				Paint(metal, gold.Mul(0.6)).At(0, -0.85-0.3*i, 0)
		}),
	)
	n := timberwork("lift", shape, standing(3, deck, 3), bounds{{-0.25, -screw, -0.25}, {0.25, 0, 0.25}},
		bounds{{-1.5, deck, -1.5}, {-1.35, rail, 1.5}}, bounds{{1.35, deck, -1.5}, {1.5, rail, 1.5}})
	return withComponents(n, `"body":{"kinematic":true},"mover":{"offset":[0,2.85,0],"time":3,"pause":2}`)
}

// conveyor is 4 m of slats that run toward -Z. The game slides its part "belt" along by up to the gap between them.
func (d random) conveyor() Node {
	const top, pitch = 0.3, 0.5
	chevron := Box(0.36, 0.012, 0.07).Shape().Without(down).Turn(0, -28, 0).At(0.15, 0.025, 0).Pair()
	slat := d.paint(Block(1.4, 0.05, 0.225, 0.012), wood, timbers)
	belt := Repeat(7, func(i float64) Shape {
		return Join(slat.At(0, 0, -0.125), slat.At(0, 0, 0.125), chevron.Paint(gilt, gold).At(0, 0, 0.125)).
			At(0, top-0.03, pitch*(i-3))
	})
	wheel := Join(Lathe(10, Profile{{0.13, 0}, {0.11, 0.03}, {0, 0.03}}).Paint(metal, iron),
		Ball(0.04, 0.06, 0.04).Paint(metal, gold)).Turn(0, 0, -90)
	frame := Join(
		Join(
			d.paint(Block(4, top, 0.14, 0.02), wood, oldTimbers).Turn(0, 90, 0).At(0, top/2+0.02, 0),
			Repeat(5, func(i float64) Shape { return wheel.At(0.07, 0.16, 0.85*(i-2)) }),
		).At(0.77, 0, 0).Pair(),
		Box(1.4, 0.2, 3.9).Shape().Paint(matte, ink).At(0, 0.1, 0),
		Block(1.42, top, 0.52, 0.03).Paint(metal, iron).At(0, top/2+0.008, 1.74).Around(2),
	)
	return Node{
		Name: "conveyor", Shape: frame, Children: []Node{{Name: "belt", Shape: belt}},
		Components: `{"collider":{"size":[1.7,0.3,4],"offset":[0,0.15,0],"material":"wood","friction":1,` +
			`"surface_velocity":[0,0,-1.5]},"sound":{"loop":"conveyor","range":10}}`,
	}
}

// catapult throws toward -Z. Its root is logic that the arm's motor obeys, so a level can wire it like anything else.
func (d random) catapult() Node {
	const pivot = 0.4
	wheel := Join(
		d.paint(Lathe(12, Profile{{0, -0.06}, {0.4, -0.06}, {0.4, 0.06}, {0, 0.06}}), wood, timbers),
		Ring(0.4, 0.045).Paint(metal, iron), Ball(0.1, 0.13, 0.1).Paint(metal, gold),
	).Turn(0, 0, 90).At(0.2, 0.44, 0)
	side := Join(
		d.spar(0.2, -1.7, 0.2, 1.3, 0.26), d.spar(0.2, 0.75, 1.55, 0.75, 0.2), d.spar(0.25, -1.4, 1.4, 0.7, 0.16),
		wheel.At(0, 0, -1.25), wheel.At(0, 0, 0.9),
	).At(0.85, 0, 0)
	skein := Repeat(9, func(i float64) Shape { return Ring(0.15, 0.045).Paint(wood, rope).At(0, 0.075*i+0.14, 0) })
	frame := Join(
		side.Pair(), skein.Turn(0, 0, 90).At(0, pivot, 0).Pair(),
		d.paint(Block(1.9, 0.24, 0.24, 0.025), wood, oldTimbers).At(0, 0.2, -1.5),
		d.paint(Block(2, 0.2, 0.2, 0.025), wood, oldTimbers).At(0, 1.55, 0.75),
		Ball(0.34, 0.16, 0.16).Paint(sacking, crimson).At(0, 1.52, 0.78),
	)
	n := timberwork("catapult", frame, bounds{{-1, 0, -1.7}, {1, 0.35, -0.3}},
		bounds{{-1.1, 0, -0.3}, {-0.72, 1.6, 1.3}}, bounds{{0.72, 0, -0.3}, {1.1, 1.6, 1.3}})
	n = withComponents(n, `"logic":{"any":["lever"],"delay":0.3}`)
	n.Children = append(n.Children, d.catapultArm(pivot), d.lever(Vec{1.75, 0, 1.6}))
	return n
}

// catapultArm has a target far past its limit, so that it is still at full speed when it gets there.
func (d random) catapultArm(pivot float64) Node {
	const cup, half, rim = 2.3, 0.62, 0.3 // how far out the cup's middle is, and its size
	wall := d.paint(Block(2*half, rim, 0.08, 0.012), wood, timbers).At(0, rim/2, half-0.04)
	shape := Join(
		d.spar(-0.12, -0.3, -0.12, cup+0.4, 0.22),
		Join(
			Repeat(4, func(i float64) Shape {
				return d.paint(Block(2*half, 0.06, 0.3, 0.01), wood, timbers).At(0, -0.02, 0.31*(i-1.5))
			}),
			Join(wall, Block(0.13, rim+0.08, 0.13, 0.015).Paint(metal, iron).At(half-0.04, rim/2, half-0.04)).Around(4),
		).At(0, 0, cup),
		Repeat(2,
			func(i float64) Shape { return Block(0.27, 0.27, 0.1, 0.012).Paint(metal, iron).At(0, -0.12, 0.6+0.7*i) }),
	)
	n := timberwork("arm", shape, bounds{{-0.11, -0.23, 0.1}, {0.11, 0, cup - half}},
		bounds{{-half, -0.2, cup - half}, {half, 0, cup + half}},
		bounds{{-half, 0, cup + half - 0.08}, {half, rim, cup + half}},
		bounds{{-half, 0, cup - half}, {half, rim, cup - half + 0.08}},
		bounds{{-half, 0, cup - half}, {0.08 - half, rim, cup + half}},
		bounds{{half - 0.08, 0, cup - half}, {half, rim, cup + half}})
	for i := range n.Children {
		n.Children[i].Name = fmt.Sprint("cup", i)
	}
	n.Position = Vec{0, pivot, 0}
	n = withComponents(n,
		`"body":{"mass":40},"joints":[{"type":"hinge","to":"catapult","axis":[-1,0,0],"limits":[0,48],`+
			`"motor":{"target":360,"speed":260,"force":20000,"when":"catapult"}}]`)
	return n
}

// boulder is a catapult's shot: 0.8 m across, and too heavy to kick far.
func (d random) boulder() Shape {
	const radius, facets = 0.4, 46
	rock := Box(2*radius, 2*radius, 2*radius)
	for i := range facets { // along a spiral that covers the sphere
		rise := 1 - (2*float64(i)+1)/facets
		across, turn := math.Sqrt(1-rise*rise), 137.5*float64(i)
		rock = rock.Cut(Vec{across * Cos(turn), rise, across * Sin(turn)}, radius*d.between(0.92, 1))
	}
	return d.paint(rock.Shape(), stone, wallStones).Fade(radius, -radius, 0.7).At(0, radius, 0)
}

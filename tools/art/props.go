package main

import (
	"fmt"

	. "tumbledown/tools/art/sculpt" //nolint:revive,staticcheck // the vocabulary of every model
)

func props() []Node {
	const hull = `"collider":{"shape":"hull","material":"wood","rolling_resistance":0.03}`
	return []Node{
		prop("crate", crate(), standing(0.8, 0.8, 0.8).collider("wood"), `"mass":20`),
		prop("barrel", barrel(), hull, `"mass":25,"angular_drag":0.3`),
		prop("stool", stool(), standing(0.42, 0.46, 0.42).collider("wood"), `"mass":5`),
		prop("skull", skull(), bounds{{-0.12, 0, -0.14}, {0.12, 0.27, 0.13}}.collider("stone"), `"mass":3`),
	}
}

func prop(name string, shape Shape, collider, body string) Node {
	return Node{Name: name, Shape: shape, Components: fmt.Sprintf(`{%s,"body":{%s},"grabbable":{}}`, collider, body)}
}

// alongX lets Bevel take the long edges of a beam.
func alongX(a, b Vec) bool { return a.X() == 0 && b.X() == 0 }

// beam lies along X, with its long edges bevelled and its ends open.
func beam(length, height, depth, bevel float64) Shape {
	return Box(length, height, depth).Bevel(bevel, alongX).Shape().Without(Vec{1, 0, 0}).Without(Vec{-1, 0, 0})
}

func rivet(radius float64) Shape {
	return Lathe(4, Profile{{radius, 0}, {0, radius * 0.6}}).Turn(-90, 0, 0).Paint(metal, steel.Mul(0.6))
}

// crate is a 0.8 m cube of planks in a braced frame, with iron corners.
func crate() Shape {
	d := newRandom(7)
	side := func() Shape {
		planks := Repeat(4, func(i float64) Shape {
			plank := Box(0.62, 0.15, 0.04).Bevel(0.007, alongX).Shape().Only(func(normal Vec) bool {
				return normal.Z() < -0.1
			})
			return d.paint(plank, wood, timbers).At(0, 0.15*i-0.225, -0.34)
		})
		brace := d.paint(beam(0.86, 0.1, 0.05, 0.008).Only(func(normal Vec) bool { return normal.Z() < 0.1 }),
			wood, oldTimbers)
		return Join(planks, brace.Turn(0, 0, 45).At(0, 0, -0.365))
	}
	rails := func() Shape {
		return Repeat(4, func(i float64) Shape {
			return d.paint(beam(0.6, 0.105, 0.105, 0.01), wood, oldTimbers).At(0, 0.34, 0.34).Turn(90*i, 0, 0)
		})
	}
	cornerPlate := Box(0.13, 0.13, 0.13).Bevel(0.012,
		func(a, b Vec) bool { return a.Add(b).Dot(Vec{1, 1, -1}) > 1 }).Shape()
	corners := Join(
		cornerPlate.Paint(metal, iron).At(0.335, 0.335, -0.335),
		rivet(0.02).At(0.335, 0.335, -0.4).Pair(),
	).Around(4)
	return Join(
		Repeat(4, func(i float64) Shape { return side().Turn(0, 90*i, 0) }),
		side().Turn(90, 0, 0), side().Turn(-90, 0, 0),
		rails(), rails().Turn(0, 90, 0), rails().Turn(0, 0, 90),
		corners, corners.Turn(180, 0, 0),
	).At(0, 0.4, 0)
}

// barrel is 0.9 m high. Its hull is four rings of twelve points, one edge of each hoop, and all the
// rest lies some millimetres inside that.
func barrel() Shape {
	const sides = 12
	d := newRandom(8)
	staves := Repeat(sides, func(i float64) Shape {
		profile := Profile{{0.285, 0.01}, {0.353, 0.27}, {0.353, 0.63}, {0.285, 0.89}}
		stave := Sheet(3, 3, func(column, row int) Vec {
			radius := profile[row][0]
			half, groove := radius*Sin(180/sides), []float64{0.012, 0, 0, 0.012}[column]
			return Vec{
				[]float64{-half, 0.008 - half, half - 0.008, half}[column],
				profile[row][1], radius*Cos(180/sides) - groove,
			}
		})
		return d.paint(stave, wood, timbers).Turn(0, (i+0.5)*360/sides, 0)
	})
	top := Join(
		Lathe(sides, Profile{{0.335, 0.175}, {0.37, 0.18}, {0.349, 0.245}, {0.32, 0.25}}).Paint(metal, iron),
		Lathe(sides, Profile{{0.29, 0.37}, {0.316, 0.375}, {0.3, 0.45}, {0.262, 0.445}, {0.26, 0.4}}).
			Paint(metal, iron),
		Repeat(4, func(i float64) Shape {
			board := Box(0.56, 0.03, 0.135).Bevel(0.005, EdgesOf(up))
			z := 0.135*i - 0.2025
			for side := range sides {
				normal := Vec{Sin((float64(side) + 0.5) * 360 / sides), 0, Cos((float64(side) + 0.5) * 360 / sides)}
				board = board.Cut(normal, 0.262-z*normal.Z())
			}
			return d.paint(board.Shape().Only(func(normal Vec) bool { return normal.Y() > 0.1 }), wood, oldTimbers).
				At(0, 0.4, z)
		}),
	)
	return Join(staves, Join(top, top.Turn(180, 0, 0)).At(0, 0.45, 0))
}

func stool() Shape {
	d := newRandom(9)
	return Join(
		d.paint(Block(0.42, 0.07, 0.21, 0.012), wood, timbers).At(0, 0.425, 0.105).Around(2),
		Join(
			d.paint(Block(0.41, 0.065, 0.065, 0.008), wood, oldTimbers).Turn(0, 0, 96).At(0.215, 0.207, 0).
				Turn(0, 45, 0),
			d.paint(Block(0.3, 0.04, 0.035, 0.006), wood, oldTimbers).At(0, 0.17, 0.155),
		).Around(4),
	)
}

// skull stands on its jaw, 0.27 m high.
func skull() Shape {
	return Join(
		Ball(0.125, 0.11, 0.13).Paint(skin, bone).At(0, 0.16, 0),
		Block(0.14, 0.1, 0.13, 0.022).Smooth().Paint(skin, bone.Mul(0.8)).At(0, 0.05, -0.055),
		Ball(0.036, 0.04, 0.02).Turn(-10, -24, 0).Paint(matte, ink).At(0.05, 0.14, -0.106).Pair(),
		Spike(Vec{0, 0.075, -0.115}, Vec{0, 0.12, -0.122}, 0.018).Paint(matte, ink),
		Repeat(3, func(i float64) Shape {
			return Box(0.006, 0.04, 0.01).Shape().Paint(matte, ink).At(0.028*(i-1), 0.035, -0.117)
		}),
	)
}

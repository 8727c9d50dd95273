package main

import (
	"math"

	. "tumbledown/tools/art/sculpt" //nolint:revive,staticcheck // the vocabulary of every model
)

var leftVote, rightVote = RGB(0x2f8fd0), RGB(0xe8872c)

// bridleEyes are what the four ropes are tied to. The climb's presenter draws those.
func bridleEyes(x, y float64) Shape {
	return Ring(0.12, 0.04).Turn(90, 0, 0).Paint(gilt, gold).At(0, y, x*math.Sqrt2).Turn(0, 45, 0).Around(4)
}

// liftModel has a blue half and an orange half, on which the party votes.
func (d random) liftModel() Shape {
	half := func(color Vec) Shape {
		arrow := Box(0.9, 0.01, 0.24).Cut(Vec{1, 0, -1}, 0.23).Shape().Without(down).At(-0.33, 0, 0).Turn(0, 45, 0)
		return Join(
			Repeat(8, func(i float64) Shape {
				return d.paint(Block(1.86, 0.1, 0.48, 0.014), wood, []Vec{color}).At(0.99, -0.05, 0.495*(i-3.5))
			}),
			Join(arrow, arrow.Scale(1, 1, -1)).Paint(matte, sailcloth).At(1.3, 0.003, 0.2),
			Repeat(2, func(i float64) Shape {
				y := 0.3 + 0.36*i
				return Join(d.paint(Block(4, 0.26, 0.06, 0.012), wood, []Vec{color}).Turn(0, 90, 0).At(2.03, y, 0),
					d.paint(Block(2, 0.26, 0.06, 0.012), wood, []Vec{color}).At(1, y, 2.03))
			}),
			streamer(1.1, 0.4, color).At(2.03, 2.75, 2.03),
		)
	}
	post := func(z, height float64) Shape {
		return Join(d.strut(Vec{2.03, -0.4, z}, Vec{2.03, height, z}, 0.2, oldTimbers),
			Ball(0.12, 0.12, 0.12).Paint(gilt, gold).At(2.03, height+0.08, z))
	}
	frame := Join(
		post(-1.92, 1.25), post(2.03, 3), d.strut(Vec{2.03, -0.4, 0}, Vec{2.03, 1.1, 0}, 0.24, oldTimbers),
		d.strut(Vec{2.03, 1.03, -2}, Vec{2.03, 1.03, 2}, 0.15, timbers),
		d.strut(Vec{0, 1.03, 2.03}, Vec{2, 1.03, 2.03}, 0.15, timbers),
		d.strut(Vec{2, -0.25, -2}, Vec{2, -0.25, 2.1}, 0.3, oldTimbers),
		d.strut(Vec{2, -0.3, 0}, Vec{0, -1.3, 0}, 0.2, oldTimbers),
		d.strut(Vec{2.03, 2.5, 2.03}, Vec{1.55, 2.5, 1.55}, 0.07, oldTimbers), lantern().At(1.6, 2.47, 1.6),
	)
	return Join(
		half(leftVote).Mirror(), half(rightVote), frame.Pair(), bridleEyes(1.93, 1.15),
		Block(0.12, 0.1, 4, 0.012).Paint(gilt, gold).At(0, -0.046, 0),
		Box(4, 0.26, 4).Shape().Paint(wood, oldTimbers[1].Mul(0.5)).At(0, -0.2, 0),
		Spike(Vec{0, -1.1, 0}, Vec{0, -2, 0}, 0.3).Paint(gilt, gold),
	)
}

// bucketModel is a square tub of staves, with a target on its back board.
func (d random) bucketModel() Shape {
	const rim, floor, depth, staves = 1.8, 1.2, 1.6, 8
	lean := Atan(rim-floor, depth)
	// wall is the far side of the tub, about the middle of the rim.
	wall := func() Shape {
		return Repeat(staves, func(i float64) Shape {
			face := func(out, flip float64) Shape {
				return Sheet(1, 1, func(column, row int) Vec {
					reach := []float64{floor, rim}[row] + out
					across := (i + 0.5 + flip*0.97*(float64(column)-0.5)) * 2 / staves
					return Vec{reach * (across - 1), depth*float64(row-1) - out*float64(1-row), -reach}
				})
			}
			return d.paint(Join(face(0, 1).Fade(0, -depth, 0.7), face(0.14, -1)), wood, timbers)
		})
	}
	hoop := func(y float64) Shape {
		reach := rim + 0.16 + (rim-floor)*y/(depth+0.14)
		studs := Repeat(5, func(i float64) Shape { return rivet(0.06).At(reach*0.4*(i-2), 0, -0.04) })
		return Join(Block(2*reach+0.06, 0.2, 0.08, 0.015).Paint(metal, iron), studs).Turn(-lean, 0, 0).At(0, y, -reach)
	}
	board := func(y, length float64, colors []Vec) Shape {
		return d.paint(Block(length, 0.39, 0.15, 0.02), wood, colors).At(0, y, -rim-0.075)
	}
	disc := func(radius, out float64, color Vec) Shape {
		return Lathe(16, Profile{{0, -0.16}, {radius, -0.16}, {radius, out}, {0, out}}).Turn(90, 0, 0).
			Paint(matte, color).At(0, 0.85, -rim)
	}
	side := Join(board(0.2, 2*rim, oldTimbers), Block(2*rim, 0.12, 0.2, 0.02).Paint(gilt, gold).At(0, 0.45, -rim-0.075))
	return Join(
		Repeat(4, func(i float64) Shape { return Join(wall(), hoop(-0.35), hoop(-1.35)).Turn(0, 90*i, 0) }),
		Lathe(4, Profile{{0, -depth - 0.1}, {1.77, -depth - 0.1}, {2.62, 0}}).Turn(0, 45, 0).Paint(matte, ink),
		Lathe(4, Profile{{2.62, 0}, {1.77, -depth - 0.05}, {0, -depth - 0.05}}).Turn(0, 45, 0).Paint(matte, ink),
		d.paint(Block(2.75, 0.4, 2.75, 0.05), wood, oldTimbers).At(0, -depth-0.2, 0),
		Repeat(3, func(i float64) Shape { return board(0.2+0.4*i, 2*rim+0.3, oldTimbers) }),
		disc(0.8, 0.01, crimson), disc(0.55, 0.02, sailcloth), disc(0.28, 0.03, crimson),
		side.Turn(0, 90, 0).Pair(), bridleEyes(rim, 0.5),
		Join(d.strut(Vec{rim + 0.08, -0.2, -rim - 0.08}, Vec{rim + 0.08, 2.2, -rim - 0.08}, 0.2, oldTimbers),
			lantern().Scale(1.4, 1.4, 1.4).At(rim+0.08, 2.98, -rim-0.08)).Pair(),
	).At(0, 0, -rim)
}

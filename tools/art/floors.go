package main

import (
	"math"

	. "tumbledown/tools/art/sculpt" //nolint:revive,staticcheck // the vocabulary of every model
)

const floorDepth = 1.2

func floors() []Node {
	floor := func(name string, x, z float64, seed uint64) Node {
		return opaque(masonry(name, newRandom(seed).floor(x, z), bounds{
			{-x / 2, -floorDepth, -z / 2}, {x / 2, 0, z / 2},
		}))
	}
	return []Node{
		floor("floor", 4, 4, 11), floor("floor_medium", 8, 8, 17),
		floor("floor_long", 8, 20, 18), floor("floor_large", 20, 20, 12),
		brokenEdge(), decoration("floor_crumbs", crumbs()), decoration("foundation", foundation()),
	}
}

// floor lays flagstones of several sizes on a grid of one-metre cells.
func (d random) floor(width, length float64) Shape {
	columns, rows := int(width), int(length)
	shape := Box(width, floorDepth-0.05, length).Shape().Only(func(normal Vec) bool { return normal.Y() != 0 }).
		Paint(matte, RGB(0x3c4232)).At(0, -floorDepth/2-0.025, 0)
	laid := map[[2]int]bool{}
	for row := range rows {
		for column := range columns {
			if laid[[2]int{column, row}] {
				continue
			}
			size := [][2]int{{1, 1}, {2, 1}, {1, 2}, {2, 1}, {1, 2}, {2, 2}}[d.IntN(6)]
			if column+1 == columns || laid[[2]int{column + 1, row}] {
				size[0] = 1
			}
			size[1] = min(size[1], rows-row)
			for i := range size[0] * size[1] {
				laid[[2]int{column + i%size[0], row + i/size[0]}] = true
			}
			x, z := float64(size[0]), float64(size[1])
			shape = append(shape, d.flagstones(x, z).At(float64(column)+(x-width)/2, 0, float64(row)+(z-length)/2)...)
		}
	}
	for side, extents := range [][2]float64{{width, length}, {length, width}, {width, length}, {length, width}} {
		shape = append(shape, d.flank(extents[0]).At(0, 0, extents[1]/2).Turn(0, 90*float64(side), 0)...)
	}
	return shape.Shade(func(p, _, c Vec) Vec {
		damp := ramp(0.52, 0.8, clouds(p.X()/20, p.Z()/20, 5, 5, 13))
		return Mix(c, moss.Mul(0.8), damp*0.6+ramp(-0.01, -0.04, p.Y())*0.35)
	})
}

// flank is the face of a floor's side, toward +Z, in two courses of plain stones.
func (d random) flank(length float64) Shape {
	const height = (floorDepth - 0.05) / 2
	return Repeat(2*int(length/2+1), func(i float64) Shape {
		course := math.Mod(i, 2)
		return d.paint(Sheet(1, 1, func(column, row int) Vec {
			return Vec{
				min(max(i-2*course+2*float64(column), 0), length) - length/2,
				height*(course+float64(row)) - floorDepth, 0,
			}
		}), stone, wallStones).Fade(height*(course+1)-floorDepth, height*course-floorDepth, 0.6)
	})
}

// flagstones fills a rectangle with one stone, or with the two halves of a cracked one.
func (d random) flagstones(x, z float64) Shape {
	const joint, thickness = 0.02, 0.1
	whole := Box(x-joint, thickness, z-joint)
	for range d.IntN(3) {
		whole = whole.Chip(Vec{d.sign() * d.between(0.5, 1), 0, d.sign() * d.between(0.5, 1)}, d.between(0.04, 0.13))
	}
	parts := []Solid{whole}
	if x*z > 1 && d.chance(0.4) {
		across := Vec{x * x * d.between(0.3, 1), 0, z * z * d.sign() * d.between(0.3, 1)}
		at := d.jitter(0.3)
		parts = []Solid{whole.Cut(across, at), whole.Cut(across.Mul(-1), -at)}
	}
	var shape Shape
	for _, part := range parts {
		shape = append(shape,
			part.Bevel(0.022, EdgesOf(up)).Shape().Only(func(normal Vec) bool { return normal.Y() > 0.1 })...)
	}
	return d.paint(shape, stone, floorStones).At(0, -thickness/2, 0)
}

// brokenEdge is what is left of a floor beyond a break: it reaches from the origin toward -Z.
func brokenEdge() Node {
	d := newRandom(14)
	var shape Shape
	var boxes []bounds
	for i, reach := range []float64{1.1, 2, 1.5, 0.6} {
		x := float64(i) - 1.5
		for course := range 3 {
			length := reach*(1-0.3*float64(course)) + 0.05
			block := Box(0.98, 0.4, length).Chip(Vec{d.sign(), 0, -1.5}, d.between(0.08, 0.2)).
				Chip(Vec{d.jitter(0.5), -1, -1}, 0.15)
			shape = append(shape, d.paint(block.Bevel(0.025, EdgesOf(up, front)).Shape(), stone, floorStones).
				At(x, -0.2-0.4*float64(course), -length/2)...)
		}
		boxes = append(boxes, bounds{{x - 0.5, -0.4, -reach}, {x + 0.5, 0, 0}})
	}
	return masonry("floor_edge", shape, boxes...)
}

// crumbs roughen four metres of a floor's straight edge, below its top.
func crumbs() Shape {
	d := newRandom(15)
	return Repeat(15, func(i float64) Shape {
		course := math.Floor(i / 5)
		block := d.hewn(0.8, 0.42, d.between(0.25, 0.55), floorStones).Turn(d.between(-12, 0), d.jitter(9), d.jitter(4))
		return block.At(0.8*(i-5*course)-1.6+d.jitter(0.08), -0.3-0.4*course, 0.02)
	})
}

// foundation steps inward from the underside of a large floor, 4 m down to the rock.
func foundation() Shape {
	d := newRandom(16)
	return Repeat(4, func(course float64) Shape {
		side := 20 - 1.1*course
		return Repeat(6, func(i float64) Shape {
			block := Box(side/6, 1, 3).Bevel(0.06, EdgesOf(front)).Shape().Without(back).Without(up)
			return d.paint(block, stone, wallStones).At((i-2.5)*side/6*0.99, -course-0.5, 1.5-side/2+d.jitter(0.1))
		}).Around(4)
	}).Fade(0, -4, 0.6)
}

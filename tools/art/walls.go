package main

import (
	"math"
	"slices"

	. "tumbledown/tools/art/sculpt" //nolint:revive,staticcheck // the vocabulary of every model
)

// Walls are laid in courses, 4 m long, centred on the origin along X.
const (
	courseHeight  = 0.6
	wallThickness = 0.8
	archRadius    = 1.1
	doorJamb      = 1.03 // from the middle of a doorway
)

// A wallCourse is the stretches of X, as {from, to}, that one layer of a wall fills.
type wallCourse [][2]float64

func walls() []Node {
	whole := func(count int) []wallCourse { return slices.Repeat([]wallCourse{{{-2, 2}}}, count) }
	upTo := func(ends ...float64) (courses []wallCourse) {
		for _, end := range ends {
			courses = append(courses, wallCourse{{-2, end}})
		}
		return courses
	}
	opening := func(count int) []wallCourse {
		return append(slices.Repeat([]wallCourse{{{-2, -archRadius - 0.02}, {archRadius + 0.02, 2}}}, count+1),
			wallCourse{{-2, -0.98}, {0.98, 2}})
	}
	battlements := []wallCourse{{{-2, -1.3}, {-0.6, 0.6}, {1.3, 2}}}
	doorway := slices.Concat(opening(4), whole(3), battlements)
	d := newRandom(20)
	gate := d.wall("wall_gate", doorway, d.archway(0, 2.4), d.doors())
	gate.Children = append(gate.Children, Node{
		Name: "doors", Components: "{" + standing(2*archRadius, 3.6, 0.2).collider("wood") + "}",
	})
	return []Node{
		d.wall("wall", slices.Concat(whole(9), battlements)),
		d.wall("wall_arch", doorway, d.archway(0, 2.4)),
		d.wall("wall_window", slices.Concat(whole(2), opening(3), whole(2), battlements), d.archway(1.2, 3),
			d.hewn(2.5, 0.22, 1.05, trimStones).At(0, 1.1, 0)),
		d.wall("wall_ruined", slices.Concat(whole(3), upTo(1.3, 0.9, 0.9, -0.1, -0.5, -1.2))),
		d.wall("parapet", slices.Concat(whole(1), []wallCourse{{{-2, -0.3}, {0.7, 1.7}}})),
		gate,
		d.wall("wall_plain", whole(8)),
		d.wall("wall_door",
			slices.Concat(slices.Repeat([]wallCourse{{{-2, -doorJamb}, {doorJamb, 2}}}, 5), whole(4), battlements),
			d.doorFrame()),
	}
}

// hewn returns a centred block with worn edges and a chipped corner or two.
func (d random) hewn(x, y, z float64, colors []Vec) Shape {
	block := Box(x, y, z).Bevel(min(0.03, y/8), EdgesOf(front, back))
	for range d.IntN(3) {
		corner := Vec{d.sign() * d.between(0.4, 1), d.sign() * d.between(0.4, 1), d.sign()}
		block = block.Chip(corner, min(y, 0.6)*d.between(0.06, 0.16))
	}
	return d.paint(block.Shape(), stone, colors).Fade(y/2, -y/2, 0.8)
}

// wall lays the courses. Each run of equal stretches becomes one collider.
func (d random) wall(name string, courses []wallCourse, trim ...Shape) Node {
	var shape Shape
	var boxes []bounds
	for i, stretches := range courses {
		y := float64(i) * courseHeight
		for _, s := range stretches {
			shape = append(shape, d.stretch(s[0], s[1], i%2 == 1).At(0, y+courseHeight/2, 0)...)
			below := slices.IndexFunc(boxes, func(b bounds) bool {
				return b[0].X() == s[0] && b[1].X() == s[1] && math.Abs(b[1].Y()-y) < courseHeight/2
			})
			if below < 0 {
				below = len(boxes)
				boxes = append(boxes, bounds{{s[0], y, -wallThickness / 2}, {s[1], y, wallThickness / 2}})
			}
			boxes[below][1][1] = y + courseHeight
		}
	}
	for _, b := range boxes { // Mortar stops the pinholes between chipped blocks, which would show in a dark room.
		core := Box(b[1].X()-b[0].X(), b[1].Y()-b[0].Y(), 0.1).Shape().Only(func(normal Vec) bool {
			return normal.Z() != 0
		})
		trim = append(trim, core.Paint(stone, wallStones[1].Mul(0.4)).At(Mix(b[0], b[1], 0.5).Elem()))
	}
	return opaque(masonry(name, weathered(Join(shape, Join(trim...))), boxes...))
}

// stretch fills part of a course with blocks. A staggered one breaks the joints of its neighbours.
func (d random) stretch(from, to float64, staggered bool) (shape Shape) {
	for x := from; x < to; {
		end := x + d.between(1.05, 1.5)
		if staggered && x == from {
			end = x + d.between(0.55, 0.8)
		}
		if end > to-0.45 {
			end = to
		}
		shape = append(shape,
			d.hewn(end-x, courseHeight, wallThickness+d.jitter(0.03), wallStones).At((x+end)/2, 0, d.jitter(0.015))...)
		x = end
	}
	return shape
}

// weathered darkens stone toward the ground, where moss grows on it in patches.
func weathered(s Shape) Shape {
	return s.Fade(2.5, 0, 0.72).Shade(func(p, _, c Vec) Vec {
		return Mix(c, moss.Mul(0.7), 0.65*ramp(1.3, 0, p.Y())*ramp(0.3, 0.7, noise((p.X()+p.Z())/4, p.Y()/4, 4, 4, 21)))
	})
}

// voussoirs returns the first laid of the count wedges of a half circle, from -X up over the origin.
func (d random) voussoirs(laid, count int, radius, width, depth float64) Shape {
	half := 90 / float64(count)
	return Repeat(laid, func(i float64) Shape {
		proud := 0.08 * float64(int(i+1)%2)
		if int(2*i+1) == count {
			proud = 0.35 * width // the keystone
		}
		middle := radius + (width+proud)/2
		wedge := Box(4*radius, width+proud, depth+proud/2).
			Cut(Vec{Cos(half), -Sin(half), 0}, middle*Sin(half)).Cut(Vec{-Cos(half), -Sin(half), 0}, middle*Sin(half))
		return d.paint(wedge.Bevel(0.03, AllEdges).Shape(), stone, trimStones).At(0, middle, 0).
			Turn(0, 0, 90-(2*i+1)*half)
	})
}

// archway frames an opening from its sill to the height where its arch springs, and over that.
func (d random) archway(sill, spring float64) Shape {
	const depth = wallThickness + 0.14
	jambs := Repeat(int(math.Round((spring-sill)/courseHeight)), func(i float64) Shape {
		width := 0.4 + 0.16*float64(int(i)%2)
		return d.hewn(width, courseHeight, depth, trimStones).
			At(archRadius+width/2-0.02, sill+(i+0.5)*courseHeight, 0).Pair()
	})
	return Join(jambs, d.voussoirs(9, 9, archRadius-0.03, 0.52, depth).At(0, spring, 0))
}

// doorFrame is two jambs and a lintel, under a blind arch.
func (d random) doorFrame() Shape {
	const depth = wallThickness + 0.14
	jambs := Repeat(5, func(i float64) Shape {
		width := 0.4 + 0.16*float64(int(i)%2)
		return d.hewn(width, courseHeight, depth, trimStones).At(doorJamb+width/2-0.02, (i+0.5)*courseHeight, 0).Pair()
	})
	return Join(jambs, d.hewn(3.3, 0.5, depth+0.1, trimStones).At(0, 3.24, 0),
		d.voussoirs(9, 9, 1, 0.45, depth).At(0, 3.49, 0))
}

// doors are shut, of planks and iron straps.
func (d random) doors() Shape {
	return Join(
		Repeat(8, func(i float64) Shape {
			return d.paint(Box(3.6, 0.28, 0.16).Bevel(0.015, alongX).Shape(), wood, oldTimbers).Turn(0, 0, 90).
				At(0.28*i-0.98, 1.8, 0)
		}),
		Repeat(3, func(i float64) Shape {
			studs := Repeat(4, func(j float64) Shape { return rivet(0.035).At(0.27*j+0.16, 0, -0.11) }).Pair().Around(2)
			return Join(Block(1.08, 0.15, 0.22, 0.012).Paint(metal, iron).At(0.57, 0, 0).Pair(), studs).
				At(0, 0.5+1.05*i, 0)
		}),
		Ring(0.11, 0.02).Turn(90, 0, 0).Paint(metal, gold).At(0.22, 1.25, -0.12).Pair().Around(2),
	)
}

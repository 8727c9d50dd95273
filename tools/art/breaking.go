package main

import (
	"slices"

	. "tumbledown/tools/art/sculpt" //nolint:revive,staticcheck // the vocabulary of every model
)

// The part of a cracked wall that gives way.
const (
	breachHalfWidth = 1.5
	breachCourses   = 6
	breachHeight    = breachCourses * courseHeight
	breachThickness = 0.4
)

func breakables() []Node { return []Node{newRandom(61).crackedWall()} }

// crackedWall is a walled-up gateway, as large as a plain wall. Its frame is a breakable of its own that nothing
// breaks, so it stays when the filling goes.
func (d random) crackedWall() Node {
	sides := wallCourse{{-2, -breachHalfWidth}, {breachHalfWidth, 2}}
	lintel := d.hewn(2*breachHalfWidth+0.7, 0.5, wallThickness+0.14, trimStones).At(0, breachHeight+0.24, 0)
	frame := d.wall("frame",
		append(slices.Repeat([]wallCourse{sides}, breachCourses), wallCourse{{-2, 2}}, wallCourse{{-2, 2}}), lintel)
	frame = withComponents(frame, `"breakable":{"impulse":null}`)
	return Node{
		Name: "cracked_wall", Shape: d.filling(), Children: []Node{frame},
		Components: "{" + standing(2*breachHalfWidth, breachHeight, breachThickness).collider("stone") +
			`,"breakable":{"impulse":120,"pieces":16,"life":10}}`,
	}
}

// filling is small, pale stones, badly laid, with cracks that run out from a weak spot on both faces.
func (d random) filling() Shape {
	const course = 0.4
	stones := Repeat(breachHeight/course, func(row float64) (shape Shape) {
		for x := -breachHalfWidth; x < breachHalfWidth; {
			end := x + d.between(0.45, 0.9)
			if end > breachHalfWidth-0.3 {
				end = breachHalfWidth
			}
			block := d.hewn(end-x, course, breachThickness-0.03, trimStones).Turn(0, 0, d.jitter(1.5))
			shape = append(shape, block.At((x+end)/2, (row+0.5)*course, d.jitter(0.012))...)
			x = end
		}
		return shape
	})
	mortar := Box(2*breachHalfWidth, breachHeight, breachThickness/2).Shape().
		Only(func(normal Vec) bool { return normal.Z() != 0 }).Paint(stone, trimStones[1].Mul(0.25))
	weakSpot := Vec{0.1, 1.5, 0}
	cracks := Repeat(7, func(i float64) Shape { return d.crack(weakSpot, 360*(i+d.jitter(0.25))/7+12, 0.055) })
	return Join(weathered(stones).Stain(weakSpot, 1.1, dust.Mul(0.9)), mortar.At(0, breachHeight/2, 0),
		cracks.At(0, 0, breachThickness/2).Around(2))
}

// crack zigzags over a face that looks along +Z. It narrows, forks now and then, and ends inside the filling.
func (d random) crack(from Vec, heading, width float64) (shape Shape) {
	const narrowing, finest = 0.86, 0.008
	across := Vec{-Sin(heading), Cos(heading), 0}
	for bend := d.sign(); width > finest; bend = -bend {
		turned := heading + bend*d.between(10, 48)
		to := from.Add(Vec{Cos(turned), Sin(turned), 0}.Mul(d.between(0.12, 0.3)))
		if max(to.X(), -to.X()) > breachHalfWidth || to.Y() < 0 || to.Y() > breachHeight {
			break
		}
		shape = append(shape, Sheet(1, 1, func(column, row int) Vec {
			return []Vec{from, to}[column].Add(across.Mul(float64(2*row-1) * width * []float64{1, narrowing}[column]))
		}).Paint(matte, ink)...)
		from = to
		width *= narrowing
		if d.chance(0.22) {
			shape = append(shape, d.crack(from, heading+bend*55, width*0.55)...)
		}
	}
	return shape
}

// Package sculpt models with triangles, and writes them as glTF prefabs.
//
// A Shape is a value: every method returns a changed copy, so a model reads as one expression. Lengths
// are metres and angles degrees. The package imports no other part of the project.
package sculpt

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// Vec is a point, a direction or a linear colour.
type Vec = mgl64.Vec3

// A Shape is a list of triangles, anticlockwise seen from outside.
type Shape []triangle

type triangle struct {
	corners  [3]vertex
	material *Material
}

type vertex struct {
	position, normal, color Vec
	uv                      mgl64.Vec2 // metres along the surface
}

func (t triangle) areaNormal() Vec {
	a, b, c := t.corners[0].position, t.corners[1].position, t.corners[2].position
	return b.Sub(a).Cross(c.Sub(a))
}

// add appends a flat triangle, unless it has no area.
func (s Shape) add(a, b, c vertex) Shape {
	t := triangle{corners: [3]vertex{a, b, c}}
	normal := t.areaNormal()
	if normal.Len() < 1e-8 {
		return s
	}
	for i := range t.corners {
		t.corners[i].normal = normal.Normalize()
	}
	return append(s, t)
}

// Join makes one shape of several.
func Join(shapes ...Shape) Shape { return slices.Concat(shapes...) }

// Repeat joins count shapes.
func Repeat(count int, shape func(i float64) Shape) (all Shape) {
	for i := range count {
		all = append(all, shape(float64(i))...)
	}
	return all
}

func (s Shape) each(change func(*vertex)) Shape {
	s = slices.Clone(s)
	for i := range s {
		for j := range s[i].corners {
			change(&s[i].corners[j])
		}
	}
	return s
}

// At moves the shape.
func (s Shape) At(x, y, z float64) Shape {
	return s.each(func(v *vertex) { v.position = v.position.Add(Vec{x, y, z}) })
}

// Turn rotates the shape about Z, then X, then Y, as levels do.
func (s Shape) Turn(x, y, z float64) Shape {
	m := mgl64.Rotate3DY(mgl64.DegToRad(y)).Mul3(mgl64.Rotate3DX(mgl64.DegToRad(x))).
		Mul3(mgl64.Rotate3DZ(mgl64.DegToRad(z)))
	return s.each(func(v *vertex) {
		v.position = m.Mul3x1(v.position)
		v.normal = m.Mul3x1(v.normal)
	})
}

// Scale stretches the shape, or mirrors it.
func (s Shape) Scale(x, y, z float64) Shape {
	s = s.each(func(v *vertex) {
		v.position = times(v.position, Vec{x, y, z})
		v.normal = times(v.normal, Vec{1 / x, 1 / y, 1 / z}).Normalize()
	})
	if x*y*z < 0 {
		for i := range s {
			slices.Reverse(s[i].corners[:])
		}
	}
	return s
}

// Mirror swaps left and right.
func (s Shape) Mirror() Shape { return s.Scale(-1, 1, 1) }

// Pair joins the shape with its mirror image.
func (s Shape) Pair() Shape { return Join(s, s.Mirror()) }

// Around joins count copies of the shape, evenly turned about Y.
func (s Shape) Around(count int) Shape {
	return Repeat(count, func(i float64) Shape { return s.Turn(0, i*360/float64(count), 0) })
}

// Only keeps the triangles whose normals pass a test.
func (s Shape) Only(wanted func(normal Vec) bool) Shape {
	return slices.DeleteFunc(slices.Clone(s), func(t triangle) bool { return !wanted(t.areaNormal().Normalize()) })
}

// Without drops the triangles that face one way, for a side that is never seen.
func (s Shape) Without(facing Vec) Shape {
	return s.Only(func(normal Vec) bool { return normal.Dot(facing) < 0.99 })
}

// Smooth shares normals between triangles that meet at less than a crease's angle.
func (s Shape) Smooth() Shape {
	const cosCrease = 0.35 // about 69.5 degrees, which no regular polygon's corner is
	meeting := map[[3]float32][]Vec{}
	for _, t := range s {
		for i, v := range t.corners {
			a := t.corners[(i+1)%3].position.Sub(v.position)
			b := t.corners[(i+2)%3].position.Sub(v.position)
			angle := math.Atan2(a.Cross(b).Len(), a.Dot(b))
			key := snap(v.position, positionGrid)
			meeting[key] = append(meeting[key], v.normal.Mul(angle))
		}
	}
	return s.each(func(v *vertex) {
		var sum Vec
		for _, normal := range meeting[snap(v.position, positionGrid)] {
			if normal.Normalize().Dot(v.normal) > cosCrease {
				sum = sum.Add(normal)
			}
		}
		v.normal = sum.Normalize()
	})
}

func times(a, b Vec) Vec { return Vec{a[0] * b[0], a[1] * b[1], a[2] * b[2]} }

// Sin is the sine of an angle in degrees.
func Sin(degrees float64) float64 { return math.Sin(mgl64.DegToRad(degrees)) }

// Cos is the cosine of an angle in degrees.
func Cos(degrees float64) float64 { return math.Cos(mgl64.DegToRad(degrees)) }

// Atan is the angle, in degrees, of a slope with the given rise and run.
func Atan(rise, run float64) float64 { return mgl64.RadToDeg(math.Atan2(rise, run)) }

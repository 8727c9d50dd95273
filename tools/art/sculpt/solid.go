package sculpt

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// wornEdge is how much lighter a bevel is than the faces beside it.
const wornEdge = 1.3

// A Solid is a convex block that is shaped as a mason would, by cutting pieces off.
type Solid []face

type face struct {
	normal  Vec
	corners []Vec
	shade   float64
}

// Box returns a centred block of the given full extents.
func Box(x, y, z float64) (s Solid) {
	half := Vec{x / 2, y / 2, z / 2}
	for axis := range 3 {
		for _, sign := range []float64{1, -1} {
			var n, u, v Vec
			n[axis] = sign
			u[(axis+1)%3] = sign
			v[(axis+2)%3] = 1
			corners := []Vec{n.Sub(u).Sub(v), n.Add(u).Sub(v), n.Add(u).Add(v), n.Sub(u).Add(v)}
			for i := range corners {
				corners[i] = times(corners[i], half)
			}
			s = append(s, face{n, corners, 1})
		}
	}
	return s
}

// Cut removes what lies beyond a plane, which is distance from the origin along normal.
func (s Solid) Cut(normal Vec, distance float64) Solid { return s.cut(normal.Normalize(), distance, 1) }

// Chip takes depth off the solid's farthest point in one direction.
func (s Solid) Chip(direction Vec, depth float64) Solid {
	direction = direction.Normalize()
	return s.cut(direction, s.reach(direction)-depth, (1+wornEdge)/2)
}

// Bevel chamfers every sharp edge whose two faces pass the test, width deep.
func (s Solid) Bevel(width float64, wanted func(a, b Vec) bool) Solid {
	bevelled := s
	for i, a := range s {
		for _, b := range s[:i] {
			if a.normal.Dot(b.normal) < 0.8 && a.meets(b) && wanted(a.normal, b.normal) {
				normal := a.normal.Add(b.normal).Normalize()
				bevelled = bevelled.cut(normal, s.reach(normal)-width, wornEdge)
			}
		}
	}
	return bevelled
}

// AllEdges is the test that lets Bevel take every edge.
func AllEdges(_, _ Vec) bool { return true }

// EdgesOf is the test that lets Bevel take the edges of the faces that look the given ways.
func EdgesOf(facings ...Vec) func(a, b Vec) bool {
	return func(a, b Vec) bool {
		return slices.ContainsFunc(facings, func(f Vec) bool { return max(a.Dot(f), b.Dot(f)) > 0.99 })
	}
}

const tolerance = 1e-7

func holds(points []Vec, p Vec) bool {
	return slices.ContainsFunc(points, func(q Vec) bool { return p.Sub(q).Len() < 10*tolerance })
}

func (f face) meets(other face) bool {
	shared := 0
	for _, corner := range f.corners {
		if holds(other.corners, corner) {
			shared++
		}
	}
	return shared >= 2
}

func (s Solid) reach(direction Vec) float64 {
	reach := math.Inf(-1)
	for _, f := range s {
		for _, corner := range f.corners {
			reach = max(reach, corner.Dot(direction))
		}
	}
	return reach
}

// cut clips each face as Sutherland and Hodgman do, and caps the wound.
func (s Solid) cut(normal Vec, distance, shade float64) (kept Solid) {
	if s.reach(normal) < distance+tolerance {
		return s
	}
	var wound []Vec
	for _, f := range s {
		var corners []Vec
		for i, a := range f.corners {
			b := f.corners[(i+1)%len(f.corners)]
			da, db := a.Dot(normal)-distance, b.Dot(normal)-distance
			if da < tolerance {
				corners = append(corners, a)
			}
			if min(da, db) < -tolerance && max(da, db) > tolerance {
				corners = append(corners, Mix(a, b, da/(da-db)))
			}
		}
		for _, corner := range corners {
			if corner.Dot(normal) > distance-tolerance && !holds(wound, corner) {
				wound = append(wound, corner)
			}
		}
		if len(corners) >= 3 {
			kept = append(kept, face{f.normal, corners, f.shade})
		}
	}
	if len(wound) < 3 {
		return kept
	}
	// Seen from one corner of a convex polygon, the others lie in order of angle.
	slices.SortFunc(wound[1:], func(a, b Vec) int {
		return int(math.Copysign(1, b.Sub(wound[0]).Cross(a.Sub(wound[0])).Dot(normal)))
	})
	return append(kept, face{normal, wound, shade})
}

// Shape returns the solid's faces, flat shaded. The texture's grain runs along X where it can.
func (s Solid) Shape() (shape Shape) {
	for _, f := range s {
		along := Vec{1, 0, 0}
		if math.Abs(f.normal.X()) > 0.93 {
			along = Vec{0, 0, 1}
		}
		across := f.normal.Cross(along).Normalize()
		along = across.Cross(f.normal)
		corner := func(i int) vertex {
			p := f.corners[i]
			return vertex{
				position: p, color: Vec{f.shade, f.shade, f.shade}, uv: mgl64.Vec2{p.Dot(along), p.Dot(across)},
			}
		}
		for i := 2; i < len(f.corners); i++ {
			shape = shape.add(corner(0), corner(i-1), corner(i))
		}
	}
	return shape
}

// Block returns a centred box with all its edges bevelled.
func Block(x, y, z, bevel float64) Shape { return Box(x, y, z).Bevel(bevel, AllEdges).Shape() }

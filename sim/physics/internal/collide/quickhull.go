package collide

import (
	"slices"

	"tumbledown/sim/geom"
)

// Quickhull (Barber, Dobkin and Huhdanpaa) goes wrong when roundoff gives two answers to which side of
// a face a point is on. Here the points are snapped to a grid on which int64 answers that exactly,
// so the surface is always closed and convex. Flat parts are merged into faces afterwards.

// gridReach is the greatest coordinate on the grid. A volume is then at most 2·(2²⁰)³, within int64.
const gridReach = 1 << 19

type cell struct{ x, y, z int64 }

func (a cell) sub(b cell) cell  { return cell{a.x - b.x, a.y - b.y, a.z - b.z} }
func (a cell) dot(b cell) int64 { return a.x*b.x + a.y*b.y + a.z*b.z }
func (a cell) cross(b cell) cell {
	return cell{a.y*b.z - a.z*b.y, a.z*b.x - a.x*b.z, a.x*b.y - a.y*b.x}
}

// facet is a triangle of the growing hull.
type facet struct {
	corners  [3]int32
	normal   cell      // Exact, on the grid.
	area     geom.Vec3 // Along the true normal, and in proportion to the true area.
	outside  []int32   // The points above it that no other facet has claimed.
	furthest int32     // Of those, and its height in metres.
	height   float32
}

type quickhull struct {
	points    []geom.Vec3
	center    geom.Vec3
	scale     geom.Vec3 // Cells per metre.
	tolerance float32   // In metres.
	facets    []facet
}

// newQuickhull returns a hull of triangles about points.
func newQuickhull(points []geom.Vec3) (*quickhull, error) {
	box := boundsOf(points)
	size := largest(box.Size())
	noise := float32((largest(box.Center()) + size) * (4 * roundoff))
	half := box.Size().Scale(0.5).Max(geom.V(1e-6, 1e-6, 1e-6))
	q := &quickhull{
		points: points, center: box.Center(), scale: geom.V(gridReach/half.X, gridReach/half.Y, gridReach/half.Z),
	}
	all := make([]int32, len(points))
	for i := range all {
		all[i] = int32(i)
	}
	thickness, err := q.begin(all, geom.Max(noise, 1e-5))
	if err != nil {
		return nil, err
	}
	q.tolerance = geom.Min(geom.Max(geom.Min(float32(size*0.001), 0.001), noise), float32(thickness*0.02))
	q.grow(q.tolerance)
	// A point that went in early may since have ended up in the middle of a face or an edge.
	if _, err := q.begin(q.corners(), 0); err != nil {
		return nil, err
	}
	q.grow(0)
	return q, nil
}

func (q *quickhull) cell(point int32) cell {
	p := q.points[point].Sub(q.center).Mul(q.scale)
	snap := func(x float32) int64 { return int64(geom.Round(geom.Clamp(x, -gridReach, gridReach))) }
	return cell{snap(p.X), snap(p.Y), snap(p.Z)}
}

func (q *quickhull) newFacet(a, b, c int32) facet {
	origin := q.cell(a)
	n := q.cell(b).sub(origin).cross(q.cell(c).sub(origin))
	// Through float64, which holds them exactly, every CPU rounds these alike.
	area := geom.V(float32(float64(n.x)), float32(float64(n.y)), float32(float64(n.z))).Mul(q.scale).
		Scale(1.0 / (1 << 50))
	return facet{corners: [3]int32{a, b, c}, normal: n, area: area}
}

func (q *quickhull) isAbove(f *facet, point cell) bool {
	return f.normal.dot(point.sub(q.cell(f.corners[0]))) > 0
}

// begin starts the hull as a large tetrahedron, and returns its height. That must be over least.
func (q *quickhull) begin(points []int32, least float32) (float32, error) {
	furthest := func(from geom.Vec3, measure func(geom.Vec3) float32) (best int32, most float32) {
		best = points[0]
		for _, i := range points {
			if d := measure(q.points[i].Sub(from)); d > most {
				best, most = i, d
			}
		}
		return best, most
	}
	a, _ := furthest(q.center, geom.Vec3.Length)
	origin := q.points[a]
	b, length := furthest(origin, geom.Vec3.Length)
	if length <= least {
		return 0, errPoint
	}
	line := q.points[b].Sub(origin).Unit()
	c, width := furthest(origin, func(v geom.Vec3) float32 { return v.Cross(line).Length() })
	if width <= least {
		return 0, errLine
	}
	normal := line.Cross(q.points[c].Sub(origin)).Unit()
	d, height := furthest(origin, func(v geom.Vec3) float32 { return geom.Abs(v.Dot(normal)) })
	volume := q.newFacet(a, b, c).normal.dot(q.cell(d).sub(q.cell(a)))
	if height <= least || volume == 0 {
		return 0, errFlat
	}
	if volume > 0 {
		b, c = c, b
	}
	q.facets = []facet{q.newFacet(a, b, c), q.newFacet(b, a, d), q.newFacet(c, b, d), q.newFacet(a, c, d)}
	q.assignPoints(points, q.facets)
	return height, nil
}

// assignPoints gives each point to the facet that it is highest above, if any.
func (q *quickhull) assignPoints(points []int32, facets []facet) {
	origins, normals := make([]cell, len(facets)), make([]geom.Vec3, len(facets))
	for i := range facets {
		origins[i] = q.cell(facets[i].corners[0])
		normals[i] = facets[i].area.Unit()
	}
	for _, point := range points {
		var best *facet
		at, most := q.cell(point), float32(0)
		for i := range facets {
			if f := &facets[i]; f.normal.dot(at.sub(origins[i])) > 0 {
				height := geom.Max(normals[i].Dot(q.points[point].Sub(q.points[f.corners[0]])), 1e-30)
				if height > most {
					best, most = f, height
				}
			}
		}
		if best == nil {
			continue
		}
		best.outside = append(best.outside, point)
		if most > best.height {
			best.furthest = point
			best.height = most
		}
	}
}

// grow adds the point that stands out most, until none does by more than tolerance or the hull is full.
func (q *quickhull) grow(tolerance float32) {
	for len(q.facets) < maxHullFaces {
		best := &q.facets[0]
		for i := range q.facets {
			if q.facets[i].height > best.height {
				best = &q.facets[i]
			}
		}
		if best.height <= tolerance {
			return
		}
		q.add(best.furthest)
	}
}

// add replaces the facets that a point sees with a cone from it to their rim.
func (q *quickhull) add(apex int32) {
	var seen [][2]int32
	var orphans []int32
	at := q.cell(apex)
	q.facets = slices.DeleteFunc(q.facets, func(f facet) bool {
		if !q.isAbove(&f, at) {
			return false
		}
		c := f.corners
		seen = append(seen, [2]int32{c[0], c[1]}, [2]int32{c[1], c[2]}, [2]int32{c[2], c[0]})
		orphans = append(orphans, f.outside...)
		return true
	})
	kept := len(q.facets)
	for _, e := range seen {
		if !slices.Contains(seen, [2]int32{e[1], e[0]}) {
			q.facets = append(q.facets, q.newFacet(e[0], e[1], apex))
		}
	}
	q.assignPoints(orphans, q.facets[kept:])
}

// vertices returns the points that the facets use, in order.
func (q *quickhull) vertices() []int32 {
	var used []int32
	for i := range q.facets {
		used = append(used, q.facets[i].corners[:]...)
	}
	slices.Sort(used)
	return slices.Compact(used)
}

// corners returns the vertices that stand out from the hull of the others.
func (q *quickhull) corners() []int32 {
	kept := q.vertices()
	var others []geom.Vec3
	for i := len(kept) - 1; i >= 0 && len(kept) > 4; i-- {
		others = others[:0]
		for _, other := range kept {
			if other != kept[i] {
				others = append(others, q.points[other].Sub(q.points[kept[i]]))
			}
		}
		if distance(others, []geom.Vec3{{}}, &identity).distance <= q.tolerance {
			kept = slices.Delete(kept, i, i+1)
		}
	}
	return kept
}

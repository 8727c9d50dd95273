// Package simplify makes coarse copies of meshes. Of the project, it imports only cull.
package simplify

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// A Mesh is the shape of some triangles, which loses detail step by step. Their vertices keep their numbers.
type Mesh struct {
	// Triangles are those that are left, as the numbers of their vertices.
	Triangles [][3]uint32

	points  []mgl32.Vec3 // no two are alike; the corners of large triangles come first
	pointOf []int32      // for each vertex

	solids     []solid // of the whole mesh
	mortarArea float32 // a triangle whose [normal] is longer than this is never taken for buried
}

// New takes the positions of vertices, and three indices for each triangle.
func New(positions []mgl32.Vec3, indices []uint32) *Mesh {
	const mortar = 16 // times the mean area
	m := &Mesh{Triangles: make([][3]uint32, len(indices)/3), pointOf: make([]int32, len(positions))}
	areas, order := make([]float32, len(m.Triangles)), make([]int, len(m.Triangles))
	for i := range m.Triangles {
		t := [3]uint32(indices[3*i:])
		m.Triangles[i] = t
		areas[i] = normal([3]mgl32.Vec3{positions[t[0]], positions[t[1]], positions[t[2]]}).Len()
		order[i] = i
		m.mortarArea += mortar * areas[i] / float32(len(areas))
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(areas[b], areas[a]), a-b) })
	known := make(map[mgl32.Vec3]int32, len(positions)/2)
	for _, i := range order {
		for _, vertex := range m.Triangles[i] {
			point, found := known[positions[vertex]]
			if !found {
				point = int32(len(m.points))
				known[positions[vertex]] = point
				m.points = append(m.points, positions[vertex])
			}
			m.pointOf[vertex] = point
		}
	}
	m.solids = m.findSolids()
	return m
}

// Position returns where a vertex of one of the Triangles now is.
func (m *Mesh) Position(vertex uint32) mgl32.Vec3 { return m.points[m.pointOf[vertex]] }

func (m *Mesh) corners(t [3]uint32) [3]mgl32.Vec3 {
	return [3]mgl32.Vec3{m.Position(t[0]), m.Position(t[1]), m.Position(t[2])}
}

// normal is twice as long as the triangle's area.
func normal(c [3]mgl32.Vec3) mgl32.Vec3 { return c[1].Sub(c[0]).Cross(c[2].Sub(c[0])) }

// Weld moves each point onto an earlier one that is within a distance, and drops the triangles that this flattens
// or doubles. It is Rossignac and Borrel's vertex clustering, with clusters that float so that no grid line parts a
// bevel. Large faces keep their corners, since those come first.
func (m *Mesh) Weld(within float32) {
	kept := grid{side: 2 * within, last: make(map[uint64]int32, len(m.points))}
	moved := make([]int32, len(m.points))
	for i, p := range m.points {
		moved[i] = kept.nearestOrAdd(p)
	}
	m.points = kept.points
	for vertex, point := range m.pointOf {
		m.pointOf[vertex] = moved[point]
	}
	seen := make(map[[3]int32]bool, len(m.Triangles))
	m.Triangles = slices.DeleteFunc(m.Triangles, func(t [3]uint32) bool {
		a, b, c := m.pointOf[t[0]], m.pointOf[t[1]], m.pointOf[t[2]]
		for a > b || a > c {
			a, b, c = b, c, a
		}
		if a == b || b == c || c == a || seen[[3]int32{a, b, c}] {
			return true
		}
		seen[[3]int32{a, b, c}] = true
		return false
	})
}

// A grid holds points that are at least half a cell apart.
type grid struct {
	side   float32
	points []mgl32.Vec3
	last   map[uint64]int32 // the last point in each cell, from 1
	before []int32          // the one before each point in its cell, likewise
}

// nearestOrAdd returns the nearest point within half a cell. If there is none, p becomes one.
func (g *grid) nearestOrAdd(p mgl32.Vec3) int32 {
	const bits = 21 // for each axis
	var own, lowest uint64
	for _, x := range p {
		own = own<<bits + uint64(int64(math.Floor(float64(x/g.side))))
		lowest = lowest<<bits + uint64(int64(math.Floor(float64(x/g.side-0.5))))
	}
	nearest, least := int32(-1), g.side*g.side/4
	for shift := range uint64(8) {
		cell := lowest + shift&1 + shift>>1&1<<bits + shift>>2<<(2*bits)
		for i := g.last[cell] - 1; i >= 0; i = g.before[i] - 1 {
			if distance := g.points[i].Sub(p).LenSqr(); distance < least {
				nearest = i
				least = distance
			}
		}
	}
	if nearest >= 0 {
		return nearest
	}
	g.points = append(g.points, p)
	g.before = append(g.before, g.last[own])
	g.last[own] = int32(len(g.points))
	return g.last[own] - 1
}

// Spacing returns how far apart the points are: a size that the triangles of a quarter of the area do not exceed.
// It asks no more, since large triangles often lie hidden behind small ones, as mortar does behind stones.
// A sliver's size is less than its length, as a fault in its lighting shows less.
func (m *Mesh) Spacing() float32 {
	type triangle struct{ size, area float64 }
	triangles, total := make([]triangle, len(m.Triangles)), 0.0
	for i, t := range m.Triangles {
		c := m.corners(t)
		length := math.Sqrt(float64(max(c[0].Sub(c[1]).LenSqr(), c[1].Sub(c[2]).LenSqr(), c[2].Sub(c[0]).LenSqr())))
		area := float64(normal(c).Len())
		triangles[i] = triangle{math.Sqrt(length * math.Sqrt(2*area)), area}
		total += area
	}
	slices.SortFunc(triangles, func(a, b triangle) int { return cmp.Compare(a.size, b.size) })
	var within float64
	for _, t := range triangles {
		within += t.area
		if within >= total/4 {
			return float32(t.size)
		}
	}
	return 0
}

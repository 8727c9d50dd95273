// Package outline covers the open cells of a floor with convex polygons.
//
// Recast simplifies each region's contour and then triangulates it, which fails
// where the simpler contour crosses itself. Here the order is reversed: the cells
// are triangulated exactly, and contour vertices are then taken out one by one,
// each only if the triangles around it can be mended. So holes, storeys and
// spirals are no special cases, and no passage closes or opens.
//
// It imports only sim/geom, voxel and plan. Lengths are in cells.
package outline

import (
	"tumbledown/sim/nav/internal/plan"
	"tumbledown/sim/nav/internal/voxel"
)

// None stands for an absent edge or vertex.
const None = -1

// Mesh is polygons as rings of half-edges. Every vertex is on a contour.
type Mesh struct {
	Vertices []Vertex
	Edges    []Edge
}

// Vertex is a corner of the grid. Where two cells touch only by a corner, each has its own.
type Vertex struct {
	At     plan.Point
	Cell   int32 // an open cell that has this corner
	wall   int32 // the contour edge that starts here, or None once the vertex is taken out
	traced int32 // the next vertex on the contour as it was first traced
}

// Edge is a side of the polygon on its left.
type Edge struct {
	From       int32 // a vertex, or None if the edge is no longer in use
	Next, prev int32
	Twin       int32 // the same side of the polygon on its right, or None on a contour
}

// Build returns strictly convex polygons that cover the open cells.
func Build(cells []voxel.Cell) *Mesh { return Trace(cells, func(*Mesh) {}) }

// Trace is [Build] that shows its work: the exact triangles, and then those of the simplified contours.
func Trace(cells []voxel.Cell, show func(*Mesh)) *Mesh {
	m := triangulate(cells)
	show(m)
	m.simplify()
	m.shortenDiagonals()
	show(m)
	m.merge()
	return m
}

func (m *Mesh) start(e int32) plan.Point { return m.Vertices[m.Edges[e].From].At }
func (m *Mesh) end(e int32) plan.Point   { return m.start(m.Edges[e].Next) }

func (m *Mesh) chain(e, next int32) {
	m.Edges[e].Next = next
	m.Edges[next].prev = e
}
func (m *Mesh) pair(e, twin int32) {
	m.Edges[e].Twin = twin
	m.Edges[twin].Twin = e
}

func (m *Mesh) triangle(a, b, c int32) {
	m.chain(a, b)
	m.chain(b, c)
	m.chain(c, a)
}

// turn returns the next edge anticlockwise that starts where e does, or None past the last.
func (m *Mesh) turn(e int32) int32 { return m.Edges[m.Edges[e].prev].Twin }

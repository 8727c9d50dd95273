// Package outline covers the open cells of a tile with convex polygons.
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

// Mesh is polygons as rings of half-edges. Every vertex is on a contour, which also runs along the tile's border.
type Mesh struct {
	Vertices []Vertex
	Edges    []Edge
}

// Builder is working memory for one tile after another. The zero value is ready.
type Builder struct {
	triangulator triangulator
	simplifier   simplifier
}

// Vertex is a corner of the grid. Where two cells touch only by a corner, each has its own.
type Vertex struct {
	At     plan.Point
	Cell   int32 // the first open cell along the edge that starts here
	Portal bool  // that edge is on the tile's border, and the floor goes on beyond it
	wall   int32 // the contour edge that starts here, or None once the vertex is taken out
	traced int32 // the next vertex on the contour as it was first traced
}

// Edge is a side of the polygon on its left.
type Edge struct {
	From       int32 // a vertex, or None if the edge is no longer in use
	Next, prev int32
	Twin       int32 // the same side of the polygon on its right, or None on a contour
}

// Build returns strictly convex polygons that cover the open cells. They are good until the next call.
// It shows its work: the exact triangles, and then those of the simplified contours.
func (b *Builder) Build(grid *voxel.Grid, show func(*Mesh)) *Mesh {
	m := b.triangulator.triangulate(grid)
	show(m)
	b.simplifier.simplify(m)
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

// Heading returns the direction of a line along an axis. The floor beyond a portal is the next one clockwise.
func Heading(from, to plan.Point) int {
	switch {
	case to.X > from.X:
		return voxel.East
	case to.X < from.X:
		return voxel.West
	case to.Z > from.Z:
		return voxel.North
	}
	return voxel.South
}

// Package fracture cuts a solid into convex cells, with the same bits on every machine.
// It imports geom and physics, and knows nothing of the game.
package fracture

import (
	"slices"

	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
)

// Cell is one part of a solid that has been split.
type Cell struct {
	Polyhedron
	// that part it from the rest. They also share out what sticks out of the solid, as a model's trim does.
	Cuts []Plane

	surface [][]geom.Vec3 // its share of a mesh's polygons
}

// Split cuts a convex solid into cells of roughly equal size, which fill it. The same solid always gives the same
// cells. There are fewer than asked for only if they would be crumbs.
func Split(solid Polyhedron, count int) []Cell {
	return splitAll(Cell{Polyhedron: solid}, count)
}

// SplitMesh is [Split] for a mesh and its hull. Each cell shrinks to its share of the mesh, so that the cells of an
// arch leave its opening free.
func SplitMesh(hull Polyhedron, vertices []geom.Vec3, indices []uint32, count int) []Cell {
	whole := Cell{Polyhedron: hull}
	for t := range slices.Chunk(indices, 3) {
		whole.surface = append(whole.surface, []geom.Vec3{vertices[t[0]], vertices[t[1]], vertices[t[2]]})
	}
	return splitAll(whole, count)
}

func splitAll(whole Cell, count int) []Cell {
	if len(whole.Polyhedron) == 0 {
		return nil
	}
	random := geom.Random(count)
	return whole.split(count, &random, make([]Cell, 0, count))
}

// split halves a cell across its length, a little askew, until there are enough. It appends them to cells.
func (c Cell) split(count int, random *geom.Random, cells []Cell) []Cell {
	const (
		crumb  = 0.02 // m
		skew   = 0.55 // the tangent of the most that a cut leans, about each axis
		uneven = 0.09 // of the cell's width
	)
	axis, length := c.longest()
	if count <= 1 || length < crumb {
		return append(cells, c)
	}
	lean := geom.V(random.Between(-skew, skew), random.Between(-skew, skew), random.Between(-skew, skew))
	normal := axis.Add(lean.Reject(axis)).Unit()

	// A centroid is at least a quarter of the width from either side, so neither half is empty.
	behind := count / 2
	shift := float32((float32(behind)/float32(count)-0.5)*0.7) + random.Between(-uneven, uneven)
	_, centroid := c.Measure()
	cut := Plane{normal, normal.Dot(centroid) + float32(shift*c.width(normal))}
	back, front := c.behind(cut), c.behind(cut.flipped())
	if len(back.Polyhedron) == 0 || len(front.Polyhedron) == 0 {
		return append(cells, c)
	}
	return front.split(count-behind, random, back.split(behind, random, cells))
}

// longest returns the axis along which a polyhedron is longest, and how long that is.
func (p Polyhedron) longest() (axis geom.Vec3, length float32) {
	for _, other := range [...]geom.Vec3{{Y: 1}, {X: 1}, {Z: 1}} {
		if width := p.width(other); width > length {
			axis, length = other, width
		}
	}
	return axis, length
}

func (c Cell) behind(cut Plane) Cell {
	half := Cell{Polyhedron: c.Clip(cut), Cuts: append(slices.Clip(c.Cuts), cut)}
	for _, polygon := range c.surface {
		if kept, _ := clipPolygon(polygon, cut); kept != nil {
			half.surface = append(half.surface, kept)
		}
	}
	if half.surface != nil {
		half.shrink()
	}
	return half
}

// shrink makes a cell the hull of its surface, and of the corners where cuts meet inside it. A flat one stays as it is.
func (c *Cell) shrink() {
	points := slices.Concat(c.surface...)
	for _, corner := range c.Corners() {
		if c.cutsThrough(corner) >= 3 {
			points = append(points, corner)
		}
	}
	hull, err := physics.NewHull(points)
	if err != nil {
		return
	}
	c.Polyhedron = FromTriangles(hull.Triangles())
	for i := range c.Polyhedron {
		face := &c.Polyhedron[i]
		face.Inner = c.cutsThrough(face.Corners...) > 0
	}
}

// cutsThrough returns how many of the cell's cuts go through all of some points.
func (c *Cell) cutsThrough(points ...geom.Vec3) (count int) {
	for _, cut := range c.Cuts {
		if !slices.ContainsFunc(points, func(p geom.Vec3) bool { return geom.Abs(cut.Height(p)) > flatness }) {
			count++
		}
	}
	return count
}

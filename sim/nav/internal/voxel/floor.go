package voxel

import (
	"math"
	"slices"
)

// The directions in which a cell has neighbours.
const (
	East  = iota // +X
	North        // +Z
	West
	South
)

var steps = [4]struct{ x, z int32 }{East: {1, 0}, North: {0, 1}, West: {-1, 0}, South: {0, -1}}

// Cell is the top of a span, with level footing and room overhead.
type Cell struct {
	X, Y, Z int32
	Next    [4]int32 // the cell that one can step to in each direction, or None; always mutual
	Open    bool     // far enough from every wall and drop
	ceiling int32
}

// FindFloor finds the cells on which the agent can stand, row by row.
func (g *Grid) FindFloor() {
	g.Cells = slices.Grow(g.Cells[:0], len(g.spans))
	g.Uneven = false
	for z := range g.width() {
		for x := range g.width() {
			g.findCells(x, z)
		}
	}
	g.erode()
}

// findCells takes as floor whatever is within a step of a level face beneath
// it, so that a kerb or a bevel is no obstacle.
func (g *Grid) findCells(x, z int32) {
	column, floor := (z+1)*g.stride+x+1, int32(noFloor)
	for i := g.lowest[column]; i != 0; i = g.spans[i].above {
		s, ceiling := &g.spans[i], int32(math.MaxInt32/2)
		if s.above != 0 {
			ceiling = g.spans[s.above].low
		}
		floor = max(floor, s.floor)
		s.cell = None
		if s.high-floor > g.Climb || ceiling-s.high < g.Height {
			continue
		}
		s.cell = int32(len(g.Cells))
		g.Cells = g.Cells[:s.cell+1]
		c := &g.Cells[s.cell]
		c.X, c.Y, c.Z = g.corner.X+x, s.high, g.corner.Z+z
		c.Open = true
		c.ceiling = ceiling
		c.Next[East] = None
		c.Next[North] = None
		c.Next[West] = g.link(c, s.cell, g.lowest[column-1], East)
		c.Next[South] = g.link(c, s.cell, g.lowest[column-g.stride], North)
	}
}

// link returns the cell of a column that an agent can step to from c, and gives that cell the way back.
func (g *Grid) link(c *Cell, index, lowest int32, back int) int32 {
	for i := lowest; i != 0; i = g.spans[i].above {
		s := &g.spans[i]
		if s.cell == None || uint32(s.high-c.Y+g.Climb) > uint32(2*g.Climb) {
			continue
		}
		other := &g.Cells[s.cell]
		if min(c.ceiling, other.ceiling)-max(c.Y, other.Y) >= g.Height {
			other.Next[back] = index
			g.Uneven = g.Uneven || other.Y != c.Y
			return s.cell
		}
	}
	return None
}

// isClear reports whether a column has nothing that reaches between two heights.
func (g *Grid) isClear(x, z, low, high int32) bool {
	for i := g.column(x, z); i != 0 && g.spans[i].low < high; i = g.spans[i].above {
		if g.spans[i].high >= low {
			return false
		}
	}
	return true
}

// dropsAway reports whether the floor ends beside c with a drop, and not with a wall.
func (g *Grid) dropsAway(c *Cell, direction int) bool {
	return c.Next[direction] == None && g.isClear(c.X+steps[direction].x, c.Z+steps[direction].z, c.Y, c.Y+g.Height)
}

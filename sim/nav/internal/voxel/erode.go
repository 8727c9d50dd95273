package voxel

import "tumbledown/sim/geom"

// An offset leads from a cell to the nearest one that holds a wall or an edge.
type offset struct{ x, z int16 }

func (o offset) lengthSq() int32 { return int32(o.x)*int32(o.x) + int32(o.z)*int32(o.z) }

// erode opens the cells that are at least radius from every wall and edge. It
// spreads offsets, not distances, which keeps the margin round (Danielsson's
// Euclidean distance mapping). The margin is never less than one cell, so around
// an open cell the floor is a plain grid, whatever storeys meet nearby.
func erode(cells []Cell, radius float32) {
	reach := geom.Max(radius+0.5, 1.5) // from centre to centre
	reachSq := float32(reach * reach)
	nearest := make([]offset, len(cells))
	var queue []int32
	block := func(i int32, o offset) {
		if float32(o.lengthSq()) < reachSq && (cells[i].Open || o.lengthSq() < nearest[i].lengthSq()) {
			cells[i].Open = false
			nearest[i] = o
			queue = append(queue, i)
		}
	}
	for i := range int32(len(cells)) {
		c := &cells[i]
		c.Open = true
		if c.ledge || joinsStoreys(cells, c) {
			block(i, offset{})
		}
		for direction, next := range &c.Next {
			if next == None {
				block(i, offset{int16(steps[direction].x), int16(steps[direction].z)})
			}
		}
	}
	for head := 0; head < len(queue); head++ { //nolint:intrange // the queue grows meanwhile
		i := queue[head]
		for direction, next := range &cells[i].Next {
			if next != None {
				block(next, offset{nearest[i].x - int16(steps[direction].x), nearest[i].z - int16(steps[direction].z)})
			}
		}
	}
}

// joinsStoreys reports whether the two ways to c's diagonal neighbour end on
// different storeys, as at the axis of a spiral stair.
func joinsStoreys(cells []Cell, c *Cell) bool {
	east, north := c.Next[East], c.Next[North]
	if east == None || north == None {
		return false
	}
	one, other := cells[east].Next[North], cells[north].Next[East]
	return one != other && one != None && other != None
}

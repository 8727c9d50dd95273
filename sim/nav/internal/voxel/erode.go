package voxel

// erode closes the cells that are within the radius of a wall or an edge. The margin is never less than one cell,
// so around an open cell the floor is a plain grid, whatever storeys meet nearby.
func (g *Grid) erode() {
	reachSq := -cell(float32(-g.reach() * g.reach()))
	for i := range int32(len(g.Cells)) {
		c := &g.Cells[i]
		if g.Uneven && g.joinsStoreys(c) {
			for direction := range steps {
				g.closeHalfDisc(i, direction, 0, reachSq)
			}
		}
		if c.Next[East]|c.Next[North]|c.Next[West]|c.Next[South] != None || g.onRim(c) {
			continue
		}
		for direction, next := range &c.Next {
			switch {
			case next != None:
			case g.dropsAway(c, direction): // The floor may cover only part of this cell.
				g.closeHalfDisc(i, direction, 0, reachSq)
			default:
				g.closeHalfDisc(i, direction, 1, reachSq)
			}
		}
	}
}

// onRim reports whether a cell is at the very edge of the apron, where what lies beyond is unknown.
func (g *Grid) onRim(c *Cell) bool {
	inner := uint32(g.width() - 2)
	return uint32(c.X-g.corner.X-1) >= inner || uint32(c.Z-g.corner.Z-1) >= inner
}

// closeHalfDisc closes the floor that is in reach of an obstacle, which lies some cells from a cell in a direction.
// It follows the links, and so keeps to one storey.
func (g *Grid) closeHalfDisc(from int32, toward int, distance, reachSq int32) {
	cells := g.Cells
	for ; from != None && distance*distance < reachSq; distance++ {
		cells[from].Open = false
		for _, side := range [...]int{(toward + 1) & 3, (toward + 3) & 3} {
			at := cells[from].Next[side]
			for aside := int32(1); at != None && distance*distance+aside*aside < reachSq; aside++ {
				cells[at].Open = false
				at = cells[at].Next[side]
			}
		}
		from = cells[from].Next[(toward+2)&3]
	}
}

// joinsStoreys reports whether the two ways to c's diagonal neighbour end on
// different storeys, as at the axis of a spiral stair.
func (g *Grid) joinsStoreys(c *Cell) bool {
	east, north := c.Next[East], c.Next[North]
	if east == None || north == None {
		return false
	}
	one, other := g.Cells[east].Next[North], g.Cells[north].Next[East]
	return one != other && one != None && other != None
}

package voxel

import "slices"

// Drop is a place where an agent can walk off an edge, and the cell that it comes down on.
type Drop struct {
	From, To  Cell
	direction int
}

// runUp is how many cells along an axis may lie between the open floor and an edge at any angle.
func (a Agent) runUp() int32 { return cell(float32(a.reach()*1.42)) + 1 }

// Drops returns those that begin in the tile, about two radii apart.
func (g *Grid) Drops() (drops []Drop) {
	if g.Drop <= g.Climb {
		return nil
	}
	apart := 2 * (g.Margin() + 1)
	for i := range g.Cells {
		c := &g.Cells[i]
		if !c.Open || !g.Inside(c.X, c.Z) {
			continue
		}
		for direction, next := range &c.Next {
			isNear := func(d Drop) bool {
				across := max(d.From.X-c.X, c.X-d.From.X, d.From.Z-c.Z, c.Z-d.From.Z)
				return d.direction == direction && across < apart && max(d.From.Y-c.Y, c.Y-d.From.Y) <= g.Climb
			}
			if g.Cells[next].Open || slices.ContainsFunc(drops, isNear) {
				continue
			}
			if landing := g.walkOff(c, direction); landing != None {
				drops = append(drops, Drop{*c, g.Cells[landing], direction})
			}
		}
	}
	return drops
}

// walkOff returns the cell that an agent lands on if it keeps going in a direction, or None.
func (g *Grid) walkOff(from *Cell, direction int) (landing int32) {
	edge, paces := from, int32(0)
	for ; paces < g.runUp() && edge.Next[direction] != None; paces++ {
		edge = &g.Cells[edge.Next[direction]]
	}
	if !g.dropsAway(edge, direction) {
		return None
	}
	step, margin := steps[direction], g.Margin()
	paces += margin + 1
	landing = None
	for i := g.column(from.X+paces*step.x, from.Z+paces*step.z); i != 0; i = g.spans[i].above {
		if g.spans[i].low < edge.Y+g.Height {
			landing = g.spans[i].cell
		}
	}
	if landing == None || g.Cells[landing].Y >= edge.Y-g.Climb || g.Cells[landing].Y < edge.Y-g.Drop {
		return None
	}
	for ahead := int32(1); ahead <= paces; ahead++ {
		for aside := -margin; aside <= margin; aside++ {
			x, z := from.X+ahead*step.x+aside*step.z, from.Z+ahead*step.z+aside*step.x
			if !g.isClear(x, z, max(from.Y, edge.Y)+g.Climb+1, edge.Y+g.Height) {
				return None
			}
		}
	}
	return landing
}

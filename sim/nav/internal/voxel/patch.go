package voxel

import "tumbledown/sim/nav/internal/plan"

// Patch is the voxels of one solid in one tile and its apron. It does not change once made.
type Patch struct {
	Tile  plan.Point
	Solid uint64 // the caller's name for it

	blocks []block
	packed int // how many there were when they were last packed
}

// A block is a rectangle of columns, counted from the corner of the apron, that have the same interval.
type block struct {
	west, east, south, north int16
	interval
}

// add appends a block that is one row deep, or lengthens the last by it.
func (p *Patch) add(b block) {
	if n := len(p.blocks); n > 0 {
		last := &p.blocks[n-1]
		if last.interval == b.interval && last.west == b.west && last.east == b.east && last.north+1 == b.south {
			last.north++
			return
		}
	}
	p.blocks = append(p.blocks, b)
}

// pack joins the blocks that share a column, as those of a mesh with many small triangles do.
func (p *Patch) pack(g *Grid) {
	g.Fill(p.Tile, p)
	p.blocks = p.blocks[:0]
	g.eachSpan(func(x, z int32, s *span) {
		across, along := int16(x-g.corner.X), int16(z-g.corner.Z)
		p.add(block{across, across, along, along, s.interval})
	})
	p.packed = len(p.blocks)
}

// Top returns the highest top of the intervals over a cell that reach between two heights.
func (p *Patch) Top(tiling Tiling, at plan.Point, low, high int32) (top int32, found bool) {
	corner := tiling.Corner(p.Tile)
	x, z := int16(at.X-corner.X), int16(at.Z-corner.Z)
	top = low
	for i := range p.blocks {
		b := &p.blocks[i]
		if b.high >= top && b.low < high && b.west <= x && x <= b.east && b.south <= z && z <= b.north {
			top = b.high
			found = true
		}
	}
	return top, found
}

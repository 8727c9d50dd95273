package surface

import (
	"math"
	"slices"

	"tumbledown/sim/nav/internal/plan"
	"tumbledown/sim/nav/internal/voxel"
)

// A heightDetail is the heights of the cells under one polygon, as rows of runs. It stands for Recast's detail mesh.
type heightDetail struct {
	low, high int32 // in cell heights; where they are equal there are no rows
	z, row    int32 // the first row's Z in cells, and its index in Tile.rows
}

// A heightRun is a level run of cells, from x to the next run.
type heightRun struct{ x, y int32 }

// height returns the height in cells at a point inside p.
func (s *Tile) height(p *Polygon, at plan.Point) int32 {
	r := p.detail
	if r.low == r.high {
		return r.low
	}
	row := r.row + plan.FloorDiv(int64(at.Z), unitsPerCell) - r.z
	runs := s.runs[s.rows[row]:s.rows[row+1]]
	i, exact := slices.BinarySearchFunc(runs, plan.FloorDiv(int64(at.X), unitsPerCell),
		func(t heightRun, x int32) int { return int(t.x - x) })
	if !exact {
		i = max(i-1, 0)
	}
	return runs[i].y
}

// A detailBuilder finds each polygon's heightDetail.
type detailBuilder struct {
	*Tile
	cells   []voxel.Cell
	z       int32 // of the first band
	bands   []band
	heights []int32
	queue   []int32
}

// A band is the cells of one row that a polygon touches.
type band struct {
	first, last int32 // X
	offset      int32 // of the first in heights
}

const unmeasured = math.MinInt32

// measure spreads over the cells that p touches from one at its corner, and so keeps to p's storey.
func (s *detailBuilder) measure(p *Polygon, seed int32) heightDetail {
	s.layBands(p)
	r := heightDetail{low: s.cells[seed].Y, high: s.cells[seed].Y, z: s.z, row: int32(len(s.rows) - 1)}
	s.queue = slices.Grow(s.queue[:0], len(s.heights))
	s.visit(seed)
	for head := 0; head < len(s.queue); head++ { //nolint:intrange // the queue grows meanwhile
		c := &s.cells[s.queue[head]]
		r.low = min(r.low, c.Y)
		r.high = max(r.high, c.Y)
		for _, next := range &c.Next {
			if next != voxel.None {
				s.visit(next)
			}
		}
	}
	if r.low != r.high {
		s.storeRows(s.cells[seed].Y)
	}
	return r
}

// layBands finds the cells that touch p, if only by a corner.
func (s *detailBuilder) layBands(p *Polygon) {
	low, high := s.bounds(p)
	s.z = low.Z/unitsPerCell - 1
	s.bands = s.bands[:0]
	for range high.Z/unitsPerCell - s.z + 1 {
		s.bands = append(s.bands, band{first: math.MaxInt32, last: math.MinInt32})
	}
	for _, e := range s.edges(p) {
		a, b := e.From, e.To
		if a.Z > b.Z {
			a, b = b, a
		}
		// A side along X adds nothing: its ends are also those of its neighbours.
		for z := a.Z; z <= b.Z && a.Z < b.Z; z += unitsPerCell {
			rise := int64(b.Z - a.Z)
			x := int64(a.X)*rise + int64(b.X-a.X)*int64(z-a.Z) // times rise
			first, last := plan.FloorDiv(x-1, rise*unitsPerCell), plan.FloorDiv(x, rise*unitsPerCell)
			for i := range int32(2) {
				touched := &s.bands[z/unitsPerCell-s.z-i]
				touched.first = min(touched.first, first)
				touched.last = max(touched.last, last)
			}
		}
	}
	var count int32
	for i := range s.bands {
		s.bands[i].offset = count
		count += s.bands[i].last - s.bands[i].first + 1
	}
	s.heights = slices.Grow(s.heights[:0], int(count))[:count]
	for i := range s.heights {
		s.heights[i] = unmeasured
	}
}

func (s *detailBuilder) visit(cell int32) {
	c := &s.cells[cell]
	if c.Z < s.z || c.Z-s.z >= int32(len(s.bands)) {
		return
	}
	if b := s.bands[c.Z-s.z]; b.first <= c.X && c.X <= b.last && s.heights[b.offset+c.X-b.first] == unmeasured {
		s.heights[b.offset+c.X-b.first] = c.Y
		s.queue = append(s.queue, cell)
	}
}

// storeRows packs the heights into runs. A row that only grazes the polygon
// may have no floor, and gets the height last seen.
func (s *detailBuilder) storeRows(y int32) {
	for _, b := range s.bands {
		start := len(s.runs)
		for i, height := range s.heights[b.offset : b.offset+b.last-b.first+1] {
			if height != unmeasured && (height != y || len(s.runs) == start) {
				y = height
				s.runs = append(s.runs, heightRun{b.first + int32(i), y})
			}
		}
		if len(s.runs) == start {
			s.runs = append(s.runs, heightRun{b.first, y})
		}
		s.rows = append(s.rows, int32(len(s.runs)))
	}
}

// bounds returns the least and greatest coordinates of p.
func (s *Tile) bounds(p *Polygon) (low, high plan.Point) {
	low, high = s.Edges[p.First].From, s.Edges[p.First].From
	for _, e := range s.edges(p) {
		low = plan.Point{X: min(low.X, e.From.X), Z: min(low.Z, e.From.Z)}
		high = plan.Point{X: max(high.X, e.From.X), Z: max(high.Z, e.From.Z)}
	}
	return low, high
}

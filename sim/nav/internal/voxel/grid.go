// Package voxel turns solids into the cells that an agent can stand on: the
// first stages of Mikko Mononen's Recast, on a grid that exists only where
// there is geometry. Lengths are in cells, whose width and height differ.
// It imports only sim/geom.
package voxel

import "math"

// None stands for an absent cell.
const None = -1

const (
	tileShift = 4
	tileSide  = 1 << tileShift
	noFloor   = math.MinInt32 / 2
)

// Grid is columns of solid spans, in square tiles that are made on first use.
type Grid struct {
	tiles  []*tile // in order of making
	tileAt map[[2]int32]*tile
	recent *tile
	spans  []span // the first is unused, so that 0 can end a list
	row    row
}

type tile struct {
	x, z   int32                      // in tiles
	lowest [tileSide * tileSide]int32 // each column's first span
}

// A span is a solid stretch of a column.
type span struct {
	low, high int32
	floor     int32 // height of its highest face that is level enough to walk on, or noFloor
	above     int32 // the column's next span
}

// NewGrid returns an empty grid with room for about a number of spans.
func NewGrid(spans int) *Grid {
	return &Grid{tileAt: map[[2]int32]*tile{}, spans: make([]span, 1, 1+spans+spans/16)}
}

// Columns returns how many columns the grid has made room for.
func (g *Grid) Columns() int { return len(g.tiles) * tileSide * tileSide }

// tile returns the tile that holds a column, or nil.
func (g *Grid) tile(x, z int32) *tile {
	x, z = x>>tileShift, z>>tileShift
	if t := g.recent; t == nil || t.x != x || t.z != z {
		g.recent = g.tileAt[[2]int32{x, z}]
	}
	return g.recent
}

func (t *tile) column(x, z int32) *int32 {
	return &t.lowest[z&(tileSide-1)<<tileShift|x&(tileSide-1)]
}

// insert adds s to a column, and joins it with the spans that it touches.
func (g *Grid) insert(x, z int32, s span) {
	t := g.tile(x, z)
	if t == nil {
		t = &tile{x: x >> tileShift, z: z >> tileShift}
		g.tiles = append(g.tiles, t)
		g.tileAt[[2]int32{t.x, t.z}] = t
	}
	link := t.column(x, z)
	for *link != 0 && g.spans[*link].high < s.low {
		link = &g.spans[*link].above
	}
	s.above = *link
	for s.above != 0 && g.spans[s.above].low <= s.high {
		old := g.spans[s.above]
		s = span{min(s.low, old.low), max(s.high, old.high), max(s.floor, old.floor), old.above}
	}
	if s.above != *link {
		g.spans[*link] = s
		return
	}
	*link = int32(len(g.spans))
	g.spans = append(g.spans, s)
}

// Tops visits the top of every span, and says whether it has a face that is level enough to walk on.
func (g *Grid) Tops(visit func(x, y, z int32, walkable bool)) {
	g.eachColumn(func(t *tile, x, z int32) {
		for i := *t.column(x, z); i != 0; i = g.spans[i].above {
			visit(x, g.spans[i].high, z, g.spans[i].floor != noFloor)
		}
	})
}

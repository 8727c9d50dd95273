// Package voxel turns solids into the cells that an agent can stand on: the first stages of Mikko Mononen's Recast,
// one tile at a time. Lengths are in cells, whose width and height differ. It imports only sim/geom and plan.
package voxel

import (
	"math"
	"slices"

	"tumbledown/sim/geom"
	"tumbledown/sim/nav/internal/plan"
)

// None stands for an absent cell.
const None = -1

const noFloor = math.MinInt32 / 2

// Agent is the size of what walks. Climb is less than Height, so that a cell
// has at most one neighbour in each direction.
type Agent struct {
	Radius              float32 // in cell widths
	Height, Climb, Drop int32   // in cell heights
}

// reach is how far an open cell is at least from a wall or an edge, from centre to centre.
func (a Agent) reach() float32 { return geom.Max(a.Radius+0.5, 1.5) }

// Margin returns how many cells beside a straight wall are too near to it.
func (a Agent) Margin() int32 { return -cell(-a.reach()) - 1 }

// Tiling is how the plan is cut into square tiles. A tile is baked with an apron around it, which holds
// all that bears on it and on the cells just outside. So two tiles always agree about their border.
type Tiling struct{ Side, Apron int32 }

// Tiling returns the tiles that suit an agent.
func (a Agent) Tiling() Tiling {
	const leastSide = 32
	apron := a.Margin() + 2
	if a.Drop > a.Climb {
		apron = a.runUp() + a.Margin() + 1
	}
	return Tiling{max(leastSide, 3*apron), apron}
}

// TileOf returns the tile that holds a cell.
func (t Tiling) TileOf(x, z int32) plan.Point {
	return plan.Point{X: plan.FloorDiv(int64(x), int64(t.Side)), Z: plan.FloorDiv(int64(z), int64(t.Side))}
}

// Corner returns the first cell of a tile's apron.
func (t Tiling) Corner(tile plan.Point) plan.Point {
	return plan.Point{X: tile.X*t.Side - t.Apron, Z: tile.Z*t.Side - t.Apron}
}

func (t Tiling) width() int32 { return t.Side + 2*t.Apron }

// Grid is the columns of solid spans in one tile and its apron. It is used again for one tile after another.
type Grid struct {
	Agent
	Tiling
	Cells  []Cell // once [Grid.FindFloor] has run
	Uneven bool   // some cell is a step above its neighbour

	corner plan.Point
	stride int32
	lowest []int32 // each column's first span, with a rim of empty columns
	spans  []span  // the first is unused, so that 0 can end a list
}

// An interval is a solid stretch of a column.
type interval struct {
	low, high int32
	floor     int32 // height of its highest face that is level enough to walk on, or noFloor
}

type span struct {
	interval
	above int32 // the column's next span
	cell  int32 // on top of it, or None
}

// NewGrid returns a grid for an agent's tiles.
func NewGrid(agent Agent) *Grid {
	tiling := agent.Tiling()
	stride := tiling.width() + 2
	return &Grid{Agent: agent, Tiling: tiling, stride: stride, lowest: make([]int32, stride*stride)}
}

// Fill makes the grid a tile's, with some patches in it. Their order does not matter.
func (g *Grid) Fill(tile plan.Point, patches ...*Patch) {
	g.corner = g.Corner(tile)
	g.spans = append(g.spans[:0], span{})
	clear(g.lowest)
	for _, patch := range patches {
		for _, b := range patch.blocks {
			for z := int32(b.south); z <= int32(b.north); z++ {
				row := g.lowest[(z+1)*g.stride+1:]
				g.spans = slices.Grow(g.spans, int(g.stride))
				for x := b.west; x <= b.east; x++ {
					g.insert(&row[x], b.interval)
				}
			}
		}
	}
}

// insert adds an interval to a column, and joins it with the spans that it touches.
func (g *Grid) insert(link *int32, s interval) {
	for *link != 0 && g.spans[*link].high < s.low {
		link = &g.spans[*link].above
	}
	above := *link
	for above != 0 && g.spans[above].low <= s.high {
		old := &g.spans[above]
		s = interval{min(s.low, old.low), max(s.high, old.high), max(s.floor, old.floor)}
		above = old.above
	}
	if above == *link {
		*link = int32(len(g.spans))
		g.spans = g.spans[:len(g.spans)+1]
	}
	made := &g.spans[*link]
	made.interval = s
	made.above = above
}

// column returns the first span over a cell of the plan.
func (g *Grid) column(x, z int32) int32 { return g.lowest[(z-g.corner.Z+1)*g.stride+x-g.corner.X+1] }

// Inside reports whether a cell of the plan is in the tile itself, and not in its apron.
func (g *Grid) Inside(x, z int32) bool {
	return uint32(x-g.corner.X-g.Apron) < uint32(g.Side) && uint32(z-g.corner.Z-g.Apron) < uint32(g.Side)
}

func (g *Grid) eachSpan(visit func(x, z int32, s *span)) {
	for z := g.corner.Z; z < g.corner.Z+g.width(); z++ {
		for x := g.corner.X; x < g.corner.X+g.width(); x++ {
			for i := g.column(x, z); i != 0; i = g.spans[i].above {
				visit(x, z, &g.spans[i])
			}
		}
	}
}

// Tops visits the top of every span, and says whether it has a face that is level enough to walk on.
func (g *Grid) Tops(visit func(x, y, z int32, walkable bool)) {
	g.eachSpan(func(x, z int32, s *span) { visit(x, s.high, z, s.floor != noFloor) })
}

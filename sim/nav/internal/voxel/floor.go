package voxel

import "math"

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
	ledge   bool     // beside a drop, so the floor may cover only part of it
}

// Agent is the size of what walks. Climb is less than Height, so that a cell
// has at most one neighbour in each direction.
type Agent struct {
	Radius        float32 // in cell widths
	Height, Climb int32   // in cell heights
}

// Floor returns the cells on which the agent can stand.
func (g *Grid) Floor(agent Agent) []Cell {
	f := floorBuilder{Grid: g, Agent: agent, cells: make([]Cell, 0, len(g.spans)), cellOn: make([]int32, len(g.spans))}
	g.eachColumn(f.findCells)
	g.eachColumn(f.linkCells)
	erode(f.cells, agent.Radius)
	return f.cells
}

type floorBuilder struct {
	*Grid
	Agent
	cells  []Cell
	cellOn []int32 // for each span, or None
}

func (g *Grid) eachColumn(visit func(t *tile, x, z int32)) {
	for _, t := range g.tiles {
		for i, lowest := range &t.lowest {
			if lowest != 0 {
				visit(t, t.x<<tileShift+int32(i%tileSide), t.z<<tileShift+int32(i/tileSide))
			}
		}
	}
}

// ceiling returns the height at which the space over a span ends.
func (g *Grid) ceiling(s *span) int32 {
	if s.above == 0 {
		return math.MaxInt32 / 2
	}
	return g.spans[s.above].low
}

// findCells takes as floor whatever is within a step of a level face beneath
// it, so that a kerb or a bevel is no obstacle.
func (f *floorBuilder) findCells(t *tile, x, z int32) {
	floor := int32(noFloor)
	for i := *t.column(x, z); i != 0; i = f.spans[i].above {
		s := &f.spans[i]
		floor = max(floor, s.floor)
		f.cellOn[i] = None
		if s.high-floor <= f.Climb && f.ceiling(s)-s.high >= f.Height {
			f.cellOn[i] = int32(len(f.cells))
			f.cells = append(f.cells, Cell{X: x, Y: s.high, Z: z})
		}
	}
}

func (f *floorBuilder) linkCells(t *tile, x, z int32) {
	for i := *t.column(x, z); i != 0; i = f.spans[i].above {
		if f.cellOn[i] == None {
			continue
		}
		c, ceiling := &f.cells[f.cellOn[i]], f.ceiling(&f.spans[i])
		for direction, step := range &steps {
			next, drop := f.step(f.lowestNear(t, x+step.x, z+step.z), c.Y, ceiling)
			c.Next[direction] = next
			c.ledge = c.ledge || drop
		}
	}
}

// lowestNear returns the first span of a column that is most likely in t.
func (g *Grid) lowestNear(t *tile, x, z int32) int32 {
	if x>>tileShift != t.x || z>>tileShift != t.z {
		t = g.tile(x, z)
		if t == nil {
			return 0
		}
	}
	return *t.column(x, z)
}

// step returns the cell that an agent at height y reaches in a column. If there
// is none, it tells a drop from a wall.
func (f *floorBuilder) step(lowest, y, ceiling int32) (next int32, drop bool) {
	drop = true
	for i := lowest; i != 0 && f.spans[i].low < y+f.Height; i = f.spans[i].above {
		s := &f.spans[i]
		gap := min(ceiling, f.ceiling(s)) - max(y, s.high)
		if f.cellOn[i] != None && max(s.high-y, y-s.high) <= f.Climb && gap >= f.Height {
			return f.cellOn[i], false
		}
		drop = drop && s.high < y
	}
	return None, drop
}

package nav

import (
	"cmp"
	"fmt"
	"slices"

	"tumbledown/sim/nav/internal/outline"
	"tumbledown/sim/nav/internal/route"
	"tumbledown/sim/nav/internal/surface"
	"tumbledown/sim/nav/internal/voxel"
)

// The limits on one bake.
const (
	maxCells       = 16_000_000   // covered by solids, counting each layer
	maxColumns     = 4 * maxCells // in the tiles that those cells touch
	maxFunnelSteps = 100_000_000  // each from a corner into a polygon
)

// Mesh is where an agent can walk. It never changes.
type Mesh struct {
	surface *surface.Surface
	graph   *route.Graph
	agent   surface.Agent
}

// Bake finds where the agent of c can walk among solids. No solids give an empty mesh.
func Bake(solids []Solid, c Config) (*Mesh, error) {
	return tracedBake(solids, c, func(*voxel.Grid, []voxel.Cell) {})
}

func tracedBake(solids []Solid, c Config, onFloor func(*voxel.Grid, []voxel.Cell)) (*Mesh, error) {
	agent, err := c.agent()
	if err != nil {
		return nil, err
	}
	grid, err := voxelize(solids, c)
	if err != nil {
		return nil, err
	}
	cells := grid.Floor(agent)
	onFloor(grid, cells)
	floor := surface.Build(outline.Build(cells), cells, c.CellSize, c.CellHeight)
	graph, ok := route.Build(floor, maxFunnelSteps)
	if !ok {
		return nil, fmt.Errorf("navmesh: the floor's %d corners have more than %d views of its polygons: "+
			"use fewer or plainer obstacles, or raise the cell size", len(floor.Vertices), maxFunnelSteps)
	}
	return &Mesh{floor, graph, surface.Agent{Height: c.Height, Climb: c.Climb}}, nil
}

// Hash sums up the result of the bake.
func (m *Mesh) Hash() uint64 { return m.surface.Hash() }

func voxelize(solids []Solid, c Config) (*voxel.Grid, error) {
	cells, err := measure(solids, c)
	if err != nil {
		return nil, err
	}
	grid := voxel.NewGrid(cells)
	var faces []voxel.Face
	for i := range solids {
		faces = solids[i].faces(faces[:0], c)
		together := 1
		if solids[i].Convex {
			together = max(len(faces), 1)
		}
		for piece := range slices.Chunk(faces, together) {
			grid.Fill(piece)
			if grid.Columns() > maxColumns {
				return nil, fmt.Errorf("navmesh: the solids are scattered over more than %d columns of %v m: "+
					"remove some, or raise the cell size", maxColumns, c.CellSize)
			}
		}
	}
	return grid, nil
}

// measure checks the solids, and returns about how many cells they cover.
func measure(solids []Solid, c Config) (int, error) {
	var total, largest float32
	var culprit int
	for i := range solids {
		if err := solids[i].check(c); err != nil {
			return 0, fmt.Errorf("navmesh: %s: %w", nameOf(solids, i), err)
		}
		cells := solids[i].footprint(c.CellSize)
		total += cells
		if cells > largest {
			largest, culprit = cells, i
		}
	}
	if total > maxCells {
		area := c.CellSize * c.CellSize
		return 0, fmt.Errorf("navmesh: the solids cover %.0f m², and the limit is %.0f m² (%d cells of %v m): "+
			"shrink them, or raise the cell size; the largest is %s, with %.0f m² and a corner at %v",
			total*area, maxCells*area, maxCells, c.CellSize, nameOf(solids, culprit),
			largest*area, solids[culprit].Vertices[0])
	}
	return int(total), nil
}

func nameOf(solids []Solid, index int) string {
	return cmp.Or(solids[index].Name, fmt.Sprint("solid ", index))
}

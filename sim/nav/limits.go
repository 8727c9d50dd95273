package nav

import (
	"cmp"
	"fmt"

	"tumbledown/sim/geom"
	"tumbledown/sim/nav/internal/voxel"
)

// The limits on one mesh.
const (
	maxTriangles = 50_000_000
	maxCells     = 16_000_000   // covered by solids, counting each layer
	maxColumns   = 8 * maxCells // in the tiles that those cells touch
)

// size is what a mesh has used of its limits.
type size struct{ triangles, cells, tiles int }

func maxTiles(t voxel.Tiling) int { return maxColumns / int(t.Side*t.Side) }

// measure returns the solids that are being added, if they are sound and the mesh has room for them.
func (m *Mesh) measure(added []*member) ([]Solid, error) {
	if m.size.triangles > maxTriangles {
		return nil, fmt.Errorf("navmesh: the colliders have more than %d million triangles, counting each copy: "+
			"give them simpler ones", maxTriangles/1_000_000)
	}
	c, solids := m.baker.config, make([]Solid, len(added))
	for i, p := range added {
		solids[i] = p.Solid()
		if err := solids[i].check(c); err != nil {
			return nil, fmt.Errorf("navmesh: %s: %w", nameOf(&solids[i], p.ID), err)
		}
		p.cells = int(geom.Min(solids[i].footprint(c.CellSize), 1<<44))
		m.size.cells += p.cells
	}
	if m.size.cells <= maxCells {
		return solids, nil
	}
	largest := &member{}
	for _, p := range m.solids {
		if p != nil && p.cells > largest.cells {
			largest = p
		}
	}
	area, culprit := c.CellSize*c.CellSize, largest.Solid()
	return nil, fmt.Errorf("navmesh: the solids cover %.0f m², and the limit is %.0f m² (%d cells of %v m): "+
		"shrink them, or raise the cell size; the largest is %s, with %.0f m² and a corner at %v",
		float32(m.size.cells)*area, maxCells*area, maxCells, c.CellSize, nameOf(&culprit, largest.ID),
		float32(largest.cells)*area, culprit.Vertices[0])
}

func (m *Mesh) checkTiles() error {
	if m.size.tiles > maxTiles(m.surface.Tiling) {
		return fmt.Errorf("navmesh: the solids are scattered over more than %d columns of %v m: "+
			"remove some, or raise the cell size", maxColumns, m.surface.CellSize)
	}
	return nil
}

func nameOf(s *Solid, id int) string { return cmp.Or(s.Name, fmt.Sprint("solid ", id)) }

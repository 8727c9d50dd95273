package nav

import (
	"tumbledown/sim/nav/internal/plan"
	"tumbledown/sim/nav/internal/surface"
	"tumbledown/sim/nav/internal/voxel"
)

// A tileCache keeps the tiles that were lately baked or replaced, by what is in them.
// So a rollback bakes nothing again.
type tileCache struct {
	recent, older map[tileKey]*surface.Tile
}

// generation is half of the most tiles that a cache holds.
const generation = 512

type tileKey struct {
	at     plan.Point
	solids uint64 // the sum of their keys
}

func keyOf(at plan.Point, patches []*voxel.Patch) tileKey {
	key := tileKey{at: at}
	for _, p := range patches {
		key.solids += p.Solid
	}
	return key
}

func (c *tileCache) find(at plan.Point, patches []*voxel.Patch) *surface.Tile {
	key := keyOf(at, patches)
	if t := c.recent[key]; t != nil {
		return t
	}
	return c.older[key]
}

func (c *tileCache) keep(t *surface.Tile) {
	if c.recent == nil || len(c.recent) == generation {
		c.older = c.recent
		c.recent = map[tileKey]*surface.Tile{}
	}
	c.recent[keyOf(t.At, t.Patches)] = t
}

package nav

import (
	"slices"

	"tumbledown/sim/nav/internal/plan"
	"tumbledown/sim/nav/internal/surface"
	"tumbledown/sim/nav/internal/voxel"
)

// edits is the patches of the tiles that some changes touch.
type edits struct {
	surface *surface.Surface
	order   []plan.Point
	patches map[plan.Point][]*voxel.Patch
}

func (e *edits) of(at plan.Point) []*voxel.Patch {
	patches, edited := e.patches[at]
	if edited {
		return patches
	}
	e.order = append(e.order, at)
	if t := e.surface.Tile(at); t != nil {
		return slices.Clone(t.Patches)
	}
	return nil
}

// add returns how many tiles had no patch before.
func (e *edits) add(patches []*voxel.Patch) (filled int) {
	for _, p := range patches {
		others := e.of(p.Tile)
		e.patches[p.Tile] = append(others, p)
		if len(others) == 0 {
			filled++
		}
	}
	return filled
}

// remove returns how many tiles have no patch left. A tile from the cache has equal patches, and not the same ones.
func (e *edits) remove(patches []*voxel.Patch) (emptied int) {
	for _, p := range patches {
		all := e.of(p.Tile)
		i := slices.IndexFunc(all, func(other *voxel.Patch) bool { return other.Solid == p.Solid })
		e.patches[p.Tile] = slices.Delete(all, i, i+1)
		if len(all) == 1 {
			emptied++
		}
	}
	return emptied
}

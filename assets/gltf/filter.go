package gltf

import (
	"fmt"
	"hash/crc32"
	"math/bits"
	"slices"
)

// collisionFilter is KHR_physics_rigid_bodies's.
type collisionFilter struct {
	CollisionSystems, CollideWithSystems, NotCollideWithSystems []string
}

// admits reports whether a filter lets its collider meet one of some systems. One that is of none meets all.
func (f *collisionFilter) admits(systems []string) bool {
	return len(systems) == 0 || slices.ContainsFunc(systems, func(system string) bool {
		return !slices.Contains(f.NotCollideWithSystems, system) &&
			(f.CollideWithSystems == nil || slices.Contains(f.CollideWithSystems, system))
	})
}

// Layers is a collision filter as two sets of bits. A pair is skipped if either is On a layer that the other Ignores.
type Layers struct{ On, Ignores uint16 }

// The four lowest layers are left to levels.
const firstLayer, fileLayers = 4, 12

// layers returns what each of the file's filters comes to. Each set of systems that some filter shuts out gets a
// layer. That is picked by the systems' names, so that files which share names mostly share layers too.
func (l *loader) layers() ([]Layers, error) {
	const mostFilters = 1000
	filters := l.doc.Extensions.Physics.CollisionFilters
	if len(filters) > mostFilters {
		return nil, fmt.Errorf("there are %d collisionFilters, and the limit is %d", len(filters), mostFilters)
	}
	all, layerOf, taken := make([]Layers, len(filters)), map[string]uint16{}, uint16(0)
	for i, member := range filters {
		key := fmt.Sprintf("%q", slices.Sorted(slices.Values(member.CollisionSystems)))
		for j := range filters {
			if filters[j].admits(member.CollisionSystems) {
				continue
			}
			if layerOf[key] == 0 && bits.OnesCount16(taken) == fileLayers {
				return nil, fmt.Errorf("collisionFilters tell more than %d sets of systems apart", fileLayers)
			}
			for try := crc32.ChecksumIEEE([]byte(key)) % fileLayers; layerOf[key] == 0; try++ {
				layerOf[key] = 1 << (firstLayer + try%fileLayers) &^ taken
			}
			taken |= layerOf[key]
			all[i].On = layerOf[key]
			all[j].Ignores |= layerOf[key]
		}
	}
	return all, nil
}

func (l *loader) filter(index int) (found Layers, err error) {
	if l.filters == nil && l.filtersErr == nil {
		l.filters, l.filtersErr = l.layers()
	}
	if l.filtersErr != nil {
		return found, l.filtersErr
	}
	if index < 0 || index >= len(l.filters) {
		return found, fmt.Errorf("collisionFilters[%d] does not exist", index)
	}
	return l.filters[index], nil
}

package gltf

import (
	"maps"
	"slices"
	"sync"
)

// A Shelf keeps the models of a level, by the files that name them. Its methods are unexported, so that a public
// type can embed one, under an unexported alias, and still promise nothing of this package.
type Shelf struct {
	lock   sync.RWMutex // a prefab that is first spawned in play is added while the view reads
	models map[string]*Model
}

// A Holder is a type that embeds a [Shelf].
type Holder interface{ shelf() *Shelf }

func (s *Shelf) shelf() *Shelf { return s }

// Keep puts a file's model on a shelf.
func Keep(h Holder, file string, m *Model) {
	s := h.shelf()
	s.lock.Lock()
	defer s.lock.Unlock()
	if s.models == nil {
		s.models = map[string]*Model{}
	}
	s.models[file] = m
}

// Of returns the model that has been kept for a file, or nil.
func Of(h Holder, file string) *Model {
	s := h.shelf()
	s.lock.RLock()
	defer s.lock.RUnlock()
	return s.models[file]
}

// All returns every model on a shelf, in the order of their files.
func All(h Holder) (models []*Model) {
	s := h.shelf()
	s.lock.RLock()
	defer s.lock.RUnlock()
	for _, file := range slices.Sorted(maps.Keys(s.models)) {
		models = append(models, s.models[file])
	}
	return models
}

package gltf

import (
	"maps"
	"slices"
)

// A Shelf keeps the models of a level, by the files that name them. Its methods are unexported, so that a public
// type can embed one, under an unexported alias, and still promise nothing of this package.
type Shelf struct{ models map[string]*Model }

// A Holder is a type that embeds a [Shelf].
type Holder interface{ shelf() *Shelf }

func (s *Shelf) shelf() *Shelf { return s }

// Keep puts a file's model on a shelf.
func Keep(h Holder, file string, m *Model) {
	s := h.shelf()
	if s.models == nil {
		s.models = map[string]*Model{}
	}
	s.models[file] = m
}

// Of returns the model that has been kept for a file, or nil.
func Of(h Holder, file string) *Model { return h.shelf().models[file] }

// All returns every model on a shelf, in the order of their files.
func All(h Holder) (models []*Model) {
	for _, file := range slices.Sorted(maps.Keys(h.shelf().models)) {
		models = append(models, Of(h, file))
	}
	return models
}

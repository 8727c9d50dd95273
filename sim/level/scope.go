package level

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"tumbledown/internal/jsontree"
	"tumbledown/sim/ecs"
	"tumbledown/sim/world"
)

// scope finds what the names in one layer of components mean. In a prefab, entities are the nodes of
// the same file. In a level they are the level's, and failing that the nodes of the instance at hand.
type scope struct {
	loader  *loader
	builder *builder // nil in a config
	in      *instance
	inLevel bool
	source
}

// source is where a layer of components comes from.
type source struct {
	origin world.Origin
	folder string // of its file, from the level's
	prefix string // of the names of its file's nodes
}

func (l *loader) sourceOf(layer *jsontree.Value) source {
	if inPrefab, ok := l.sources[layer]; ok {
		return inPrefab
	}
	return source{origin: l.origin, folder: l.folder}
}

// member returns what a layer, which may be nil, says of a component, or nil.
func (l *loader) member(layer *jsontree.Value, kind ecs.Kind) *jsontree.Value {
	return layer.Member(l.game.NameFor(l.sourceOf(layer).origin, kind))
}

func (s scope) OfDefaults(kind ecs.Kind) ecs.Names {
	s.origin = s.loader.game.OriginOf(kind)
	return s
}

func (s scope) Name(target string, id uint64) string { return s.loader.frame.Names().Name(target, id) }

func (s scope) Find(target, name string) (uint64, error) {
	switch target {
	case ecs.Entity(0).Target():
		e, err := s.entity(name)
		return uint64(e), err
	case world.Prefab(0).Target():
		prefab, err := s.loader.template(s.origin, name, s.folder)
		return uint64(prefab), err
	case world.Level(0).Target():
		level, err := s.loader.next(name)
		return uint64(level), err
	case world.Skinned(0).Target():
		model, err := s.loader.skinned(s.origin, name, s.folder)
		return uint64(model), err
	case world.Clip(0).Target():
		clip, err := s.loader.clip(s.origin, name, s.folder)
		return uint64(clip), err
	}
	return s.loader.frame.NamesFor(s.origin).Find(target, name)
}

func (s scope) entity(name string) (ecs.Entity, error) {
	if s.builder == nil {
		return 0, errors.New("a config cannot name an entity")
	}
	if e := s.builder.byName[name]; e != 0 && s.inLevel {
		return e, nil
	}
	node, err := s.in.prefab.find(s.prefix + name)
	switch {
	case err == nil && s.in.entities[node] != 0 && name != "":
		return s.in.entities[node], nil
	case s.inLevel:
		return 0, jsontree.Unknown("entity", name, slices.Sorted(maps.Keys(s.builder.byName)))
	case err == nil && s.loader.layOut(s.in)[node].hidden:
		return 0, fmt.Errorf("the node %s is hidden, so nothing can name it", jsontree.Quote(name))
	case err == nil:
		return 0, fmt.Errorf("the node %s has no components, so it is only a part of a model", jsontree.Quote(name))
	}
	return 0, err
}

package leveledit

import (
	"errors"
	"iter"
	"slices"

	"tumbledown/editor/internal/document"
	"tumbledown/editor/internal/property"
	"tumbledown/internal/jsontree"
	"tumbledown/sim/ecs"
	"tumbledown/sim/world"
)

// linkFields returns the keys of an entity's component by which a level names another entity, such as a lock's door.
func (ed *Editor) linkFields(e ecs.Entity, kind ecs.Kind) []ecs.Value {
	if len(kind.Links()) == 0 || !ed.Frame().Stores().Has(e, kind) {
		return nil
	}
	return slices.DeleteFunc(ed.read(e, kind).Items, func(field ecs.Value) bool {
		return field.Kind != ecs.ReferenceField || field.Target != ecs.Entity(0).Target()
	})
}

// Links yields each entity that names another, with that one. Joints are not among them.
func (ed *Editor) Links() iter.Seq2[ecs.Entity, ecs.Entity] {
	return func(yield func(from, to ecs.Entity) bool) {
		for _, kind := range ed.Frame().Stores().Kinds() {
			for e := range ed.Frame().Stores().With(kind) {
				fields := ed.linkFields(e, kind)
				if len(fields) == 0 {
					break // No other entity's has any.
				}
				for _, field := range fields {
					if field.Text != "" && !yield(e, ed.Frame().Find(field.Text)) {
						return
					}
				}
			}
		}
	}
}

// linkSource returns the nearest entity at or above e with a component that can name another, or zero.
func (ed *Editor) linkSource(e ecs.Entity) (ecs.Entity, ecs.Kind) {
	for ; e != 0; e = world.Nodes.Get(ed.Frame(), e).Parent {
		for _, kind := range ed.Kinds() {
			if len(ed.linkFields(e, kind)) > 0 {
				return e, kind
			}
		}
	}
	return 0, nil
}

// linkTarget returns the key that a click fills, and with what. A key that is called as a component takes what has
// that component, as a lock's "key" does. Anything else goes into the first key, by its body.
func (ed *Editor) linkTarget(source ecs.Entity, fields []ecs.Value, to Hit) (key string, target ecs.Entity) {
	for _, field := range fields {
		if kind := property.Kind(ed.Frame(), field.Name); kind != nil {
			if target = property.Above(ed.Frame(), to.Entity, kind); target != 0 {
				return field.Name, target
			}
		}
	}
	target = ed.bodyOf(to.Entity)
	entities := ed.Entities(to.ID)
	bodies := slices.DeleteFunc(slices.Clone(entities), func(e ecs.Entity) bool { return ed.bodyOf(e) != e })
	if target == 0 {
		target = to.Entity
	} else if len(bodies) == 1 && ed.owners[source].entry.ID != to.ID { // The instance's name is the plainer one.
		target = entities[0]
	}
	return fields[0].Name, target
}

// Link has a component name an entity, as a lock does its door or its key. Either may be clicked first.
// It refuses a link that the component's own advice then finds fault with.
func (ed *Editor) Link(from, to Hit) error {
	source, kind := ed.linkSource(from.Entity)
	if source == 0 {
		source, kind = ed.linkSource(to.Entity)
		to = from
	}
	if source == 0 || to.Entity == 0 || to.Entity == source {
		return errors.New("a link is from a thing that can name another, such as a lock, to that other")
	}
	key, target := ed.linkTarget(source, ed.linkFields(source, kind), to)
	id := ed.owners[source].entry.ID
	name := ed.Frame().Name(source)
	before := ed.Frame().AdviseOn(source, kind)
	return ed.Do("Link", func(e *document.Edit) error {
		e.Set(id, ed.pathTo(source, kind.Name(), key), jsontree.Encode(ed.Frame().Name(target)))
		e.Selection = []ID{id}
		ed.sync()
		after := ed.Frame().AdviseOn(ed.Frame().Find(name), kind)
		if after != nil && (before == nil || after.Error() != before.Error()) {
			return after
		}
		return nil
	})
}

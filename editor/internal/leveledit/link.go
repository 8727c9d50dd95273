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
		return field.Kind != ecs.ReferenceField || field.Target != ecs.Entity(0).Target() || field.Wire
	})
}

// Links yields each entity that names another, with that one. Joints and wires are not among them.
func (ed *Editor) Links() iter.Seq2[ecs.Entity, ecs.Entity] {
	return func(yield func(from, to ecs.Entity) bool) {
		for _, kind := range ed.Kinds() {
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
			if target = ed.Frame().Above(to.Entity, kind); target != 0 {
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

// linkEnds returns the component that is to do the naming, and the click on what is to be named.
func (ed *Editor) linkEnds(first, second Hit) (source ecs.Entity, kind ecs.Kind, to Hit) {
	if source, kind = ed.linkSource(first.Entity); source != 0 {
		return source, kind, second
	}
	source, kind = ed.linkSource(second.Entity)
	return source, kind, first
}

// meansLink reports whether two clicks are on a lock and its key or a kinematic door, or the like.
func (ed *Editor) meansLink(first, second Hit) bool {
	source, kind, to := ed.linkEnds(first, second)
	if source == 0 {
		return false
	}
	fields := ed.linkFields(source, kind)
	key, _ := ed.linkTarget(source, fields, to)
	body := world.Bodies.Get(ed.Frame(), ed.bodyOf(to.Entity))
	return key != fields[0].Name || body != nil && body.Kinematic
}

// Link draws the likeliest of [Editor.Plugs]. With none it has a component name an entity, as a lock does its door or
// its key, unless the component's own advice then finds fault with that. Either may be clicked first.
func (ed *Editor) Link(first, second Hit) error {
	if plugs := ed.Plugs(first, second); len(plugs) > 0 {
		return ed.Connect(plugs[0])
	}
	source, kind, to := ed.linkEnds(first, second)
	if source == 0 || to.Entity == 0 || to.Entity == source {
		return errors.New("a wire runs from a source, such as a plate, to a receiver, such as a gate; " +
			"and a link from a lock to its door or its key")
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

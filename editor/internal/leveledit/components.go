package leveledit

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"tumbledown/editor/internal/document"
	"tumbledown/editor/internal/jsonedit"
	"tumbledown/editor/internal/property"
	"tumbledown/sim/ecs"
	"tumbledown/sim/level"
	"tumbledown/sim/world"
)

// Component is one that an entity has.
type Component struct {
	Kind  ecs.Kind
	Value ecs.Value  // without the simulation's state
	Base  *ecs.Value // what it would be with no word from the level; nil for a list that the level alone gives
}

// nodeName returns what an entity is called in its prefab, or nothing for the root.
func (w *Workshop) nodeName(e ecs.Entity) string {
	return strings.TrimPrefix(w.Frame().Name(e)[len(w.owners[e].Name):], "/")
}

// pathTo returns where in its entry an entity's components are written, and on to some keys.
func (w *Workshop) pathTo(e ecs.Entity, keys ...string) document.Path {
	if node := w.nodeName(e); node != "" {
		return append(document.Path{"nodes", node, "components"}, keys...)
	}
	return append(document.Path{"components"}, keys...)
}

// Kinds returns the kinds of component that a level can give, by name.
func (w *Workshop) Kinds() []ecs.Kind {
	kinds := slices.DeleteFunc(slices.Clone(w.Frame().Stores().Kinds()), func(kind ecs.Kind) bool {
		return !kind.Authored()
	})
	slices.SortFunc(kinds, func(a, b ecs.Kind) int { return strings.Compare(a.Name(), b.Name()) })
	return kinds
}

// Components returns those of an entity, as they are authored.
func (w *Workshop) Components(e ecs.Entity) (components []Component) {
	stores := w.Frame().Stores()
	blank := "{}"
	for _, kind := range w.Kinds() {
		if stores.Has(e, kind) {
			value := w.read(e, kind)
			components = append(components, Component{Kind: kind, Value: value})
			if value.Kind == ecs.GroupField {
				blank = jsonedit.Set(blank, document.Path{kind.Name()}, "{}")
			}
		}
	}
	w.withBare(e, blank, func(bare ecs.Entity) {
		for i, c := range components {
			if stores.Has(bare, c.Kind) {
				components[i].Base = new(renamed(w.read(bare, c.Kind), w.owners[e].Name))
			}
		}
	})
	return components
}

// The names of what is in the draft and not in the level.
const (
	ghostName = "\x00"
	bareName  = "\x01"
)

// renamed returns a bare entity's component with its links as they would be in an instance.
func renamed(v ecs.Value, instance string) ecs.Value {
	v.Text = strings.Replace(v.Text, bareName, instance, 1)
	for i := range v.Items {
		v.Items[i] = renamed(v.Items[i], instance)
	}
	return v
}

// withBare builds, for the length of a call, an entity as its prefab has it, with some components laid over that.
func (w *Workshop) withBare(e ecs.Entity, components string, use func(bare ecs.Entity)) {
	text := jsonedit.Set(Stock{Prefab: w.owners[e].entry.Prefab}.Text(), w.pathTo(e), components)
	wanted := strings.TrimSuffix(bareName+"/"+w.nodeName(e), "/")
	p := &level.Piece{Name: bareName, Text: []byte(text)}
	w.draft.Put(p)
	defer w.draft.Remove(p)
	if at := slices.IndexFunc(p.Entities, func(e ecs.Entity) bool { return w.Frame().Name(e) == wanted }); at >= 0 {
		use(p.Entities[at])
	}
}

func (w *Workshop) read(e ecs.Entity, kind ecs.Kind) ecs.Value {
	return authored(w.Frame().Stores().Read(e, kind, w.Frame().Names()))
}

func authored(v ecs.Value) ecs.Value {
	v.Items = slices.DeleteFunc(v.Items, func(item ecs.Value) bool { return !item.Editable })
	for i := range v.Items {
		v.Items[i] = authored(v.Items[i])
	}
	return v
}

// Set changes a key of an entity's component, unless that cannot be. Keys begin with the component's name.
// The same key changes in the roots of others that have the component.
func (w *Workshop) Set(e ecs.Entity, keys []string, value string, continues bool, others []ID) error {
	if err := checkValue(value); err != nil {
		return err
	}
	return w.try("Set "+strings.Join(keys, "."), w.owners[e].entry.ID, continues, func(edit *document.Edit) {
		edit.Set(w.owners[e].entry.ID, w.pathTo(e, keys...), value)
		for _, id := range w.having(others, keys[0]) {
			edit.Set(id, append(document.Path{"components"}, keys...), value)
		}
	})
}

// having returns the entries whose root has a component that is no list.
func (w *Workshop) having(ids []ID, component string) []ID {
	kinds := w.Kinds()
	kind := kinds[slices.IndexFunc(kinds, func(kind ecs.Kind) bool { return kind.Name() == component })]
	return slices.DeleteFunc(slices.Clone(ids), func(id ID) bool {
		return kind == world.Joints || !w.Frame().Stores().Has(w.Entities(id)[0], kind)
	})
}

// Reset takes a key back to the prefab's value, or the default.
func (w *Workshop) Reset(e ecs.Entity, keys []string, others []ID) error {
	return w.try("Reset "+strings.Join(keys, "."), w.owners[e].entry.ID, false, func(edit *document.Edit) {
		edit.Unset(w.owners[e].entry.ID, w.pathTo(e, keys...))
		for _, id := range w.having(others, keys[0]) {
			edit.Unset(id, append(document.Path{"components"}, keys...))
		}
	})
}

// AddComponent gives an entity a component, and those that it needs.
func (w *Workshop) AddComponent(e ecs.Entity, kind ecs.Kind) error {
	if kind == world.Joints {
		return w.addJoint(e, `{"type": "hinge"}`)
	}
	return w.try("Add "+kind.Name(), w.owners[e].entry.ID, false, func(edit *document.Edit) { w.give(edit, e, kind) })
}

func (w *Workshop) give(edit *document.Edit, e ecs.Entity, kind ecs.Kind) {
	if w.Frame().Stores().Has(e, kind) {
		return
	}
	for _, needed := range kind.Needs() {
		w.give(edit, e, needed)
	}
	id := w.owners[e].entry.ID
	edit.Set(id, w.pathTo(e, kind.Name()), "{}")
	if kind.Name() == "mover" { // It refuses a dynamic body.
		edit.Set(id, w.pathTo(e, "body", "kinematic"), "true")
	}
}

// RemoveComponent takes a component from an entity, also one that its prefab gives it.
func (w *Workshop) RemoveComponent(e ecs.Entity, kind ecs.Kind) error {
	id, path := w.owners[e].entry.ID, w.pathTo(e, kind.Name())
	return w.try("Remove "+kind.Name(), id, false, func(edit *document.Edit) {
		edit.Unset(id, path)
		w.sync()
		if w.Frame().Stores().Has(e, kind) {
			edit.Set(id, path, "null")
		}
	})
}

// ownJoints has the level write out an entity's whole list, where it took that from the prefab.
func (w *Workshop) ownJoints(edit *document.Edit, e ecs.Entity) {
	id, path := w.owners[e].entry.ID, w.pathTo(e, world.Joints.Name())
	if strings.HasPrefix(w.Get(id, path), "[") {
		return
	}
	list := "[]"
	if len(world.Joints.Of(w.Frame(), e)) > 0 {
		list = property.JSON(w.read(e, world.Joints))
	}
	edit.Set(id, path, list)
}

func (w *Workshop) addJoint(e ecs.Entity, joint string) error {
	id := w.owners[e].entry.ID
	return w.try("Add a joint", id, false, func(edit *document.Edit) {
		if w.bodyOf(e) == 0 {
			w.give(edit, e, world.Bodies)
		}
		w.ownJoints(edit, e)
		edit.Set(id, w.pathTo(e, world.Joints.Name(), strconv.Itoa(len(world.Joints.Of(w.Frame(), e)))), joint)
		edit.Selection = []ID{id}
	})
}

// RemoveJoint takes one joint from an entity's list.
func (w *Workshop) RemoveJoint(e ecs.Entity, index int) error {
	if len(world.Joints.Of(w.Frame(), e)) == 1 {
		return w.RemoveComponent(e, world.Joints)
	}
	return w.try("Remove a joint", w.owners[e].entry.ID, false, func(edit *document.Edit) {
		w.ownJoints(edit, e)
		edit.Unset(w.owners[e].entry.ID, w.pathTo(e, world.Joints.Name(), strconv.Itoa(index)))
	})
}

// Rewrite replaces an entry's JSON with what the author typed.
// It may be wrong, as long as it is one object of the same name.
func (w *Workshop) Rewrite(id ID, text string) error {
	if err := level.CheckSyntax(level.File{Text: []byte(text)}); err != nil {
		return err
	}
	text = jsonedit.Get(text, nil)
	return w.Do("Rewrite", func(e *document.Edit) error {
		if text[0] != '{' {
			return errors.New("an entity is an object, in { }")
		}
		if name := jsonedit.StringOf(jsonedit.Find(jsonedit.Parse(text), "name")); name != "" {
			if err := e.Rename(id, name); err != nil {
				return err
			}
		} else if e.Get(id, document.Path{"name"}) != "" {
			text = jsonedit.Set(text, document.Path{"name"}, jsonedit.Quote(e.Name(id)))
		}
		e.Rewrite(id, text)
		return nil
	})
}

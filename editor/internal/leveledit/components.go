package leveledit

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"tumbledown/editor/internal/document"
	"tumbledown/editor/internal/property"
	"tumbledown/internal/jsontree"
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
func (ed *Editor) nodeName(e ecs.Entity) string {
	return strings.TrimPrefix(ed.Frame().Name(e)[len(ed.owners[e].Name):], "/")
}

// pathTo returns where in its entry an entity's components are written, and on to some keys.
func (ed *Editor) pathTo(e ecs.Entity, keys ...string) document.Path {
	if node := ed.nodeName(e); node != "" {
		return append(document.Path{"nodes", node, "components"}, keys...)
	}
	return append(document.Path{"components"}, keys...)
}

// Kinds returns the kinds of component that a level can give, by name.
func (ed *Editor) Kinds() []ecs.Kind { return property.Authored(ed.Frame()) }

// Components returns those of an entity, as they are authored.
func (ed *Editor) Components(e ecs.Entity) (components []Component) {
	stores := ed.Frame().Stores()
	blank := "{}"
	for _, kind := range ed.Kinds() {
		if stores.Has(e, kind) {
			value := ed.read(e, kind)
			components = append(components, Component{Kind: kind, Value: value})
			if value.Kind == ecs.GroupField {
				blank = jsontree.Set(blank, document.Path{kind.Name()}, "{}")
			}
		}
	}
	ed.withBare(e, blank, func(bare ecs.Entity) {
		for i, c := range components {
			if stores.Has(bare, c.Kind) {
				components[i].Base = new(renamed(ed.read(bare, c.Kind), ed.owners[e].Name))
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

// IsScratch reports whether a name is that of an entity in the frame that is no part of the level.
func IsScratch(name string) bool {
	return strings.HasPrefix(name, ghostName) || strings.HasPrefix(name, bareName)
}

// renamed returns a bare entity's component with its links as they would be in an instance.
func renamed(v ecs.Value, instance string) ecs.Value {
	v.Text = strings.Replace(v.Text, bareName, instance, 1)
	for i := range v.Items {
		v.Items[i] = renamed(v.Items[i], instance)
	}
	return v
}

// withBare builds, for the length of a call, an entity as its prefab has it, with some components laid over that.
func (ed *Editor) withBare(e ecs.Entity, components string, use func(bare ecs.Entity)) {
	text := jsontree.Set(Item{Prefab: ed.owners[e].entry.Prefab}.Text(), ed.pathTo(e), components)
	wanted := strings.TrimSuffix(bareName+"/"+ed.nodeName(e), "/")
	p := &level.Piece{Name: bareName, Text: []byte(text)}
	ed.draft.Put(p)
	defer ed.draft.Remove(p)
	if at := slices.IndexFunc(p.Entities, func(e ecs.Entity) bool { return ed.Frame().Name(e) == wanted }); at >= 0 {
		use(p.Entities[at])
	}
}

func (ed *Editor) read(e ecs.Entity, kind ecs.Kind) ecs.Value {
	return property.Editable(ed.Frame().Stores().Read(e, kind, ed.Frame().Names()))
}

// Set changes a key of an entity's component, unless that cannot be. Keys begin with the component's name.
// The same key changes in the roots of others that have the component.
func (ed *Editor) Set(e ecs.Entity, keys []string, value string, continues bool, others []ID) error {
	if err := checkValue(value); err != nil {
		return err
	}
	return ed.try("Set "+strings.Join(keys, "."), ed.owners[e].entry.ID, continues, func(edit *document.Edit) {
		edit.Set(ed.owners[e].entry.ID, ed.pathTo(e, keys...), value)
		for _, id := range ed.having(others, keys[0]) {
			edit.Set(id, append(document.Path{"components"}, keys...), value)
		}
	})
}

// having returns the entries whose root has a component that is no list.
func (ed *Editor) having(ids []ID, component string) []ID {
	kind := property.Kind(ed.Frame(), component)
	return slices.DeleteFunc(slices.Clone(ids), func(id ID) bool {
		return kind == world.Joints || !ed.Frame().Stores().Has(ed.Entities(id)[0], kind)
	})
}

// Reset takes a key back to the prefab's value, or the default.
func (ed *Editor) Reset(e ecs.Entity, keys []string, others []ID) error {
	return ed.try("Reset "+strings.Join(keys, "."), ed.owners[e].entry.ID, false, func(edit *document.Edit) {
		edit.Unset(ed.owners[e].entry.ID, ed.pathTo(e, keys...))
		for _, id := range ed.having(others, keys[0]) {
			edit.Unset(id, append(document.Path{"components"}, keys...))
		}
	})
}

// AddComponent gives an entity a component, and those that it needs.
func (ed *Editor) AddComponent(e ecs.Entity, kind ecs.Kind) error {
	if kind == world.Joints {
		return ed.addJoint(e, property.NewJoint)
	}
	id := ed.owners[e].entry.ID
	return ed.try("Add "+kind.Name(), id, false, func(edit *document.Edit) {
		if !ed.Frame().Stores().Has(e, kind) {
			ed.require(edit, e, kind)
			edit.Set(id, ed.pathTo(e, kind.Name()), "{}")
		}
	})
}

// require gives an entity what a component needs.
func (ed *Editor) require(edit *document.Edit, e ecs.Entity, kind ecs.Kind) {
	for _, needed := range property.Requirements(ed.Frame(), e, kind) {
		edit.Set(ed.owners[e].entry.ID, ed.pathTo(e, needed.Keys...), needed.JSON)
	}
}

// RemoveComponent takes a component from an entity, also one that its prefab gives it.
func (ed *Editor) RemoveComponent(e ecs.Entity, kind ecs.Kind) error {
	id, path := ed.owners[e].entry.ID, ed.pathTo(e, kind.Name())
	return ed.try("Remove "+kind.Name(), id, false, func(edit *document.Edit) {
		edit.Unset(id, path)
		ed.sync()
		if ed.Frame().Stores().Has(e, kind) {
			edit.Set(id, path, "null")
		}
	})
}

// ownJoints has the level write out an entity's whole list, where it took that from the prefab.
func (ed *Editor) ownJoints(edit *document.Edit, e ecs.Entity) {
	id, path := ed.owners[e].entry.ID, ed.pathTo(e, world.Joints.Name())
	if strings.HasPrefix(ed.Get(id, path), "[") {
		return
	}
	list := "[]"
	if len(world.Joints.Of(ed.Frame(), e)) > 0 {
		list = property.JSON(ed.read(e, world.Joints))
	}
	edit.Set(id, path, list)
}

func (ed *Editor) addJoint(e ecs.Entity, joint string) error {
	id := ed.owners[e].entry.ID
	return ed.try("Add a joint", id, false, func(edit *document.Edit) {
		ed.require(edit, e, world.Joints)
		ed.ownJoints(edit, e)
		edit.Set(id, ed.pathTo(e, world.Joints.Name(), strconv.Itoa(len(world.Joints.Of(ed.Frame(), e)))), joint)
		edit.Selection = []ID{id}
	})
}

// RemoveJoint takes one joint from an entity's list.
func (ed *Editor) RemoveJoint(e ecs.Entity, index int) error {
	if len(world.Joints.Of(ed.Frame(), e)) == 1 {
		return ed.RemoveComponent(e, world.Joints)
	}
	return ed.try("Remove a joint", ed.owners[e].entry.ID, false, func(edit *document.Edit) {
		ed.ownJoints(edit, e)
		edit.Unset(ed.owners[e].entry.ID, ed.pathTo(e, world.Joints.Name(), strconv.Itoa(index)))
	})
}

// Rewrite replaces an entry's JSON with what the author typed.
// It may be wrong, as long as it is one object of the same name.
func (ed *Editor) Rewrite(id ID, text string) error {
	if err := level.CheckSyntax(level.File{Text: []byte(text)}); err != nil {
		return err
	}
	text = jsontree.Get(text, nil)
	return ed.Do("Rewrite", func(e *document.Edit) error {
		if text[0] != '{' {
			return errors.New("an entity is an object, in { }")
		}
		if name := jsontree.Of(text).StringAt("name"); name != "" {
			if err := e.Rename(id, name); err != nil {
				return err
			}
		} else if e.Get(id, document.Path{"name"}) != "" {
			text = jsontree.Set(text, document.Path{"name"}, jsontree.Encode(e.Name(id)))
		}
		e.Rewrite(id, text)
		return nil
	})
}

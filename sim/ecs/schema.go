package ecs

import (
	"iter"
	"strconv"

	"tumbledown/internal/jsontree"
	"tumbledown/sim/internal/schema"
)

type (
	// Field describes a component or a part of one: its name, kind, unit, range and help.
	Field = schema.Field
	// Value is a copy of a component or a part of one, with its [Field].
	Value = schema.Value
	// Names turns references into the names that files and the inspector use, and back.
	Names = schema.Names
)

// Scope is [Names] that mean different things to different users.
type Scope interface {
	Names
	// OfDefaults returns the names as the author of a kind meant them in its defaults.
	OfDefaults(kind Kind) Names
}

// The kinds of [Field].
const (
	BoolField      = schema.Bool
	IntegerField   = schema.Integer
	NumberField    = schema.Number
	NumbersField   = schema.Numbers
	EnumField      = schema.Enum
	ReferenceField = schema.Reference
	GroupField     = schema.Group
	ListField      = schema.List
)

// Has reports whether an entity has a component of the kind, or a list of it that is not empty.
func (w *World) Has(e Entity, kind Kind) bool {
	t := w.tableIfAny(kind)
	return t != nil && t.page(e.page()).has(e) && t.get(e) != nil
}

// AppendComponent appends a component that an entity has, as bytes that are the same on every machine.
func (w *World) AppendComponent(b []byte, e Entity, kind Kind) []byte {
	return kind.info().schema.Append(b, w.table(kind).row(e, 0))
}

// With yields the entities that have a component of one of the world's kinds, in order.
func (w *World) With(kind Kind) iter.Seq[Entity] {
	return func(yield func(Entity) bool) {
		var last Entity
		for e := range w.table(kind).all() {
			if e != last && !yield(e) { // A list has a row for each item.
				return
			}
			last = e
		}
	}
}

// Read copies out a component or list that an entity has.
func (w *World) Read(e Entity, kind Kind, names Names) Value {
	t, info := w.table(kind), kind.info()
	if !info.list {
		return info.schema.Read(t.row(e, 0), names)
	}
	list := Value{Field: &Field{Name: kind.Name(), Help: info.schema.Help, Kind: ListField, Editable: true}}
	for i := range t.count(e) {
		list.Items = append(list.Items, info.schema.Read(t.row(e, i), names))
	}
	return list
}

// Merge lays JSON over an entity's component, key by key, first adding it with its defaults if need be.
// Null removes the component. A list is replaced whole, or merged by an object whose keys are indexes.
// After an error the component may be partly changed.
func (w *World) Merge(e Entity, kind Kind, v *jsontree.Value, names Names) error {
	t, info := w.table(kind), kind.info()
	switch {
	case v.Kind == jsontree.Null:
		t.remove(e)
		return nil
	case info.list:
		return w.mergeList(e, kind, v, names)
	case t.count(e) > 0:
		return info.schema.Decode(t.row(e, 0), v, names)
	}
	return w.addRow(e, kind, v, names)
}

func (w *World) addRow(e Entity, kind Kind, v *jsontree.Value, names Names) error {
	row, t := w.table(kind).add(e), kind.info().schema
	defaults := names
	if scope, ok := names.(Scope); ok {
		defaults = scope.OfDefaults(kind)
	}
	if err := t.Reset(row, defaults); err != nil {
		return v.Errorf("the defaults of %s: %w", t.Name, err)
	}
	return t.Decode(row, v, names)
}

func (w *World) mergeList(e Entity, kind Kind, v *jsontree.Value, names Names) (err error) {
	t := w.table(kind)
	if v.Kind == jsontree.List {
		t.remove(e)
		for i := 0; err == nil && i < len(v.Items); i++ {
			err = w.addRow(e, kind, &v.Items[i], names)
		}
		return err
	}
	count := t.count(e)
	if v.Kind != jsontree.Object || count == 0 {
		return v.Want("a list, in [ ]")
	}
	for i := 0; err == nil && i < len(v.Items); i++ {
		item := &v.Items[i]
		index, notNumber := strconv.Atoi(item.Key)
		if notNumber != nil || index < 0 || index >= count {
			return item.Errorf("%s has the items 0 to %d, and no %s", kind.Name(), count-1, jsontree.Quote(item.Key))
		}
		err = kind.info().schema.Decode(t.row(e, index), item, names)
	}
	return err
}

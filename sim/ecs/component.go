package ecs

import (
	"iter"
	"reflect"
	"slices"
	"sync/atomic"
	"unsafe"

	"tumbledown/sim/internal/schema"
)

// Kind is a [Component] or a [List], whatever its type.
type Kind interface {
	// Name returns what files call it.
	Name() string
	// Needs returns the kinds that an entity with this one must have too.
	Needs() []Kind
	// Authored reports whether levels and prefabs may give it.
	Authored() bool
	// Help says what it does.
	Help() string
	// Links returns the dotted paths, with no indexes, of its fields that refer to an entity.
	Links() []string
	// Remove takes it from an entity, if that has it.
	Remove(h Holder, e Entity)

	info() *kindInfo
}

type kindInfo struct {
	slot         int
	size         int // of a row, in bytes
	schema       *schema.Type
	entityFields []uintptr
	needs        []Kind
	list, state  bool
}

// slots numbers the kinds, so that a world finds a store by indexing. No result depends on the numbers.
var slots atomic.Int32

func newKind(row reflect.Type, name, help string, needs []Kind) kindInfo {
	t := schema.Of(row, name, help)
	return kindInfo{
		slot: int(slots.Add(1)) - 1, size: int(row.Size()), schema: t, entityFields: t.References(Entity(0).Target()),
		needs: needs,
	}
}

func (k *kindInfo) Name() string    { return k.schema.Name }
func (k *kindInfo) Help() string    { return k.schema.Help }
func (k *kindInfo) Links() []string { return k.schema.Paths(Entity(0).Target()) }
func (k *kindInfo) Needs() []Kind   { return k.needs }
func (k *kindInfo) Authored() bool  { return !k.state }
func (k *kindInfo) info() *kindInfo { return k }

func (k *kindInfo) in(h Holder) *store {
	if stores := h.Stores().stores; k.slot < len(stores) && stores[k.slot] != nil {
		return stores[k.slot]
	}
	panic("ecs: " + k.schema.Name + " is in use, but no system lists it among its Components or Configs")
}

func (s *store) removeObserved(observer Observer, e Entity, kind Kind) {
	if s.get(e) == nil {
		return
	}
	observer.Removing(e, kind)
	if s.get(e) != nil { // The observer may have done it already.
		s.remove(e)
		observer.Changed(e, kind, true)
	}
}

func mustLive(h Holder, e Entity, kind Kind) {
	if !h.Stores().Alive(e) {
		panic("ecs: " + kind.Name() + " set on an entity that is gone")
	}
}

// Component is a kind of data that an entity has at most one of.
//
// A pointer to a component is good until the next time that one of its kind is added or removed.
type Component[T any] struct{ kindInfo }

// NewComponent defines a component that levels and prefabs can give. An entity that
// has it must also have the kinds that it needs.
//
// T is a struct of bools, fixed-width integers, float32s, arrays of float32, geom's types,
// [Option]s, further structs, enums (a uint8 with a method Words() []string) and references
// (a uint64 with a method Target() string). An array of references or structs is a list, which ends
// at its first zero item. Files name its fields in snake case. Exported
// fields can be authored and edited. Unexported ones are state, which is only shown.
//
// A field's tags are:
//
//	default:"0.6"    JSON, or the bare name of a word or reference
//	valid:"0 to 1"   what its numbers may be; also "0 up"; at most ±1e6 either way
//	range:"0 to 20"  the inspector's slider, which is no limit
//	unit:"m/s"
//	help:"…"
//	show:"no"        state that means nothing to a reader
//	wire:"yes"       the entities that it names are sources, as that of a field named When is
func NewComponent[T any](name, help string, needs ...Kind) *Component[T] {
	return &Component[T]{newKind(reflect.TypeFor[T](), name, help, needs)}
}

// NewState defines a component that only the simulation adds. It goes when any kind that it needs does.
func NewState[T any](name, help string, needs ...Kind) *Component[T] {
	c := NewComponent[T](name, help, needs...)
	c.state = true
	return c
}

// Switches is the data of a component made by [NewSwitches].
type Switches struct{ on [mostSwitches]bool }

const mostSwitches = 128

// On reports whether the switch that was given to [NewSwitches] at an index is on.
func (s *Switches) On(index int) bool { return s.on[index] }

// NewSwitches defines a component of bools, on by default, whose names are known only at run time.
// It uses the name and help of each field.
func NewSwitches(name, help string, fields []Field) *Component[Switches] {
	if len(fields) > mostSwitches {
		panic("ecs: too many switches in " + name)
	}
	return &Component[Switches]{
		kindInfo{slot: switchesSlot, size: int(unsafe.Sizeof(Switches{})), schema: schema.Switches(name, help, fields)},
	}
}

// All sets of switches share a slot, as a game makes one each time that it is put together. So a world has at most one.
var switchesSlot = int(slots.Add(1)) - 1

// Get returns an entity's component, or nil.
func (c *Component[T]) Get(h Holder, e Entity) *T { return (*T)(c.in(h).get(e)) }

// Has reports whether an entity has the component.
func (c *Component[T]) Has(h Holder, e Entity) bool { return c.in(h).get(e) != nil }

// Set adds or replaces the component of an entity, which must be alive.
func (c *Component[T]) Set(h Holder, e Entity, value T) *T {
	row := c.Get(h, e)
	if row != nil {
		*row = value
	} else {
		mustLive(h, e, c)
		*(*T)(c.in(h).add(e)) = value
	}
	h.Observer().Changed(e, c, row != nil)
	return c.Get(h, e) // The observer may have moved it.
}

// Remove takes the component from an entity, if it has it.
func (c *Component[T]) Remove(h Holder, e Entity) { c.in(h).removeObserved(h.Observer(), e, c) }

// Len returns how many entities have the component.
func (c *Component[T]) Len(h Holder) int { return c.in(h).rows }

// All yields the entities that have the component, in the order of their indexes.
// The loop may add and remove components and entities: it goes on from the next index.
func (c *Component[T]) All(h Holder) iter.Seq2[Entity, *T] {
	return func(yield func(Entity, *T) bool) {
		s := c.in(h)
		for number := 0; number < len(s.pages); number++ { //nolint:intrange // yield may add pages
			p := &s.pages[number]
			for i := 0; i < len(p.owners); {
				e := p.owners[i]
				if !yield(e, (*T)(s.at(p, i))) {
					return
				}
				p = &s.pages[number]
				if i < len(p.owners) && p.owners[i] == e {
					i++
				} else {
					i = p.search(e.index() + 1)
				}
			}
		}
	}
}

// List is a kind of data that an entity has any number of, and that files write as a list.
type List[T any] struct{ kindInfo }

// NewList defines a list. T is as for [NewComponent].
func NewList[T any](name, help string) *List[T] {
	l := &List[T]{newKind(reflect.TypeFor[T](), name, help, nil)}
	l.list = true
	return l
}

// Of returns an entity's list. The slice is good until a list of this kind changes its length.
func (l *List[T]) Of(h Holder, e Entity) []T {
	s := l.in(h)
	rows := s.of(e)
	if len(rows) == 0 {
		return nil
	}
	return unsafe.Slice((*T)(unsafe.Pointer(&rows[0])), len(rows)/s.stride)
}

// All yields every item of every entity's list. The loop must change the length of none.
func (l *List[T]) All(h Holder) iter.Seq2[Entity, *T] {
	return func(yield func(Entity, *T) bool) {
		for owner, row := range l.in(h).all() {
			if !yield(owner, (*T)(row)) {
				return
			}
		}
	}
}

// Set replaces the list of an entity, which must be alive.
func (l *List[T]) Set(h Holder, e Entity, items ...T) {
	items = slices.Clone(items) // They may be the store's own.
	l.Remove(h, e)
	mustLive(h, e, l)
	for _, item := range items {
		*(*T)(l.in(h).add(e)) = item
	}
	if len(items) > 0 {
		h.Observer().Changed(e, l, false)
	}
}

// Remove empties an entity's list.
func (l *List[T]) Remove(h Holder, e Entity) { l.in(h).removeObserved(h.Observer(), e, l) }

// Option is a value that may be left out. Files write that as null.
type Option[T any] struct {
	Value T
	Set   bool
}

// Some returns the option that has a value.
func Some[T any](value T) Option[T] { return Option[T]{value, true} }

// IsOption marks the type for the schema.
func (Option[T]) IsOption() {}

// Or returns the value, or fallback if there is none.
func (o Option[T]) Or(fallback T) T {
	if o.Set {
		return o.Value
	}
	return fallback
}

package ecs

import (
	"encoding/binary"
	"iter"
)

// Entity is an index and a generation, so that one that is gone is never
// mistaken for the next to use its index. Zero is no entity.
type Entity uint64

// Target makes a field of this type a reference that files write as an entity's name.
func (Entity) Target() string { return "entity" }

// Index returns a small number that no other living entity has. [World.At] takes it back.
func (e Entity) Index() int { return int(e.index()) }

func (e Entity) index() uint32 { return uint32(e) }
func (e Entity) page() int     { return int(e.index() / pageSize) }

func entityAt(index, generation uint32) Entity { return Entity(generation)<<32 | Entity(index) }

// World is a set of entities and the stores of their components.
type World struct {
	generations []uint32 // by index; odd while the entity lives
	free        []uint32
	kinds       []Kind
	tables      []*store // in the order of the kinds
	stores      []*store // the same, by the slot of their kind
}

// Holder is a [World], or something that has one, as a frame does.
type Holder interface {
	Stores() *World
	Observer() Observer
}

// Observer hears of each Set and Remove that is handed its [Holder], and keeps in step what depends on components.
// The methods of a [World] tell nobody.
type Observer interface {
	// Removing is called while the entity still has the component.
	Removing(e Entity, kind Kind)
	// Changed is called once the component has been added, replaced or removed.
	Changed(e Entity, kind Kind, had bool)
}

type unobserved struct{}

func (unobserved) Removing(Entity, Kind)      {}
func (unobserved) Changed(Entity, Kind, bool) {}

// NewWorld returns an empty world that can hold the given kinds of component.
func NewWorld(kinds []Kind) *World {
	w := &World{kinds: kinds}
	for place, kind := range kinds {
		slot := kind.info().slot
		w.stores = append(w.stores, make([]*store, max(0, slot+1-len(w.stores)))...)
		w.stores[slot] = newStore(kind.info(), place)
		w.tables = append(w.tables, w.stores[slot])
	}
	return w
}

// Stores returns w.
func (w *World) Stores() *World { return w }

// Observer returns one that does nothing.
func (w *World) Observer() Observer { return unobserved{} }

// Kinds returns the kinds of component that w can hold. Do not change the slice.
func (w *World) Kinds() []Kind { return w.kinds }

func (w *World) table(kind Kind) *store { return w.stores[kind.info().slot] }

// tableIfAny returns nil for a kind that w cannot hold.
func (w *World) tableIfAny(kind Kind) *store {
	if slot := kind.info().slot; slot < len(w.stores) {
		return w.stores[slot]
	}
	return nil
}

// Create makes an entity with no components.
func (w *World) Create() Entity {
	index := uint32(len(w.generations))
	if last := len(w.free) - 1; last >= 0 {
		index = w.free[last]
		w.free = w.free[:last]
	} else {
		w.generations = append(w.generations, 0)
	}
	w.generations[index]++
	return entityAt(index, w.generations[index])
}

// Destroy removes an entity and its components, if it is alive.
func (w *World) Destroy(e Entity) {
	if !w.Alive(e) {
		return
	}
	w.strip(e)
	w.generations[e.index()]++
	w.free = append(w.free, e.index())
}

func (w *World) strip(e Entity) {
	for _, t := range w.tables {
		t.remove(e)
	}
}

// Alive reports whether e was created and not yet destroyed.
func (w *World) Alive(e Entity) bool { return e != 0 && w.At(e.index()) == e }

// At returns the living entity that has an index, or zero.
func (w *World) At(index uint32) Entity {
	if index < uint32(len(w.generations)) && w.generations[index]&1 == 1 {
		return entityAt(index, w.generations[index])
	}
	return 0
}

// Len returns how many entities are alive.
func (w *World) Len() int { return len(w.generations) - len(w.free) }

// All yields the living entities in the order of their indexes.
func (w *World) All() iter.Seq[Entity] {
	return func(yield func(Entity) bool) {
		for index := 0; index < len(w.generations); index++ { //nolint:intrange // yield may create entities
			if generation := w.generations[index]; generation&1 == 1 && !yield(entityAt(uint32(index), generation)) {
				return
			}
		}
	}
}

// CopyFrom makes w the same as another world of the same kinds. Once w has grown, it does not allocate.
func (w *World) CopyFrom(other *World) {
	w.generations = append(w.generations[:0], other.generations...)
	w.free = append(w.free[:0], other.free...)
	for i, t := range w.tables {
		t.copyFrom(other.tables[i])
	}
}

// Size returns how many bytes [World.CopyFrom] copies from w.
func (w *World) Size() int {
	size := 4 * (len(w.generations) + len(w.free))
	for _, t := range w.tables {
		size += t.size()
	}
	return size
}

// Graft copies every entity of a template, from which none was ever destroyed, into w. The copies'
// references lead to one another. It returns them in the template's order, reusing the buffer.
func (w *World) Graft(template *World, buffer []Entity) []Entity {
	made := buffer[:0]
	for range template.generations {
		made = append(made, w.Create())
	}
	for i, t := range w.tables {
		t.graft(template.tables[i], made)
	}
	return made
}

// AppendState appends all that w holds, as bytes that are the same on every machine.
func (w *World) AppendState(b []byte) []byte {
	b = w.appendIndexes(b)
	for _, t := range w.tables {
		b = t.appendState(b)
	}
	return b
}

func (w *World) appendIndexes(b []byte) []byte {
	for _, list := range [...][]uint32{w.generations, w.free} {
		b = binary.LittleEndian.AppendUint32(b, uint32(len(list)))
		for _, number := range list {
			b = binary.LittleEndian.AppendUint32(b, number)
		}
	}
	return b
}

// Visitor is given one field of the state: its entity, if it has one, its dotted path, and its bits.
// The bits are good only during the call.
type Visitor func(e Entity, path string, bits []byte)

// Walk visits the same state as [World.AppendState], field by field, to find where two worlds differ.
func (w *World) Walk(visit Visitor) {
	buffer := make([]byte, 0, 64)
	for _, kind := range w.kinds {
		for owner, row := range w.table(kind).all() {
			visit(owner, kind.Name(), binary.LittleEndian.AppendUint64(buffer, uint64(owner)))
			kind.info().schema.Walk(row, buffer, func(path string, bits []byte) { visit(owner, path, bits) })
		}
	}
	visit(0, "entities", w.appendIndexes(nil))
}

package ecs

import (
	"encoding/binary"
	"slices"
	"unsafe"

	"tumbledown/sim/internal/schema"
)

// table is a store, whatever its type.
type table interface {
	span(e Entity) (first, end int)
	row(i int) unsafe.Pointer
	add(e Entity) unsafe.Pointer
	remove(e Entity)
	copyFrom(other table)
	graft(template table, made []Entity)
	size() int
	appendState(b []byte) []byte
	walk(visit Visitor)
	holders() []Entity
}

// store holds the rows of one kind, sorted by their owners' indexes.
// The rows of an entity's list lie side by side.
type store[T any] struct {
	kind   *kindInfo
	owners []Entity
	rows   []T
}

// search returns the first row whose owner's index is not below index.
func (s *store[T]) search(index uint32) int {
	low, high := 0, len(s.owners)
	for low < high {
		if middle := int(uint(low+high) >> 1); s.owners[middle].index() < index {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low
}

func (s *store[T]) span(e Entity) (first, end int) {
	first = s.search(e.index())
	for end = first; end < len(s.owners) && s.owners[end] == e; {
		end++
	}
	return first, end
}

func (s *store[T]) holders() []Entity { return s.owners }

func (s *store[T]) row(i int) unsafe.Pointer { return unsafe.Pointer(&s.rows[i]) }

// insert adds a row after those that e has.
func (s *store[T]) insert(e Entity, value T) *T {
	at := s.search(e.index() + 1)
	s.owners, s.rows = slices.Insert(s.owners, at, e), slices.Insert(s.rows, at, value)
	return &s.rows[at]
}

func (s *store[T]) add(e Entity) unsafe.Pointer {
	var zero T
	return unsafe.Pointer(s.insert(e, zero))
}

func (s *store[T]) remove(e Entity) {
	if first, end := s.span(e); first < end {
		s.owners, s.rows = slices.Delete(s.owners, first, end), slices.Delete(s.rows, first, end)
	}
}

func (s *store[T]) copyFrom(other table) {
	from := other.(*store[T])
	s.owners, s.rows = append(s.owners[:0], from.owners...), append(s.rows[:0], from.rows...)
}

func (s *store[T]) graft(template table, made []Entity) {
	from := template.(*store[T])
	for i, owner := range from.owners {
		row := unsafe.Pointer(s.insert(made[owner.index()], from.rows[i]))
		for _, offset := range s.kind.entityFields {
			if link := (*Entity)(unsafe.Add(row, offset)); *link != 0 {
				*link = made[link.index()]
			}
		}
	}
}

func (s *store[T]) size() int {
	var zero T
	return len(s.rows) * int(unsafe.Sizeof(Entity(0))+unsafe.Sizeof(zero))
}

// appendState names the kind and skips an empty store, so that a new kind of
// component leaves the checksums of levels that do not use it alone.
func (s *store[T]) appendState(b []byte) []byte {
	if len(s.rows) == 0 {
		return b
	}
	b = binary.LittleEndian.AppendUint32(append(b, s.schema().Name...), uint32(len(s.rows)))
	for i, owner := range s.owners {
		b = s.schema().Append(binary.LittleEndian.AppendUint64(b, uint64(owner)), s.row(i))
	}
	return b
}

func (s *store[T]) walk(visit Visitor) {
	buffer := make([]byte, 0, 64)
	for i, owner := range s.owners {
		visit(owner, s.schema().Name, binary.LittleEndian.AppendUint64(buffer, uint64(owner)))
		s.schema().Walk(s.row(i), buffer, func(path string, bits []byte) { visit(owner, path, bits) })
	}
}

func (s *store[T]) schema() *schema.Type { return s.kind.schema }

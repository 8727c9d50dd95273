package ecs

import (
	"encoding/binary"
	"iter"
	"slices"
	"unsafe"

	"tumbledown/sim/internal/schema"
)

// table is a store, whatever its type.
type table interface {
	len() int
	count(e Entity) int
	row(e Entity, i int) unsafe.Pointer
	all() iter.Seq2[Entity, unsafe.Pointer]
	ownersOn(page int) []Entity
	rowOn(page, i int) unsafe.Pointer
	add(e Entity) unsafe.Pointer
	remove(e Entity)
	save(e Entity) (putBack func())
	copyFrom(other table)
	graft(template table, made []Entity)
	size() int
	appendState(b []byte) []byte
	changes(seen table, page int, changed func(Change))
}

// pageSize is how many entity indexes a page covers. Adding or removing a row moves only the rest of its page, so it
// costs the same in a world of any size.
const pageSize = 512

// store holds the rows of one kind, sorted by their owners' indexes.
type store[T any] struct {
	kind  *kindInfo
	place int // of its kind among its world's
	pages []page[T]
	rows  int
}

// page is a stretch of a store. The rows of an entity's list lie side by side.
type page[T any] struct {
	owners []Entity
	rows   []T
}

// search returns the first row whose owner's index is not below index.
func (p *page[T]) search(index uint32) int {
	low, high := 0, len(p.owners)
	for low < high {
		middle := int(uint(low+high) >> 1)
		if p.owners[middle].index() < index {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low
}

func (p *page[T]) span(e Entity) (first, end int) {
	first = p.search(e.index())
	end = first
	for end < len(p.owners) && p.owners[end] == e {
		end++
	}
	return first, end
}

func (p *page[T]) copyFrom(other page[T]) {
	p.owners = append(p.owners[:0], other.owners...)
	p.rows = append(p.rows[:0], other.rows...)
}

// page returns a page to read, which is empty if the store ends before it.
func (s *store[T]) page(number int) page[T] {
	if number < len(s.pages) {
		return s.pages[number]
	}
	return page[T]{}
}

// grow makes sure of a number of pages.
func (s *store[T]) grow(pages int) {
	for len(s.pages) < pages {
		s.pages = append(s.pages, page[T]{})
	}
}

// get returns an entity's first row, or nil.
func (s *store[T]) get(e Entity) *T {
	if e.page() >= len(s.pages) {
		return nil
	}
	p := &s.pages[e.page()]
	if i := p.search(e.index()); i < len(p.owners) && p.owners[i] == e {
		return &p.rows[i]
	}
	return nil
}

// of returns all of an entity's rows.
func (s *store[T]) of(e Entity) []T {
	p := s.page(e.page())
	first, end := p.span(e)
	return p.rows[first:end:end]
}

func (s *store[T]) len() int                           { return s.rows }
func (s *store[T]) count(e Entity) int                 { return len(s.of(e)) }
func (s *store[T]) row(e Entity, i int) unsafe.Pointer { return unsafe.Pointer(&s.of(e)[i]) }

func (s *store[T]) ownersOn(page int) []Entity       { return s.page(page).owners }
func (s *store[T]) rowOn(page, i int) unsafe.Pointer { return unsafe.Pointer(&s.pages[page].rows[i]) }

func (s *store[T]) all() iter.Seq2[Entity, unsafe.Pointer] {
	return func(yield func(Entity, unsafe.Pointer) bool) {
		for _, p := range s.pages {
			for i, owner := range p.owners {
				if !yield(owner, unsafe.Pointer(&p.rows[i])) {
					return
				}
			}
		}
	}
}

// insert adds a row after those that e has.
func (s *store[T]) insert(e Entity, value T) *T {
	s.grow(e.page() + 1)
	p := &s.pages[e.page()]
	at := p.search(e.index() + 1)
	p.owners = slices.Insert(p.owners, at, e)
	p.rows = slices.Insert(p.rows, at, value)
	s.rows++
	return &p.rows[at]
}

func (s *store[T]) add(e Entity) unsafe.Pointer {
	var zero T
	return unsafe.Pointer(s.insert(e, zero))
}

func (s *store[T]) remove(e Entity) {
	if e.page() >= len(s.pages) {
		return
	}
	p := &s.pages[e.page()]
	if first, end := p.span(e); first < end {
		p.owners = slices.Delete(p.owners, first, end)
		p.rows = slices.Delete(p.rows, first, end)
		s.rows -= end - first
	}
}

// copyFrom keeps the pages that other lacks, empty, for their memory.
func (s *store[T]) copyFrom(other table) {
	from := other.(*store[T])
	s.grow(len(from.pages))
	for i := range s.pages {
		s.pages[i].copyFrom(from.page(i))
	}
	s.rows = from.rows
}

func (s *store[T]) graft(template table, made []Entity) {
	for _, p := range template.(*store[T]).pages {
		for i, owner := range p.owners {
			row := unsafe.Pointer(s.insert(made[owner.index()], p.rows[i]))
			for _, offset := range s.kind.entityFields {
				if link := (*Entity)(unsafe.Add(row, offset)); *link != 0 {
					*link = made[link.index()]
				}
			}
		}
	}
}

func (s *store[T]) size() int {
	var zero T
	return s.rows * int(unsafe.Sizeof(Entity(0))+unsafe.Sizeof(zero))
}

// appendState names the kind and skips an empty store, so that a new kind of
// component leaves the checksums of levels that do not use it alone.
func (s *store[T]) appendState(b []byte) []byte {
	if s.rows == 0 {
		return b
	}
	b = binary.LittleEndian.AppendUint32(append(b, s.schema().Name...), uint32(s.rows))
	for owner, row := range s.all() {
		b = s.schema().Append(binary.LittleEndian.AppendUint64(b, uint64(owner)), row)
	}
	return b
}

func (s *store[T]) schema() *schema.Type { return s.kind.schema }

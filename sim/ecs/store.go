package ecs

import (
	"encoding/binary"
	"iter"
	"math/bits"
	"slices"
	"unsafe"

	"tumbledown/sim/internal/schema"
)

// pageSize is how many entity indexes a page covers. Adding or removing a row moves only the rest of its page, so it
// costs the same in a world of any size.
const pageSize = 512

// store holds the rows of one kind, sorted by their owners' indexes. Components have no pointers, so it keeps them as
// bytes. It is not generic, because Go compiles a generic type's methods again in every package that uses the type.
type store struct {
	kind   *kindInfo
	place  int // of its kind among its world's
	stride int // bytes from one row to the next. A row that has no size still needs an address.
	pages  []page
	rows   int
}

func newStore(kind *kindInfo, place int) *store {
	return &store{kind: kind, place: place, stride: max(kind.size, 1)}
}

// page is a stretch of a store. The rows of an entity's list lie side by side.
type page struct {
	owners []Entity
	rows   []byte // Go aligns what append allocates to 8 bytes.
	census
}

// census says which of a page's indexes have rows, so that a component is found without a search.
type census struct {
	present [pageSize / 64]uint64
	before  [pageSize / 64]uint16 // how many indexes of the earlier words have
}

// censusPlace returns where an entity's index is in its page's census.
func censusPlace(e Entity) (word uint32, bit uint64) {
	return e.index() % pageSize / 64, 1 << (e.index() % 64)
}

func (c *census) has(e Entity) bool {
	word, bit := censusPlace(e)
	return c.present[word]&bit != 0
}

// rank returns how many lower indexes than an entity's have rows.
func (c *census) rank(e Entity) int {
	word, bit := censusPlace(e)
	return int(c.before[word]) + bits.OnesCount64(c.present[word]&(bit-1))
}

func (c *census) set(e Entity, present bool) {
	word, bit := censusPlace(e)
	c.present[word] &^= bit
	if present {
		c.present[word] |= bit
	}
	for i := word + 1; i < pageSize/64; i++ {
		c.before[i] = c.before[i-1] + uint16(bits.OnesCount64(c.present[i-1]))
	}
}

// search returns the first row whose owner's index is not below index.
func (p *page) search(index uint32) int {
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

// first returns the first row of an entity's index, which must have one.
func (p *page) first(e Entity) int {
	if row := p.rank(e); p.owners[row].index() == e.index() {
		return row
	}
	return p.search(e.index()) // A list of several rows comes before it.
}

func (p *page) span(e Entity) (first, end int) {
	if !p.has(e) {
		return 0, 0
	}
	first = p.first(e)
	end = first
	for end < len(p.owners) && p.owners[end] == e {
		end++
	}
	return first, end
}

func (p *page) copyFrom(other *page) {
	p.census = other.census
	p.owners = append(p.owners[:0], other.owners...)
	p.rows = append(p.rows[:0], other.rows...)
}

// page returns a page to read, which is empty if the store ends before it.
func (s *store) page(number int) *page {
	if number < len(s.pages) {
		return &s.pages[number]
	}
	return &noPage
}

var noPage page // only read

// grow makes sure of a number of pages.
func (s *store) grow(pages int) {
	for len(s.pages) < pages {
		s.pages = append(s.pages, page{})
	}
}

func (s *store) at(p *page, i int) unsafe.Pointer { return unsafe.Pointer(&p.rows[i*s.stride]) }

// bytes returns a page's rows from first up to end.
func (s *store) bytes(p *page, first, end int) []byte { return p.rows[first*s.stride : end*s.stride] }

// get returns an entity's first row, or nil.
func (s *store) get(e Entity) unsafe.Pointer {
	p := s.page(e.page())
	if !p.has(e) {
		return nil
	}
	if i := p.first(e); p.owners[i] == e {
		return s.at(p, i)
	}
	return nil
}

// of returns all of an entity's rows.
func (s *store) of(e Entity) []byte {
	p := s.page(e.page())
	first, end := p.span(e)
	return s.bytes(p, first, end)
}

func (s *store) len() int                           { return s.rows }
func (s *store) row(e Entity, i int) unsafe.Pointer { return unsafe.Pointer(&s.of(e)[i*s.stride]) }

func (s *store) count(e Entity) int {
	p := s.page(e.page())
	first, end := p.span(e)
	return end - first
}

func (s *store) ownersOn(page int) []Entity       { return s.page(page).owners }
func (s *store) rowOn(page, i int) unsafe.Pointer { return s.at(&s.pages[page], i) }

func (s *store) all() iter.Seq2[Entity, unsafe.Pointer] {
	return func(yield func(Entity, unsafe.Pointer) bool) {
		for _, p := range s.pages {
			for i, owner := range p.owners {
				if !yield(owner, s.at(&p, i)) {
					return
				}
			}
		}
	}
}

// insert adds a row of zeros after those that e has.
func (s *store) insert(e Entity) []byte {
	s.grow(e.page() + 1)
	p := &s.pages[e.page()]
	at := p.search(e.index() + 1)
	p.owners = slices.Insert(p.owners, at, e)
	p.set(e, true)
	p.rows = slices.Grow(p.rows, s.stride)[:len(p.rows)+s.stride]
	copy(p.rows[(at+1)*s.stride:], p.rows[at*s.stride:])
	s.rows++
	row := s.bytes(p, at, at+1)
	clear(row)
	return row
}

func (s *store) add(e Entity) unsafe.Pointer { return unsafe.Pointer(&s.insert(e)[0]) }

func (s *store) remove(e Entity) {
	if e.page() >= len(s.pages) {
		return
	}
	p := &s.pages[e.page()]
	if first, end := p.span(e); first < end {
		p.owners = slices.Delete(p.owners, first, end)
		p.rows = slices.Delete(p.rows, first*s.stride, end*s.stride)
		p.set(e, false)
		s.rows -= end - first
	}
}

// copyFrom keeps the pages that other lacks, empty, for their memory.
func (s *store) copyFrom(other *store) {
	s.grow(len(other.pages))
	for i := range s.pages {
		s.pages[i].copyFrom(other.page(i))
	}
	s.rows = other.rows
}

func (s *store) graft(template *store, made []Entity) {
	for _, p := range template.pages {
		for i, owner := range p.owners {
			row := s.insert(made[owner.index()])
			copy(row, s.bytes(&p, i, i+1))
			for _, offset := range s.kind.entityFields {
				if link := (*Entity)(unsafe.Pointer(&row[offset])); *link != 0 {
					*link = made[link.index()]
				}
			}
		}
	}
}

func (s *store) size() int { return s.rows * (int(unsafe.Sizeof(Entity(0))) + s.kind.size) }

// appendState names the kind and skips an empty store, so that a new kind of
// component leaves the checksums of levels that do not use it alone.
func (s *store) appendState(b []byte) []byte {
	if s.rows == 0 {
		return b
	}
	b = binary.LittleEndian.AppendUint32(append(b, s.schema().Name...), uint32(s.rows))
	for owner, row := range s.all() {
		b = s.schema().Append(binary.LittleEndian.AppendUint64(b, uint64(owner)), row)
	}
	return b
}

func (s *store) schema() *schema.Type { return s.kind.schema }

// Package store has the containers that hold the physics state. Each is a few
// flat slices, so that saving one is a copy, and each numbers its items from 1,
// so that 0 means none. It imports only the standard library.
package store

import (
	"iter"
	"slices"
	"unsafe"
)

// Copy makes *to a copy of from, in the memory that it already has.
func Copy[T any](to *[]T, from []T) { *to = append((*to)[:0], from...) }

// Size returns how many bytes Copy moves.
func Size[T any](items []T) int {
	var item T
	return len(items) * int(unsafe.Sizeof(item))
}

// Extend appends zero values to *items until it has at least the given length.
func Extend[S ~[]T, T any](items *S, length int) {
	var zero T
	for len(*items) < length {
		*items = append(*items, zero)
	}
}

// Resize sets the length of *items, whose contents are then left over from earlier use.
func Resize[T any](items *[]T, length int) {
	if length > cap(*items) {
		*items = make([]T, length+length/4)
	}
	*items = (*items)[:length]
}

// AppendStale adds an item that holds what an earlier one left, and returns it, to be filled in where it lies.
func AppendStale[T any](items *[]T) *T {
	last := len(*items)
	if last == cap(*items) {
		*items = append(*items, *new(T))
	}
	*items = (*items)[:last+1]
	return &(*items)[last]
}

// Pool keeps items in slots that it reuses. Slot 0 is never given out.
//
// It has functions in place of methods, which Go would compile again in every package that uses a frame.
type Pool[T any] struct {
	Items       []T
	Generations []uint32 // odd while the slot is in use
	Free        []int32  // the last is reused first
}

// NewPool returns a pool whose slot 0 holds a stand-in for no item.
func NewPool[T any](none T) Pool[T] { return Pool[T]{Items: []T{none}, Generations: []uint32{0}} }

// Add stores a copy of an item and returns its slot. Pointers to other items may go stale.
func Add[T any](p *Pool[T], item *T) int32 {
	last := len(p.Free) - 1
	if last < 0 {
		p.Items = append(p.Items, *item)
		p.Generations = append(p.Generations, 1)
		return int32(len(p.Items) - 1)
	}
	slot := p.Free[last]
	p.Free = p.Free[:last]
	p.Items[slot] = *item
	p.Generations[slot]++
	return slot
}

// Remove frees a slot that is in use.
func Remove[T any](p *Pool[T], slot int32) {
	var zero T
	p.Items[slot] = zero
	p.Generations[slot]++
	p.Free = append(p.Free, slot)
}

// Refill makes a pool hold so many items, in its first slots, and returns them to be filled in. Ids do not last.
func Refill[T any](p *Pool[T], count int) []T {
	p.Items = slices.Grow(p.Items[:1], count)[:1+count]
	p.Generations = slices.Grow(p.Generations[:1], count)[:1+count]
	for slot := 1; slot <= count; slot++ {
		p.Generations[slot] = 1
	}
	p.Free = p.Free[:0]
	return p.Items[1:]
}

// At returns the item in a slot.
func (p *Pool[T]) At(slot int32) *T { return &p.Items[slot] }

// Used reports whether a slot holds an item.
func Used[T any](p *Pool[T], slot int32) bool { return p.Generations[slot]&1 == 1 }

// KeepUsed drops the slots that are free from a list.
func KeepUsed[T any](p *Pool[T], slots []int32) []int32 {
	generations, kept := p.Generations, 0
	for _, slot := range slots {
		slots[kept] = slot
		kept += int(generations[slot] & 1)
	}
	return slots[:kept]
}

// Len returns how many items there are.
func Len[T any](p *Pool[T]) int { return len(p.Items) - 1 - len(p.Free) }

// ID returns a name for the item in a slot that no later item will have.
func ID[T any](p *Pool[T], slot int32) uint64 { return uint64(p.Generations[slot])<<32 | uint64(slot) }

// Find returns the slot of the item with an id, or 0 if there is none.
func Find[T any](p *Pool[T], id uint64) int32 {
	slot, generation := uint32(id), uint32(id>>32)
	if slot >= uint32(len(p.Items)) || generation&1 == 0 || p.Generations[slot] != generation {
		return 0
	}
	return int32(slot)
}

// All visits the items in the order of their slots.
func All[T any](p *Pool[T]) iter.Seq2[int32, *T] {
	return func(yield func(int32, *T) bool) {
		for slot := range int32(len(p.Items)) {
			if Used(p, slot) && !yield(slot, &p.Items[slot]) {
				return
			}
		}
	}
}

// CopyPool makes p a copy of other.
func CopyPool[T any](p, other *Pool[T]) {
	Copy(&p.Items, other.Items)
	Copy(&p.Generations, other.Generations)
	Copy(&p.Free, other.Free)
}

// PoolSize returns how many bytes CopyPool copies.
func PoolSize[T any](p *Pool[T]) int { return Size(p.Items) + Size(p.Generations) + Size(p.Free) }

// Package ring is a queue between two goroutines, in which neither waits nor allocates. It imports nothing.
package ring

import "sync/atomic"

// Ring has one writer and one reader.
type Ring[T any] struct {
	items         []T
	written, read atomic.Uint64
}

// New returns a ring with room for so many items.
func New[T any](room int) *Ring[T] { return &Ring[T]{items: make([]T, room)} }

// Len returns how many items wait to be read.
func (r *Ring[T]) Len() int { return int(r.written.Load() - r.read.Load()) }

// Write adds all the items, or if there is no room for them, none.
func (r *Ring[T]) Write(items ...T) bool {
	if len(items) > len(r.items)-r.Len() {
		return false
	}
	beforeWrap := copy(r.items[r.written.Load()%uint64(len(r.items)):], items)
	copy(r.items, items[beforeWrap:])
	r.written.Add(uint64(len(items)))
	return true
}

// Read fills out, or if too few items wait, takes none.
func (r *Ring[T]) Read(out []T) bool {
	if len(out) > r.Len() {
		return false
	}
	beforeWrap := copy(out, r.items[r.read.Load()%uint64(len(r.items)):])
	copy(out[beforeWrap:], r.items)
	r.read.Add(uint64(len(out)))
	return true
}

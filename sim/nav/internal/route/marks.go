package route

import (
	"slices"

	"tumbledown/sim/nav/internal/surface"
)

// marks holds a T for each edge or island of the tiles that a search has touched. So its cost is not the level's size.
type marks[T any] struct {
	first   []int32 // for each slot, one more than where its Ts begin, or 0
	touched []int32
	all     []T
}

func (m *marks[T]) reset(s *surface.Surface) {
	for _, slot := range m.touched {
		m.first[slot] = 0
	}
	m.touched = m.touched[:0]
	m.all = m.all[:0]
	if len(m.first) < len(s.Slots) {
		m.first = make([]int32, len(s.Slots))
	}
}

// at returns the T of one of a tile's count things, which begins as zero. It is good until the next call.
func (m *marks[T]) at(ref surface.Ref, count int) *T {
	if m.first[ref.Slot] == 0 {
		start := len(m.all)
		m.first[ref.Slot] = int32(start) + 1
		m.touched = append(m.touched, ref.Slot)
		m.all = slices.Grow(m.all, count)[:start+count]
		clear(m.all[start:])
	}
	return &m.all[m.first[ref.Slot]-1+ref.Index]
}

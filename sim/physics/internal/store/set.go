package store

import (
	"iter"
	"math/bits"
)

// Set is a set of slots, a bit each. The zero value is empty.
type Set struct{ words []uint64 }

// Add puts a slot in the set.
func (s *Set) Add(slot int32) {
	Extend(&s.words, int(slot>>6)+1)
	s.words[slot>>6] |= 1 << (slot & 63)
}

// Remove takes a slot out of the set, if it is there.
func (s *Set) Remove(slot int32) {
	if s.Has(slot) {
		s.words[slot>>6] &^= 1 << (slot & 63)
	}
}

// AddAll is Add for some slots, in rising order.
func (s *Set) AddAll(slots []int32) {
	for len(slots) > 0 {
		word, mask := takeWord(&slots)
		Extend(&s.words, word+1)
		s.words[word] |= mask
	}
}

// RemoveAll undoes AddAll.
func (s *Set) RemoveAll(slots []int32) {
	for len(slots) > 0 {
		word, mask := takeWord(&slots)
		s.words[word] &^= mask
	}
}

// takeWord takes the first slots off a list, as far as they are in one word.
func takeWord(slots *[]int32) (word int, mask uint64) {
	rest := *slots
	word = int(rest[0] >> 6)
	for ; len(rest) > 0 && int(rest[0]>>6) == word; rest = rest[1:] {
		mask |= 1 << (rest[0] & 63)
	}
	*slots = rest
	return word, mask
}

// Has reports whether a slot is in the set.
func (s *Set) Has(slot int32) bool {
	return int(slot>>6) < len(s.words) && s.words[slot>>6]&(1<<(slot&63)) != 0
}

// Clear empties the set.
func (s *Set) Clear() { s.words = s.words[:0] }

// Len returns how many slots are in the set.
func (s *Set) Len() int {
	n := 0
	for _, word := range s.words {
		n += bits.OnesCount64(word)
	}
	return n
}

// All visits the slots in rising order.
func (s *Set) All() iter.Seq[int32] { return s.Part(0, s.Parts()) }

// Parts returns how many parts the set has, each of up to 64 slots, for threads to share.
func (s *Set) Parts() int { return len(s.words) }

// Part is All for the parts from one up to another.
func (s *Set) Part(from, to int) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for i, word := range s.words[from:to] {
			for ; word != 0; word &= word - 1 {
				if !yield(int32((from+i)<<6 + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}

// CopyFrom makes s a copy of other.
func (s *Set) CopyFrom(other *Set) { Copy(&s.words, other.words) }

// Size returns how many bytes CopyFrom copies.
func (s *Set) Size() int { return Size(s.words) }

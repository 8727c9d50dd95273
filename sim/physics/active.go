package physics

import (
	"cmp"
	"slices"

	"tumbledown/sim/physics/internal/store"
)

// The active contacts are those that a step looks at. Their list is sorted by key, which is the order of the solve.

// activeIndex is the keys of the active contacts, side by side, so that finding one reads no contact.
// It is built only while many shapes look for pairs.
type activeIndex struct {
	world *World
	keys  []pairKey
	runs  []keyRun // by a key's lower slot
}

// keyRun is where the keys with one lower slot lie. A slot that has none keeps an old run, of others' keys.
type keyRun struct{ start, end int32 }

func (w *World) indexActive() {
	const leastShare = 1024
	x := &w.index
	x.world = w
	store.Resize(&x.keys, len(w.active))
	store.Extend(&x.runs, len(w.shapes.Items))
	w.pool.Run(x, 0, len(w.active), leastShare)
	var last, start int32
	for i, key := range x.keys {
		low, _ := key.slots()
		if low != last {
			start = int32(i)
		}
		last = low
		x.runs[low] = keyRun{start, int32(i) + 1}
	}
}

func (x *activeIndex) Do(_, from, to int) {
	keys, contacts := x.keys[from:to], x.world.contacts.Items
	for i, slot := range x.world.active[from:to] {
		keys[i] = contacts[slot].key()
	}
}

func (x *activeIndex) built() bool { return len(x.keys) > 0 }
func (x *activeIndex) drop()       { x.keys = x.keys[:0] }

// run returns some keys. If the index is built, all that have a certain lower slot are among them.
func (x *activeIndex) run(low int32) []pairKey {
	if !x.built() || int(x.runs[low].end) > len(x.keys) {
		return nil
	}
	return x.keys[x.runs[low].start:x.runs[low].end]
}

// searchActive returns the place of a key among so many of the first active contacts.
func (w *World) searchActive(count int, key pairKey) (place int, found bool) {
	if w.index.built() {
		return slices.BinarySearch(w.index.keys[:count], key)
	}
	return slices.BinarySearchFunc(w.active[:count], key, func(slot int32, key pairKey) int {
		return cmp.Compare(w.contacts.At(slot).key(), key)
	})
}

// paired reports whether two shapes have a contact. The activating list must be empty.
func (w *World) paired(a, b int32) (found bool) {
	const few = 64 // Two large compounds may have thousands of contacts to go through.
	bodyA := w.shapes.At(a).body
	bodyB := w.shapes.At(b).body
	key := keyOf(a, b)
	listed := w.awake.Has(bodyA) || w.awake.Has(bodyB)
	switch {
	case listed && w.index.built():
		_, found = slices.BinarySearch(w.index.run(min(a, b)), key)
	case listed && min(w.contactGraph.Degree(bodyA), w.contactGraph.Degree(bodyB)) > few:
		_, found = w.searchActive(len(w.active), key)
	default:
		found = w.hasContact(bodyA, bodyB, key)
	}
	return found
}

func (w *World) hasContact(bodyA, bodyB int32, key pairKey) bool {
	for slot := range w.contactGraph.Between(bodyA, bodyB) {
		if w.contacts.At(slot).key() == key {
			return true
		}
	}
	return false
}

func (w *World) compareContacts(a, b int32) int {
	return cmp.Compare(w.contacts.At(a).key(), w.contacts.At(b).key())
}

// forgetRemoved must come before a slot is given out again, so that no list has it for the contact that is gone.
func (w *World) forgetRemoved() {
	if w.activeHasGaps {
		w.active = store.KeepUsed(&w.contacts, w.active)
		w.activating = store.KeepUsed(&w.contacts, w.activating)
		w.activeHasGaps = false
	}
}

// mergeActivating moves the activating contacts into their places among the active ones.
func (w *World) mergeActivating() {
	slices.SortFunc(w.activating, w.compareContacts)
	old := len(w.active) // how many have yet to move up
	w.active = append(w.active, w.activating...)
	for before, slot := range slices.Backward(w.activating) {
		place, _ := w.searchActive(old, w.contacts.At(slot).key())
		copy(w.active[place+before+1:], w.active[place:old])
		w.active[place+before] = slot
		old = place
	}
	w.activating = w.activating[:0]
}

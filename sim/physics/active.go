package physics

import (
	"cmp"
	"slices"

	"tumbledown/sim/physics/internal/store"
)

// activeIndex is the keys of the active contacts, side by side, so that finding one reads no contact.
type activeIndex struct {
	keys []pairKey
	runs []span // by a key's lower slot. One that has no key keeps an old span, in which none is found.
}

// indexActive must come before the search for pairs.
func (w *World) indexActive() {
	x := &w.index
	store.Resize(&x.keys, len(w.active))
	store.Extend(&x.runs, len(w.shapes.Items))
	for i, slot := range w.active {
		x.keys[i] = w.contacts.At(slot).key()
	}
	var last, start int32
	for i, key := range x.keys {
		low, _ := key.slots()
		if low != last {
			start = int32(i)
		}
		last = low
		x.runs[low] = span{start, int32(i) + 1 - start}
	}
}

func (x *activeIndex) has(key pairKey) bool {
	const short = 32
	low, _ := key.slots()
	run := x.runs[low]
	if int(run.start+run.length) > len(x.keys) {
		return false
	}
	keys := x.keys[run.start : run.start+run.length]
	if len(keys) <= short {
		return slices.Contains(keys, key)
	}
	_, found := slices.BinarySearch(keys, key)
	return found
}

// addContacts makes a contact for each of some sorted pairs, in its place among the active ones, which are indexed.
func (w *World) addContacts(pairs []pairKey) {
	old := len(w.active) - 1
	w.slots = w.slots[:0]
	for _, pair := range pairs {
		w.slots = append(w.slots, w.addContact(pair.slots()))
	}
	w.active = append(w.active, w.slots...)
	for from, pair := range slices.Backward(pairs) {
		for ; old >= 0 && w.index.keys[old] > pair; old-- {
			w.active[old+from+1] = w.active[old]
		}
		w.active[old+from+1] = w.slots[from]
	}
}

// paired reports whether two shapes have a contact. The activating list must be empty.
func (w *World) paired(a, b int32) bool {
	const few = 64 // Two large compounds may have thousands of contacts to go through.
	bodyA := w.shapes.At(a).body
	bodyB := w.shapes.At(b).body
	key := keyOf(a, b)
	degree := min(w.contactGraph.Degree(bodyA), w.contactGraph.Degree(bodyB))
	if degree <= few || !w.awake.Has(bodyA) && !w.awake.Has(bodyB) {
		return w.hasContact(bodyA, bodyB, key)
	}
	_, found := slices.BinarySearchFunc(w.active, key, func(slot int32, key pairKey) int {
		return cmp.Compare(w.contacts.At(slot).key(), key)
	})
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

// mergeActivating moves the activating contacts into their places among the active ones.
func (w *World) mergeActivating() {
	slices.SortFunc(w.activating, w.compareContacts)
	old := len(w.active) - 1
	w.active = append(w.active, w.activating...)
	for to, from := len(w.active)-1, len(w.activating)-1; from >= 0; to-- {
		if old >= 0 && w.compareContacts(w.active[old], w.activating[from]) > 0 {
			w.active[to] = w.active[old]
			old--
		} else {
			w.active[to] = w.activating[from]
			from--
		}
	}
	w.activating = w.activating[:0]
}

package physics

import "tumbledown/sim/physics/internal/store"

// heldContact is a contact that is out of its pool while the pool is defragmented.
type heldContact struct {
	contact
	manifolds   int
	overlapping bool
}

// defragmentContacts stores the active contacts in the order in which they are visited, once many are out
// of it. A large world would otherwise wait on memory at every one. No result depends on a contact's slot.
func (w *World) defragmentContacts() {
	const (
		fewest = 1000 // Fewer fit in a cache in any order.
		oneIn  = 25
	)
	strays := 0
	for i := 1; i < len(w.active); i++ {
		if w.active[i] < w.active[i-1] {
			strays++
		}
	}
	if len(w.active) < fewest || strays*oneIn < len(w.active) {
		return
	}

	w.heldContacts = w.heldContacts[:0]
	w.heldManifolds = w.heldManifolds[:0]
	for _, slot := range w.active {
		c, before := w.contacts.At(slot), len(w.heldManifolds)
		for m := range w.manifoldsOf(c) {
			w.heldManifolds = append(w.heldManifolds, *m)
		}
		w.heldContacts = append(w.heldContacts, heldContact{*c, len(w.heldManifolds) - before, w.overlapping.Has(slot)})
		w.releaseContact(slot)
	}
	store.SortFree(&w.contacts)
	store.SortFree(&w.manifolds)
	w.packedPoints = 0 // They are to follow.

	manifolds := w.heldManifolds
	for i := range w.heldContacts {
		held := &w.heldContacts[i]
		held.first = w.storeManifolds(manifolds[:held.manifolds])
		manifolds = manifolds[held.manifolds:]
		w.active[i] = w.storeContact(held.contact)
		if held.overlapping {
			w.overlapping.Add(w.active[i])
		}
	}
}

package physics

import "tumbledown/sim/physics/internal/store"

// heldContact is a contact that is out of its pool while the pool is defragmented.
type heldContact struct {
	contact
	bodyA, bodyB int32
	overlapping  bool
}

// defragmentContacts stores the contacts afresh, the active ones in the order in which they are visited. A visit
// to one that is out of order waits on memory, so it does that once such visits have cost about as much as it does.
// No result depends on a contact's slot.
func (w *World) defragmentContacts() {
	const fewest = 1000 // Fewer fit in a cache in any order.
	if len(w.active) < fewest {
		return
	}
	var last int32
	strays := 0
	for _, slot := range w.active {
		if slot < last {
			strays++
		}
		last = slot
	}
	w.strayVisits += strays
	if 2*w.strayVisits < store.Len(&w.contacts) {
		return
	}

	w.strayVisits = 0
	w.heldContacts = w.heldContacts[:0]
	w.heldManifolds = w.heldManifolds[:0]
	for i, slot := range w.active {
		w.holdContact(slot)
		w.active[i] = int32(i + 1)
	}
	if len(w.active) < store.Len(&w.contacts) {
		for slot, c := range store.All(&w.contacts) {
			if !c.active {
				w.holdContact(slot)
			}
		}
	}

	copy(store.Refill(&w.manifolds, len(w.heldManifolds)), w.heldManifolds)
	w.packedPoints = 0 // They are to follow.
	w.contactGraph.Clear()
	w.overlapping.Clear()
	contacts := store.Refill(&w.contacts, len(w.heldContacts))
	for i := range w.heldContacts {
		held, slot := &w.heldContacts[i], int32(i+1)
		contacts[i] = held.contact
		w.contactGraph.Link(slot, held.bodyA, held.bodyB)
		if held.overlapping {
			w.overlapping.Add(slot)
		}
	}
}

// holdContact copies out a contact and its manifolds, linked by the slots that those will have.
func (w *World) holdContact(slot int32) {
	held := store.AppendStale(&w.heldContacts)
	held.contact = *w.contacts.At(slot)
	held.bodyA, held.bodyB = w.contactGraph.Nodes(slot)
	held.overlapping = w.overlapping.Has(slot)
	for link := &held.first; *link != 0; {
		m := w.manifolds.At(*link)
		*link = int32(len(w.heldManifolds) + 1)
		w.heldManifolds = append(w.heldManifolds, *m)
		link = &w.heldManifolds[len(w.heldManifolds)-1].next
	}
}

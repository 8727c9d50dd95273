package physics

import (
	"slices"

	"tumbledown/sim/physics/internal/store"
)

// Most of what a step makes of a cluster is its contacts, and mostly nothing reads those but the next step. So the
// contacts of a recalled cluster are lent to its record: the world has none of them, but for those with triggers.
// It takes them back when the cluster is no longer recalled, or when anything else is to read or change them.

// lending is the records that have contacts of the world.
type lending struct {
	borrowers []*record
	involved  store.Set // at least their bodies and neighbours
}

// lend leaves the contacts of the recalled bodies to some records, which have them as they are after this step.
func (w *World) lend(records []*record) {
	m := w.memo
	w.takeBack(func(r *record) bool {
		return slices.ContainsFunc(r.bodies, func(body int32) bool { return !w.recalled.Has(body) })
	})
	store.Copy(&m.borrowers, records)
	m.involved.CopyFrom(&w.recalled)
	if len(records) == 0 {
		return
	}
	for _, r := range records {
		for _, body := range r.neighbours {
			m.involved.Add(body)
		}
	}
	for _, list := range [...][]int32{w.activating, w.active} {
		for _, slot := range slices.Backward(list) { // Slots are given out again in the opposite order.
			a, b := w.contactGraph.Nodes(slot)
			if (w.recalled.Has(b) || w.recalled.Has(a)) && !w.contacts.At(slot).trigger {
				w.releaseContact(slot)
			}
		}
	}
	w.forgetRemoved()
}

// needContacts must come before anything outside a step reads or changes the contacts of a body.
func (w *World) needContacts(body int32) {
	if w.memo != nil && w.memo.involved.Has(body) {
		w.takeBack(func(r *record) bool {
			return slices.Contains(r.bodies, body) ||
				slices.Contains(r.neighbours, body)
		})
	}
}

func (w *World) takeAllBack() {
	if w.memo != nil {
		w.takeBack(func(*record) bool { return true })
	}
}

// forgetLent is for a world whose state is being replaced.
func (w *World) forgetLent() {
	if w.memo != nil {
		w.memo.borrowers = w.memo.borrowers[:0]
	}
}

// hasWokenNeighbour reports whether a body outside a record is now simulated, which needs all its contacts.
func (w *World) hasWokenNeighbour(r *record) bool {
	return slices.ContainsFunc(r.neighbours, func(body int32) bool {
		return w.awake.Has(body) && w.bodies.At(body).dynamic()
	})
}

// takeBack stores the contacts of the borrowers that are wanted.
func (w *World) takeBack(wanted func(*record) bool) {
	tidy := false
	w.memo.borrowers = slices.DeleteFunc(w.memo.borrowers, func(r *record) bool {
		if !wanted(r) {
			return false
		}
		if !tidy {
			w.forgetRemoved()
			tidy = true
		}
		w.storeContacts(r)
		return true
	})
}

func (w *World) storeContacts(r *record) {
	manifolds, start := r.manifolds, int32(len(w.points))
	w.points = append(w.points, r.points...)
	for i := range r.contacts {
		slot := w.storeContact(&r.contacts[i])
		c, count := w.contacts.At(slot), r.contacts[i].first
		c.first = w.storeManifolds(manifolds[:count])
		manifolds = manifolds[count:]
		for m := range w.manifoldsOf(c) {
			m.start += start
		}
		w.activating = append(w.activating, slot)
	}
}

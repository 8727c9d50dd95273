package physics

import (
	"slices"
)

// A wrong guess about one player disturbs little, so most of a rollback repeats what was done before. A world
// that remembers keeps what each step made of each cluster, with digests of all that went into that. A cluster that
// it meets again is recalled: its pairs are not searched for, collided or solved, and its contacts are left in the
// record, as lent.go says.

const (
	// memoSteps is how far back a world remembers.
	memoSteps = 32
	// A step that is being repeated records nothing if it must still simulate manyContacts. That is the
	// rollback that can least spare the time, and what has been disturbed once mostly is again.
	manyContacts = 1000
)

// memo is the records of the latest steps. It is no part of the state: with or without it, a step gives the same bits.
type memo struct {
	pages [memoSteps]page
	spare [32][]*record // by size, so that no small cluster takes up the memory of a large one

	repeated, recording bool // whether this step has been taken before, and makes new records

	clustering
	digesting
	lending
}

// page is the records of one step.
type page struct {
	step    uint32
	records []*record
}

// Remember makes a world that is rolled back reuse its earlier results for whatever a change has not reached.
// That costs it some time and memory in every step, and changes none of its results. A copy does not inherit it.
// Even to read or copy such a world may move things within it, so only one goroutine at a time may.
func (w *World) Remember() {
	if w.memo == nil {
		w.memo = &memo{}
	}
}

func (m *memo) page(step uint32) *page { return &m.pages[step%memoSteps] }

// recognise keeps the records whose bodies are as they were, and pads their shapes as predictBounds would.
// It appends those shapes to a list.
func (w *World) recognise(repadded []int32) []int32 {
	m := w.memo
	if m == nil {
		return repadded
	}
	w.digestBodies()
	p := m.page(w.steps)
	m.repeated = p.step == w.steps
	p.step = w.steps
	w.keepRecords(p, func(r *record) bool { return m.repeated && w.digestOf(r.bodies).own == r.digest.own })
	for _, r := range p.records {
		for _, s := range r.searches {
			w.shapes.At(s.shape).padded = s.padded
			repadded = append(repadded, s.shape)
		}
	}
	return repadded
}

// recall keeps those whose contacts and surroundings are the same too, so that their bodies are not simulated.
func (w *World) recall() {
	m := w.memo
	if m == nil {
		return
	}
	p := m.page(w.steps)
	m.moved.CopyFrom(&w.moved)
	w.takeBack(w.hasWokenNeighbour)
	w.digestContacts(&w.recalled)
	w.keepRecords(p, w.matches)
	for _, r := range p.records {
		for _, s := range r.searches {
			w.shapes.At(s.shape).crowded = s.crowded
			w.setHeaped(s.shape, s.heaped)
			if !r.around.triggers { // Pairs with those are in no record.
				w.moved.Remove(s.shape)
			}
		}
	}
	w.lend(p.records)
	m.recording = !m.repeated || len(w.active)+len(w.activating) < manyContacts
	if m.recording {
		for _, slot := range m.skipped {
			w.digestContact(slot)
		}
	}
}

// keepRecords releases those of a page that are not wanted, and leaves the bodies of the rest as the recalled.
func (w *World) keepRecords(p *page, wanted func(*record) bool) {
	w.recalled.Clear()
	p.records = slices.DeleteFunc(p.records, func(r *record) bool {
		if !wanted(r) {
			w.memo.release(r)
			return true
		}
		w.recalled.AddAll(r.bodies)
		return false
	})
}

// isRecalled reports whether a record has the contact of two shapes, if they are to have one.
func (w *World) isRecalled(a, b *shape) bool {
	return (w.recalled.Has(a.body) || w.recalled.Has(b.body)) && !a.trigger && !b.trigger
}

// replayMemo does for the recalled clusters what the solver would.
func (w *World) replayMemo() {
	if w.memo == nil {
		return
	}
	for _, r := range w.memo.page(w.steps).records {
		for i := range r.joints {
			w.joints.At(r.joints[i].slot).cache = r.joints[i].cache
		}
		for i, slot := range r.bodies {
			b, from := w.bodies.At(slot), &r.results[i]
			b.velocity = from.velocity
			b.spin = from.spin
			b.restTicks = from.restTicks
			w.paths[slot] = from.path
			if from.diverted {
				w.diverted.Add(slot)
			}
		}
		w.impacts = append(w.impacts, r.impacts...)
	}
	w.takeBack(w.hasWokenNeighbour)
}

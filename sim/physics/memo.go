package physics

import (
	"math/bits"
	"slices"

	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/solver"
	"tumbledown/sim/physics/internal/store"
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

	repeated, recording bool // this step

	clustering
	digesting
	lending
}

// page is the records of one step.
type page struct {
	step    uint32
	records []*record
}

// record is what a step made of a cluster.
type record struct {
	bodies, neighbours []int32
	digest             digest // as the step began
	extent
	around surroundings

	searches  []search
	results   []result // of its bodies
	joints    []jointResult
	contacts  []contact // those that were left; first is how many manifolds each has
	manifolds []manifold
	points    []point
	impacts   []Impact
}

// search is a shape that looked for neighbours.
type search struct {
	shape           int32
	padded          geom.Box
	crowded, heaped bool
}

// result is a body as the solver left it.
type result struct {
	velocity, spin geom.Vec3
	path           path
	restTicks      uint8
	diverted       bool
	contacts       uint64 // the sum of their digests
}

type jointResult struct {
	slot  int32
	cache solver.JointCache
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
func (w *World) recognise() {
	m := w.memo
	if m == nil {
		return
	}
	w.digestBodies()
	p := m.page(w.steps)
	m.repeated = p.step == w.steps
	p.step = w.steps
	w.keepRecords(p, func(r *record) bool { return m.repeated && w.digestOf(r.bodies).own == r.digest.own })
	repadded := &w.repadding.repadded[0]
	for _, r := range p.records {
		for _, s := range r.searches {
			w.shapes.At(s.shape).padded = s.padded
			*repadded = append(*repadded, s.shape)
		}
	}
}

// recall keeps those whose contacts and surroundings are too, and takes them out of the rest of the step.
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
		for _, slot := range r.bodies {
			w.recalled.Add(slot)
		}
		return false
	})
}

func sizeClass(bodies []int32) int { return bits.Len(uint(len(bodies))) }

// isRecalled reports whether a record has the contact of two shapes, if they are to have one.
func (w *World) isRecalled(a, b *shape) bool {
	return (w.recalled.Has(a.body) || w.recalled.Has(b.body)) && !a.trigger && !b.trigger
}

// startRecords begins a record for each cluster that is about to be simulated.
func (w *World) startRecords() {
	m := w.memo
	if m == nil || !m.recording {
		return
	}
	m.find(w)
	for i := range m.clusters {
		c := &m.clusters[i]
		if c.contacts.length+c.joints.length == 0 { // Free flight costs less than its record.
			continue
		}
		r := m.newRecord(c.bodies.of(m.bodies))
		r.neighbours = append(r.neighbours, c.neighbours.of(m.neighbours)...)
		r.digest = w.digestOf(r.bodies)
		r.extent = w.extentOf(r.bodies)
		if around, usable := w.surroundings(r); usable {
			r.around = around
			c.record = r
		} else {
			m.release(r)
		}
	}
	for slot := range m.moved.All() {
		if s := w.shapes.At(slot); m.inside.Has(s.body) {
			if r := m.clusters[m.parent[s.body]].record; r != nil {
				r.searches = append(r.searches, search{slot, s.padded, s.crowded, s.heaped})
			}
		}
	}
}

func (m *memo) release(r *record) {
	spare := &m.spare[sizeClass(r.bodies)]
	*spare = append(*spare, r)
}

func (m *memo) newRecord(bodies []int32) *record {
	spare := &m.spare[sizeClass(bodies)]
	if len(*spare) == 0 {
		return &record{bodies: slices.Clone(bodies)}
	}
	r := (*spare)[len(*spare)-1]
	*spare = (*spare)[:len(*spare)-1]
	*r = record{
		bodies: append(r.bodies[:0], bodies...), neighbours: r.neighbours[:0], searches: r.searches[:0],
		results: r.results[:0], joints: r.joints[:0], contacts: r.contacts[:0], manifolds: r.manifolds[:0],
		points: r.points[:0], impacts: r.impacts[:0],
	}
	return r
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

// recordResults fills in the new records. It must come before any path is cut short, which depends on other clusters.
func (w *World) recordResults() {
	m := w.memo
	if m == nil || !m.recording {
		return
	}
	for i := range m.clusters {
		if c := &m.clusters[i]; c.record != nil {
			w.recordCluster(c, c.record)
		}
	}
	for _, impact := range w.impacts {
		if i := m.clusterOf(int32(impact.A), int32(impact.B)); i >= 0 && m.clusters[i].record != nil {
			m.clusters[i].record.impacts = append(m.clusters[i].record.impacts, impact)
		}
	}
}

func (w *World) recordCluster(c *cluster, r *record) {
	m := w.memo
	woke := func(body int32) bool { return m.sleepers.Has(body) && w.awake.Has(body) }
	c.woke = slices.ContainsFunc(r.neighbours, woke)
	for _, slot := range c.joints.of(m.joints) {
		r.joints = append(r.joints, jointResult{slot, w.joints.At(slot).cache})
	}
	for _, slot := range r.bodies {
		m.digests[slot].contacts = 0
	}
	for _, slot := range c.contacts.of(m.contacts) {
		if store.Used(&w.contacts, slot) {
			w.digestContact(slot)
			w.recordContact(r, w.contacts.At(slot))
		}
	}
	for _, slot := range r.bodies {
		b := w.bodies.At(slot)
		r.results = append(r.results,
			result{b.velocity, b.spin, w.paths[slot], b.restTicks, w.diverted.Has(slot), m.digests[slot].contacts})
	}
}

// fileRecords keeps the new records, but for those of clusters that woke something or fell asleep.
func (w *World) fileRecords() {
	m := w.memo
	if m == nil {
		return
	}
	p := m.page(w.steps)
	for _, c := range m.clusters {
		switch {
		case c.record == nil:
		case c.woke || slices.ContainsFunc(c.record.bodies, w.asleep):
			m.release(c.record)
		default:
			p.records = append(p.records, c.record)
		}
	}
	m.clusters = m.clusters[:0]
	if m.page(w.steps+1).step != w.steps+1 { // The rollback is over.
		w.takeAllBack()
	}
}

func (w *World) asleep(body int32) bool { return !w.awake.Has(body) }

func (w *World) recordContact(r *record, c *contact) {
	before := len(r.manifolds)
	for m := range w.manifoldsOf(c) {
		r.manifolds = append(r.manifolds, *m)
		r.manifolds[len(r.manifolds)-1].start = int32(len(r.points))
		for i := range m.count {
			r.points = append(r.points, w.points[m.start+i])
		}
	}
	r.contacts = append(r.contacts, *c)
	r.contacts[len(r.contacts)-1].first = int32(len(r.manifolds) - before)
}

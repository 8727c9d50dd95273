package physics

import (
	"math/bits"
	"slices"

	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/solver"
	"tumbledown/sim/physics/internal/store"
)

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

func sizeClass(bodies []int32) int { return bits.Len(uint(len(bodies))) }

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

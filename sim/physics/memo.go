package physics

import (
	"unsafe"

	"github.com/zeebo/xxh3"

	"tumbledown/sim/physics/internal/solver"
	"tumbledown/sim/physics/internal/store"
)

// A wrong guess about one player disturbs little, so most of a rollback repeats what was done before. A world
// that remembers keeps what each step made of each cluster, under a digest of all that went into that.

// memoSteps is how far back a world remembers.
const memoSteps = 32

// memo is the records of the latest steps. It is no part of the state: with or without it, a step gives the same bits.
type memo struct {
	pages [memoSteps]map[int32]*record // by step, and by a cluster's first body
	clustering
	hasher xxh3.Hasher
	bytes  []byte  // on their way to that
	fresh  []int32 // the active contacts that no record covers
}

// record is what a step made of a cluster.
type record struct {
	digest      xxh3.Uint128 // zero if it is of no use
	outcomes    []outcome
	rests       []uint8 // each body's restTicks, which a touch may have reset
	jointCaches []solver.JointCache
	contacts    []contact // those that were left; first is how many manifolds each has
	manifolds   []manifold
	points      []point
	impacts     []Impact
}

// Remember makes a world that is rolled back reuse its earlier results for whatever a change has not reached.
// That costs it some time and memory in every step, and changes none of its results. A copy does not inherit it.
func (w *World) Remember() {
	if w.memo == nil {
		w.memo = &memo{}
		for i := range w.memo.pages {
			w.memo.pages[i] = map[int32]*record{}
		}
	}
}

// lookUpMemo finds the clusters whose results are on record, and returns the contacts that are left to update.
func (w *World) lookUpMemo() []int32 {
	w.recalled.Clear()
	m := w.memo
	if m == nil {
		return w.active
	}
	m.find(w)
	page := m.pages[w.steps%memoSteps]
	for i := range m.clusters {
		c := &m.clusters[i]
		bodies := c.bodies.of(m.bodies)
		c.record = page[bodies[0]]
		if c.record == nil {
			c.record = &record{}
			page[bodies[0]] = c.record
		}
		c.digest = w.digest(c)
		if c.digest != c.record.digest {
			m.fresh = append(m.fresh, c.contacts.of(m.contacts)...)
			continue
		}
		c.recalled = true
		for _, slot := range bodies {
			w.recalled.Add(slot)
		}
	}
	return m.fresh
}

// bytesOf returns the first bytes of a value, which must hold no pointer. Padding that differs costs only a miss.
func bytesOf[T any](value *T, length uintptr) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(value)), length)
}

func appendWhole[T any](b []byte, value *T) []byte {
	return append(b, bytesOf(value, unsafe.Sizeof(*value))...)
}

// digest hashes all that the narrow phase and the solver read for a cluster, and not where it is stored.
func (w *World) digest(c *cluster) xxh3.Uint128 {
	m := w.memo
	m.hasher.Reset()
	b := appendWhole(m.bytes[:0], &w.settings)
	for _, list := range [...][]int32{c.bodies.of(m.bodies), c.neighbours.of(m.neighbours)} {
		for _, slot := range list {
			id := store.ID(&w.bodies, slot)
			b = m.drain(appendWhole(appendWhole(b, &id), w.bodies.At(slot)))
			for _, s := range w.shapesOf(slot) {
				b = append(b, bytesOf(s, unsafe.Offsetof(s.leaf))...)
				b = appendWhole(b, &w.specOf(s).digest)
			}
		}
	}
	for _, slot := range c.joints.of(m.joints) {
		b = m.drain(appendWhole(b, w.joints.At(slot)))
	}
	for _, slot := range c.contacts.of(m.contacts) {
		contact := w.contacts.At(slot)
		b = m.drain(append(b, bytesOf(contact, unsafe.Offsetof(contact.first))...))
		for manifold := range w.manifoldsOf(contact) {
			b = append(append(b, 1), manifold.content()...)
			for i := range manifold.count {
				b = appendWhole(b, &w.points[manifold.start+i])
			}
		}
		b = append(b, 0)
	}
	m.bytes = b
	_, _ = m.hasher.Write(b) // It cannot fail.
	return m.hasher.Sum128()
}

// drain hashes bytes while they are still in the cache.
func (m *memo) drain(b []byte) []byte {
	if len(b) < 8192 {
		return b
	}
	_, _ = m.hasher.Write(b) // It cannot fail.
	return b[:0]
}

// content returns the bytes that do not say where it is stored.
func (m *manifold) content() []byte {
	return bytesOf(m, unsafe.Sizeof(*m))[unsafe.Offsetof(m.count):]
}

// replayMemo does for the recalled clusters what the narrow phase and the solver would.
func (w *World) replayMemo() {
	if w.memo == nil {
		return
	}
	m := w.memo
	for i := range m.clusters {
		c := &m.clusters[i]
		if !c.recalled {
			c.woke = w.anyWoke(c)
			continue
		}
		w.replayContacts(c.contacts.of(m.contacts), c.record)
		for i, slot := range c.joints.of(m.joints) {
			w.joints.At(slot).cache = c.record.jointCaches[i]
		}
		for i, slot := range c.bodies.of(m.bodies) {
			w.finishBody(slot, &c.record.outcomes[i])
			w.bodies.At(slot).restTicks = c.record.rests[i]
		}
		w.impacts = append(w.impacts, c.record.impacts...)
	}
}

func (w *World) replayContacts(slots []int32, r *record) {
	contacts, manifolds := r.contacts, r.manifolds
	start := int32(len(w.points))
	w.points = append(w.points, r.points...)
	for _, slot := range slots {
		c := w.contacts.At(slot)
		if len(contacts) == 0 || contacts[0].shapeA != c.shapeA || contacts[0].shapeB != c.shapeB {
			w.releaseContact(slot)
			continue
		}
		first, count := c.first, contacts[0].first
		if count == 1 && w.hasOneManifold(c) {
			*w.manifolds.At(first) = manifolds[0]
		} else if count != 0 || first != 0 {
			w.removeManifolds(first)
			first = w.storeManifolds(manifolds[:count])
		}
		*c = contacts[0]
		c.first = first
		for m := range w.manifoldsOf(c) {
			m.start += start
		}
		contacts = contacts[1:]
		manifolds = manifolds[count:]
	}
}

// anyWoke reports whether a neighbour of a cluster has woken. What a cluster does to a sleeper is in no record.
func (w *World) anyWoke(c *cluster) bool {
	for _, slot := range c.neighbours.of(w.memo.neighbours) {
		if w.memo.sleepers.Has(slot) && w.awake.Has(slot) {
			return true
		}
	}
	return false
}

// storeMemo records the clusters that were simulated, but for those that woke something or fell asleep.
func (w *World) storeMemo() {
	m := w.memo
	if m == nil {
		return
	}
	for i := range m.clusters {
		if c := &m.clusters[i]; !c.recalled {
			w.record(c, c.record)
		}
	}
	for _, impact := range w.impacts {
		if i := m.clusterOf(int32(impact.A), int32(impact.B)); i >= 0 && !m.clusters[i].recalled {
			m.clusters[i].record.impacts = append(m.clusters[i].record.impacts, impact)
		}
	}
}

func (w *World) record(c *cluster, r *record) {
	m := w.memo
	*r = record{
		digest: c.digest, outcomes: r.outcomes[:0], rests: r.rests[:0], jointCaches: r.jointCaches[:0],
		contacts: r.contacts[:0], manifolds: r.manifolds[:0], points: r.points[:0], impacts: r.impacts[:0],
	}
	for _, slot := range c.bodies.of(m.bodies) {
		if c.woke || !w.awake.Has(slot) {
			r.digest = xxh3.Uint128{}
			return
		}
		r.outcomes = append(r.outcomes, w.outcomes[w.memberOf[slot]])
		r.rests = append(r.rests, w.bodies.At(slot).restTicks)
	}
	for _, slot := range c.joints.of(m.joints) {
		r.jointCaches = append(r.jointCaches, w.joints.At(slot).cache)
	}
	for _, slot := range c.contacts.of(m.contacts) {
		if store.Used(&w.contacts, slot) {
			before := len(r.manifolds)
			for manifold := range w.manifoldsOf(w.contacts.At(slot)) {
				r.manifolds = append(r.manifolds, *manifold)
				r.manifolds[len(r.manifolds)-1].start = int32(len(r.points))
				r.points = append(r.points, w.pointsOf(manifold)...)
			}
			r.contacts = append(r.contacts, *w.contacts.At(slot))
			r.contacts[len(r.contacts)-1].first = int32(len(r.manifolds) - before)
		}
	}
}

package physics

import (
	"slices"
	"unsafe"

	"github.com/zeebo/xxh3"

	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/store"
)

// A memo knows a cluster by sums of hashes, so that neither the order of its parts nor where they are stored matters.
// A record keeps the sum over each body's contacts, and so those are not read again while they are lent.

// digesting is the working memory for that.
type digesting struct {
	digests []digest  // by body; meaningful for the awake
	skipped []int32   // the contacts that are in none of those yet
	moved   store.Set // the world's, before the search for pairs
	members store.Set // of one cluster
	nearby  []int32   // the other shapes within its bounds
}

// digest is of a body or a cluster. Its first part is quick to find, and mostly enough to tell that it has changed.
type digest struct {
	own      uint64 // with shapes, joints and ignored pairs
	contacts uint64 // but for those with triggers
}

// extent is what a cluster's own shapes say of where it looks for pairs.
type extent struct {
	bounds          geom.Box
	heaped, trigger bool // whether any is
}

// surroundings is all that bears on a cluster from outside it.
type surroundings struct {
	digest   uint64
	triggers bool // whether it may meet one
}

// bytesOf returns the first bytes of a value, which must hold no pointer. Padding that differs costs only a miss.
func bytesOf[T any](value *T, length uintptr) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(value)), length)
}

func hashOf[T any](value *T, seed uint64) uint64 {
	return xxh3.HashSeed(bytesOf(value, unsafe.Sizeof(*value)), seed)
}

func (w *World) hashBody(slot int32) uint64 {
	b := w.bodies.At(slot)
	return xxh3.HashSeed(bytesOf(b, unsafe.Offsetof(b.axes)), store.ID(&w.bodies, slot))
}

func (w *World) hashShape(slot int32, moved *store.Set) uint64 {
	s := w.shapes.At(slot)
	seed := w.specOf(s).digest + 2*uint64(slot)
	if moved.Has(slot) {
		seed++
	}
	return xxh3.HashSeed(bytesOf(s, unsafe.Offsetof(s.leaf))[unsafe.Offsetof(s.body):], seed)
}

// digestBodies finds the first part of each awake body's digest.
func (w *World) digestBodies() {
	m := w.memo
	store.Extend(&m.digests, len(w.bodies.Items))
	for body := range w.awake.All() {
		sum := w.hashBody(body)
		for slot := range w.shapesOf(body) {
			sum += w.hashShape(slot, &w.moved)
		}
		for slot := range w.jointGraph.Edges(body) {
			sum += hashOf(w.joints.At(slot), uint64(slot))
		}
		m.digests[body] = digest{own: sum}
	}
	for i, key := range w.ignored {
		a, b := key.slots()
		hash := hashOf(&w.ignored[i], 0)
		m.digests[a].own += hash
		m.digests[b].own += hash
	}
}

// digestContacts finds the second part for some bodies, and lists the contacts that the others still need.
func (w *World) digestContacts(bodies *store.Set) {
	m := w.memo
	m.skipped = m.skipped[:0]
	for _, list := range [...][]int32{w.active, w.activating} {
		for _, slot := range list {
			if a, b := w.contactGraph.Nodes(slot); bodies.Has(b) || bodies.Has(a) {
				w.digestContact(slot)
			} else {
				m.skipped = append(m.skipped, slot)
			}
		}
	}
	for _, r := range m.borrowers {
		for i, body := range r.bodies {
			m.digests[body].contacts = r.results[i].contacts
		}
	}
}

func (w *World) digestContact(slot int32) {
	c := w.contacts.At(slot)
	if c.trigger {
		return
	}
	hash := xxh3.Hash(bytesOf(c, unsafe.Offsetof(c.first)))
	for m := range w.manifoldsOf(c) {
		hash = xxh3.HashSeed(bytesOf(m, unsafe.Sizeof(*m))[unsafe.Offsetof(m.count):], hash)
		hash = xxh3.HashSeed(bytesOf(&w.points[m.start], uintptr(m.count)*unsafe.Sizeof(point{})), hash)
	}
	a, b := w.contactGraph.Nodes(slot)
	w.memo.digests[a].contacts += hash
	w.memo.digests[b].contacts += hash
}

// digestOf returns that of some bodies, or zero unless all are awake.
func (w *World) digestOf(bodies []int32) (sum digest) {
	for _, body := range bodies {
		if !w.awake.Has(body) {
			return digest{}
		}
		sum.own += w.memo.digests[body].own
		sum.contacts += w.memo.digests[body].contacts
	}
	return sum
}

// matches reports whether this step would make of a record's bodies what the record says.
func (w *World) matches(r *record) bool {
	gone := func(body int32) bool { return int(body) >= len(w.bodies.Items) }
	if w.digestOf(r.bodies) != r.digest || slices.ContainsFunc(r.neighbours, gone) {
		return false
	}
	around, usable := w.surroundings(r)
	return usable && around == r.around
}

// noBounds returns the box that holds nothing.
func noBounds() geom.Box {
	far := geom.V(1, 1, 1).Scale(2 * maxDistance)
	return geom.Box{Min: far, Max: far.Neg()}
}

func (w *World) extentOf(bodies []int32) extent {
	x := extent{bounds: noBounds()}
	for _, body := range bodies {
		for _, s := range w.shapesOf(body) {
			x.bounds = x.bounds.Union(s.padded)
			x.heaped = x.heaped || s.heaped
			x.trigger = x.trigger || s.trigger
		}
	}
	return x
}

// surroundings sums up the settings, a record's neighbours, and the shapes that a search for its pairs would meet.
// No record is of use if a heaped shape must pick pairs that are not in it: one outside it, or one near a trigger.
func (w *World) surroundings(r *record) (around surroundings, usable bool) {
	m := w.memo
	m.members.AddAll(r.bodies)
	defer m.members.RemoveAll(r.bodies)
	if !w.findNearby(r.bounds, len(r.bodies)) {
		return around, false
	}
	around.triggers = r.trigger
	around.digest = hashOf(&w.settings, 0)
	for _, body := range r.neighbours {
		around.digest += w.hashBody(body)
	}
	for _, slot := range m.nearby {
		s := w.shapes.At(slot)
		if w.bodies.At(s.body).def.Motion != Static && !w.meetsMember(s, r.bounds) {
			continue
		}
		if s.heaped || w.moved.Has(slot) && w.overcrowded(slot) {
			return around, false
		}
		around.digest += w.hashShape(slot, &m.moved) + w.hashBody(s.body)
		around.triggers = around.triggers || s.trigger
	}
	return around, !r.heaped || !around.triggers
}

// findNearby lists the other shapes within a cluster's bounds. It gives up if that would cost more than it can save.
func (w *World) findNearby(bounds geom.Box, members int) bool {
	m, most := w.memo, 64+members
	m.nearby = m.nearby[:0]
	visit := func(slot int32) bool {
		if s := w.shapes.At(slot); !m.members.Has(s.body) && s.leaf != 0 && s.padded.Overlaps(bounds) {
			m.nearby = append(m.nearby, slot)
		}
		return len(m.nearby) <= most
	}
	if len(w.shapes.Items) > 4*members {
		return w.neighbours(bounds, visit)
	}
	for slot := range store.All(&w.shapes) { // The trees would take longer over the cluster's own.
		visit(slot)
	}
	return len(m.nearby) <= most
}

// meetsMember reports whether a shape's padded bounds overlap any of the cluster's.
func (w *World) meetsMember(s *shape, bounds geom.Box) bool {
	within := geom.Box{Min: bounds.Min.Max(s.padded.Min), Max: bounds.Max.Min(s.padded.Max)}
	return !w.movingTree.Query(within, func(slot int32) bool {
		other := w.shapes.At(slot)
		return !w.memo.members.Has(other.body) || !other.padded.Overlaps(s.padded)
	})
}

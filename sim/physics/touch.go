package physics

import "tumbledown/sim/physics/internal/store"

// touch is a contact to solve. It has all that the stages on one thread need, so they do not wait on memory.
type touch struct {
	contact, manifold int32 // the first
	a, b              int32 // bodies
	member            int32 // one of those
	points            int16 // of the first manifold
	more              bool  // manifolds
}

// touchesAtOnce is how many active contacts make a block, which one thread looks through.
const touchesAtOnce = 256

// gatherTouches lists the touches of the members, by key, and unites the bodies of each.
func (w *World) gatherTouches() {
	blocks := (len(w.active) + touchesAtOnce - 1) / touchesAtOnce
	store.Resize(&w.touches, len(w.active))
	kept := w.touches[:0]
	for block, end := range w.task.Run(&w.pool, w, blocks, 1, (*World).findTouches) {
		kept = append(kept, w.touches[block*touchesAtOnce:end]...)
	}
	w.touches = kept
	for i := range w.touches {
		t := &w.touches[i]
		if len(w.islandJoints) > 0 {
			w.noteJointStrike(w.contacts.At(t.contact), t.a, t.b)
		}
		if w.isMember(t.a) && w.isMember(t.b) {
			w.unite(t.a, t.b)
		}
	}
}

// findTouches puts the touches of some blocks at the start of each one's part of the list, and appends where they end.
func (w *World) findTouches(from, to int, ends []int32) []int32 {
	for block := from; block < to; block++ {
		end := block * touchesAtOnce
		for _, slot := range w.active[end:min(end+touchesAtOnce, len(w.active))] {
			// This has no branch to guess, since about half of a pile's contacts touch.
			first := w.contacts.At(slot).first
			w.touches[end].contact = slot
			w.touches[end].manifold = first
			if first != 0 {
				end++
			}
		}
		kept := block * touchesAtOnce
		for i := kept; i < end; i++ {
			slot, first := w.touches[i].contact, w.touches[i].manifold
			a, b := w.contactGraph.Nodes(slot)
			body, m := b, w.manifolds.At(first)
			if !w.isMember(b) {
				body = a
			}
			if w.isMember(body) {
				t := &w.touches[kept]
				t.contact = slot
				t.manifold = first
				t.a = a
				t.b = b
				t.member = w.memberOf[body]
				t.points = int16(m.count)
				t.more = m.next != 0
				kept++
			}
		}
		ends = append(ends, int32(kept))
	}
	return ends
}

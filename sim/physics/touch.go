package physics

import "tumbledown/sim/physics/internal/store"

// touch is a contact to solve. It has all that the stages on one thread need, so they do not wait on memory.
type touch struct {
	contact, manifold int32 // the first
	a, b              int32 // bodies
	member, other     int32 // those as members; one that is no member is replaced by the other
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
		if w.islands[t.member] != w.islands[t.other] {
			w.islands.Unite(t.member, t.other)
		}
	}
}

// findTouches puts the touches of some blocks at the start of each one's part of the list, and appends where they end.
func (w *World) findTouches(from, to int, ends []int32) []int32 {
	for block := from; block < to; block++ {
		start := block * touchesAtOnce
		var touching [touchesAtOnce]int32
		count := 0
		for _, slot := range w.active[start:min(start+touchesAtOnce, len(w.active))] {
			// About half of a pile's contacts touch, and this leaves no branch to guess.
			touching[count] = slot
			count += int(min(w.contacts.At(slot).first, 1))
		}
		end := start
		for _, slot := range touching[:count] {
			if w.describeTouch(slot, &w.touches[end]) {
				end++
			}
		}
		ends = append(ends, int32(end))
	}
	return ends
}

// describeTouch fills in the touch of a contact that has a manifold, and reports whether it is to be solved.
func (w *World) describeTouch(slot int32, t *touch) bool {
	t.a, t.b = w.contactGraph.Nodes(slot)
	a, b := t.a, t.b
	if !w.isMember(a) {
		a = b
	}
	if !w.isMember(b) {
		b = a
	}
	t.contact = slot
	t.manifold = w.contacts.At(slot).first
	t.member = w.memberOf[b]
	t.other = w.memberOf[a]
	m := w.manifolds.At(t.manifold)
	t.points = int16(m.count)
	t.more = m.next != 0
	return w.isMember(b)
}

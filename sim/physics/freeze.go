package physics

import "tumbledown/sim/geom"

// Beyond appends to out, in the order of their slots, the awake dynamic bodies whose
// whole island is further from a point than radius. It changes nothing.
func (w *World) Beyond(center geom.Vec3, radius float32, out []BodyID) []BodyID {
	w.membership.Clear()
	for slot := range w.awake.All() {
		if b := w.bodies.At(slot); b.pose.Position.Distance(center) <= radius+b.reach {
			w.flood(slot)
		}
	}
	for slot := range w.awake.All() {
		if w.bodies.At(slot).dynamic() && !w.membership.Has(slot) {
			out = append(out, w.bodyID(slot))
		}
	}
	return out
}

// Freeze stops awake dynamic bodies where they are, with their islands, and puts them to sleep,
// so that they cost nothing until something wakes them. It is for a prediction that need not be whole.
func (w *World) Freeze(bodies []BodyID) {
	w.membership.Clear()
	for _, id := range bodies {
		_, first := w.find(id)
		for _, slot := range w.flood(first) {
			w.sleep(slot, first)
		}
	}
}

// flood marks and returns the island of an awake dynamic body, that body first, unless it is marked already.
func (w *World) flood(from int32) []int32 {
	w.slots = w.slots[:0]
	reach := func(slot int32) {
		if w.awake.Has(slot) && w.bodies.At(slot).dynamic() && !w.membership.Has(slot) {
			w.membership.Add(slot)
			w.slots = append(w.slots, slot)
		}
	}
	reach(from)
	for i := 0; i < len(w.slots); i++ { //nolint:intrange // the list grows
		for _, other := range w.jointGraph.Edges(w.slots[i]) {
			reach(other)
		}
		w.needContacts(w.slots[i])
		for contact, other := range w.contactGraph.Edges(w.slots[i]) {
			if w.contacts.At(contact).first != 0 {
				reach(other)
			}
		}
	}
	return w.slots
}

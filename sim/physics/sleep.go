package physics

import (
	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/store"
)

const (
	sleepSpeed = 0.05         // m/s, of a body's fastest point
	sleepTicks = TickRate / 2 // for which every body of an island must be slower
)

// Asleep reports whether a moving body is at rest and not being simulated.
func (w *World) Asleep(id BodyID) bool {
	b, _ := w.find(id)
	return b.nextAsleep != 0
}

// Wake wakes a body, and its island with it.
func (w *World) Wake(id BodyID) {
	_, slot := w.find(id)
	w.wake(slot)
}

// Awake appends the moving bodies that are awake to out.
func (w *World) Awake(out []BodyID) []BodyID {
	for slot := range w.awake.All() {
		out = append(out, w.bodyID(slot))
	}
	return out
}

// wake wakes a body's island, and starts the body's wait for sleep afresh.
func (w *World) wake(slot int32) {
	if b := w.bodies.At(slot); b.def.Motion != Static && !b.disabled {
		w.wakeIsland(slot)
		w.awake.Add(slot)
		b.restTicks = 0
	}
}

// wakeIsland wakes a body's island, if it is asleep.
func (w *World) wakeIsland(slot int32) {
	for b := w.bodies.At(slot); b.nextAsleep != 0; b = w.bodies.At(slot) {
		w.awake.Add(slot)
		for contact := range w.contactGraph.Edges(slot) {
			w.activate(contact)
		}
		slot = b.nextAsleep
		b.nextAsleep = 0
		b.restTicks = 0
	}
}

// wakeWithNeighbours wakes a body and all that it touches or is joined to, and has its contacts looked at again.
func (w *World) wakeWithNeighbours(slot int32) {
	w.wake(slot)
	w.needContacts(slot)
	for contact, other := range w.contactGraph.Edges(slot) {
		w.activate(contact)
		if w.contacts.At(contact).first != 0 && w.bodies.At(other).dynamic() {
			w.wake(other)
		}
	}
	for _, other := range w.jointGraph.Edges(slot) {
		w.wake(other)
	}
}

// keepsAwake reports whether a body keeps awake what it touches.
func (b *body) keepsAwake() bool { return b.dynamic() && b.nextAsleep == 0 || b.driven() }

// mayWake reports whether a touch with a body may have to wake it or the other.
func (b *body) mayWake() bool { return b.nextAsleep != 0 || b.def.Motion == Kinematic }

// wakeTouched wakes a body that another has touched or let go of. While it is being pushed along, it stays awake.
func (w *World) wakeTouched(slot int32, by *body) {
	switch {
	case !w.bodies.At(slot).dynamic():
	case by.driven():
		w.wake(slot)
	default:
		w.wakeIsland(slot)
	}
}

// wakeTowed lists the awake kinematic bodies, and keeps awake what is joined to one that is on the move.
func (w *World) wakeTowed() {
	store.Copy(&w.kinematic, w.shareAwake((*World).findKinematic))
	for _, slot := range w.kinematic {
		if !w.bodies.At(slot).driven() {
			continue
		}
		for _, other := range w.jointGraph.Edges(slot) {
			w.wakeTouched(other, w.bodies.At(slot))
		}
	}
}

func (w *World) findKinematic(from, to int, found []int32) []int32 {
	for slot := range w.awake.Part(from, to) {
		if !w.bodies.At(slot).dynamic() {
			found = append(found, slot)
		}
	}
	return found
}

// keepAwake keeps a body's island from sleeping in this step, however slow it is.
func (w *World) keepAwake(body int32) {
	if w.isMember(body) {
		w.islandOf(body).restless = true
	}
}

// sleepIslands puts to sleep each island whose bodies have all rested long enough.
// A kinematic body is an island by itself.
func (w *World) sleepIslands() {
	if !w.settings.Sleep {
		return
	}
	for i := range w.members {
		m := &w.members[i]
		first := &w.members[m.island]
		first.restless = first.restless || w.bodies.At(m.body).restTicks < sleepTicks
	}
	for i := range w.members {
		// An island is named by its first member, so that one begins the ring.
		if m, first := &w.members[i], &w.members[w.members[i].island]; !first.restless {
			w.sleep(m.body, first.body)
		}
	}
	for _, slot := range w.kinematic {
		if b := w.bodies.At(slot); !b.driven() {
			b.restTicks++
			if b.restTicks >= sleepTicks {
				w.sleep(slot, slot)
			}
		}
	}
}

// sleep stops a body and links it into the ring that begins with first, which may be itself.
func (w *World) sleep(slot, first int32) {
	b, head := w.bodies.At(slot), w.bodies.At(first)
	b.velocity = geom.Vec3{}
	b.spin = geom.Vec3{}
	b.nextAsleep = head.nextAsleep
	head.nextAsleep = slot
	w.awake.Remove(slot)
}

package physics

import (
	"bytes"
	"slices"

	"tumbledown/sim/cursor"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/solver"
	"tumbledown/sim/physics/internal/store"
)

// Restore makes w the world whose [World.AppendState] gave state, which may come from anywhere: it is checked.
// The state holds only a hash of each shape's geometry, so that is asked for by the shape's owner.
// After an error w is as it was.
func (w *World) Restore(state []byte, geometryOf func(owner uint64) Geometry) error {
	reader := &coder{in: cursor.NewReader(state), reading: true}
	r := restorer{World: NewWorld(), coder: reader, slotLimit: uint32(len(state) / 8)}
	r.settings.code(r.coder)
	for id := range r.items {
		place(r, &r.bodies, id).code(r.coder)
	}
	for id := range r.items {
		r.readShape(id, geometryOf)
	}
	for id := range r.items {
		place(r, &r.joints, id).code(r.coder)
	}
	for key := range r.items {
		r.ignored = append(r.ignored, pairKey(key))
	}
	for key := range r.items {
		r.readContact(key)
	}
	r.readEvents()
	readFree(r, &r.bodies)
	readFree(r, &r.shapes)
	readFree(r, &r.joints)

	for _, rebuild := range [...]func(){r.rebuildShapes, r.rebuildBodies, r.rebuildLinks} {
		if r.in.Err() == nil {
			rebuild()
		}
	}
	// This catches whatever is out of order, given twice or left over.
	if r.in.Err() == nil && r.need(bytes.Equal(r.AppendState(nil), state), "order") {
		w.state = r.state
		w.forgetLent()
	}
	return r.in.Err()
}

type restorer struct {
	*World
	*coder
	slotLimit uint32 // Every slot, used or free, takes 8 bytes or more.
}

// place gives a pool the slot and generation of an id.
func place[T any](r restorer, pool *store.Pool[T], id uint64) *T {
	slot := uint32(id)
	if !r.need(slot > 0 && slot <= r.slotLimit, "slot") {
		return new(T)
	}
	store.Extend(&pool.Items, int(slot)+1)
	store.Extend(&pool.Generations, int(slot)+1)
	pool.Generations[slot] = uint32(id >> 32)
	return &pool.Items[slot]
}

func readFree[T any](r restorer, pool *store.Pool[T]) {
	var free store.Set
	for id := range r.items {
		place(r, pool, id)
		if r.in.Err() == nil && r.need(!store.Used(pool, int32(id)) && !free.Has(int32(id)), "free slot") {
			free.Add(int32(id))
			pool.Free = append(pool.Free, int32(id))
		}
	}
	used := 0
	for range store.All(pool) {
		used++
	}
	r.need(used == store.Len(pool), "free slot")
}

func holds[T any](pool *store.Pool[T], slot int32) bool {
	return slot > 0 && int(slot) < len(pool.Items) && store.Used(pool, slot)
}

func (r restorer) readShape(id uint64, geometryOf func(owner uint64) Geometry) {
	s := place(r, &r.shapes, id)
	hash := uint64(0)
	moved := false
	var spec shapeSpec
	s.code(r.coder, &spec, &hash, &moved)
	if r.in.Err() != nil {
		return
	}
	spec.form = geometryOf(s.owner).form
	r.need(spec.form != (Geometry{}).form && spec.form.Hash() == hash, "shape.geometry")
	if r.need(holds(&r.bodies, s.body) && s.pose == clampPose(s.pose) &&
		s.friction >= 0 && s.friction <= maxFactor, "shape") {
		r.specify(s, spec)
	}
	if moved {
		r.moved.Add(int32(id))
	}
}

func (r restorer) readContact(key uint64) {
	c, overlapping := contact{shapeA: int32(key >> 32), shapeB: int32(key)}, false
	c.code(r.coder, &overlapping)
	last := int32(0)
	for count := r.in.Uint32(); count != 0; count = r.in.Uint32() {
		if !r.need(count <= solver.MaxPoints, "contact.points") {
			return
		}
		m := manifold{count: int32(count)}
		m.code(r.coder, r.addPoints(&m))
		slot := store.Add(&r.manifolds, &m)
		if last == 0 {
			c.first = slot
		} else {
			r.manifolds.At(last).next = slot
		}
		last = slot
	}
	if !r.need(holds(&r.shapes, c.shapeA) && holds(&r.shapes, c.shapeB), "contact") {
		return
	}
	a, b := r.shapes.At(c.shapeA), r.shapes.At(c.shapeB)
	if !r.need(a.body != b.body && !b.mesh() && !r.hasContact(a.body, b.body, c.key()), "contact") {
		return
	}
	slot := r.storeContact(&c)
	if overlapping {
		r.overlapping.Add(slot)
	}
	if c.active {
		r.activating = append(r.activating, slot)
	}
}

func (r restorer) readEvents() {
	for a := range r.items {
		impact := Impact{A: BodyID(a)}
		impact.code(r.coder)
		r.impacts = append(r.impacts, impact)
	}
	for trigger := range r.items {
		visit, key := Visit{}, visitKey{trigger: ShapeID(trigger)}
		visit.code(r.coder, &key)
		r.visits = append(r.visits, visit)
		r.visitKeys = append(r.visitKeys, key)
	}
}

// rebuildShapes also makes sure that each shape is in its body's list, once.
func (r restorer) rebuildShapes() {
	var listed store.Set
	for body, b := range store.All(&r.bodies) {
		for slot := b.firstShape; slot != 0; slot = r.shapes.At(slot).next {
			if !r.need(holds(&r.shapes, slot) && !listed.Has(slot) && r.shapes.At(slot).body == body, "body.shapes") {
				return
			}
			listed.Add(slot)
			s := r.shapes.At(slot)
			if r.need(!s.mesh() || !b.dynamic(), "shape") && !b.disabled {
				s.leaf = r.treeOf(s).Insert(s.padded, slot, s.rank(slot))
			}
			r.need(s.leaf != 0 || !r.moved.Has(slot), "shape.moved")
			r.need(!s.heaped || s.leaf != 0 && b.def.Motion != Static, "shape.heaped")
		}
	}
	r.need(listed.Len() == store.Len(&r.shapes), "body.shapes")
}

// rebuildBodies also makes sure that the sleepers form rings: each is followed by a sleeper, and no two by the same.
func (r restorer) rebuildBodies() {
	var followers store.Set
	for slot, b := range store.All(&r.bodies) {
		r.need(b.def == b.def.clamped() && b.velocity.Length() < 2*MaxSpeed && b.spin.Length() < 2*maxSpin, "body")
		r.need(b.pose.Position == clampPose(b.pose).Position &&
			geom.Abs(b.pose.Orientation.Dot(b.pose.Orientation)-1) < 0.1, "body's pose")
		r.updateMass(slot)
		moves, next := b.def.Motion != Static && !b.disabled, b.nextAsleep
		switch {
		case next == 0 && moves:
			r.awake.Add(slot)
		case next != 0:
			isSleeper := holds(&r.bodies, next) && r.bodies.At(next).nextAsleep != 0
			if r.need(moves && isSleeper && !followers.Has(next), "body.asleep") {
				followers.Add(next)
			}
		}
	}
}

func (r restorer) rebuildLinks() {
	for slot, j := range store.All(&r.joints) {
		if r.need(holds(&r.bodies, j.b) && (j.a == 0 || holds(&r.bodies, j.a)) &&
			j.a != j.b && j.params.Kind.Valid(), "joint") {
			r.linkJoint(slot)
		}
	}
	for _, key := range r.ignored {
		low, high := key.slots()
		r.need(holds(&r.bodies, low) && holds(&r.bodies, high), "ignored pair")
	}
	r.need(slices.IsSorted(r.ignored), "ignored pair")
}

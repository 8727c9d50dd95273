package physics

import (
	"slices"

	"tumbledown/sim/physics/internal/store"
)

// encode is the one walk over the state, for checksums and for naming a difference.
// It leaves out what follows from the rest, and a test holds it to that.
func (w *World) encode(e *encoder) {
	e.vector("settings.gravity", w.settings.Gravity)
	e.flag("settings.sleep", w.settings.Sleep)
	for slot, b := range w.bodies.All() {
		e.item("body", w.bodies.ID(slot), b.owner)
		b.encode(e)
	}
	e.endList("body")
	for slot, s := range w.shapes.All() {
		e.item("shape", w.shapes.ID(slot), s.owner)
		s.encode(e)
		e.flag("shape.moved", w.moved.Has(slot))
	}
	e.endList("shape")
	for slot, j := range w.joints.All() {
		e.item("joint", w.joints.ID(slot), w.bodies.At(j.b).owner)
		j.encode(e)
	}
	e.endList("joint")
	for _, key := range w.ignored {
		low, _ := key.slots()
		e.item("ignored", uint64(key), w.bodies.At(low).owner)
	}
	e.endList("ignored")
	w.encodeContacts(e)
	w.encodeEvents(e)
	encodeFree(e, "free.body", &w.bodies)
	encodeFree(e, "free.shape", &w.shapes)
	encodeFree(e, "free.joint", &w.joints)
}

// encodeFree writes what decides the ids to come.
func encodeFree[T any](e *encoder, name string, pool *store.Pool[T]) {
	for _, slot := range pool.Free {
		e.item(name, pool.ID(slot), 0)
	}
	e.endList(name)
}

func (b *body) encode(e *encoder) {
	e.long("body.owner", b.owner)
	e.vector("body.position", b.pose.Position)
	e.quat("body.orientation", b.pose.Orientation)
	e.vector("body.velocity", b.velocity)
	e.vector("body.angular_velocity", b.spin)
	e.vector("body.residue", b.residue)
	e.int("body.motion", int32(b.def.Motion))
	e.float("body.mass", b.def.Mass)
	e.vector("body.inertia_box", b.def.InertiaBox)
	e.float("body.linear_drag", b.def.LinearDrag)
	e.float("body.angular_drag", b.def.AngularDrag)
	e.float("body.gravity_scale", b.def.GravityScale)
	e.flag("body.upright", b.def.Upright)
	e.flag("body.weightless", b.weightless)
	e.flag("body.disabled", b.disabled)
	e.int("body.shapes", b.firstShape)
	e.int("body.asleep", b.nextAsleep)
	e.int("body.rest_ticks", int32(b.restTicks))
}

func (s *shape) encode(e *encoder) {
	e.long("shape.owner", s.owner)
	e.long("shape.geometry", s.form.Hash())
	e.pose("shape.pose", s.pose)
	e.float("shape.friction", s.friction)
	e.float("shape.restitution", s.restitution)
	e.int("shape.layers", int32(s.layers))
	e.int("shape.ignored_layers", int32(s.ignoredLayers))
	e.flag("shape.trigger", s.trigger)
	e.int("shape.body", s.body)
	e.int("shape.next", s.next)
	e.vector("shape.padded.min", s.padded.Min)
	e.vector("shape.padded.max", s.padded.Max)
}

func (j *joint) encode(e *encoder) {
	e.int("joint.a", j.a)
	e.int("joint.b", j.b)
	e.pose("joint.frame_a", j.frameA)
	e.pose("joint.frame_b", j.frameB)
	e.int("joint.kind", int32(j.rule.Kind))
	e.flag("joint.limited", j.rule.Limited)
	e.float("joint.min", j.rule.Min)
	e.float("joint.max", j.rule.Max)
	e.float("joint.swing", j.rule.Swing)
	e.float("joint.friction", j.rule.Friction)
	e.float("joint.length", j.rule.Length)
	e.float("joint.frequency", j.rule.Frequency)
	e.float("joint.damping", j.rule.Damping)
	e.vector("joint.pivot_impulse", j.memory.Pivot)
	e.vector("joint.friction_impulse", j.memory.Friction)
	e.float("joint.swing_impulse", j.memory.Swing[0])
	e.float("joint.swing_impulse", j.memory.Swing[1])
	e.float("joint.axial_impulse", j.memory.Axial)
	e.float("joint.angle", j.memory.Angle)
}

// encodeContacts writes the contacts by their B shape's body, and those of one body by key.
func (w *World) encodeContacts(e *encoder) {
	for body, b := range w.bodies.All() {
		w.slots = w.slots[:0]
		for slot := range w.contactGraph.Edges(body) {
			if w.shapes.At(w.contacts.At(slot).shapeB).body == body {
				w.slots = append(w.slots, slot)
			}
		}
		slices.SortFunc(w.slots, w.compareContacts)
		for _, slot := range w.slots {
			w.encodeContact(e, slot, b.owner)
		}
	}
	e.endList("contact")
}

func (w *World) encodeContact(e *encoder, slot int32, owner uint64) {
	c := w.contacts.At(slot)
	e.item("contact", uint64(c.shapeA)<<32|uint64(c.shapeB), owner)
	e.pose("contact.reference", c.reference)
	e.long("contact.cache", c.cache.Bits())
	e.flag("contact.listed", c.listed)
	e.flag("contact.loaded", c.loaded)
	e.flag("contact.overlapping", w.overlapping.Has(slot))
	for m := range w.manifoldsOf(c) {
		e.int("contact.points", m.count)
		e.vector("contact.normal", m.normal)
		for i := range m.count {
			p := &m.points[i]
			e.vector("contact.position", p.Position)
			e.float("contact.separation", p.Separation)
			e.int("contact.feature", int32(p.ID))
			e.float("contact.impulse", p.impulse)
		}
		e.vector("contact.friction_impulse", m.grip.Slide)
		e.float("contact.twist_impulse", m.grip.Twist)
		e.vector("touch.position", m.felt.position)
		e.vector("touch.normal", m.felt.normal)
		e.float("touch.separation", m.felt.separation)
		e.float("touch.impulse", m.felt.impulse)
	}
	e.int("contact.points", 0)
}

// encodeEvents writes the last step's lists, which the caller may read as late as the next.
func (w *World) encodeEvents(e *encoder) {
	for i := range w.impacts {
		impact := &w.impacts[i]
		e.item("impact", uint64(impact.A), w.Owner(impact.B))
		e.long("impact", uint64(impact.B))
		e.vector("impact.position", impact.Position)
		e.vector("impact.normal", impact.Normal)
		e.float("impact.speed", impact.Speed)
		e.vector("impact.velocity_a", impact.VelocityA)
		e.vector("impact.velocity_b", impact.VelocityB)
	}
	e.endList("impact")
	for i, visit := range w.visits {
		e.item("visit", uint64(w.visitKeys[i].trigger), visit.Visitor)
		e.long("visit", uint64(w.visitKeys[i].visitor))
		e.long("visit.trigger", visit.Trigger)
		e.long("visit.visitor", visit.Visitor)
		e.long("visit.body", uint64(visit.Body))
		e.flag("visit.entered", visit.Entered)
		e.flag("visit.left", visit.Left)
	}
	e.endList("visit")
}

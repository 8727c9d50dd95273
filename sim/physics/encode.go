package physics

import (
	"slices"

	"tumbledown/sim/physics/internal/collide"
	"tumbledown/sim/physics/internal/solver"
	"tumbledown/sim/physics/internal/store"
)

// encode is the one walk over the state, for checksums, snapshots and naming a difference. It leaves out
// what follows from the rest, and a test holds it to that. The methods called code serve [World.Restore] too.
func (w *World) encode(e *coder) {
	w.takeAllBack()
	w.settings.code(e)
	for slot, b := range store.All(&w.bodies) {
		e.item("body", store.ID(&w.bodies, slot), b.owner)
		b.code(e)
	}
	e.endList("body")
	for slot, s := range store.All(&w.shapes) {
		e.item("shape", store.ID(&w.shapes, slot), s.owner)
		geometry, moved := w.formOf(s).Hash(), w.moved.Has(slot)
		s.code(e, w.specOf(s), &geometry, &moved)
	}
	e.endList("shape")
	for slot, j := range store.All(&w.joints) {
		e.item("joint", store.ID(&w.joints, slot), w.bodies.At(j.b).owner)
		j.code(e)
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
func encodeFree[T any](e *coder, name string, pool *store.Pool[T]) {
	for _, slot := range pool.Free {
		e.item(name, store.ID(pool, slot), 0)
	}
	e.endList(name)
}

func (s *Settings) code(e *coder) {
	e.vector("settings.gravity", &s.Gravity)
	e.flag("settings.sleep", &s.Sleep)
}

func (b *body) code(e *coder) {
	codeLong(e, "body.owner", &b.owner)
	e.vector("body.position", &b.pose.Position)
	e.quat("body.orientation", &b.pose.Orientation)
	e.vector("body.velocity", &b.velocity)
	e.vector("body.angular_velocity", &b.spin)
	e.vector("body.residue", &b.residue)
	codeWord(e, "body.motion", &b.def.Motion)
	e.float("body.mass", &b.def.Mass)
	e.vector("body.inertia_box", &b.def.InertiaBox)
	e.float("body.linear_drag", &b.def.LinearDrag)
	e.float("body.angular_drag", &b.def.AngularDrag)
	e.float("body.gravity_scale", &b.def.GravityScale)
	e.flag("body.upright", &b.def.Upright)
	e.flag("body.weightless", &b.weightless)
	e.flag("body.disabled", &b.disabled)
	codeWord(e, "body.shapes", &b.firstShape)
	codeWord(e, "body.asleep", &b.nextAsleep)
	codeWord(e, "body.rest_ticks", &b.restTicks)
}

func (s *shape) code(e *coder, spec *shapeSpec, geometry *uint64, moved *bool) {
	codeLong(e, "shape.owner", &s.owner)
	codeLong(e, "shape.geometry", geometry)
	e.pose("shape.pose", &s.pose)
	e.float("shape.friction", &s.friction)
	e.float("shape.restitution", &s.restitution)
	e.float("shape.rolling_resistance", &spec.rolling)
	e.vector("shape.surface_velocity", &spec.belt)
	codeWord(e, "shape.layers", &spec.layers)
	codeWord(e, "shape.ignored_layers", &spec.ignoredLayers)
	e.flag("shape.trigger", &s.trigger)
	codeWord(e, "shape.body", &s.body)
	codeWord(e, "shape.next", &s.next)
	e.vector("shape.padded.min", &s.padded.Min)
	e.vector("shape.padded.max", &s.padded.Max)
	e.flags("shape.moved_heaped_crowded", moved, &s.heaped, &s.crowded)
}

func (j *joint) code(e *coder) {
	codeWord(e, "joint.a", &j.a)
	codeWord(e, "joint.b", &j.b)
	e.pose("joint.frame_a", &j.frameA)
	e.pose("joint.frame_b", &j.frameB)
	codeWord(e, "joint.kind", &j.params.Kind)
	e.flag("joint.limited", &j.params.Limited)
	e.flag("joint.collides", &j.collides)
	e.float("joint.min", &j.params.Min)
	e.float("joint.max", &j.params.Max)
	e.float("joint.swing", &j.params.Swing)
	e.float("joint.friction", &j.params.Friction)
	e.float("joint.length", &j.params.Length)
	e.float("joint.frequency", &j.params.Frequency)
	e.float("joint.damping", &j.params.Damping)
	e.float("joint.ratio", &j.params.Ratio)
	e.vector("joint.over_a", &j.params.OverA)
	e.vector("joint.over_b", &j.params.OverB)
	e.float("joint.break_force", &j.params.BreakForce)
	e.float("joint.break_torque", &j.params.BreakTorque)
	e.vector("joint.pivot_impulse", &j.cache.Pivot)
	e.vector("joint.friction_impulse", &j.cache.Friction)
	e.float("joint.swing_impulse", &j.cache.Swing[0])
	e.float("joint.swing_impulse", &j.cache.Swing[1])
	e.float("joint.axial_impulse", &j.cache.Axial)
	e.float("joint.position", &j.cache.Position)
	e.float("joint.force", &j.cache.Force)
	e.float("joint.torque", &j.cache.Torque)
	codeMotor(e, &j.params.Motor, &j.cache.Motor)
}

func codeMotor(e *coder, m *solver.Motor, cache *solver.MotorCache) {
	e.float("motor.force", &m.Force)
	e.float("motor.speed", &m.Speed)
	e.float("motor.target", &m.Target)
	e.flags("motor.servo_stalled", &m.Servo, &cache.Stalled)
	e.float("motor.impulse", &cache.Impulse)
	e.float("motor.lead", &cache.Lead)
	e.float("motor.planned_speed", &cache.Speed)
	e.float("motor.mass", &cache.Mass)
	e.float("motor.load", &cache.Load)
}

// encodeContacts writes the contacts by their B shape's body, and those of one body by key.
func (w *World) encodeContacts(e *coder) {
	for body, b := range store.All(&w.bodies) {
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

func (w *World) encodeContact(e *coder, slot int32, owner uint64) {
	c := w.contacts.At(slot)
	overlapping := w.overlapping.Has(slot)
	none := int32(0)
	e.item("contact", uint64(c.shapeA)<<32|uint64(c.shapeB), owner)
	c.code(e, &overlapping)
	for m := range w.manifoldsOf(c) {
		codeWord(e, "contact.points", &m.count)
		m.code(e, w.pointsOf(m))
	}
	codeWord(e, "contact.points", &none)
}

func (c *contact) code(e *coder, overlapping *bool) {
	cache := c.cache.Bits()
	e.pose("contact.reference", &c.reference)
	codeLong(e, "contact.cache", &cache)
	if e.reading {
		c.cache = collide.CacheOf(cache)
	}
	e.flag("contact.listed", &c.active)
	e.flag("contact.loaded", &c.loaded)
	e.flag("contact.overlapping", overlapping)
}

func (m *manifold) code(e *coder, points []point) {
	e.vector("contact.normal", &m.normal)
	for i := range points {
		p := &points[i]
		e.vector("contact.position", &p.Position)
		e.float("contact.separation", &p.Separation)
		codeWord(e, "contact.feature", &p.ID)
		e.float("contact.impulse", &p.impulse)
	}
	e.vector("contact.friction_impulse", &m.friction.Slide)
	e.float("contact.twist_impulse", &m.friction.Twist)
	e.vector("touch.position", &m.reported.position)
	e.vector("touch.normal", &m.reported.normal)
	e.float("touch.separation", &m.reported.separation)
	e.float("touch.impulse", &m.reported.impulse)
}

// encodeEvents writes the last step's lists, which the caller may read as late as the next.
func (w *World) encodeEvents(e *coder) {
	for i := range w.impacts {
		impact := &w.impacts[i]
		e.item("impact", uint64(impact.A), w.Owner(impact.B))
		impact.code(e)
	}
	e.endList("impact")
	for i := range w.visits {
		e.item("visit", uint64(w.visitKeys[i].trigger), w.visits[i].Visitor)
		w.visits[i].code(e, &w.visitKeys[i])
	}
	e.endList("visit")
}

func (i *Impact) code(e *coder) {
	codeLong(e, "impact", &i.B)
	e.vector("impact.position", &i.Position)
	e.vector("impact.normal", &i.Normal)
	e.float("impact.speed", &i.Speed)
	e.vector("impact.velocity_a", &i.VelocityA)
	e.vector("impact.velocity_b", &i.VelocityB)
}

func (v *Visit) code(e *coder, key *visitKey) {
	codeLong(e, "visit", &key.visitor)
	codeLong(e, "visit.trigger", &v.Trigger)
	codeLong(e, "visit.visitor", &v.Visitor)
	codeLong(e, "visit.body", &v.Body)
	e.flag("visit.entered", &v.Entered)
	e.flag("visit.left", &v.Left)
}

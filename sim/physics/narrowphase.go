package physics

import (
	"slices"

	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/collide"
)

// encounter is a contact's shapes and bodies as they are now.
type encounter struct {
	shapeA, shapeB *shape
	bodyA, bodyB   *body
}

func (w *World) encounterOf(shapeA, shapeB int32) encounter {
	a, b := w.shapes.At(shapeA), w.shapes.At(shapeB)
	return encounter{a, b, w.bodies.At(a.body), w.bodies.At(b.body)}
}

// relative returns shape B in shape A's space, and how that space is turned.
func (e *encounter) relative() (pose geom.Pose, frame geom.Quat) {
	a, b := e.shapeA.placement(e.bodyA), e.shapeB.placement(e.bodyB)
	b.Position = b.Position.Add(e.bodyA.offsetTo(e.bodyB))
	return a.Relative(b), a.Orientation
}

// travel returns how far B is about to move as A sees it, in the world's axes.
func (e *encounter) travel() geom.Vec3 { return e.bodyB.velocity.Sub(e.bodyA.velocity).Scale(horizon) }

// updateContacts brings the manifolds of the active contacts up to date, wakes
// what is newly touched, and leaves the active list with the contacts of awake bodies.
func (w *World) updateContacts() {
	w.mergeJoining()
	w.approaches = w.approaches[:0]
	for _, slot := range w.active {
		w.updateContact(slot)
	}
	w.rouseTowed()
	// Those that join now were asleep, so their manifolds still hold.
	w.active = slices.DeleteFunc(w.active, func(slot int32) bool {
		if !w.contacts.Used(slot) {
			return true
		}
		if a, b := w.contactGraph.Nodes(slot); w.awake.Has(a) || w.awake.Has(b) {
			return false
		}
		w.contacts.At(slot).listed = false
		return true
	})
	w.mergeJoining()
}

func (w *World) updateContact(slot int32) {
	c := w.contacts.At(slot)
	e := w.encounterOf(c.shapeA, c.shapeB)
	switch {
	case !e.shapeA.padded.Overlaps(e.shapeB.padded):
		w.removeContact(slot)
	case e.shapeA.trigger || e.shapeB.trigger:
		w.overlapping.Remove(slot)
		if w.overlaps(&e) {
			w.overlapping.Add(slot)
		} else {
			pose, frame := e.relative()
			w.approaches = append(w.approaches, approach{c.shapeA, c.shapeB, pose, frame})
		}
	default:
		touched := c.first != 0
		w.collide(c, &e)
		if touches := c.first != 0; touches != touched || touches && (e.bodyA.stirs() || e.bodyB.stirs()) {
			w.rouseTouched(e.shapeA.body, e.bodyB)
			w.rouseTouched(e.shapeB.body, e.bodyA)
		}
	}
}

// overlaps reports whether two shapes share a point. If one is a mesh, it must be A.
func (w *World) overlaps(e *encounter) bool {
	if !e.shapeA.bounds.Overlaps(e.shapeB.bounds) {
		return false
	}
	pose, _ := e.relative()
	return w.collider.Overlaps(&e.shapeA.form, &e.shapeB.form, pose)
}

// collide finds a contact's manifolds, unless those that it has still serve.
func (w *World) collide(c *contact, e *encounter) {
	travel := e.travel()
	swing := e.shapeA.swing(e.bodyA) + e.shapeB.swing(e.bodyB)
	margin := collide.Margin + swing
	if c.first == 0 && !swept(e.shapeB.bounds, travel).Pad(margin).Overlaps(e.shapeA.bounds) {
		return
	}
	pose, frame := e.relative()
	if c.drift(pose, e.shapeB.outer)+travel.Length()+swing < w.tolerance(c, e) {
		return
	}
	c.reference = w.lookAhead(c, e, pose, frame.Unrotate(travel), margin)
	w.setManifolds(c, w.found)
}

// drift bounds how far any point of B has moved in A's space since the manifolds were found.
func (c *contact) drift(pose geom.Pose, radius float32) float32 {
	if c.reference.Orientation == (geom.Quat{}) {
		return maxDistance
	}
	halfSine := pose.Orientation.Mul(c.reference.Orientation.Inverse()).Vector().Length()
	return pose.Position.Distance(c.reference.Position) + float32(2*halfSine*radius)
}

// tolerance returns the drift up to which a contact's manifolds are kept, as in Jolt and Box3D.
func (w *World) tolerance(c *contact, e *encounter) float32 {
	switch {
	case c.first == 0:
		return collide.Margin / 2
	case e.shapeA.form.Kind() == collide.Sphere || e.shapeB.form.Kind() == collide.Sphere:
		return 0 // A kept point would stop it rolling, and a new one is cheap.
	case w.manifolds.At(c.first).count > 2: // Face lies on face.
		return geom.Min(collide.Slop, float32(e.shapeB.inner*0.05))
	}
	return geom.Min(collide.Slop/5, float32(e.shapeB.inner*0.01))
}

package physics

import (
	"iter"

	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/collide"
	"tumbledown/sim/physics/internal/store"
)

// ShapeID names a shape. Zero is none.
type ShapeID uint64

// ShapeDef describes a shape. Several on one body make a compound.
type ShapeDef struct {
	Geometry Geometry
	Pose     geom.Pose // in the body's space
	// A pair's friction is the geometric mean, and its restitution the greater.
	Friction, Restitution float32
	// Against rolling, a pair has a torque of the greater of these, times the normal force and the radius.
	RollingResistance float32
	// SurfaceVelocity, in the body's space, makes it a conveyor.
	SurfaceVelocity geom.Vec3
	// A trigger has no mass and stops nothing. It reports the solid shapes of moving bodies as [Visit]s.
	Trigger bool
	// A pair is skipped if either's Layers meet the other's IgnoredLayers.
	Layers, IgnoredLayers uint32
	// More promises that the body is about to get another shape, so that its mass is worked out once, at the last.
	More bool
}

// shape begins with what its contacts read in every tick, which then takes few cache lines.
type shape struct {
	bounds geom.Box // in the world
	// the radii of two balls about its centroid: one that it holds, and one that holds it
	inner, outer float32
	// how far its surface comes forward for each radian that it turns about its centroid
	turnRadius float32
	spec       int32

	// A memo's digest begins here, since those follow from the rest.
	body                  int32
	arm                   geom.Vec3 // from a moving body's centre to its centroid, in the body's space
	friction, restitution float32
	trigger               bool
	centred               bool // its pose changes nothing
	heaped                bool // as it was when it last looked for neighbours
	crowded               bool // likewise
	rollsOrConveys        bool
	kind                  collide.Kind
	padded                geom.Box // as the broad phase has them

	pose geom.Pose // in its body's space
	next int32     // the body's next shape

	// And it ends here.
	leaf  int32 // in a tree; 0 while its body is disabled
	owner uint64
}

func (s *shape) mesh() bool { return s.kind == collide.Triangles }

// placement returns the shape's pose about its body's origin, in the world's axes.
func (s *shape) placement(b *body) geom.Pose {
	if s.centred {
		return geom.Pose{Orientation: b.pose.Orientation}
	}
	return geom.Pose{Orientation: b.pose.Orientation}.Mul(s.pose)
}

func (s *shape) worldPose(b *body) geom.Pose {
	pose := s.placement(b)
	pose.Position = pose.Position.Add(b.pose.Position)
	return pose
}

// specify gives a shape its spec, and works out what follows from that and its pose.
func (w *World) specify(s *shape, spec shapeSpec) {
	s.spec = w.retainSpec(spec)
	s.kind = spec.form.Kind()
	s.centred = s.pose == geom.At(geom.Vec3{})
	s.rollsOrConveys = spec.rolling != 0 || spec.belt != (geom.Vec3{})
	s.inner, s.outer = spec.form.Radii()
	s.turnRadius = spec.form.TurnRadius()
	s.bounds = spec.form.Bounds(s.worldPose(w.bodies.At(s.body)))
}

// shapesOf visits a body's shapes, the newest first.
func (w *World) shapesOf(body int32) iter.Seq2[int32, *shape] {
	return func(yield func(int32, *shape) bool) {
		for slot := w.bodies.At(body).firstShape; slot != 0; slot = w.shapes.At(slot).next {
			if !yield(slot, w.shapes.At(slot)) {
				return
			}
		}
	}
}

// AddShape gives a body a shape, and works out its mass afresh. The owner is the caller's to give
// a meaning. It returns 0 for a stale body, the zero Geometry, or a mesh on a dynamic body.
func (w *World) AddShape(id BodyID, owner uint64, def ShapeDef) ShapeID {
	b, body := w.find(id)
	if body == 0 || def.Geometry == (Geometry{}) || def.Geometry.form.Kind() == collide.Triangles && b.dynamic() {
		return 0
	}
	s := shape{
		owner: owner, pose: clampPose(def.Pose), trigger: def.Trigger, body: body, next: b.firstShape,
		friction: geom.Within(def.Friction, 0, maxFactor), restitution: geom.Within(def.Restitution, 0, 1),
	}
	w.specify(&s, shapeSpec{
		form: def.Geometry.form, layers: def.Layers, ignoredLayers: def.IgnoredLayers,
		rolling: geom.Within(def.RollingResistance, 0, maxFactor),
		belt:    vectorWithin(def.SurfaceVelocity, -MaxSpeed, MaxSpeed),
	})
	b.firstShape = store.Add(&w.shapes, &s)
	w.addLeaf(b.firstShape)
	if !def.More {
		w.updateMass(body)
	}
	w.wake(body)
	return ShapeID(store.ID(&w.shapes, b.firstShape))
}

// RemoveShape takes a shape from its body, and wakes the body and what the shape touched.
func (w *World) RemoveShape(id ShapeID) {
	slot := store.Find(&w.shapes, uint64(id))
	if slot == 0 {
		return
	}
	s := w.shapes.At(slot)
	body := s.body
	w.wake(body)
	w.needContacts(body)
	for contact := range w.contactGraph.Edges(body) {
		if c := w.contacts.At(contact); c.shapeA == slot || c.shapeB == slot {
			w.removeContact(contact)
		}
	}
	w.removeLeaf(slot)
	link := &w.bodies.At(body).firstShape
	for *link != slot {
		link = &w.shapes.At(*link).next
	}
	*link = s.next
	w.releaseShape(slot)
	w.updateMass(body)
}

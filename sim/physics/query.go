package physics

import (
	"slices"

	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/collide"
)

// Filter says which shapes a query sees. The zero value sees every solid one.
type Filter struct {
	StaticOnly bool
	Triggers   bool // triggers as well
	Except     BodyID
	// Skip, if set, hides the bodies for which it is true. It is called
	// in no set order, and must neither change the world nor query it.
	Skip func(BodyID) bool
}

func (w *World) passesFilter(f *Filter, s *shape) bool {
	id := w.bodyID(s.body)
	return (f.Triggers || !s.trigger) && id != f.Except && (f.Skip == nil || !f.Skip(id))
}

// Hit is where a ray or a cast shape first meets something.
type Hit struct {
	Body             BodyID
	Owner            uint64    // of the shape
	Position, Normal geom.Vec3 // on the surface that was hit
	Fraction         float32   // of the translation
}

// Ray returns the first surface on the way from origin. It misses a convex shape that it starts inside.
func (w *World) Ray(origin, translation geom.Vec3, f Filter) (Hit, bool) {
	if !origin.Finite() {
		return Hit{}, false
	}
	return w.firstHit(geom.Box{Min: origin, Max: origin}, translation, &f,
		func(s *shape, at geom.Pose) (collide.Hit, bool) {
			return w.collider.Ray(w.formOf(s), at.Unapply(origin), at.Orientation.Unrotate(translation))
		})
}

// Cast moves a convex shape without turning it, and returns where it stops, about 5 mm short of the
// first surface. What it starts in or against is hit, at fraction 0, only if it moves further in.
func (w *World) Cast(g Geometry, pose geom.Pose, translation geom.Vec3, f Filter) (Hit, bool) {
	if !g.prepareQuery(&pose) {
		return Hit{}, false
	}
	w.probe = g.form // The collider points to it, which would move g to the heap.
	return w.firstHit(g.Bounds(pose).Pad(collide.Slop), translation, &f,
		func(s *shape, at geom.Pose) (collide.Hit, bool) {
			return w.collider.Cast(w.formOf(s), &w.probe, at.Relative(pose), at.Orientation.Unrotate(translation))
		})
}

// prepareQuery reports whether a query can be made with g at a pose, and puts the pose in range.
func (g *Geometry) prepareQuery(pose *geom.Pose) bool {
	ok := *g != Geometry{} && g.form.Kind() != collide.Triangles && finitePose(*pose)
	*pose = clampPose(*pose)
	return ok
}

// firstHit returns the nearest hit, and of equally near ones that on the shape in the lowest slot.
func (w *World) firstHit(
	box geom.Box, translation geom.Vec3, f *Filter, test func(*shape, geom.Pose) (collide.Hit, bool),
) (Hit, bool) {
	if !geom.Finite(translation.LengthSq()) {
		return Hit{}, false
	}
	best, bestSlot := collide.Hit{Fraction: 1}, int32(0)
	visit := func(slot int32) float32 {
		if s := w.shapes.At(slot); w.passesFilter(f, s) {
			hit, ok := test(s, s.worldPose(w.bodies.At(s.body)))
			if ok && (bestSlot == 0 || hit.Fraction < best.Fraction ||
				hit.Fraction == best.Fraction && slot < bestSlot) {
				best, bestSlot = hit, slot
			}
		}
		return best.Fraction
	}
	w.staticTree.Sweep(box, translation, best.Fraction, visit)
	if !f.StaticOnly {
		w.movingTree.Sweep(box, translation, best.Fraction, visit)
	}
	if bestSlot == 0 {
		return Hit{}, false
	}
	s := w.shapes.At(bestSlot)
	at := s.worldPose(w.bodies.At(s.body))
	return Hit{w.bodyID(s.body), s.owner, at.Apply(best.Position),
		at.Orientation.Rotate(best.Normal), best.Fraction}, true
}

// near returns the shapes whose bounds meet those of g, by slot.
func (w *World) near(g *Geometry, pose *geom.Pose, f *Filter) []int32 {
	w.slots = w.slots[:0]
	if !g.prepareQuery(pose) {
		return nil
	}
	box := g.Bounds(*pose)
	visit := func(slot int32) bool {
		if s := w.shapes.At(slot); s.bounds.Overlaps(box) && w.passesFilter(f, s) {
			w.slots = append(w.slots, slot)
		}
		return true
	}
	w.staticTree.Query(box, visit)
	if !f.StaticOnly {
		w.movingTree.Query(box, visit)
	}
	slices.Sort(w.slots)
	return w.slots
}

// Overlap appends to out each body that a convex shape overlaps, once, in order of id.
func (w *World) Overlap(g Geometry, pose geom.Pose, f Filter, out []BodyID) []BodyID {
	start := len(out)
	for _, slot := range w.near(&g, &pose, &f) {
		s := w.shapes.At(slot)
		if w.collider.Overlaps(w.formOf(s), &g.form, s.worldPose(w.bodies.At(s.body)).Relative(pose)) {
			out = append(out, w.bodyID(s.body))
		}
	}
	slices.Sort(out[start:])
	return out[:start+len(slices.Compact(out[start:]))]
}

// Penetration is a surface that a shape is in. Moving the shape by Normal times Depth frees it from that surface.
type Penetration struct {
	Body             BodyID
	Owner            uint64 // of the shape
	Position, Normal geom.Vec3
	Depth            float32
}

// Penetrations appends to out each surface that a convex shape is in.
func (w *World) Penetrations(g Geometry, pose geom.Pose, f Filter, out []Penetration) []Penetration {
	for _, slot := range w.near(&g, &pose, &f) {
		s := w.shapes.At(slot)
		at := s.worldPose(w.bodies.At(s.body))
		var cache collide.Cache
		w.found = w.collider.Collide(w.formOf(s), &g.form, at.Relative(pose), 0, &cache, w.found[:0])
		for i := range w.found {
			if m, p := &w.found[i], deepest(&w.found[i]); p.Separation < 0 {
				out = append(out, Penetration{
					w.bodyID(s.body), s.owner, at.Apply(p.Position), at.Orientation.Rotate(m.Normal), -p.Separation,
				})
			}
		}
	}
	return out
}

// BodiesOverlap reports whether two bodies' solid shapes overlap, even if the pair is filtered out or one is disabled.
func (w *World) BodiesOverlap(idA, idB BodyID) bool {
	_, bodyA := w.find(idA)
	_, bodyB := w.find(idB)
	for slotA, a := range w.shapesOf(bodyA) {
		for slotB, b := range w.shapesOf(bodyB) {
			e := w.orderedPairOf(slotA, slotB)
			if !a.trigger && !b.trigger && !e.shapeB.mesh() && w.overlaps(&e) {
				return true
			}
		}
	}
	return false
}

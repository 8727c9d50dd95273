package physics

import (
	"iter"
	"slices"

	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/collide"
	"tumbledown/sim/physics/internal/solver"
	"tumbledown/sim/physics/internal/store"
)

// manifold is a patch where two shapes touch, or nearly, with what the solver last made of it.
type manifold struct {
	next     int32
	start    int32 // of its points in the world's list, as most have but one; a memo's digest begins after it
	count    int32
	normal   geom.Vec3 // in A's space
	friction solver.FrictionImpulse
	reported touchReport
}

type point struct {
	collide.Point // in A's space, with B at the reference
	impulse       float32
}

// touchReport is a manifold as [World.Touches] reports it, in the world's space.
type touchReport struct {
	position, normal    geom.Vec3
	separation, impulse float32
}

func (s *state) pointsOf(m *manifold) []point { return s.points[m.start : m.start+m.count] }

func (s *state) manifoldsOf(c *contact) iter.Seq[*manifold] {
	return func(yield func(*manifold) bool) {
		for slot := c.first; slot != 0; slot = s.manifolds.At(slot).next {
			if !yield(s.manifolds.At(slot)) {
				return
			}
		}
	}
}

// removeManifolds frees a contact's manifolds. Their points stay where they are until [World.packPoints].
func (w *World) removeManifolds(first int32) {
	for first != 0 {
		next := w.manifolds.At(first).next
		store.Remove(&w.manifolds, first)
		first = next
	}
}

// storeManifolds stores a contact's manifolds, whose points are stored already, and returns the first.
func (w *World) storeManifolds(manifolds []manifold) (first int32) {
	for i := range slices.Backward(manifolds) {
		slot := store.Add(&w.manifolds, &manifolds[i])
		w.manifolds.At(slot).next = first
		first = slot
	}
	return first
}

// addPoints makes room for a manifold's points at the end of the list, and returns it, to be filled in.
func (w *World) addPoints(m *manifold) []point {
	m.start = int32(len(w.points))
	w.points = slices.Grow(w.points, int(m.count))[:m.start+m.count]
	return w.pointsOf(m)
}

// packPoints drops the points that no manifold has, once the list has grown by an eighth.
// That also puts the rest in the order of their manifolds.
func (w *World) packPoints() {
	const slack = 64
	if len(w.points) <= w.packedPoints+w.packedPoints/8+slack {
		return
	}
	store.Copy(&w.heldPoints, w.points)
	end := int32(0)
	for i := range w.manifolds.Items {
		m := &w.manifolds.Items[i]
		for j := range m.count {
			w.points[end+j] = w.heldPoints[m.start+j]
		}
		m.start = end
		end += m.count
	}
	w.points = w.points[:end]
	w.packedPoints = int(end)
}

// setManifolds replaces a contact's manifolds.
func (w *World) setManifolds(c *contact, found []collide.Manifold) {
	store.Resize(&w.heldManifolds, len(found))
	for i := range slices.Backward(found) {
		m := &w.heldManifolds[i]
		*m = manifold{count: found[i].Count, normal: found[i].Normal}
		points := w.addPoints(m)
		var oldPoints []point
		if old := w.closestManifold(c, m.normal); old != nil {
			oldPoints = w.pointsOf(old)
			m.reported = old.reported
			m.friction = old.friction
			old.friction = solver.FrictionImpulse{}
		}
		inherit(points, &found[i], oldPoints)
	}
	w.removeManifolds(c.first)
	c.first = w.storeManifolds(w.heldManifolds)
	c.loaded = c.loaded && c.first != 0
}

// replaceManifold is setManifolds for the usual case, which needs no more room and so may run on any thread:
// one manifold follows one that has as many points. It reports whether that was the case.
func (s *state) replaceManifold(c *contact, found []collide.Manifold) bool {
	m := s.manifolds.At(c.first)
	if len(found) != 1 || m.next != 0 || m.count < found[0].Count {
		return false
	}
	var room [solver.MaxPoints]point
	old := room[:0]
	if m.normal.Dot(found[0].Normal) > alikeNormals {
		old = room[:copy(room[:], s.pointsOf(m))]
	} else {
		*m = manifold{start: m.start}
	}
	m.normal = found[0].Normal
	m.count = found[0].Count
	inherit(s.pointsOf(m), &found[0], old)
	return true
}

// alikeNormals is the cosine of 37°, within which a manifold takes over the impulses of an old one.
const alikeNormals = 0.8

// closestManifold returns the manifold of a contact that faces most nearly along a normal, if any is near.
func (s *state) closestManifold(c *contact, normal geom.Vec3) (best *manifold) {
	nearest := float32(alikeNormals)
	for m := range s.manifoldsOf(c) {
		if cosine := m.normal.Dot(normal); cosine > nearest {
			best, nearest = m, cosine
		}
	}
	return best
}

// inherit fills in the points that were found, and moves the impulses out of the old ones. It matches them
// by feature and failing that by place: where faces are flush, rounding decides which features meet.
func inherit(points []point, found *collide.Manifold, old []point) {
	const near = 2 * collide.Margin
	for i := range points {
		points[i] = point{Point: found.Points[i]}
	}
	for _, byPlace := range [...]bool{false, true} {
		for i := range points {
			p := &points[i]
			for j := 0; j < len(old) && p.impulse == 0; j++ {
				o := &old[j]
				if o.ID == p.ID ||
					byPlace && (len(points)+len(old) == 2 || o.Position.Sub(p.Position).LengthSq() < near*near) {
					p.impulse = o.impulse
					o.impulse = 0
				}
			}
		}
	}
}

package physics

import (
	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/solver"
)

// SurfaceVelocity returns how fast a body's surface runs over the body, as a conveyor's does, at a point on it that
// has a normal.
func (w *World) SurfaceVelocity(id BodyID, point, normal geom.Vec3) geom.Vec3 {
	const margin = 0.03 // m
	b, slot := w.find(id)
	for _, s := range w.shapesOf(slot) {
		belt := w.specOf(s).belt
		if belt == (geom.Vec3{}) {
			continue
		}
		local := s.worldPose(b).Unapply(point)
		if w.formOf(s).Bounds(geom.At(geom.Vec3{})).Pad(margin).Contains(geom.Box{Min: local, Max: local}) {
			return b.pose.Orientation.Rotate(belt).Reject(normal)
		}
	}
	return geom.Vec3{}
}

// loadSurface returns a contact's rolling resistance and conveying, and keeps what is conveyed awake.
func (w *World) loadSurface(c *contact) solver.Surface {
	e := w.pairOf(c.shapeA, c.shapeB)
	specA, specB := w.specOf(e.shapeA), w.specOf(e.shapeB)
	belt := e.bodyB.pose.Orientation.Rotate(specB.belt).Sub(e.bodyA.pose.Orientation.Rotate(specA.belt))
	if belt != (geom.Vec3{}) {
		w.keepAwake(e.shapeA.body)
		w.keepAwake(e.shapeB.body)
	}
	// B is the one that is more likely to roll. Of two that are alike, it is the one that resists.
	radius := e.shapeB.inner
	if w.steadiness(c.shapeA) == w.steadiness(c.shapeB) && specA.rolling > specB.rolling {
		radius = e.shapeA.inner
	}
	return solver.Surface{Velocity: belt, Rolling: float32(geom.Max(specA.rolling, specB.rolling) * radius)}
}

package physics

import (
	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/collide"
)

// lookAhead leaves in w.found the manifolds that a pair needs for this tick, and returns
// the pose that they are for: the present one, or that at which B, on its way, meets A.
//
// The solver lets a manifold's gap close and no more. So finding it where the pair will
// meet stops any speed at the surface, with momentum kept and no time lost. Widening
// the margin instead would stop bodies at things that they only pass close by.
func (w *World) lookAhead(c *contact, e *encounter, pose geom.Pose, travel geom.Vec3, margin float32) geom.Pose {
	a, b := &e.shapeA.form, &e.shapeB.form
	at := func(fraction float32) geom.Pose {
		later := geom.Pose{Position: pose.Position.AddScaled(travel, fraction), Orientation: pose.Orientation}
		w.found = w.collider.Collide(a, b, later, margin, &c.cache, w.found[:0])
		return later
	}
	var fraction float32
	reference := at(0)
	// A convex pair has but one place to meet. A mesh may have a wall beyond its floor.
	if (len(w.found) == 0 || e.shapeA.mesh()) && travel.LengthSq() > collide.Margin*collide.Margin {
		if hit, ok := w.collider.Cast(a, b, pose, travel); ok && hit.Fraction > 0 {
			fraction = hit.Fraction
			reference = at(fraction)
		}
	}
	if c.loaded {
		return reference
	}

	// A new manifold may be a ghost: the edge of the next floor tile looks like a kerb until
	// the body is over it. So follow the path a little way in, and see whether it is still in the way.
	const tries = 3
	depth := geom.Min(collide.Slop, float32(e.shapeB.inner*0.25))
	for try := 0; try < tries && len(w.found) == 1 && fraction < 1; try++ {
		closing, gap := -w.found[0].Normal.Dot(travel), deepest(&w.found[0]).Separation
		if gap < float32(-0.5*depth) || closing <= 0 || float32(closing*(1-fraction)) <= gap {
			break
		}
		fraction = geom.Min(fraction+(gap+depth)/closing, 1)
		reference = at(fraction)
		if len(w.found) == 1 && w.found[0].Normal.Dot(travel) > 0 {
			w.found = w.found[:0] // It has passed the nearest point.
		}
	}
	return reference
}

func deepest(m *collide.Manifold) *collide.Point {
	best := &m.Points[0]
	for i := range m.Count {
		if p := &m.Points[i]; p.Separation < best.Separation {
			best = p
		}
	}
	return best
}

// clearFraction returns how much of a shift a body can make before the middle of a shape goes through
// something static. It is the last guard, for a body that the solver has sent where lookAhead did not look.
func (w *World) clearFraction(body int32, shift geom.Vec3) float32 {
	b := w.bodies.At(body)
	distance, fraction := shift.Length(), float32(1)
	for _, s := range w.shapesOf(body) {
		if s.trigger || s.mesh() || distance < float32(s.inner*0.5) {
			continue
		}
		middle := s.worldPose(b).Apply(s.centroid)
		w.staticTree.Sweep(geom.Box{Min: middle, Max: middle}, shift, 1, func(other int32) float32 {
			if o := w.shapes.At(other); !o.trigger {
				pose := o.worldPose(w.bodies.At(o.body))
				hit, ok := w.collider.Ray(&o.form, pose.Unapply(middle), pose.Orientation.Unrotate(shift))
				if ok && w.mayMeet(s, o) {
					fraction = geom.Clamp(hit.Fraction-s.inner/distance, 0, fraction)
				}
			}
			return 1
		})
	}
	return fraction
}

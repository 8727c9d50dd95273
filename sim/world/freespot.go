package world

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
)

// FreeSpot finds a place for an entity's origin, at or near want, where its collider overlaps nothing and
// its middle is in sight of from, so that it is never moved through a wall. It reports whether there is one.
func (f *Frame) FreeSpot(e ecs.Entity, want, from geom.Vec3) (geom.Vec3, bool) {
	const rings, ringSpacing, spokes = 5, 0.75, 12
	if !Colliders.Has(f, e) || Colliders.Get(f, e).Shape == Mesh {
		return want, true
	}
	geometry, local, _ := f.Geometry(e)
	shape := geom.Pose{Position: want, Orientation: f.Pose(e).Orientation}.Mul(local)
	for try := range 1 + rings*spokes {
		ring := (try + spokes - 1) / spokes
		sin, cos := geom.SinCos(float32(try-1) * (2 * geom.Pi / spokes))
		probe := shape
		probe.Position = probe.Position.AddScaled(geom.V(cos, 0, sin), float32(ring)*ringSpacing)
		if middle, free := f.workFree(geometry, probe, e); free && !f.Blocked(from, middle) {
			return want.Add(middle.Sub(shape.Position)), true
		}
	}
	return want, false
}

// workFree pushes a shape out of what it overlaps, deepest first, but only a short way.
func (f *Frame) workFree(geometry physics.Geometry, pose geom.Pose, e ecs.Entity) (geom.Vec3, bool) {
	const pushes, tolerance, furthest = 8, 0.006, 0.6
	own := func(body physics.BodyID) bool { return f.Owner(body) == e || f.isBelow(f.Owner(body), e) }
	start := pose.Position
	for range pushes {
		f.scratch.penetrations = f.Physics.Penetrations(geometry, pose,
			physics.Filter{Skip: own}, f.scratch.penetrations[:0])
		var deepest physics.Penetration
		for _, penetration := range f.scratch.penetrations {
			if penetration.Depth > deepest.Depth {
				deepest = penetration
			}
		}
		if deepest.Depth <= tolerance {
			return pose.Position, pose.Position.Distance(start) <= furthest
		}
		pose.Position = pose.Position.AddScaled(deepest.Normal, deepest.Depth)
	}
	return start, false
}

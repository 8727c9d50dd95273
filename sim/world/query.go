package world

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
)

// Awake returns the moving bodies that are awake. The slice is good until the next call.
func (f *Frame) Awake() []physics.BodyID {
	f.scratch.awake = f.Physics.Awake(f.scratch.awake[:0])
	return f.scratch.awake
}

// Touches returns a body's contacts. The slice is good until the next call.
func (f *Frame) Touches(body physics.BodyID) []physics.Touch {
	f.scratch.touches = f.Physics.Touches(body, f.scratch.touches[:0])
	return f.scratch.touches
}

// InSphere returns the bodies that reach into a sphere. The slice is good until the next call.
func (f *Frame) InSphere(center geom.Vec3, radius float32) []physics.BodyID {
	f.scratch.overlaps = f.Physics.Overlap(physics.Sphere(radius), geom.At(center), physics.Filter{}, f.scratch.overlaps[:0])
	return f.scratch.overlaps
}

// Blocked reports whether the level stands between two points. The level is whatever no force moves.
func (f *Frame) Blocked(from, to geom.Vec3) bool {
	dynamic := func(body physics.BodyID) bool { return f.Physics.Motion(body) == physics.Dynamic }
	_, hit := f.Physics.Ray(from, to.Sub(from), physics.Filter{Skip: dynamic})
	return hit
}

// FreeSpot finds a place for an entity's origin, at or near want, where its collider overlaps nothing and
// its middle is in sight of from, so that it is never moved through a wall. It reports whether there is one.
func (f *Frame) FreeSpot(e ecs.Entity, want, from geom.Vec3) (geom.Vec3, bool) {
	const rings, ringSpacing, spokes = 5, 0.75, 12
	if !Colliders.Has(f, e) || Colliders.Get(f, e).Shape == Mesh {
		return want, true
	}
	geometry, local, _ := f.geometry(e)
	shape := geom.Pose{Position: want, Orientation: f.Pose(e).Orientation}.Mul(local)
	for try := range 1 + rings*spokes {
		ring := (try + spokes - 1) / spokes
		sin, cos := geom.SinCos(float32(try-1) * (2 * geom.Pi / spokes))
		probe := shape
		probe.Position = probe.Position.AddScaled(geom.V(cos, 0, sin), float32(ring)*ringSpacing)
		if middle, free := f.workFree(geometry, probe, f.Body(e)); free && !f.Blocked(from, middle) {
			return want.Add(middle.Sub(shape.Position)), true
		}
	}
	return want, false
}

// workFree pushes a shape out of what it overlaps, deepest first, but only a short way.
func (f *Frame) workFree(geometry physics.Geometry, pose geom.Pose, except physics.BodyID) (geom.Vec3, bool) {
	const pushes, tolerance, furthest = 8, 0.006, 0.6
	start := pose.Position
	for range pushes {
		f.scratch.penetrations = f.Physics.Penetrations(geometry, pose, physics.Filter{Except: except}, f.scratch.penetrations[:0])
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

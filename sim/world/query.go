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

// Bottom returns the height of the lowest point of an entity's collider, or of its origin if it has none.
func (f *Frame) Bottom(e ecs.Entity) float32 {
	if !Colliders.Has(f, e) {
		return f.Pose(e).Position.Y
	}
	geometry, local, _ := f.Geometry(e)
	return geometry.Bounds(f.Pose(e).Mul(local)).Min.Y
}

// InSphere returns the bodies that reach into a sphere. The slice is good until the next call.
func (f *Frame) InSphere(center geom.Vec3, radius float32) []physics.BodyID {
	f.scratch.overlaps = f.Physics.Overlap(physics.Sphere(radius), geom.At(center),
		physics.Filter{}, f.scratch.overlaps[:0])
	return f.scratch.overlaps
}

// LevelRay returns where a ray first meets the level, which is whatever no force moves.
func (f *Frame) LevelRay(from, way geom.Vec3) (physics.Hit, bool) {
	dynamic := func(body physics.BodyID) bool { return f.Physics.Motion(body) == physics.Dynamic }
	return f.Physics.Ray(from, way, physics.Filter{Skip: dynamic})
}

// Blocked reports whether the level stands between two points.
func (f *Frame) Blocked(from, to geom.Vec3) bool {
	_, hit := f.LevelRay(from, to.Sub(from))
	return hit
}

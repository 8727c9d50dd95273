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

// Meeting is a moving body that touches an entity's collider, or is inside it if that is a trigger.
type Meeting struct {
	Entity  ecs.Entity // the body's
	Away    geom.Vec3  // the way from the collider to it
	Entered bool       // it came into a trigger in this tick
}

// Meetings returns the moving bodies that meet an entity or anything below it.
// A body may be listed more than once. The slice is good until the next call.
func (f *Frame) Meetings(e ecs.Entity) []Meeting {
	const touching = 0.01 // m
	meetings := f.scratch.meetings[:0]
	carrier := f.carrier(e)
	for _, touch := range f.Touches(f.Body(carrier)) {
		if (touch.Separation <= touching || touch.Impulse > 0) && f.Physics.Motion(touch.Other) != physics.Static &&
			(carrier == e || f.isBeside(touch.Position, e)) {
			meetings = append(meetings, Meeting{Entity: f.Owner(touch.Other), Away: touch.Normal.Neg()})
		}
	}
	isParent := Nodes.Get(f, e).isParent
	for _, visit := range f.Physics.Visits() {
		trigger, visitor := ecs.Entity(visit.Trigger), f.Owner(visit.Body)
		if !visit.Left && visitor != 0 && (trigger == e || isParent && f.isBelow(trigger, e)) {
			meetings = append(meetings, Meeting{visitor, f.Center(visitor).Sub(f.Center(e)).Unit(), visit.Entered})
		}
	}
	f.scratch.meetings = meetings
	return meetings
}

// isBeside reports whether a point is at an entity's collider, such as a lock that is one part of a door's body.
func (f *Frame) isBeside(point geom.Vec3, e ecs.Entity) bool {
	const margin = 0.05 // m
	if !Colliders.Has(f, e) || Colliders.Get(f, e).Trigger {
		return false
	}
	geometry, local, _ := f.Geometry(e)
	point = f.Pose(e).Unapply(point)
	return geometry.Bounds(local).Pad(margin).Contains(geom.Box{Min: point, Max: point})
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
		f.scratch.penetrations = f.Physics.Penetrations(geometry, pose, physics.Filter{Skip: own}, f.scratch.penetrations[:0])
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

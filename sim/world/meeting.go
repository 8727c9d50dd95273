package world

import (
	"iter"

	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
)

// Meeting is a moving body that touches an entity's collider, or is inside it if that is a trigger.
type Meeting struct {
	Entity  ecs.Entity // the body's
	Away    geom.Vec3  // the way from the collider to it
	Entered bool       // it came into a trigger in this tick
}

// Meetings returns the moving bodies that meet an entity or anything below it.
// A body may be listed more than once. The slice is good until the next call.
func (f *Frame) Meetings(e ecs.Entity) []Meeting {
	if !Nodes.Has(f, e) {
		return nil
	}
	meetings := f.scratch.meetings[:0]
	carrier := f.carrier(e)
	for _, touch := range f.Touches(f.Body(carrier)) {
		if (touch.Separation <= touching || touch.Impulse > 0) && f.Physics.Motion(touch.Other) != physics.Static &&
			(carrier == e || f.isBeside(touch.Position, e)) {
			meetings = append(meetings, Meeting{Entity: f.Owner(touch.Other), Away: touch.Normal.Neg()})
		}
	}
	for visit := range f.Visits(e) {
		if visitor := f.Owner(visit.Body); visitor != 0 {
			meetings = append(meetings, Meeting{visitor, f.Center(visitor).Sub(f.Center(e)).Unit(), visit.Entered})
		}
	}
	f.scratch.meetings = meetings
	return meetings
}

// Visits yields the shapes of moving bodies that are in a trigger of an entity, or of anything below it.
func (f *Frame) Visits(e ecs.Entity) iter.Seq[physics.Visit] {
	return func(yield func(physics.Visit) bool) {
		for member := range f.Family(e) {
			for _, visit := range f.Physics.VisitsTo(Nodes.Get(f, member).shape) {
				if !visit.Left && !yield(visit) {
					return
				}
			}
		}
	}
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

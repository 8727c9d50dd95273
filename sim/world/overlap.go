package world

import (
	"slices"

	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
)

// Overlap is a surface that a shape is in, with the collider that it belongs to.
type Overlap struct {
	physics.Penetration
	Entity    ecs.Entity // the collider's
	Trigger   bool
	Processor Processor
}

// Overlaps returns the solids and triggers that a convex shape is in, as far as the
// collider of an entity would meet them. The slice is good until the next call.
func (f *Frame) Overlaps(e ecs.Entity, shape physics.Geometry, pose geom.Pose) []Overlap {
	s, own, body := &f.scratch, Colliders.Get(f, e), f.Body(e)
	s.found, s.solids = s.found[:0], s.solids[:0]
	s.penetrations = f.Physics.Penetrations(shape, pose, physics.Filter{Except: body, Triggers: true}, s.penetrations[:0])
	for _, p := range s.penetrations {
		other := f.Owner(p.Body)
		if f.Physics.Motion(p.Body) != physics.Static && Nodes.Get(f, other).isParent {
			if len(s.solids) == 0 {
				s.solids = f.Physics.Penetrations(shape, pose, physics.Filter{Except: body}, s.solids)
			}
			other = f.partAt(other, p.Position, !slices.Contains(s.solids, p))
		}
		if c := Colliders.Get(f, other); own.meets(c) && !f.Physics.Ignored(body, p.Body) {
			s.found = append(s.found, Overlap{p, other, c.Trigger, c.Processor})
		}
	}
	return s.found
}

// Passes reports whether an entity's collider goes through a body, by its layers or because the two ignore each other.
func (f *Frame) Passes(e ecs.Entity, body physics.BodyID) bool {
	other := Colliders.Get(f, f.Owner(body))
	return other != nil && !Colliders.Get(f, e).meets(other) || f.Physics.Ignored(f.Body(e), body)
}

func (c *Collider) meets(other *Collider) bool {
	return c.Layers&other.Ignores == 0 && other.Layers&c.Ignores == 0
}

// partAt returns which of a body's solids, or of its triggers, a point is deepest in or nearest to, going by their bounds.
func (f *Frame) partAt(carrier ecs.Entity, point geom.Vec3, trigger bool) (part ecs.Entity) {
	var least float32
	for e := range f.Family(carrier) {
		if c := Colliders.Get(f, e); c == nil || c.Trigger != trigger || f.carrier(e) != carrier {
			continue
		}
		geometry, local, _ := f.geometry(e)
		bounds, at := geometry.Bounds(local), f.Pose(e).Unapply(point)
		out := bounds.Min.Sub(at).Max(at.Sub(bounds.Max))
		if distance := geom.Max(out.X, geom.Max(out.Y, out.Z)); part == 0 || distance < least {
			part, least = e, distance
		}
	}
	return part
}

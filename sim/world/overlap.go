package world

import (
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
// collider that an entity must have would meet them. The slice is good until the next call.
func (f *Frame) Overlaps(e ecs.Entity, shape physics.Geometry, pose geom.Pose) []Overlap {
	s := &f.scratch
	own := Colliders.Get(f, e)
	body := f.Body(e)
	s.found = s.found[:0]
	s.penetrations = f.Physics.Penetrations(shape, pose,
		physics.Filter{Except: body, Triggers: true}, s.penetrations[:0])
	for _, p := range s.penetrations {
		other := ecs.Entity(p.Owner)
		if c := Colliders.Get(f, other); own.meets(c) && !f.Physics.Ignored(body, p.Body) {
			s.found = append(s.found, Overlap{p, other, c.Trigger, c.Processor})
		}
	}
	return s.found
}

// Passes reports whether an entity's collider goes through a body, by its layers or because the two ignore each other.
func (f *Frame) Passes(e ecs.Entity, body physics.BodyID) bool {
	own, other := Colliders.Get(f, e), Colliders.Get(f, f.Owner(body))
	return own != nil && other != nil && !own.meets(other) || f.Physics.Ignored(f.Body(e), body)
}

func (c *Collider) meets(other *Collider) bool {
	return c.Layers&other.Ignores == 0 && other.Layers&c.Ignores == 0
}

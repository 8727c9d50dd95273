package enemy

import (
	"iter"

	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/monster"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// hoardTriggers yields each trigger of a hoard, with its bounds in its own space.
func hoardTriggers(f *world.Frame) iter.Seq2[ecs.Entity, geom.Box] {
	return func(yield func(ecs.Entity, geom.Box) bool) {
		for hoard := range monster.Hoards.All(f) {
			for e := range f.Family(hoard) {
				if collider := world.Colliders.Get(f, e); collider == nil || !collider.Trigger {
					continue
				}
				if geometry, local, err := f.Geometry(e); err == nil && !yield(e, geometry.Bounds(local)) {
					return
				}
			}
		}
	}
}

// hoardUnder returns the middle of the hoard that a place is in, or is just over.
func hoardUnder(f *world.Frame, place geom.Vec3) (middle geom.Vec3, found bool) {
	const rim, above = 0.3, 2 // m
	for e, bounds := range hoardTriggers(f) {
		local, around := f.Pose(e).Unapply(place), bounds.Pad(rim)
		around.Max.Y += above
		if around.Contains(geom.Box{Min: local, Max: local}) {
			return f.Pose(e).Apply(bounds.Center()), true
		}
	}
	return middle, false
}

package property

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// Disabled reports whether an entity's body is out of the physics, as a character's is while its ragdoll stands in.
func Disabled(f *world.Frame, e ecs.Entity) bool {
	return f.Body(e) != 0 && !f.Physics.Enabled(f.Body(e))
}

// Center returns an entity's centre of mass. A body that is disabled has only its origin kept up to date.
func Center(f *world.Frame, e ecs.Entity) geom.Vec3 {
	if Disabled(f, e) {
		return f.Pose(e).Position
	}
	return f.Center(e)
}

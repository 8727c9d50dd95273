// Package wiring has the sources that a level's wires start from: sensors, scales, switches and logic. It also has the
// spawner. The wires themselves are in package world. It imports player, ragdoll, grab, attack and monster.
package wiring

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/world"
)

// hasCollider reports whether an entity, or one below it, has a collider that fits.
func hasCollider(f *world.Frame, e ecs.Entity, fits func(*world.Collider) bool) bool {
	for member := range f.Family(e) {
		if collider := world.Colliders.Get(f, member); collider != nil && fits(collider) {
			return true
		}
	}
	return false
}

// Package wiring has the sources that a level's wires start from: sensors, scales, switches and logic. It also has the
// spawner. The wires themselves are in package world. It imports player, ragdoll, grab, attack and monster.
package wiring

import (
	"fmt"

	"tumbledown/sim/ecs"
	"tumbledown/sim/world"
)

// checkAlone returns the rule that a source has no other of this package on its entity, which has but one wire.
func checkAlone(kind ecs.Kind) world.Check {
	return world.Check{Kind: kind, Test: func(f *world.Frame, e ecs.Entity) error {
		for _, other := range [...]ecs.Kind{Sensors, AllScales, Switches, Logics} {
			if other != kind && f.Stores().Has(e, other) {
				return fmt.Errorf("it has a %q too, and an entity is only one source: give each its own", other.Name())
			}
		}
		return nil
	}}
}

// hasCollider reports whether an entity, or one below it, has a collider that fits.
func hasCollider(f *world.Frame, e ecs.Entity, fits func(*world.Collider) bool) bool {
	for member := range f.Family(e) {
		if collider := world.Colliders.Get(f, member); collider != nil && fits(collider) {
			return true
		}
	}
	return false
}

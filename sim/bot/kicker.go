package bot

import (
	"tumbledown/sim/action"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/monster"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// kicker runs at the nearest monster, and kicks.
type kicker struct {
	random geom.Random
	legs   legs
}

func (k *kicker) input(f *world.Frame, avatar ecs.Entity) action.State {
	const reach = 2 // m
	b := bodyOf(f, avatar)
	var nearest ecs.Entity
	for e := range monster.Monsters.All(f) {
		if nearest == 0 || b.distance(ragdoll.Center(f, e)) < b.distance(ragdoll.Center(f, nearest)) {
			nearest = e
		}
	}
	switch place := ragdoll.Center(f, nearest); {
	case !f.Physics.Enabled(f.Body(avatar)):
		b.struggle()
	case nearest == 0:
	case b.distance(place) < reach:
		b.lookAt(place)
		b.approach(place)
		b.press(world.Kick)
	default:
		k.legs.follow(&b, place, 0)
		k.legs.unstick(&b, &k.random)
		b.buttons |= world.Sprint
	}
	b.mindEdges()
	return b.input()
}

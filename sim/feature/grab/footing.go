package grab

import (
	"cmp"

	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// liftsItself reports whether a carrier's weight comes down on its own load, by way of other
// props or other carriers. Hands never tire, so such a hold would be a flying machine.
func liftsItself(f *world.Frame, e ecs.Entity, grabber *Grabber) bool {
	longestChain := 4
	if grabber.manner == Dragged { // It lifts nothing, but would ride what it stands on.
		longestChain = 1
	}
	return restsOn(f, e, ragdoll.Whole(f, grabber.held), longestChain)
}

// restsOn follows the weight of an entity through a number of loose bodies, and reports whether it reaches a load.
func restsOn(f *world.Frame, e, load ecs.Entity, bodies int) bool {
	const leastUp = 0.5
	var buffer [16]physics.Touch
	for _, touch := range f.Physics.Touches(f.Body(e), buffer[:0]) {
		if touch.Impulse == 0 || touch.Normal.Y < leastUp || f.Physics.Motion(touch.Other) != physics.Dynamic {
			continue
		}
		under := f.Owner(touch.Other)
		if ragdoll.Whole(f, under) == load ||
			bodies > 1 && restsOn(f, cmp.Or(Carrier(f, under), under), load, bodies-1) {
			return true
		}
	}
	return false
}

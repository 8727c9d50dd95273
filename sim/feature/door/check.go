package door

import (
	"errors"
	"fmt"

	"tumbledown/sim/ecs"
	"tumbledown/sim/world"
)

// check refuses a door that could not turn dynamic.
func check(f *world.Frame, e ecs.Entity) error {
	door := Locks.Get(f, e).Door
	for part, collider := range world.Colliders.All(f) {
		if collider.Shape != world.Mesh {
			continue
		}
		moves := false
		for above := part; above != 0; above = world.Nodes.Get(f, above).Parent {
			if moves = moves || world.Bodies.Has(f, above); moves && above == door {
				return fmt.Errorf(`its door turns dynamic, so %q cannot have the shape "mesh"; use "hull"`, f.Name(part))
			}
		}
	}
	return nil
}

func advise(f *world.Frame, e ecs.Entity) error {
	lock := Locks.Get(f, e)
	switch {
	case lock.Door == 0:
		return errors.New(`it has no door: name one in "door"`)
	case lock.Key != 0 && !Keys.Has(f, lock.Key):
		return fmt.Errorf(`its key, %q, has no "key" component`, f.Name(lock.Key))
	}
	for member := range f.Family(lock.Door) {
		if body := world.Bodies.Get(f, member); body != nil && body.Kinematic {
			return nil
		}
	}
	return fmt.Errorf("its door, %q, has no kinematic body to unlock", f.Name(lock.Door))
}

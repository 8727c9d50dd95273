package door

import (
	"errors"
	"fmt"

	"tumbledown/sim/ecs"
	"tumbledown/sim/world"
)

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

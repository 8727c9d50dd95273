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
	case lock.Door == 0 && !f.IsWired(e):
		return errors.New(`it has no door: name one in "door", or name the lock in a "when"`)
	case lock.Key != 0 && !Keys.Has(f, lock.Key):
		return fmt.Errorf(`its key, %q, has no "key" component`, f.Name(lock.Key))
	case Keys.Len(f) == 0 && !f.CanSpawn(Keys) && f.IsWired(e):
		return errors.New("nothing can unlock it: the level has no key")
	case lock.Door == 0:
		return nil
	}
	for member := range f.Family(lock.Door) {
		if body := world.Bodies.Get(f, member); body != nil && body.Kinematic {
			return nil
		}
	}
	return fmt.Errorf("its door, %q, has no kinematic body to unlock", f.Name(lock.Door))
}

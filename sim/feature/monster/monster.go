// Package monster is what all monsters share: a fall off the map ends one, and the end of the last completes the
// objective. Other features ask [Monsters] what one is doing, and so know no particular monster.
// It imports objective.
package monster

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/objective"
	"tumbledown/sim/world"
)

// Monsters marks each monster, whatever its feature, and has its [Status].
var Monsters = ecs.NewState[Status]("monster",
	"A monster's state. It dies if it falls off the map, and the objective is complete when all have died.")

// Death is the signal that ends a monster.
var Death = world.NewSignal[ecs.Entity]()

// System brings the mark to a game.
var System = world.System{
	Name: "monster", Help: "Marks the monsters.",
	AlwaysOn:   true,
	Components: []ecs.Kind{Monsters, Meals, Hoards},
}

// Handlers returns the handlers for a system to list, so that whatever has its component is a monster.
func Handlers(kind ecs.Kind) []world.Handler {
	return []world.Handler{
		world.OnAdd(kind, func(f *world.Frame, e ecs.Entity) { Monsters.Set(f, e, Status{}) }),
		world.OnRemove(kind, func(f *world.Frame, e ecs.Entity) { Monsters.Remove(f, e) }),
		Death.Handle(func(f *world.Frame, e ecs.Entity) {
			if f.Stores().Has(e, kind) {
				die(f, e)
			}
		}),
	}
}

func die(f *world.Frame, e ecs.Entity) {
	if Monsters.Len(f) == 1 {
		objective.Complete.Raise(f, objective.Win{Entity: e, Message: "The monster is off the map!"})
	}
	f.Destroy(e)
}

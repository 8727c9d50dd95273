package sim

import (
	"slices"

	"tumbledown/sim/world"
)

// FutureGame is [NewGame] as a later release has it, with one more system of its own, early in the tick.
func FutureGame(builtIn world.System, extensions ...world.System) *world.Game {
	return world.NewGame(slices.Insert(slices.Clone(systems), 1, builtIn), extensions...)
}

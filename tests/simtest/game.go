package simtest

import (
	"tumbledown/assets"
	"tumbledown/sim"
	"tumbledown/sim/world"
)

// Tumbledown returns the game, with any systems of a test's own.
func Tumbledown(extensions ...world.System) *assets.Game {
	return assets.NewGame(sim.NewGame(extensions...))
}

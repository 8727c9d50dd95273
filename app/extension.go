package app

import (
	"slices"

	"tumbledown/app/feature"
	"tumbledown/app/present"
	"tumbledown/assets"
	"tumbledown/sim"
	"tumbledown/sim/world"
)

// Extension is what a module adds to the game. Every command, level and panel then knows it.
type Extension struct {
	Systems    []world.System
	Presenters present.List
}

// program is the game and its extensions, gathered once.
type program struct {
	game       *assets.Game
	presenters present.List
}

func gather(extensions []Extension) program {
	all := Extension{Presenters: slices.Clone(feature.Presenters)}
	for _, x := range extensions {
		all.Systems = append(all.Systems, x.Systems...)
		all.Presenters = append(all.Presenters, x.Presenters...)
	}
	return program{assets.NewGame(sim.NewGame(all.Systems...)), all.Presenters}
}

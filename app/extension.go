package app

import (
	"io/fs"
	"slices"

	"tumbledown/app/feature"
	"tumbledown/app/present"
	"tumbledown/assets"
	"tumbledown/sim"
	"tumbledown/sim/world"
)

// Extension is what a module adds to the game. Every command, level and panel then knows it.
type Extension struct {
	Systems    []world.System // run after the game's own, unless they name a place
	Presenters present.List   // are called after the game's own
	Content    fs.FS          // levels/NAME.json, prefabs/NAME.glb and sounds/NAME.wav, or nil; see [assets.NewGame]
}

// program is the game and its extensions, gathered once.
type program struct {
	game       *assets.Game
	presenters present.List
}

func gather(extensions []Extension) program {
	var systems []world.System
	var content []fs.FS
	presenters := slices.Clone(feature.Presenters)
	for _, x := range extensions {
		systems = append(systems, x.Systems...)
		presenters = append(presenters, x.Presenters...)
		if x.Content != nil {
			content = append(content, x.Content)
		}
	}
	return program{assets.NewGame(sim.NewGame(systems...), content...), presenters}
}

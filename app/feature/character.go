package feature

import (
	"tumbledown/app/present"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/presentation"
)

var characterPresenter = present.Presenter{Animate: standDressed}

// standDressed has whatever wears a rigged model stand in it, even if it has no feet to track. A spawn point's is for
// the players who join there, so it shows only until one has.
func standDressed(v *present.View) {
	for e := range presentation.Characters.All(v.Frame) {
		if !player.SpawnPoints.Has(v.Frame, e) || player.Count(v.Frame) == 0 {
			v.Animate(e)
		}
	}
}

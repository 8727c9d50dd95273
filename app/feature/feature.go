// Package feature has the presenters of the game's own features: a file for each, named as its folder in sim/feature.
// It imports present and sim, and nothing that another module could not.
package feature

import "tumbledown/app/present"

// Presenters is called in this order. A new feature is a file, and a line here.
var Presenters = present.List{
	groundPresenter,
	jumpPadPresenter,
	agentPresenter,
	enemyPresenter,
}

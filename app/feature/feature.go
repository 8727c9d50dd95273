// Package feature has the presenters of the game's own features: a file for each, named as its folder in sim/feature.
// It imports present and sim, and nothing that another module could not.
package feature

import (
	"tumbledown/app/present"
	"tumbledown/sim/geom"
)

// Presenters is called in this order, so each may build on those above it. A new feature is a file, and a line here.
var Presenters = present.List{
	groundPresenter,
	characterPresenter,
	playerPresenter,
	ragdollPresenter,
	watchPresenter,
	spectatorPresenter,
	movementPresenter,
	kccPresenter,
	staminaPresenter,
	attackPresenter,
	wiringPresenter,
	grabPresenter,
	impactPresenter,
	breakablePresenter,
	jointPresenter,
	jumpPadPresenter,
	obstaclePresenter,
	doorPresenter,
	objectivePresenter,
	moverPresenter,
	checkpointPresenter,
	tasksPresenter,
	signPresenter,
	agentPresenter,
	monsterPresenter,
	enemyPresenter,
	hatPresenter,
	climbPresenter,
	pingPresenter,
	nameplatePresenter,
	chatPresenter,
	fallPresenter,
}

var (
	up    = geom.Up(1)
	clips = present.BuiltIn
)

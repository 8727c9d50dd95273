package feed

import (
	"tumbledown/sim/feature/enemy"
	"tumbledown/sim/feature/objective"
	"tumbledown/sim/world"
)

// Objective returns what the players are to do: the level's own words,
// or else what follows from the things in it, or "".
func Objective(f *world.Frame) string {
	switch own := f.Library().String(f.Settings().Objective); {
	case own != "":
		return own
	case objective.Goals.Len(f) > 0:
		return "Reach the goal"
	case enemy.Enemies.Len(f) > 0 || f.ObjectiveComplete:
		return "Throw the monster off the map"
	}
	return ""
}

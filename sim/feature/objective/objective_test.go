package objective_test

import (
	"testing"

	"tumbledown/sim/geom"
	"tumbledown/tests/simtest"
)

func TestOnlyAPlayerReachesAGoalAndOnlyOnce(t *testing.T) {
	at := simtest.At
	g := simtest.Arena(t).Trigger("goal", geom.V(0, 1, -5), geom.V(6, 2, 2), `"goal": {}`).
		Player(0, at(0, 0)).Prop("dummy", at(2, -5)).Prop("crate", at(-2, -5))
	g.Wait(0.5)
	g.Want(!g.Frame().ObjectiveComplete, "a dummy or a crate has reached the goal")
	for _, z := range []float32{-5, 0, -5, 0} {
		g.WalkTo(0, at(0, z), 2)
		g.Want(g.Frame().ObjectiveComplete, "the objective is not complete")
	}
	g.WantEvents("game_over", "player0", 1)
	g.WantEvents("game_message", "", 1)
}

func TestAPlayerCanBeKickedIntoAGoal(t *testing.T) {
	g := simtest.Arena(t).Trigger("goal", geom.V(0, 1, -5), geom.V(6, 2, 2), `"goal": {}`).
		Player(0, simtest.At(0, 1.3)).Player(1, geom.Vec3{})
	g.Kick(0)
	g.UntilEvent("game_over", "player1", 1)
}

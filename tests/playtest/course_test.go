package playtest

import (
	"testing"

	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

func TestTheCourseIsWonOnlyWithEveryFlagRaisedAndEachCanBeReached(t *testing.T) {
	g := simtest.Level(t, "course", 1)
	raised := func(flag string) bool { return g.Frame().On(g.Entity(flag)) }
	tryTheRing := func(wins bool) {
		t.Helper()
		g.Put("player0", g.Position("goal").Add(simtest.At(0, 2)))
		g.WalkTo(0, g.Position("goal"), 2)
		g.Want(g.Frame().ObjectiveComplete == wins, "the objective is complete: %v", !wins)
	}
	// Each is walked up to from the ground, some metres before it.
	for _, trial := range []struct {
		flag string
		from float32
	}{
		{"flag_steps", 4}, {"flag_slope", 4}, {"flag_ceiling", 3}, {"flag_gap", 3}, {"flag_ice", 4}, {"flag_mud", 4},
		{"flag_water", 5}, {"flag_turntable", 4},
	} {
		tryTheRing(false)
		g.Put("player0", g.Position(trial.flag).Flat().Add(simtest.At(0, trial.from)))
		g.Wait(0.1)
		g.Want(!raised(trial.flag), "%s is up already", trial.flag)
		g.Move(0, 0, 1)
		g.Until(trial.flag+" is up", 6, func() bool {
			g.Aim(0, trial.flag)
			return raised(trial.flag)
		})
	}

	g.Put("player0", g.Position("perch").Add(simtest.At(0, 3)))
	g.Look(0, 0, 0)
	g.Move(0, 0, 0)
	g.Wait(0.3)
	g.Press(0, world.Jump)
	g.Until("it is above the perch", 4, func() bool { return g.Position("player0").Y > 3 })
	g.Move(0, 0, 1)
	g.Until("the perch's flag is up", 4, func() bool { return raised("flag_perch") })
	tryTheRing(false)

	g.Until("the lift is down", 12, func() bool { return g.Position("lift").Y < 0.32 })
	g.Put("player0", g.Position("lift").Add(geom.Up(0.2)))
	g.Until("the lift is up", 7, func() bool { return g.Position("player0").Y > 5.99 })
	g.WalkTo(0, g.Position("flag_tower"), 2)
	tryTheRing(true)
}

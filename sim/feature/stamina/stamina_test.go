package stamina_test

import (
	"testing"

	"tumbledown/sim/feature/stamina"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

func sprinter(t *testing.T) (g *simtest.Game, amount func() float32) {
	t.Helper()
	g = simtest.Arena(t).Player(0, simtest.At(0, 90))
	g.Hold(0, world.Sprint)
	return g, func() float32 { return stamina.Staminas.Get(g.Frame(), g.Entity("player0")).Amount }
}

func TestAnEmptiedSprinterWalksUntilAQuarterHasRefilled(t *testing.T) {
	g, amount := sprinter(t)
	speed := func() float32 { return g.Velocity("player0").Length() }
	g.Move(0, 0, 1)
	g.Wait(1)
	g.WantNear("the sprint", speed(), 7, 0.01)
	g.WantNear("the seconds that it goes on", g.Until("it is empty", 6, func() bool { return amount() == 0 }), 4, 0.04)
	g.Wait(0.95)
	g.WantNear("the speed", speed(), 4, 0.01)
	g.WantNear("the stamina in the delay", amount(), 0, 0)
	g.Until("it sprints again", 1.2, func() bool { return speed() > 4.1 })
	g.WantNear("the stamina", amount(), 0.25, 0.01)
}

func TestStaminaDrainsOnlyOnTheMoveAndRefillsAfterARest(t *testing.T) {
	g, amount := sprinter(t)
	g.Wait(1)
	g.WantNear("the stamina after standing", amount(), 1, 0)
	g.Move(0, 1, 0)
	g.Wait(2.5)
	g.WantNear("the stamina after half a sprint", amount(), 0.5, 0.01)
	g.Release(0, world.Sprint)
	g.WantNear("the seconds to refill", g.Until("it is full", 4, func() bool { return amount() == 1 }), 1+2, 0.04)
}

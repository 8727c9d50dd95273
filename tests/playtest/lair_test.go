package playtest

import (
	"testing"

	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

func TestWalkingForwardAndKickingOnlyEnragesTheMonster(t *testing.T) {
	for _, level := range []string{"hall", "dungeon"} {
		g := simtest.Level(t, level, 1)
		g.Look(0, 0, 0)
		g.Put("player0", g.Position("enemy").Add(geom.V(0, 0, 2)))
		g.Aim(0, "enemy")
		g.Move(0, 0, 1)
		for range 40 {
			if !g.Down("player0") {
				g.Press(0, world.Kick)
				g.Step(4)
			}
		}
		g.WantEvents("ragdoll_changed", "enemy", 2) // down at the first kick, and up at the next
		g.WantDown("player0")
	}
}

func TestTheMonsterGetsAPlayerWhoStandsOnItsThrone(t *testing.T) {
	g := simtest.Level(t, "dungeon", 1)
	g.Put("enemy", geom.V(54, 3, -114))
	g.Put("player0", geom.V(51.6, 3.8, -115.35))
	g.UntilEvent("ragdoll_changed", "player0", 3)
}

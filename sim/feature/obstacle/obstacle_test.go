package obstacle_test

import (
	"fmt"
	"slices"
	"testing"

	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

var at = simtest.At

func blade(g *simtest.Game, name string, center geom.Vec3, keys string, more ...string) *simtest.Game {
	return g.Box(name, center, geom.V(4, 0.2, 0.2),
		append(more, `"body": {"kinematic": true}, "rotating_obstacle": {`+keys+`}`)...)
}

func TestABladeSpinsAndTravels(t *testing.T) {
	g := blade(simtest.Void(t), "blade", geom.Up(1), `"speed": 45`, `"mover": {"offset": [0, 0, -6], "time": 2}`)
	g.Step(1)
	g.Wait(2)
	g.WantNear("its yaw", g.Yaw("blade"), 90, 0.1)
	g.WantAt("blade", geom.V(0, 1, -6), 0.01)
	g.Wait(2)
	g.WantAt("blade", geom.Up(1), 0.01)

	g.Set("config.systems.rotating_obstacle", "false")
	yaw := g.Yaw("blade")
	g.Wait(0.5)
	g.WantNear("its yaw once switched off", g.Yaw("blade"), yaw, 0)
}

func TestABladeKnocksDownWhatItHitsAndFlingsItAway(t *testing.T) {
	g := blade(simtest.Arena(t), "blade", geom.Up(0.7), `"speed": 60`).Player(0, at(0, -1.6)).Prop("dummy", at(0, 1.6))
	g.UntilEvent("ragdoll_changed", "", 2)
	g.Step(1)
	g.WantDown("player0")
	g.WantDown("dummy")
	g.WantNear("the player's speed", g.Velocity("player0").Length(), 5, 0.5)
	g.Want(g.Velocity("player0").X < -3, "it flies at %v, into the blade", g.Velocity("player0"))
	g.WantEvents("obstacle_hit", "blade", 2)
}

func TestAHarmlessBladeOnlyShoves(t *testing.T) {
	g := blade(simtest.Arena(t), "blade", geom.Up(0.7), `"speed": 60, "harmless": true`).Prop("dummy", at(0, 1.6))
	g.Wait(2)
	g.WantUp("dummy")
	g.Want(g.Position("dummy").X > 0.3, "it has not been shoved")
}

func TestEachTargetHasItsCooldown(t *testing.T) {
	for _, blades := range []int{1, 2} {
		g := simtest.Arena(t).Prop("dummy1", at(0, 0)).Prop("dummy2", at(9, 0))
		for i := range blades { // Triggers, so that the victims stay in them.
			g.Trigger(fmt.Sprint("blade", i), geom.Up(0.5), geom.V(6, 1, 6),
				`"body": {"kinematic": true}, "rotating_obstacle": {"push_speed": 0}`)
		}
		g.Wait(0.5)
		g.Put("dummy2", at(2, 0))
		g.Wait(1.9)
		var ticks []world.Tick
		for _, hit := range g.Events("obstacle_hit", "") {
			ticks = append(ticks, hit.Tick)
		}
		g.Want(slices.Equal(ticks, []world.Tick{1, 31, 61, 91, 121}), "%d blades hit at the ticks %v", blades, ticks)
	}
}

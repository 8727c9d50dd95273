package wiring_test

import (
	"slices"
	"testing"

	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

func TestAWiredMoverTurnsBackAtAnyPoint(t *testing.T) {
	g := simtest.Void(t)
	bare(g, "lever", "switch", "")
	gate(g, at(0, 0), "lever")
	g.Set("lever.switch.on", "true")
	g.Wait(0.5)
	g.Set("lever.switch.on", "false")
	g.WantAt("gate", geom.Up(3), 0.01)
	g.Watch(func() { g.WantBetween("its height", g.Position("gate").Y, 1.499, 3.1) })
	g.Wait(0.6)
	g.WantAt("gate", geom.Up(1.5), 0.001)
}

func TestAWiredGateCrushesNobodyAndShutsWhenTheyHaveGone(t *testing.T) {
	bothAvatars(t, func(g *simtest.Game) {
		g.Player(0, at(0, 3))
		bare(g, "lever", "switch", `"on": true`)
		gate(g, at(0, 0), "lever")
		g.Wait(1.1)
		g.Put("player0", at(0, 0))
		g.Set("lever.switch.on", "false")
		g.Watch(func() { g.WantBetween("the player's height", g.Position("player0").Y, -0.2, 0.2) })
		g.Wait(2)
		g.WantBetween("the gate's height", g.Position("gate").Y, 3, 4.51)
		g.Put("player0", at(0, 3))
		g.Wait(1.6)
		g.WantAt("gate", geom.Up(1.5), 0.001)
	})
}

func TestAPadBladesAndAGoalWorkOnlyWhileTheirSourceIsOn(t *testing.T) {
	g := simtest.Arena(t).Player(0, at(8, 0)).Prop("crate", at(0, 0)).Prop("dummy", at(-8, 0)).
		Trigger("pad", at(0, 0), geom.V(2, 1, 2), `"jump_pad": {"when": "lever"}`).
		Trigger("blade", at(-8, 0), geom.V(2, 1, 2), `"body": {"kinematic": true}`,
			`"rotating_obstacle": {"when": "lever"}`).
		Trigger("exit", at(8, 0), geom.V(2, 1, 2), `"goal": {"when": "lever"}`)
	bare(g, "lever", "switch", "")
	wantEach := func(count int) {
		for _, kind := range []string{"launched", "obstacle_hit", "game_over"} {
			g.WantEvents(kind, "", count)
		}
	}
	g.Wait(1)
	wantEach(0)
	g.WantNear("the blade's yaw", g.Yaw("blade"), 0, 0)
	g.Set("lever.switch.on", "true")
	g.Step(10)
	wantEach(1)
	g.Set("lever.switch.on", "false")
	g.Step(10)
	g.WantNear("the blade's yaw", g.Yaw("blade"), 44, 0.1)
}

func TestAGoalForAllWaitsForEveryPlayerAtOnce(t *testing.T) {
	g := simtest.Arena(t).Player(0, at(0, 0)).Player(1, at(5, 0)).Player(2, at(8, 0)).Prop("dummy", at(-5, 0)).
		Trigger("exit", at(0, 0), geom.V(4, 2, 4), `"goal": {"players": "all"}`)
	g.Put("player1", at(1, 0))
	g.Step(5)
	g.WantEvents("game_over", "", 0)
	g.Leave(2)
	g.WantEvents("game_over", "", 1)
}

func TestALockIsASourceFromWhenItsKeyIsTurned(t *testing.T) {
	g := simtest.Arena(t).Prop("key", at(5, 0)).Trigger("lock", geom.Up(1), geom.V(1, 1, 1), `"lock": {}`)
	gate(g, at(-5, 0), "lock")
	g.Step(2)
	wantOn(t, g, "lock", "lock", false)
	g.Put("key", geom.Up(1))
	g.Wait(1.2)
	wantOn(t, g, "lock", "lock", true)
	g.WantAt("gate", geom.V(-5, 4.5, 0), 0.001)
	g.Want(g.Assets().Check() == nil, "check finds: %v", g.Assets().Check())
}

func TestASourceThatGoesOrIsForcedTakesItsReceiversAlong(t *testing.T) {
	for path, value := range map[string]string{
		"lever.delete": "true", "lever.switch": "null", "lever.wire.force": "false",
	} {
		g := simtest.Void(t)
		bare(g, "lever", "switch", `"on": true`)
		bare(g, "not", "logic", `"none": ["lever"]`)
		gate(g, at(0, 0), "lever")
		g.Wait(1.2)
		g.Set(path, value)
		g.WantEvents("switched", "lever", 1)
		g.Wait(1.2)
		g.WantAt("gate", geom.Up(1.5), 0.001)
		wantOn(t, g, "not", "logic", true)
		g.Set("gate.mover.time", "2")
	}
}

func TestAReceiverWhoseSystemWasOffCatchesUp(t *testing.T) {
	g := simtest.Void(t)
	bare(g, "lever", "switch", "")
	gate(g, at(0, 0), "lever")
	g.Step(2)
	g.Set("config.systems.mover", "false")
	g.Set("lever.wire.force", "true")
	g.Step(2)
	g.Set("config.systems.mover", "true")
	g.Wait(1.1)
	g.WantAt("gate", geom.Up(4.5), 0.001)
	g.Set("lever.wire.force", "null")
	g.Wait(1.1)
	g.WantAt("gate", geom.Up(1.5), 0.001)
}

func TestPlayersJoinAndComeBackAtTheCheckpointThatCameOnLast(t *testing.T) {
	bothAvatars(t, func(g *simtest.Game) {
		g.Settings(`"fall_y": -2`)
		for name, place := range map[string]geom.Vec3{"east": at(10, 0), "west": at(-10, 0)} {
			g.Trigger(name, place, geom.V(2, 1, 2), `"sensor": {"of": "players"}`,
				`"spawn_point": {"when": "`+name+`"}`)
		}
		g.Player(0, at(0, 0))
		fall := func(from, to geom.Vec3) {
			g.Put("player0", from)
			g.Wait(0.2)
			g.Put("player0", at(0, 20))
			g.Wait(0.2)
			g.Put("player0", geom.V(0, -3, 200))
			g.WantAt("player0", to, 1)
		}
		g.WantAt("player0", at(0, 0), 0.01)
		fall(at(0, 5), at(0, 20))
		fall(at(10, 0), at(10, 0))
		fall(at(-10, 0), at(-10, 0))
		fall(at(10, 0), at(10, 0))
		g.Join(1)
		g.WantAt("player1", at(10, 0), 1.5)
		g.WantEvents("checkpoint_reached", "", 3)
	})
}

func TestASwitchThatStartsOnIsNoNewsAndItsSpawnPointHoldsFromTheStart(t *testing.T) {
	g := simtest.Arena(t).Player(0, at(0, 0)).Prop("spawn9", at(7, 0), `"spawn_point": {"when": "lever"}`)
	bare(g, "lever", "switch", `"on": true`)
	g.WantAt("player0", at(7, 0), 0.01)
	g.Want(!slices.ContainsFunc(g.Frame().Events(), func(e world.Event) bool { return e.Kind == world.Switched }),
		"the level starts with a change")
}

package wiring_test

import (
	"testing"

	"tumbledown/sim/geom"
	"tumbledown/tests/simtest"
)

func TestAPlateHoldsAGateOpenWhileAPlayerStandsOnIt(t *testing.T) {
	bothAvatars(t, func(g *simtest.Game) {
		g.Player(0, at(0, 3))
		plate(g, "plate", at(0, 0), "")
		gate(g, at(6, 0), "plate")
		g.Wait(0.5)
		g.WantAt("gate", geom.V(6, 1.5, 0), 0.001)
		g.WalkTo(0, at(0, 0), 3)
		g.Wait(1.5)
		g.WantAt("gate", geom.V(6, 4.5, 0), 0.001)
		g.WantNear("the mass", state(g, "plate", "sensor").Mass, 70, 0.001)
		g.WalkTo(0, at(0, 3), 3)
		g.Wait(2)
		g.WantAt("gate", geom.V(6, 1.5, 0), 0.001)
		g.Want(g.Asleep("gate"), "the gate is awake at home")
		events := g.Events("switched", "plate")
		g.Want(len(events) == 2 && events[0].Active.Value && !events[1].Active.Value, "the events are %v", events)
	})
}

func TestASensorNoticesItsOwnSortInTheNumberAndMassThatItAsks(t *testing.T) {
	g := simtest.Arena(t).CoarseNavmesh().Config("systems", `"enemy": false`).Player(0, at(-2, 0)).
		Prop("crate", at(0, 0), `"body": {"mass": 20}`).Prop("crate2", at(0, 2), `"body": {"mass": 5}`).
		Prop("dummy", at(2, 0)).Prop("enemy", at(0, -2), `"body": {"mass": 100}`).
		Box("lift", geom.V(3, 1, 3), geom.V(1, 1, 1), `"body": {"kinematic": true}`)
	sensors := []struct {
		name, keys string
		mass       float32
		on         bool
	}{
		{"anything", `"count": 5`, 265, true}, {"six", `"count": 6`, 265, false},
		{"players", `"of": "players"`, 70, true}, {"pair", `"of": "players", "count": 2`, 70, false},
		{"props", `"of": "props", "min_mass": 25`, 25, true}, {"more", `"of": "props", "min_mass": 25.1`, 25, false},
		{"monsters", `"of": "monsters"`, 100, true},
	}
	for _, s := range sensors {
		g.Trigger(s.name, geom.Up(1), geom.V(8, 2, 8), `"sensor": {`+s.keys+`}`)
	}
	g.Step(3)
	for _, s := range sensors {
		wantOn(t, g, s.name, "sensor", s.on)
		g.WantNear("the mass in "+s.name, state(g, s.name, "sensor").Mass, s.mass, 0.001)
	}
}

func TestARagdollCountsOnceFromItsFallUntilItStands(t *testing.T) {
	bothAvatars(t, func(g *simtest.Game) {
		g.Config("ragdoll", `"down_time": 0.8`).Config("attack", `"push_speed": 1`).
			Player(0, at(0, 1.2)).Player(1, at(0, 0)).
			Trigger("zone", geom.Up(1), geom.V(12, 4, 12), `"sensor": {"count": 3}`)
		g.Step(2)
		g.Watch(func() { g.WantNear("the mass", state(g, "zone", "sensor").Mass, 140, 0.001) })
		g.Kick(0)
		g.WantDown("player1")
		g.Until("it gets up", 4, func() bool { return !g.Down("player1") })
		g.Step(3)
		g.WantEvents("switched", "", 0)
	})
}

func TestASleepingCrateCountsUntilItIsLightenedOrDeleted(t *testing.T) {
	g := simtest.Arena(t).Prop("crate", at(0, 0), `"body": {"mass": 20}`)
	plate(g, "plate", at(0, 0), `"min_mass": 15`)
	g.Wait(1.5)
	g.Want(g.Asleep("crate"), "the crate is awake")
	wantOn(t, g, "plate", "sensor", true)
	g.Set("crate.body.mass", "10")
	wantOn(t, g, "plate", "sensor", false)
	g.Wait(1)
	g.Set("plate.sensor.min_mass", "10")
	wantOn(t, g, "plate", "sensor", true)
	g.Set("crate.delete", "true")
	wantOn(t, g, "plate", "sensor", false)
}

func TestASensorWeighsWhatAPlayerInItCarries(t *testing.T) {
	bothAvatars(t, func(g *simtest.Game) {
		g.Player(0, at(0, 0)).Prop("crate", at(0, -2), `"body": {"mass": 20}`)
		plate(g, "plate", at(0, 0), `"min_mass": 80`)
		g.Trigger("room", geom.Up(1), geom.V(9, 3, 9), `"sensor": {}`)
		g.Wait(1)
		wantOn(t, g, "plate", "sensor", false)
		g.Grab(0, "crate")
		g.Wait(0.3)
		g.WantNear("the mass on the plate", state(g, "plate", "sensor").Mass, 90, 0.001)
		g.WantNear("the mass in the room", state(g, "room", "sensor").Mass, 90, 0.001)
		g.Grab(0, "crate")
		wantOn(t, g, "plate", "sensor", false)
	})
}

func TestScalesAreOnWhileOneSensorOutweighsTheOtherAndTheTare(t *testing.T) {
	g := simtest.Arena(t).Prop("crate", at(0, 0), `"body": {"mass": 30}`).Prop("crate2", at(4, 0),
		`"body": {"mass": 20}`)
	plate(g, "left", at(0, 0), "")
	plate(g, "right", at(4, 0), "")
	bare(g, "scales", "scales", `"heavy": "left", "light": "right", "tare": 10`)
	g.Wait(1)
	g.WantEvents("switched", "scales", 0)
	g.Set("crate.body.mass", "31")
	wantOn(t, g, "scales", "scales", false)
	g.Step(1)
	wantOn(t, g, "scales", "scales", true)
	g.Set("scales.scales.tare", "20")
	wantOn(t, g, "scales", "scales", false)
	g.Set("right.delete", "true")
	wantOn(t, g, "scales", "scales", true)
}

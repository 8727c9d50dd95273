package ground_test

import (
	"testing"

	"tumbledown/sim/feature/ground"
	"tumbledown/sim/geom"
	"tumbledown/tests/simtest"
)

var at = simtest.At

func safeSpot(g *simtest.Game, name string) geom.Vec3 {
	return ground.Trackers.Get(g.Frame(), g.Entity(name)).SafeSpot()
}

func TestGroundIsAContactThatPointsUp(t *testing.T) {
	g := simtest.Void(t).Box("ledge", geom.V(0, -0.5, 0), geom.V(2, 1, 2)).
		Box("wall", geom.V(10.85, 0, 0), geom.V(1, 40, 4)).
		Player(0, at(1.15, 0)).Player(1, at(10, 0))
	g.Move(1, 1, 0)
	g.Wait(0.5)
	g.Want(g.Grounded("player0"), "on an edge, where a ray would miss, it is not grounded")
	g.Want(!g.Grounded("player1"), "against a wall it is grounded")
}

func TestGroundLastsAFewTicksAndLandingIsTold(t *testing.T) {
	g := simtest.Arena(t).Player(0, at(0, 0))
	g.Wait(0.2)
	g.Put("player0", geom.Up(2))
	g.Step(1)
	g.Want(g.Grounded("player0"), "there is no grace")
	g.Step(3)
	g.Want(!g.Grounded("player0"), "the grace goes on")
	landing := g.UntilEvent("landed", "player0", 1)
	g.WantNear("the speed of the landing", landing.Speed, 6.26, 0.3)
	g.Wait(1)
	g.WantEvents("landed", "", 1)
}

func TestASleepingBodyStaysGrounded(t *testing.T) {
	g := simtest.Arena(t).Prop("crate", at(0, 0), `"ground_tracker": {}`)
	g.Until("it sleeps", 2, func() bool { return g.Asleep("crate") })
	g.Wait(1)
	g.Want(g.Grounded("crate") && g.Asleep("crate"), "it lost its ground, or woke")
}

func TestSafeSpotsAreSpacedAndKeepAwayFromEdges(t *testing.T) {
	g := simtest.Void(t).Box("floor", geom.V(0, -0.5, 0), geom.V(10, 1, 10)).Player(0, at(0, 0))
	last := safeSpot(g, "player0")
	g.Watch(func() {
		if spot := safeSpot(g, "player0"); spot != last {
			g.WantBetween("the spacing", spot.Distance(last), 0.5, 0.57)
			last = spot
		}
	})
	g.Move(0, 0, 1)
	g.Until("it is over the edge", 3, func() bool { return g.Position("player0").Y < -1 })
	g.WantBetween("the last spot's distance from the edge", 5+last.Z, 0.8, 1.37)
	g.WantNear("its height", last.Y, 0, 0.01)
}

func TestNoSpotIsSafeOnWhatMoves(t *testing.T) {
	for name, body := range map[string]string{
		"a loose slab": `"body": {}`, "a platform": `"body": {"kinematic": true}`,
	} {
		t.Run(name, func(t *testing.T) {
			start := geom.V(0, 1, 3)
			g := simtest.Arena(t).Box("slab", geom.Up(0.1), geom.V(10, 0.2, 10), body).Player(0, start)
			g.WalkTo(0, at(0, -3), 3)
			g.WantVec("the safe spot", safeSpot(g, "player0"), start, 0.01)
		})
	}
}

func TestNoSpotIsSafeBesideAJumpPad(t *testing.T) {
	g := simtest.Arena(t).Trigger("pad", at(0, -3), geom.V(2, 0.2, 2), `"jump_pad": {}`).Player(0, at(0, 0))
	g.Move(0, 0, 1)
	g.UntilEvent("launched", "player0", 2)
	g.WantBetween("the safe spot's z", safeSpot(g, "player0").Z, -1.2, -0.5)
}

func TestTheHipsTrackTheGroundForAFallenCharacter(t *testing.T) {
	g := simtest.Arena(t).Player(0, at(0, 1.2)).Prop("dummy", at(0, 0))
	g.Kick(0)
	g.Wait(0.15)
	g.Want(!g.Grounded("dummy"), "it is grounded in the air")
	g.Wait(2.5)
	g.WantDown("dummy")
	g.Want(g.Grounded("dummy"), "lying, it is not grounded")
	g.WantVec("the safe spot", safeSpot(g, "dummy"), g.Center("dummy").Flat(), 0.6)

	g.Wait(0.5)
	g.WantUp("dummy")
	g.Put("dummy", at(20, 20))
	g.Wait(0.2)
	g.WantVec("the safe spot", safeSpot(g, "dummy"), at(20, 20), 0.01)
}

func TestTheTrackerIsHandedBackEvenWhileItsSystemIsOff(t *testing.T) {
	g := simtest.Arena(t).Config("ragdoll", `"down_time": 0.5`).Player(0, at(0, 1.2)).Prop("dummy", at(0, 0))
	g.Kick(0)
	g.Set("config.systems.ground_tracker", "false")
	g.Wait(0.6)
	g.Set("config.systems.ground_tracker", "true")
	g.Wait(1)
	g.Want(g.Grounded("dummy"), "it never finds the ground again")
}

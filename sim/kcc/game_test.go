package kcc_test

import (
	"testing"

	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// A KCC plays by the rules of every other feature.

func TestItGrabsCarriesAndThrows(t *testing.T) {
	g := stairs(arena(t), 3, 0.3, 1).Player(0, at(0, 5)).Prop("crate", at(0, 3))
	g.Grab(0, "crate")
	g.WalkTo(0, at(0, -5), 2.5)
	g.Wait(0.5)
	g.WantHolder("crate", 0)
	wantStill(t, g)
	g.Kick(0)
	g.WantLoose("crate")
	g.WantBetween("the speed of the throw", -g.Velocity("crate").Z, 8, 14)
}

func TestItFallsThroughTheCrateThatItPicksUp(t *testing.T) {
	g := arena(t).Prop("crate", at(0, 0)).Player(0, geom.Up(0.8))
	top := highest(g)
	g.Look(0, 0, -89)
	g.Press(0, world.Grab)
	g.Wait(1)
	g.WantHolder("crate", 0)
	g.WantAt(me, at(0, 0), 0.01)
	g.WantNear("the greatest height", *top, 0.8, 0.02)
}

func TestItsLeashTugsAtIt(t *testing.T) {
	g := arena(t).Prop("crate", at(0, -2), `"body": {"mass": 200}`).Player(0, at(0, 0))
	g.Grab(0, "crate")
	g.Wait(0.5)
	g.Fling("crate", at(0, -60))
	g.Want(g.Position(me).Z < -0.05, "a tug leaves it at %v", g.Position(me))
}

func TestItKicksAndIsKickedDownAndGetsUp(t *testing.T) {
	g := arena(t).Player(0, at(0, 0)).Player(1, at(0, 1.3))
	g.Kick(1)
	g.WantDown(me)
	g.WantBetween("the kicker's lunge", 1.3-g.Position("player1").Z, 0.02, 0.5)
	g.Until("it is up", 5, func() bool { return !g.Down(me) })
	g.Wait(0.5)
	g.WantBetween("how far it flew", -g.Position(me).Z, 4, 30)
	wantStill(t, g)
	g.WalkTo(0, at(3, 0), 6)
}

func TestFastBodiesAndBladesKnockItDownAndWallsDoNot(t *testing.T) {
	g := arena(t).Prop("crate", geom.V(0, 0.5, -3)).Player(0, at(0, 0)).Player(1, at(10, 3)).Prop("blade", at(10, 0)).
		Player(2, at(20, 3)).Box("wall", geom.V(20, 2, -3), geom.V(4, 4, 1))
	g.Move(1, 0, 1)
	g.Move(2, 0, 1)
	g.Hold(2, world.Sprint)
	g.Fling("crate", at(0, 15))
	g.Wait(1.5)
	g.WantDown(me)
	g.WantDown("player1")
	g.WantUp("player2")
}

func TestItComesBackAtRestAfterAFall(t *testing.T) {
	g := void(t).Box("floor", geom.Up(-0.5), geom.V(10, 1, 10)).Player(0, at(0, 0))
	g.WalkTo(0, at(0, -6), 2)
	g.UntilEvent("fall_respawned", me, 4)
	g.Step(2)
	g.WantAt(me, at(0, -3.9), 0.4)
	wantStill(t, g)
}

func TestItJumpsJustPastAnEdgeAndNotLater(t *testing.T) {
	for past, jumps := range map[float32]int{0.6: 1, 1.6: 0} {
		g := arena(t).Box("tower", geom.Up(1.5), geom.V(2, 3, 2)).Player(0, geom.Up(3))
		g.Move(0, 0, 1)
		g.Until("it is past the edge", 1, func() bool { return g.Position(me).Z < -1-past })
		g.Want(!grounded(g), "it is on the ground")
		g.Press(0, world.Jump)
		g.WantEvents("jumped", me, jumps)
	}
}

func TestItPushesPropsByTheirWeight(t *testing.T) {
	for mass, pushed := range map[string][2]float32{"20": {5, 12}, "5000": {-0.01, 0.01}} {
		g := arena(t).Prop("crate", at(0, -1), `"body": {"mass": `+mass+`}`).Player(0, at(0, 0))
		g.Move(0, 0, 1)
		g.Wait(2)
		g.WantBetween("the way of "+mass+" kg", -1-g.Position("crate").Z, pushed[0], pushed[1])
		g.WantBetween("the way from the player to it", g.Position(me).Z-g.Position("crate").Z, 0.7, 1.5)
	}
}

func TestTwoDoNotWalkThroughEachOther(t *testing.T) {
	g := arena(t).Player(0, at(0, 2)).Player(1, at(0, -2))
	g.Move(0, 0, 1)
	g.Move(1, 0, -1)
	g.Watch(func() { g.WantBetween("the way between them", g.Position(me).Z-g.Position("player1").Z, 0.65, 4) })
	g.Wait(1.5)
	g.WantEvents("ragdoll_changed", "", 0)
}

func TestItWeighsOnABridgeAndCrossesIt(t *testing.T) {
	const midspan = "bridge/plank8"
	g := void(t).Box("near", geom.V(0, -0.5, 5), geom.V(10, 1, 10)).Box("far", geom.V(0, -0.5, -15), geom.V(10, 1, 10)).
		Entry(`{"name": "bridge", "prefab": "rope_bridge"}`).Player(0, at(0, 2))
	g.Wait(6)
	empty := g.Position(midspan).Y
	g.WalkTo(0, at(0, -5), 2)
	var sag float32 // on average, as it swings
	for range 240 {
		g.Step(1)
		sag += (empty - g.Position(midspan).Y) / 240
	}
	g.WantNear("the sag under it", sag, 0.13, 0.03) // as under any player
	g.Want(grounded(g) && !g.Asleep(midspan), "it is off the bridge, or that sleeps")
	g.WalkTo(0, at(0, -12), 2)
	g.WantNear("its height", g.Position(me).Y, 0, 0.01)
}

func TestTheEnemyKnocksItDownAndThrowsIt(t *testing.T) {
	g := void(t).Box("floor", geom.Up(-0.5), geom.V(24, 1, 24)).Prop("enemy", at(0, -4)).Player(0, at(0, 0))
	g.UntilEvent("grabbed", "enemy", 8)
	g.WantDown(me)
	g.UntilEvent("dropped", "enemy", 4)
}

func TestSwitchingItsSystemsOffLeavesNobodySliding(t *testing.T) {
	for _, system := range []string{"kcc", "movement"} {
		g := arena(t).Player(0, at(0, 0))
		g.Move(0, 0, 1)
		g.Wait(0.5)
		g.Set("config.systems."+system, "false")
		g.Wait(0.3)
		wantStill(t, g)
		g.Set("config.systems."+system, "true")
		g.Wait(0.3)
		g.WantVec("the velocity once it is on again", g.Velocity(me), at(0, -6), 0.01)
	}
}

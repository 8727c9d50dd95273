package assets_test

import (
	"fmt"
	"slices"
	"testing"

	"tumbledown/sim/action"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

const midspan = "bridge/plank8"

// chasm has a bridge from z = 0 to z = −10, and a player 3 m before it.
func chasm(t *testing.T) *simtest.Game {
	t.Helper()
	return simtest.Void(t).Box("near", geom.V(0, -0.5, 5), geom.V(10, 1, 10)).
		Box("far", geom.V(0, -0.5, -15), geom.V(10, 1, 10)).
		Entry(`{"name": "bridge", "prefab": "rope_bridge"}`).Player(0, simtest.At(0, 3))
}

func sleepingPlanks(g *simtest.Game) (asleep, all int) {
	for ; g.Exists(fmt.Sprint("bridge/plank", all)); all++ {
		if g.Asleep(fmt.Sprint("bridge/plank", all)) {
			asleep++
		}
	}
	return asleep, all
}

func TestTheBridgeSagsAndSwingsUnderAPlayer(t *testing.T) {
	g := chasm(t)
	g.WantNear("the deck's height", g.Position(midspan).Y, 0, 0.001)
	g.Wait(6)
	empty := g.Position(midspan).Y
	g.WantBetween("its height when empty", empty, -0.5, -0.1)
	g.WalkTo(0, simtest.At(0, -5.3), 4)
	g.Wait(3)
	g.WantBetween("the sag under a player", empty-g.Position(midspan).Y, 0.08, 0.5)

	loaded := g.Position(midspan).Y
	low, high := loaded, loaded
	g.Watch(func() {
		low = min(low, g.Position(midspan).Y)
		high = max(high, g.Position(midspan).Y)
	})
	g.Press(0, world.Jump)
	g.Wait(3)
	g.WantBetween("the rebound from a jump", high-loaded, 0.1, 0.6)
	g.WantBetween("the dip of the landing", loaded-low, 0.1, 0.6)

	var roll float32
	g.Watch(func() { roll = max(roll, g.Orientation(midspan).Rotate(geom.Up(1)).X) })
	g.WalkTo(0, simtest.At(0.7, -5.3), 1)
	g.Wait(1)
	g.WantBetween("the roll toward a player at its side", roll, 0.03, 0.4)
	g.Want(g.Grounded("player0"), "the player has lost the deck")
}

func TestAPlayerCrossesTheBridgeBothWays(t *testing.T) {
	for _, c := range []struct {
		name    string
		buttons action.Buttons
		load    bool
		aside   float32
		limit   float32 // s, each way
	}{
		{"walking", 0, false, 0, 4.5}, {"by the ropes", 0, false, 0.5, 4.5}, {"sprinting", world.Sprint, false, 0, 3},
		{"carrying", 0, true, 0, 4.5}, {"sprinting with a load", world.Sprint, true, 0, 3},
	} {
		t.Run(c.name, func(t *testing.T) {
			g := chasm(t).Prop("crate", simtest.At(2, 3))
			if c.load {
				g.Grab(0, "crate")
			}
			g.WalkTo(0, simtest.At(c.aside, 2), 1)
			g.Hold(0, c.buttons)
			for _, z := range []float32{-12, 2} {
				g.WalkTo(0, simtest.At(c.aside, z), c.limit)
				g.WantNear("the player's height", g.Position("player0").Y, 0, 0.4)
				g.Wait(1)
			}
			g.WantEvents("ragdoll_changed", "", 0)
			g.WantEvents("dropped", "", 0)
		})
	}
}

func TestTheBridgeSleepsOnlyWhenLeftAlone(t *testing.T) {
	g := chasm(t)
	allAsleep := func() bool { asleep, all := sleepingPlanks(g); return asleep == all }
	g.Until("the bridge sleeps", 12, allAsleep)
	g.WalkTo(0, simtest.At(0, -5), 4)
	for range 20 {
		g.Wait(0.6)
		asleep, _ := sleepingPlanks(g)
		g.Want(asleep == 0, "%d planks sleep under a player", asleep)
	}
	g.WalkTo(0, simtest.At(0, -13), 4)
	g.Until("the bridge sleeps again", 12, allAsleep)
}

func TestAKickedBallSwingsOnItsChainAndKnocksPeopleDown(t *testing.T) {
	for _, distance := range []float32{1.5, 2, 2.5} {
		g := simtest.Arena(t).Player(0, simtest.At(0, 1.5)).Prop("wrecking_ball", geom.Up(5.2)).
			Prop("dummy", simtest.At(0, -distance))
		g.WantAt("wrecking_ball/ball", geom.Up(1.2), 0.001)
		g.Wait(1)
		g.Kick(0)
		g.WantUp("dummy")
		g.Wait(0.5)
		g.WantDown("dummy")
	}
}

func TestTheChainHoldsKickAfterKickAndComesToRest(t *testing.T) {
	g := simtest.Arena(t).Player(0, simtest.At(0, 1.5)).Prop("wrecking_ball", geom.Up(5.2))
	var stretch, swing float32
	g.Watch(func() {
		stretch = max(stretch, g.JointGap("wrecking_ball"))
		swing = max(swing, -g.Position("wrecking_ball/ball").Z)
	})
	for range 10 {
		g.Kick(0)
		g.Wait(0.6)
	}
	g.WantBetween("the swing", swing, 3, 4.2)
	g.WantBetween("the widest gap in the chain", stretch, 0, 0.15)
	g.Put("player0", simtest.At(0, 20))
	g.Until("the ball sleeps", 60, func() bool { return g.Asleep("wrecking_ball/ball") })
	g.WantAt("wrecking_ball/ball", geom.Up(1.2), 0.1)
}

func gatehouse(t *testing.T) *simtest.Game {
	t.Helper()
	return simtest.Arena(t).Player(0, simtest.At(0, 4)).Prop("wall_door", simtest.At(0, 0)).
		Prop("door", simtest.At(0, 0)).
		Prop("lock", geom.V(3, 1.2, 0), `"lock": {"door": "door"}`).Prop("key", simtest.At(1.5, 4))
}

func TestTheKeyOpensTheDoorEitherWayToItsLimits(t *testing.T) {
	for _, side := range []float32{1, -1} {
		g := gatehouse(t)
		g.Move(0, 0, 1)
		g.Wait(2)
		g.WantBetween("the player's place at the locked door", g.Position("player0").Z, 0.3, 0.5)
		g.WalkTo(0, simtest.At(1.5, 2.5), 2)
		g.Grab(0, "key")
		g.WalkTo(0, simtest.At(3, 3), 2)
		g.WalkTo(0, simtest.At(3, 1.2), 2)
		g.WantEvents("door_state_changed", "door", 1)
		g.WantLoose("key")
		g.WantVec("the key's middle", g.Position("key").Add(geom.Up(0.2)), geom.V(3, 1.2, -0.3), 0.01)

		var widest float32
		g.Watch(func() { widest = max(widest, side*g.Yaw("door")) })
		g.Put("player0", simtest.At(0, 2*side))
		g.WalkTo(0, simtest.At(0, -3*side), 3)
		g.Wait(2)
		g.WantNear("the door's widest turn", widest, 90, 3)
		g.WantNear("its height", g.Position("door").Y, 0, 0.01)
	}
}

func TestTheBuiltInPadLandsAPlayerOnItsSpot(t *testing.T) {
	g := simtest.Arena(t).Player(0, simtest.At(0, 3)).Prop("jump_pad", simtest.At(0, 0))
	g.Move(0, 0, 1)
	g.UntilEvent("launched", "player0", 1)
	g.Move(0, 0, 0)
	g.UntilEvent("landed", "player0", 3)
	g.WantAt("player0", simtest.At(0, -8), 0.3)
}

func TestTheBuiltInBladeTravelsAndCutsDownWhoStandsInItsWay(t *testing.T) {
	g := simtest.Arena(t).Player(0, simtest.At(1.2, -4)).Player(1, simtest.At(-1.9, -2)).Prop("blade", simtest.At(0, 0))
	g.Wait(2.5)
	g.WantAt("blade", simtest.At(0, -4), 0.05)
	g.WantDown("player0")
	g.WantUp("player1")
}

func TestTheBuiltInPlatformCarriesAPlayer(t *testing.T) {
	g := simtest.Void(t).Player(0, simtest.At(0, 0)).Prop("platform", simtest.At(0, 0))
	g.Wait(3.5)
	g.WantAt("player0", simtest.At(0, -4), 0.2)
}

func TestAPlayerWalksUpTheStairsOntoALedge(t *testing.T) {
	g := simtest.Arena(t).Player(0, simtest.At(0, 5)).Prop("stairs", simtest.At(0, 0)).Prop("ledge", simtest.At(0, -5))
	g.WalkTo(0, simtest.At(0, -5), 3.5)
	g.Wait(0.7)
	g.WantNear("the player's height", g.Position("player0").Y, 3, 0.02)
}

func TestTheKeyAndTheBulbComeBackFromAFall(t *testing.T) {
	for _, name := range []string{"key", "light_bulb"} {
		g := simtest.Void(t).Box("floor", geom.Up(-0.5), geom.V(6, 1, 6)).Player(0, simtest.At(0, 2)).
			Prop(name, simtest.At(0, 0))
		g.Grab(0, name)
		g.Wait(0.5)
		g.Kick(0)
		g.UntilEvent("fall_respawned", name, 4)
		g.WantAt(name, simtest.At(0, 0), 0.7)
	}
}

func TestTheBuiltInGoalCompletesTheObjective(t *testing.T) {
	g := simtest.Arena(t).Player(0, simtest.At(0, 4)).Prop("goal", simtest.At(0, 0))
	g.Wait(0.5)
	g.WantEvents("game_over", "", 0)
	g.WalkTo(0, simtest.At(0, 0), 2)
	g.WantEvents("game_over", "", 1)
}

func TestBridgeBallAndDoorAreJointsAndNoCode(t *testing.T) {
	plain := []string{"node", "body", "collider", "joints", "sleep_zone", "attack_multiplier", "blocker"}
	for prefab, want := range map[string]world.JointType{
		"rope_bridge": world.Spring, "wrecking_ball": world.Character, "door": world.Hinge,
	} {
		g := simtest.Void(t).Prop(prefab, geom.Vec3{})
		f := g.Frame()
		for e := range f.Family(g.Entity(prefab)) {
			joints := world.Joints.Of(f, e)
			g.Want(world.Bodies.Has(f, e) == (len(joints) > 0), "%s has %d joints", f.Name(e), len(joints))
			for _, joint := range joints {
				g.Want(joint.Type.Value == want, "%s has a joint of type %d", f.Name(e), joint.Type.Value)
			}
			for _, kind := range f.Stores().Kinds() {
				g.Want(!f.Stores().Has(e, kind) ||
					slices.Contains(plain, kind.Name()), "%s has a %s", f.Name(e), kind.Name())
			}
		}
	}
}

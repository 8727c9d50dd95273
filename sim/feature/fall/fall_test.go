package fall_test

import (
	"testing"

	"tumbledown/sim/bot"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

var at = simtest.At

// island returns a level whose floor is 10 m square, with nothing but a short fall around it.
func island(t *testing.T) *simtest.Game {
	t.Helper()
	return simtest.Void(t).Settings(`"fall_y": -5`).Config("enemy", `"aggro_range": 0`).
		Box("floor", geom.Up(-0.5), geom.V(10, 1, 10))
}

func TestAFallenPlayerComesBackAtRestNearTheEdge(t *testing.T) {
	g := island(t).Player(0, at(0, 0))
	var lowest float32
	g.Watch(func() { lowest = min(lowest, g.Position("player0").Y) })
	g.Move(0, 0, 1)
	g.UntilEvent("fall_respawned", "player0", 4)
	g.Move(0, 0, 0)
	g.WantBetween("the lowest that it got", lowest, -5, -4.8)
	g.WantVec("its velocity", g.Velocity("player0"), geom.Vec3{}, 0)
	g.Wait(1)
	g.WantAt("player0", at(0, -3.9), 0.3)
	g.WantEvents("fall_respawned", "", 1)
	g.WantEvents("landed", "", 0)
}

func TestAFallenRagdollComesBackWhole(t *testing.T) {
	for _, z := range []float32{-1, -2.5, -4} {
		g := island(t).Player(0, at(0, z+1.3)).Prop("dummy", at(0, z))
		g.Kick(0)
		g.UntilEvent("fall_respawned", "dummy", 2.9)
		g.WantDown("dummy")
		for limb := range ragdoll.Parts(g.Frame(), g.Entity("dummy")) {
			g.WantVec("a limb's velocity", g.Velocity(g.Frame().Name(limb)), geom.Vec3{}, 0)
		}
		g.Until("it gets up", 3, func() bool {
			g.WantNear("the widest joint", g.JointGap("dummy"), 0, 0.01)
			return !g.Down("dummy")
		})
		g.WantEvents("fall_respawned", "", 1)
		g.WantNear("its height", g.Position("dummy").Y, 0, 0.05)
	}
}

func TestNobodyComesBackInsideWhatHasTakenTheirSpot(t *testing.T) {
	g := island(t).Prop("dummy", at(0, 0)).Prop("crate", at(3, 0))
	g.Put("dummy", geom.V(20, -3, 0))
	g.Put("crate", at(0, 0))
	g.UntilEvent("fall_respawned", "dummy", 1)
	g.Wait(0.5)
	g.WantAt("crate", at(0, 0), 0.01)
	g.WantBetween("its distance from the crate", g.Position("dummy").Length(), 0.74, 1.6)
}

func TestTrackedPropsComeBackAndOthersAreDestroyed(t *testing.T) {
	const tracker = `"ground_tracker": {"config": "prop_ground"}`
	g := island(t).Ball("orb", geom.V(4.7, 0.2, 0), 0.2, `"body": {}`, tracker).Prop("crate1", at(4.5, 2), tracker).
		Prop("crate2", at(4.5, -2))
	for _, name := range []string{"crate2", "crate1", "orb"} {
		g.Fling(name, geom.V(5, 2, 0))
	}
	g.UntilEvent("fall_respawned", "orb", 3)
	g.WantAt("orb", geom.V(4.7, 0.2, 0), 0.01)
	g.Wait(1)
	g.WantAt("crate1", at(4.5, 2), 0.01)
	g.Want(!g.Exists("crate2"), "a prop with no tracker is still there")
	g.WantEvents("fall_respawned", "", 2)
}

func TestWhatSleepsHasFallenOnceTheLimitIsRaisedOverIt(t *testing.T) {
	g := island(t).Prop("crate", at(0, 0))
	g.Until("it sleeps", 2, func() bool { return g.Asleep("crate") })
	g.Set("config.settings.fall_y", "5")
	g.Want(!g.Exists("crate"), "the crate is still there")
}

func TestWhoFallsWithAKeyLosesNeither(t *testing.T) {
	g := island(t).Player(0, at(0, 0)).Prop("crate", at(0, -2), `"ground_tracker": {}`)
	g.Grab(0, "crate")
	g.Move(0, 0, 1)
	g.UntilEvent("fall_respawned", "player0", 4)
	g.Move(0, 0, 0)
	g.Wait(1.5)
	g.WantLoose("crate")
	g.WantAt("crate", at(0, -2), 0.3)
	g.WantAt("player0", at(0, -3.9), 0.3)
}

func TestTheLastEnemysFallWinsOnceAndPlayGoesOn(t *testing.T) {
	g := island(t).Player(0, at(0, -2.7)).Prop("enemy1", at(3, 3)).Prop("enemy2", at(0, -4))
	g.Put("enemy1", at(20, 0))
	g.Until("the standing enemy dies", 2, func() bool { return !g.Exists("enemy1") })
	g.Want(!g.Frame().ObjectiveComplete, "the objective is complete with an enemy left")

	g.Kick(0)
	g.WantDown("enemy2")
	g.UntilEvent("game_over", "", 3)
	g.Want(!g.Exists("enemy2") && ragdoll.Limbs.Len(g.Frame()) == 0, "some of the enemy is left")
	g.WalkTo(0, at(0, 3), 3)
	g.Want(g.Frame().ObjectiveComplete, "the objective has not latched")
	g.WantEvents("game_over", "", 1)
	g.WantEvents("game_message", "", 1)
	g.WantEvents("fall_respawned", "", 0)
}

func TestTwoEnemiesThatFallTogetherWinOnce(t *testing.T) {
	g := island(t).Prop("enemy1", at(20, 0)).Prop("enemy2", at(-20, 0))
	g.Wait(1.5)
	g.WantEvents("game_over", "", 1)
}

func TestAMoveHeldThroughAFallIsIgnoredUntilItChanges(t *testing.T) {
	for name, c := range map[string]struct {
		after func(*simtest.Game)
		walks bool
	}{
		"held":          {func(*simtest.Game) {}, false},
		"wavering":      {func(g *simtest.Game) { g.Move(0, 0.15, 0.85) }, false},
		"a glance":      {func(g *simtest.Game) { g.Look(0, -40, 30) }, false},
		"a sprint":      {func(g *simtest.Game) { g.Hold(0, world.Sprint) }, false},
		"another key":   {func(g *simtest.Game) { g.Move(0, 1, 1) }, true},
		"turned around": {func(g *simtest.Game) { g.Look(0, 170, 0) }, true},
		"pressed again": {func(g *simtest.Game) {
			g.Move(0, 0, 0)
			g.Step(1)
			g.Move(0, 0, 1)
		}, true},
	} {
		for _, avatar := range []string{"player", "kcc_player"} {
			t.Run(name+" "+avatar, func(t *testing.T) {
				g := island(t).Settings(`"avatar": "`+avatar+`"`).Player(0, at(0, 0))
				g.Move(0, 0, 1)
				spot := g.UntilEvent("fall_respawned", "player0", 4).Position
				g.Wait(1)
				g.WantAt("player0", spot, 0.01)
				c.after(g)
				g.Wait(0.2)
				g.Want(g.Position("player0").Distance(spot) > 0.1 == c.walks, "it is at %v", g.Position("player0"))
			})
		}
	}
}

func TestAMoveThatWasChangedInTheFallIsObeyed(t *testing.T) {
	g := island(t).Player(0, at(0, 0))
	g.Move(0, 0, 1)
	g.Until("it falls", 3, func() bool { return g.Position("player0").Y < -2 })
	g.Move(0, 0, -1)
	g.UntilEvent("fall_respawned", "player0", 1)
	g.Until("it has walked back", 2, func() bool { return g.Position("player0").Z > 0 })
}

func TestABotWalksOnAfterAFall(t *testing.T) {
	g := island(t).Player(0, at(0, 0))
	g.Move(0, 0, 1)
	g.UntilEvent("fall_respawned", "player0", 4)
	f, crowd := g.Frame().Clone(), bot.NewCrowd(1, bot.Wander)
	var input world.Input
	for _, forward := range []int8{0, 127} {
		crowd.Fill(f, &input)
		f.Step(&input)
		g.Want(input.Players[0].Forward == forward, "its move is %d, want %d", input.Players[0].Forward, forward)
	}
}

func TestAnyKeyThatReturnsComesBackFromAFall(t *testing.T) {
	g := island(t).Prop("crate1", at(2, 0), `"key": {"return_after": 40}`).Prop("crate2", at(-2, 0), `"key": {}`)
	for range 2 {
		g.Put("crate1", at(20, 0))
		g.UntilEvent("fall_respawned", "crate1", 2)
		g.WantAt("crate1", at(2, 0), 0.01)
	}
	g.Put("crate2", at(20, 0))
	g.Until("the other is gone", 2, func() bool { return !g.Exists("crate2") })
}

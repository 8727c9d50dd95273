package grab_test

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

const friend = "player1"

// withEachAvatar plays a test in a void, with the hands of the climb.
func withEachAvatar(t *testing.T, play func(g *simtest.Game)) {
	t.Helper()
	for _, avatar := range []string{"player", "kcc_player"} {
		t.Run(avatar, func(t *testing.T) {
			play(simtest.Void(t).Settings(fmt.Sprintf(`"avatar": %q`, avatar)).
				Config("grab", `"strength": 60, "shared": true, "hang": true`).Config("attack", `"charge_time": 0.6`))
		})
	}
}

// cliff adds a floor whose top is at height 0, and which ends at a Z.
func cliff(g *simtest.Game, edge float32) *simtest.Game {
	return g.Box("floor", geom.V(0, -3, edge+30), geom.V(60, 6, 60))
}

func weighs(mass float32) string { return fmt.Sprintf(`"body": {"mass": %g}`, mass) }

// fell knocks the "dummy" down with a kick from player 0, and makes its limbs weigh so much together.
func fell(g *simtest.Game, mass float32) {
	g.Set("config.ragdoll.down_time", "100")
	g.Set("config.attack.push_speed", "0")
	g.Kick(0)
	g.Set("config.attack.push_speed", "10")
	f := g.Frame()
	masses := map[string]float32{}
	for limb := range ragdoll.Parts(f, g.Entity("dummy")) {
		masses[f.Name(limb)] = f.Mass(limb) * mass / 70
	}
	for _, limb := range slices.Sorted(maps.Keys(masses)) {
		g.Set(limb+".body.mass", fmt.Sprint(masses[limb]))
	}
	g.Wait(1)
}

func manner(g *simtest.Game, name string) grab.Manner {
	return grab.Grabbers.Get(g.Frame(), g.Entity(name)).Manner()
}

// speedOf returns the mean speed of something over the next second.
func speedOf(g *simtest.Game, name string) float32 {
	from := g.Center(name)
	g.Wait(1)
	return g.Center(name).Sub(from).Flat().Length()
}

func TestAPlayerLiftsTheirStrengthAndDragsThreeTimesThat(t *testing.T) {
	for _, c := range []struct {
		mass, slowest, fastest float32
		lifted                 bool
	}{{20, 3.2, 5.6, true}, {60, 2.2, 2.6, true}, {70, 2, 2.5, false}, {180, 0.9, 1.3, false}, {200, 0, 0.02, false}} {
		withEachAvatar(t, func(g *simtest.Game) {
			cliff(g, -30).Player(0, at(0, 0)).Prop("crate", at(0, -1.5), weighs(c.mass))
			g.Grab(0, "crate")
			g.Move(0, 0, -1)
			g.Wait(0.7)
			g.WantBetween(fmt.Sprint("the speed of ", c.mass, " kg"), speedOf(g, "crate"), c.slowest, c.fastest)
			g.Want(g.Position("crate").Y > 0.1 == c.lifted, "%g kg is at %v", c.mass, g.Position("crate"))
			g.WantHolder("crate", 0)
		})
	}
}

func TestAHeavyLoadSagsAndLeavesTheFeetInSight(t *testing.T) {
	withEachAvatar(t, func(g *simtest.Game) {
		cliff(g, -30).Player(0, at(0, 0)).Prop("crate", at(0, -1.5), weighs(5))
		g.Grab(0, "crate")
		g.Wait(0.6)
		light := g.Center("crate").Y
		g.Set("crate.body.mass", "55")
		g.Wait(0.6)
		g.WantBetween("the sag", light-g.Center("crate").Y, 0.25, 0.45)
		g.Look(0, 0, -85)
		g.Wait(0.6)
		g.WantBetween("how far ahead it stays", -g.Center("crate").Z, 1.1, 1.6)
	})
}

func TestWalkingAndKickingMoveNoMoreThanCanBeDragged(t *testing.T) {
	for _, c := range []struct{ mass, least, most float32 }{{160, 1.5, 4}, {220, 0, 0.15}, {2000, 0, 0.01}} {
		withEachAvatar(t, func(g *simtest.Game) {
			cliff(g, -30).Player(0, at(0, 0)).Prop("crate", at(0, -4), weighs(c.mass))
			g.Hold(0, world.Sprint)
			g.Move(0, 0, 1)
			g.Wait(2.5)
			g.Kick(0)
			g.Wait(0.3)
			g.WantBetween(fmt.Sprint("the way of ", c.mass, " kg"), -4-g.Position("crate").Z, c.least-0.001, c.most)
		})
	}
}

func TestWhatRollsCanBePushedWhateverItWeighs(t *testing.T) {
	withEachAvatar(t, func(g *simtest.Game) {
		cliff(g, -30).Player(0, at(0, 0)).Ball("ball", geom.V(0, 0.9, -1.5), 0.9, weighs(400))
		g.Move(0, 0, 1)
		g.Wait(2.5)
		g.WantBetween("its way", -1.5-g.Position("ball").Z, 1, 3)
	})
}

func TestStrengthsAdd(t *testing.T) {
	for _, c := range []struct {
		mass, slowest float32
		want          grab.Manner
	}{{110, 2.2, grab.Shared}, {350, 0.9, grab.Dragged}} {
		withEachAvatar(t, func(g *simtest.Game) {
			cliff(g, -30).Player(0, at(-0.7, 0)).Player(1, at(0.7, 0)).Prop("crate", at(0, -1.4), weighs(c.mass))
			g.Grab(0, "crate")
			g.Grab(1, "crate")
			for number := range 2 {
				g.Look(number, 0, 0)
				g.Move(number, 0, -1)
			}
			g.Wait(0.8)
			g.WantBetween("its speed", speedOf(g, "crate"), c.slowest, 3)
			g.Want(manner(g, me) == c.want && manner(g, friend) == c.want, "it is held as %d", manner(g, me))
			g.Want(g.Position("crate").Y > 0.1 == (c.want == grab.Shared), "it is at %v", g.Position("crate"))
			g.Press(1, world.Grab)
			g.Wait(0.8)
			g.WantHolder("crate", 0)
			g.WantBetween("its height with one", g.Position("crate").Y, -0.02, 0.05)
		})
	}
}

func TestTwoDragABodyFasterThanOneAndNotAtAllAgainstEachOther(t *testing.T) {
	withEachAvatar(t, func(g *simtest.Game) {
		cliff(g, -30).Player(0, at(0, 0)).Player(1, at(9, 0)).Prop("dummy", at(0, -1.3))
		fell(g, 160)
		g.Grab(0, "dummy")
		g.Move(0, 0, -1)
		g.Wait(1)
		g.WantBetween("the speed with one", speedOf(g, "dummy"), 1.1, 1.5)
		g.Move(0, 0, 0)
		g.Put(friend, g.Position(me).Add(at(0.9, 0)))
		g.Grab(1, "dummy")
		for number := range 2 {
			g.Look(number, 0, 0)
			g.Move(number, 0, -1)
		}
		g.Wait(0.7)
		g.WantBetween("the speed with two", speedOf(g, "dummy"), 1.9, 2.4)
		g.Put(friend, g.Center("dummy").Flat().Add(at(0, -1.5)))
		g.Look(1, 180, 0)
		g.Wait(1)
		g.WantBetween("the speed in a tug of war", speedOf(g, "dummy"), 0, 0.2)
		g.Want(manner(g, me) == grab.Dragged && manner(g, friend) == grab.Dragged, "one has lost it")
		g.WantBetween("the gap in its joints", g.JointGap("dummy"), 0, 0.02)
	})
}

func TestALoadIsDraggedOverAKerbUpARampAndRoundACorner(t *testing.T) {
	for _, load := range []string{"dummy", "crate"} {
		withEachAvatar(t, func(g *simtest.Game) {
			cliff(g, -30).Player(0, at(0, 0)).Box("kerb", geom.V(0, 0.15, 2), geom.V(9, 0.3, 1.5)).
				Entry(`{"position": [0, 0.5, 6], "rotation": [-20, 0, 0],
					"components": {"collider": {"shape": "box", "size": [9, 0.2, 4]}}}`).
				Box("top", geom.V(0, 0.64, 12.85), geom.V(20, 1.28, 10)).Box("wall", geom.V(3, 3, 9), geom.V(4, 4, 1))
			if load == "dummy" {
				g.Prop(load, at(0, -1.3))
				fell(g, 160)
			} else {
				g.Prop(load, at(0, -1.3), weighs(160))
			}
			g.Grab(0, load)
			var fastest float32
			g.Watch(func() { fastest = max(fastest, g.Velocity(load).Length()) })
			g.Look(0, 180, 0)
			g.WalkTo(0, at(0.3, 10.2), 12)
			g.Look(0, -90, 0)
			g.WalkTo(0, at(5, 10.2), 7)
			g.WantHolder(load, 0)
			g.WantBetween("how far behind it is", g.Center(load).Distance(g.Center(me)), 0.8, 2.2)
			g.WantBetween("its greatest speed", fastest, 1, 3.2)
		})
	}
}

func TestALoadIsPushedOverAnEdgeAndTakesNobodyAlong(t *testing.T) {
	for _, load := range []string{"dummy", "crate"} {
		withEachAvatar(t, func(g *simtest.Game) {
			cliff(g, -4).Player(0, at(0, 0))
			if load == "dummy" {
				g.Prop(load, at(0, -1.3))
				fell(g, 160)
			} else {
				g.Prop(load, at(0, -1.3), weighs(160))
			}
			g.Grab(0, load)
			g.Move(0, 0, 1)
			g.Until("it is let go", 4, func() bool { return g.Holder(load) == "" })
			g.Wait(0.6)
			g.WantBetween("its height", g.Center(load).Y, -20, -2)
			g.Wait(1.5)
			g.Want(g.Grounded(me) && g.Position(me).Y > -0.05, "the player is at %v", g.Position(me))
		})
	}
}

func TestALoadThatTrailsSwingsRoundAndOverTheEdge(t *testing.T) {
	withEachAvatar(t, func(g *simtest.Game) {
		cliff(g, -1.5).Player(0, at(0, 0)).Prop("dummy", at(0, 1.3))
		g.Look(0, 180, 0)
		fell(g, 160)
		g.Grab(0, "dummy")
		g.Look(0, 0, 0)
		g.Move(0, 0, 1)
		g.Until("it is let go", 6, func() bool { return g.Holder("dummy") == "" })
		g.Wait(0.5)
		g.WantBetween("its height", g.Center("dummy").Y, -20, -2)
		g.Want(g.Grounded(me), "the player is at %v", g.Position(me))
	})
}

func TestADraggedBodyLiesStillInStillHands(t *testing.T) {
	withEachAvatar(t, func(g *simtest.Game) {
		cliff(g, -30).Player(0, at(0, 0)).Prop("dummy", at(0, -1.3))
		fell(g, 160)
		g.Grab(0, "dummy")
		g.Wait(3)
		held := g.Frame().Name(grab.Grabbers.Get(g.Frame(), g.Entity(me)).Held())
		for range 20 {
			hips, limb := g.Center("dummy"), g.Center(held)
			g.Step(1)
			g.WantVec("its hips", g.Center("dummy"), hips, 0.002)
			g.WantVec("the held limb", g.Center(held), limb, 0.002)
		}
	})
}

func TestOneHoistsALimpFriendOutOfABucket(t *testing.T) {
	withEachAvatar(t, func(g *simtest.Game) {
		cliff(g, -0.5).Box("bottom", geom.V(0, -2.1, -2), geom.V(4, 1, 3)).Player(0, at(0, 2)).Prop("dummy", at(0, 0.8))
		fell(g, 70)
		g.Put("dummy", geom.V(0, -1, -2.2))
		g.Put(me, at(0, 0))
		g.Wait(1)
		g.Grab(0, "dummy")
		g.Want(manner(g, me) == grab.Hoisted, "it is held as %d", manner(g, me))
		g.Until("it is put down", 4, func() bool { return g.Holder("dummy") == "" })
		g.Wait(1)
		g.WantBetween("its height", g.Center("dummy").Y, 0, 0.6)
		g.Want(g.Grounded(me), "the player is at %v", g.Position(me))
	})
}

func TestAMonsterHasNoLimitAndSharesNothing(t *testing.T) {
	g := simtest.Void(t).Box("floor", geom.V(0, -0.5, 0), geom.V(12, 1, 12)).
		Config("grab", `"strength": 20, "shared": true`).Config("ragdoll", `"knockdown_momentum": 1000`).
		Player(0, at(0, 0)).Prop("enemy", at(0, -1.4))
	g.Until("it lifts the player", 6, func() bool { return g.Holder(me) == "enemy" && g.Center(me).Y > 0.9 })
	g.Want(manner(g, "enemy") == grab.Carried, "it holds them as %d", manner(g, "enemy"))
}

func TestACarriedMonsterWakesAndWrenchesFree(t *testing.T) {
	withEachAvatar(t, func(g *simtest.Game) {
		cliff(g, -30).Config("ragdoll", `"wake_time": 3`).Player(0, at(0, 0)).Prop("dummy", at(0, -1.3))
		fell(g, 160)
		g.Grab(0, "dummy")
		g.Wait(1)
		g.Press(0, world.Grab)
		g.Grab(0, "dummy")
		g.WantNear("the time left", ragdoll.TimeLeft(g.Frame(), g.Entity("dummy")), 2, 0.1)
		g.WantEvents("stirred", "dummy", 1)
		g.WantNear("the time to wake", g.Until("it is free", 3, func() bool { return g.Holder("dummy") == "" }), 2, 0.1)
		g.Grab(0, "dummy")
		g.WantLoose("dummy")
		g.Until("it is up", 1, func() bool { return !g.Down("dummy") })
	})
}

func TestTheLookTurnsWhatIsCarriedWhileTurnIsDown(t *testing.T) {
	g, lift := carrying(t)
	lift()
	g.HoldAction(0, "turn")
	g.Look(0, 60, 0)
	g.Wait(0.4)
	g.WantNear("the player's yaw", g.Yaw(me), 0, 0.1)
	g.ReleaseAction(0, "turn")
	g.Look(0, 0, 0)
	g.Wait(0.4)
	g.WantNear("the crate's yaw", g.Yaw("crate"), 60, 1)
	g.Press(0, world.Grab)
	g.HoldAction(0, "turn")
	g.Look(0, 30, 0)
	g.Step(1)
	g.WantNear("the yaw with empty hands", g.Yaw(me), 30, 0.1)
}

func TestALoadIsNoBatteringRam(t *testing.T) {
	g := cliff(simtest.Void(t), -30).Config("grab", `"strength": 60`).Player(0, at(0, 0)).
		Prop("crate", at(0, -1.5), weighs(55)).Box("block", geom.V(0, 1, -4), geom.V(2, 2, 2), weighs(300))
	g.Grab(0, "crate")
	g.Move(0, 0, 1)
	g.Wait(2.5)
	g.WantAt("block", geom.V(0, 1, -4), 0.1)
}

func TestTwoCarryABeamByItsEndsAndSteerItByTheirFeet(t *testing.T) {
	withEachAvatar(t, func(g *simtest.Game) {
		cliff(g, -30).Player(0, at(0, 2.8)).Player(1, at(0, -2.8)).
			Box("beam", geom.V(0, 0.15, 0), geom.V(0.3, 0.3, 4), weighs(100), `"grabbable": {}`)
		for number, yaw := range []float32{0, 180} {
			g.Look(number, yaw, -52)
			g.Press(number, world.Grab)
			g.Look(number, yaw, 0)
		}
		g.Wait(0.5)
		g.Move(0, 1, 0)
		g.Wait(1.5)
		g.Move(0, 0, 0)
		g.Wait(1)
		f := g.Frame()
		for _, name := range []string{me, friend} {
			hands := f.Pose(g.Entity("beam")).Apply(grab.Grabbers.Get(f, g.Entity(name)).Touch())
			g.WantBetween(name+"'s reach", hands.Distance(g.Center(name)), 0.5, 1.4)
		}
		g.WantBetween("its yaw", g.Yaw("beam"), 25, 50)
		g.WantBetween("its height", g.Center("beam").Y, 0.6, 1.1)
	})
}

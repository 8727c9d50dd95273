package attack_test

import (
	"fmt"
	"testing"

	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

var at = simtest.At

// push is a kick's direction at yaw 0.
var push = geom.V(0, 0.2588, -0.9659)

func TestAKickLungesHitsAndCoolsDown(t *testing.T) {
	g := simtest.Arena(t).Player(0, at(0, 0)).Prop("crate", at(0, -1.5))
	g.Wait(0.2)
	g.Press(0, world.Kick)
	began := g.Events("attack", "player0")[0].Tick
	g.Until("the lunge", 1, func() bool { return g.Velocity("player0").Length() > 0.01 })
	g.Want(g.Frame().Tick == began+6, "the lunge comes %d ticks after the press", g.Frame().Tick-began)
	g.WantVec("the lunge", g.Velocity("player0"), at(0, -2), 0.01)
	hit := g.UntilEvent("attack_hit", "player0", 1)
	g.Want(hit.Tick == began+12 && hit.Other == g.Entity("crate"), "the hit is %+v", hit)

	for g.Frame().Tick < began+40 {
		g.Press(0, world.Kick)
	}
	g.Step(1)
	g.WantEvents("attack", "player0", 1)
	g.Hold(0, world.Kick)
	g.Step(1)
	g.WantEvents("attack", "player0", 2)
	g.Wait(2)
	g.WantEvents("attack", "player0", 2)
}

func TestTheFallenDoNotKick(t *testing.T) {
	g := simtest.Arena(t).Config("attack", `"push_speed": 0`).Player(0, at(0, 0)).Player(1, at(0, -1.5))
	g.Look(1, 180, 0)
	g.Press(0, world.Kick)
	g.Press(1, world.Kick)
	g.Wait(1)
	g.Kick(1)
	g.WantEvents("attack", "player1", 1)
	g.WantEvents("attack_hit", "player1", 0)
	g.WantUp("player0")
}

func TestTheHitIsASphereBeforeTheWaist(t *testing.T) {
	g := simtest.Arena(t).Config("attack", `"lunge_speed": 0`).Player(0, at(0, 0))
	middle, ways := geom.V(-1.1, 0.9, 0), []geom.Vec3{at(-1, 0), at(0, 1), at(0, -1), geom.Up(1)}
	for i, way := range ways {
		g.Ball(fmt.Sprint("in", i), middle.AddScaled(way, 0.88), 0.02, `"body": {"gravity_scale": 0}`)
		g.Ball(fmt.Sprint("out", i), middle.AddScaled(way, 0.95), 0.02, `"body": {"gravity_scale": 0}`)
	}
	g.Ball("kinematic", middle, 0.1, `"body": {"kinematic": true}`).
		Ball("behind", geom.V(0.5, 0.9, 0), 0.1, `"body": {"gravity_scale": 0}`)
	g.Set("kinematic.position", "[-1.1, 0.3, 0]")
	g.Look(0, 90, 60)
	g.Kick(0)
	for i := range ways {
		g.WantVec("the velocity inside", g.Velocity(fmt.Sprint("in", i)), geom.V(-9.659, 2.588, 0), 0.01)
	}
	g.WantEvents("attack_hit", "player0", len(ways))
}

func TestAKickKnocksDownAndKnocksLoose(t *testing.T) {
	g := simtest.Arena(t).Player(0, at(0, 0)).Player(1, at(0, -1.3)).Prop("crate", at(0, -3.2))
	g.Grab(1, "crate")
	g.Wait(0.5)
	g.WantHolder("crate", 1)
	g.Kick(0)
	g.WantDown("player1")
	g.WantUp("player0")
	g.WantLoose("crate")
}

func TestAKickFreesAPropFromOtherHands(t *testing.T) {
	g := simtest.Arena(t).Player(0, at(0, 0)).Player(1, at(0, -3)).Prop("crate", at(0, -1.5))
	g.Grab(1, "crate")
	g.Wait(0.5)
	g.Kick(0)
	g.WantLoose("crate")
	g.WantVec("its velocity", g.Velocity("crate"), push.Scale(10), 0.1)
}

func TestAKickDoesNotReachThroughAWall(t *testing.T) {
	g := simtest.Arena(t).Player(0, at(0, 0)).Box("wall", geom.V(0, 1.5, -0.6), geom.V(6, 3, 0.05)).
		Prop("crate", at(0.45, -1.2)).Prop("dummy", at(-0.45, -1.2))
	g.Kick(0)
	g.WantEvents("attack_hit", "", 0)
	g.Put("wall", geom.Up(20))
	g.Wait(0.5)
	g.Kick(0)
	g.WantEvents("attack_hit", "", 2)
}

func TestThePushGoesByMassAndMultiplier(t *testing.T) {
	for _, c := range []struct{ mass, scale, want float32 }{
		{1, 1, 10}, {80, 1, 10}, {160, 1, 5}, {800, 1, 1}, {20, 1.5, 15}, {160, 0.5, 2.5}, {20, 0, 0},
	} {
		g := simtest.Arena(t).Player(0, at(0, 0)).Ball("ball", geom.V(0, 1, -1.3), 0.3,
			fmt.Sprintf(`"body": {"mass": %g, "gravity_scale": 0, "velocity": [1, 0, 0]},
				"attack_multiplier": {"scale": %g}`, c.mass, c.scale))
		g.Kick(0)
		g.WantVec(fmt.Sprint("the velocity for ", c), g.Velocity("ball"), push.Scale(c.want).Add(at(1, 0)), 0.01)
	}
}

func TestARagdollIsPushedAsOneBody(t *testing.T) {
	g := simtest.Arena(t).Config("attack", `"push_speed": 0, "push_mass": 35`).Player(0, at(0, 0)).
		Prop("dummy", at(0, -1.2))
	g.Kick(0)
	g.Wait(2)
	g.Put("player0", g.Center("dummy").Flat().Add(at(0, 1.3)))
	g.Set("config.attack.push_speed", "10")
	g.Kick(0)
	g.WantEvents("attack_hit", "player0", 2)
	for limb := range ragdoll.Parts(g.Frame(), g.Entity("dummy")) {
		name := g.Frame().Name(limb)
		g.WantVec("the velocity of "+name, g.Velocity(name), push.Scale(5), 0.2)
	}
}

func TestWhatIsCarriedFliesAlongTheLook(t *testing.T) {
	for _, load := range []string{"crate", "dummy"} {
		for _, look := range [][2]float32{{0, 0}, {70, 45}, {-120, 85}, {0, -15}} {
			t.Run(fmt.Sprint(load, look), func(t *testing.T) {
				g := simtest.Arena(t).Config("attack", `"push_speed": 0`).Player(0, at(0, 0)).Prop(load, at(0, -1.3))
				g.Kick(0)
				g.Wait(1)
				g.Grab(0, load)
				g.Set("config.attack.push_speed", "10")
				g.Wait(0.3)
				g.Look(0, look[0], look[1])
				g.Wait(1)
				g.Kick(0)
				g.WantLoose(load)
				g.WantVec("its velocity", g.Velocity(load),
					geom.Euler(geom.V(look[1], look[0], 0).Scale(geom.Degree)).Forward().Scale(10), 0.05)
				g.Wait(0.3)
				g.WantUp("player0")
			})
		}
	}
}

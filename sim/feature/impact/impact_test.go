package impact_test

import (
	"fmt"
	"testing"

	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
	"tumbledown/tests/terrain"
)

var at = simtest.At

func ball(mass float32) string { return fmt.Sprintf(`"body": {"mass": %g, "gravity_scale": 0}`, mass) }

func TestOnlyABodysOwnSpeedTowardTheVictimCounts(t *testing.T) {
	for _, c := range []struct {
		name           string
		from, velocity geom.Vec3
		down           bool
	}{
		{"fast", geom.V(0, 1, 2), at(0, -8.3), true},
		{"slow", geom.V(0, 1, 2), at(0, -7.7), false},
		{"glancing", geom.V(0.55, 1, 2), at(0, -12), false},
		{"from above", geom.Up(4), geom.Up(-9), true},
	} {
		t.Run(c.name, func(t *testing.T) {
			g := simtest.Arena(t).Prop("dummy", at(0, 0)).Ball("ball", c.from, 0.3, ball(20))
			g.Wait(1)
			g.Fling("ball", c.velocity)
			g.UntilEvent("object_impact", "ball", 1)
			g.Wait(0.2)
			g.Want(g.Down("dummy") == c.down, "down is %v", !c.down)
		})
	}
}

func TestTheVictimFliesWithTheMomentumOfTheHit(t *testing.T) {
	for _, mass := range []float32{5, 70, 700} {
		for _, start := range []float32{2, 2.05, 2.1, 2.15} {
			g := simtest.Arena(t).Prop("dummy", at(0, 0)).Ball("ball", geom.V(0, 1, start), 0.3, ball(mass))
			g.Fling("ball", at(0, -12))
			g.UntilEvent("ragdoll_changed", "dummy", 1)
			g.Step(1)
			shared := 12 * mass / (mass + 70)
			g.WantNear(fmt.Sprint("its speed from ", mass, " kg"), -g.Velocity("dummy").Z, shared, 0.2*shared)
		}
	}
}

func TestRunningIntoWhatIsAtRestIsNoKnockdown(t *testing.T) {
	g := simtest.Arena(t).Config("movement", `"sprint_speed": 15`).Player(0, at(0, 0)).
		Prop("crate", at(0, -6)).Box("wall", geom.V(0, 2, -14), geom.V(20, 4, 1))
	g.Move(0, 0, 1)
	g.Hold(0, world.Sprint)
	g.Wait(2)
	g.WantBetween("the runner's z", g.Position("player0").Z, -13.2, -12)
	g.WantEvents("ragdoll_changed", "", 0)
}

func TestAThrownCrateOrBodyKnocksSomeoneDown(t *testing.T) {
	for _, missile := range []string{"crate", "dummy1"} {
		g := simtest.Arena(t).Player(0, at(0, 0)).Prop(missile, at(0, -1.3)).Prop("dummy2", at(0, -3.5))
		g.Kick(0)
		g.UntilEvent("ragdoll_changed", "dummy2", 1)
		g.WantUp("player0")
	}
}

func TestACarriedObjectKnocksNobodyDown(t *testing.T) {
	for _, c := range []struct {
		load    string
		speed   float32
		dropped bool
	}{{"crate", 3, false}, {"crate", 7, true}, {"crate", 11, true}, {"dummy", 3, false}, {"dummy", 11, true}} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			g := simtest.Arena(t).Config("movement", fmt.Sprintf(`"walk_speed": %g`, c.speed)).
				Config("attack", `"push_speed": 0`).
				Player(0, at(0, 0)).Prop(c.load, at(0, -1.5)).Player(1, at(0, -12))
			g.Kick(0)
			g.Wait(1.5)
			g.Grab(0, c.load)
			g.Look(0, 0, 0)
			g.Wait(1)
			g.Move(0, 0, 1)
			g.Until("the load meets the victim", 4, func() bool { return g.Velocity("player1").Length() > 0.2 })
			g.Move(0, 0, 0)
			g.Wait(0.5)
			g.WantUp("player1")
			g.Want((g.Holder(c.load) == "") == c.dropped, "dropped is %v", !c.dropped)
		})
	}
}

func TestALoadDrivenIntoTwoAtOnceKnocksNeitherDown(t *testing.T) {
	g := simtest.Arena(t).Config("movement", `"walk_speed": 11`).Player(0, at(0, 0)).
		Box("beam", geom.V(0, 0.25, -2), geom.V(3, 0.5, 0.5), `"body": {"mass": 20}, "grabbable": {}`).
		Prop("dummy1", at(-1, -12)).Prop("dummy2", at(1, -12))
	g.Grab(0, "beam")
	g.Wait(1)
	g.Move(0, 0, 1)
	g.UntilEvent("dropped", "player0", 2)
	g.Wait(0.5)
	g.WantEvents("ragdoll_changed", "", 0)
}

func TestALandingIsOneThud(t *testing.T) {
	g := simtest.Arena(t).Prop("crate", geom.Up(2))
	g.WantNear("the speed of the impact", g.UntilEvent("object_impact", "crate", 1).Speed, 6.2, 0.2)
	g.Wait(2)
	g.WantEvents("object_impact", "", 1)
}

func TestOneLandingIsOneImpact(t *testing.T) {
	for name, tile := range map[string]string{
		"boxes":  `"components": {"collider": {"size": [2, 1, 2], "offset": [0, -0.5, 0]}}`,
		"meshes": fmt.Sprintf(`"prefab": %q`, terrain.MeshTile(t)),
	} {
		for _, prop := range []string{"table", "bench", "crate"} {
			t.Run(prop+" on "+name, func(t *testing.T) {
				g := simtest.Void(t).Prop(prop, geom.Up(1))
				for i := range 4 {
					g.Entry(`{"position": [%d, 0, %d], %s}`, i%2*2-1, i/2*2-1, tile)
				}
				g.WantNear("its speed", g.UntilEvent("object_impact", prop, 1).Speed, 4.3, 0.2)
				g.Wait(0.5)
				g.WantEvents("object_impact", "", 1)
			})
		}
	}
}

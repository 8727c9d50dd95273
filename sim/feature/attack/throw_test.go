package attack_test

import (
	"fmt"
	"testing"

	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

// charging returns a match with the hands of the climb, in which characters stand up to 150 kg·m/s.
func charging(t *testing.T) *simtest.Game {
	t.Helper()
	return simtest.Arena(t).Config("grab", `"strength": 60, "shared": true`).Config("attack", `"charge_time": 0.6`).
		Config("ragdoll", `"knockdown_momentum": 150`).Player(0, simtest.At(0, 0))
}

// hurl has player 0 lift a prop that lies to its right, and throw it ahead after holding the button for a time.
func hurl(g *simtest.Game, name string, seconds float32) {
	g.Grab(0, name)
	g.Look(0, 0, 0)
	g.Wait(0.7)
	g.Hold(0, world.Kick)
	g.Wait(seconds)
	g.Release(0, world.Kick)
	g.Step(1)
}

func TestATapTossesAndAHoldThrowsHarder(t *testing.T) {
	for _, c := range []struct{ mass, seconds, want float32 }{
		{20, 0.05, 3}, {20, 0.36, 6.5}, {20, 0.6, 10}, {20, 2, 10}, {60, 0.6, 5.8}, {160, 0.6, 3.5},
	} {
		g := charging(t).Prop("crate", simtest.At(0.5, -1.3), fmt.Sprintf(`"body": {"mass": %g}`, c.mass))
		hurl(g, "crate", c.seconds)
		g.WantNear(fmt.Sprint("the speed of ", c.mass, " kg after ", c.seconds), g.Velocity("crate").Length(),
			c.want, 0.2)
		g.WantLoose("crate")
	}
}

func TestAThrownCrateFellsWhatATankardDoesNot(t *testing.T) {
	for _, prop := range []string{"crate", "crate2", "tankard"} {
		for _, distance := range []float32{2, 3, 4, 5, 6} {
			g := charging(t).Prop("dummy", simtest.At(0.2, 5), `"body": {"mass": 160}`)
			if prop == "crate2" {
				g.Prop(prop, simtest.At(1.3, 0), `"breakable": {"impulse": 60}`)
			} else {
				g.Prop(prop, simtest.At(1.3, 0))
			}
			g.Grab(0, prop)
			g.Look(0, 0, 0)
			g.Hold(0, world.Kick)
			g.Wait(0.7)
			g.Put("dummy", simtest.At(0.2, -distance))
			g.Step(10)
			g.Release(0, world.Kick)
			g.Wait(0.7)
			g.Want(g.Down("dummy") == (prop != "tankard"), "a %s from %g m: down is %v", prop, distance,
				g.Down("dummy"))
		}
	}
}

func TestKicksWithinHalfASecondAddUp(t *testing.T) {
	for _, between := range []float32{0, 0.2, 0.4} {
		g := charging(t).Player(1, simtest.At(0, -2.8)).Prop("dummy", simtest.At(0, -1.4), `"body": {"mass": 160}`)
		g.Look(1, 180, 0)
		g.Kick(0)
		g.WantEvents("staggered", "dummy", 1)
		g.Wait(between)
		g.Kick(1)
		g.Want(g.Down("dummy") == (between < 0.3), "%g s after the first has hit: down is %v", between, g.Down("dummy"))
	}
}

func TestOnePlayersKicksAndSprintsNeverAddUp(t *testing.T) {
	g := charging(t).Prop("dummy", simtest.At(0, -5), `"body": {"mass": 160}`).Box("wall", geom.V(0, 1, -6),
		geom.V(4, 2, 1))
	g.Hold(0, world.Sprint)
	g.Move(0, 0, 1)
	for range 90 {
		g.Press(0, world.Kick)
	}
	g.WantEvents("ragdoll_changed", "dummy", 0)
	g.Want(len(g.Events("staggered", "dummy")) >= 3, "it was not kicked")
}

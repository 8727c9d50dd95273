package ragdoll_test

import (
	"testing"

	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

// raising returns a match in which something is done to player 0 in the first tick.
func raising(t *testing.T, raise func(*world.Frame)) *simtest.Game {
	t.Helper()
	return simtest.Arena(t).Config("ragdoll", `"down_time": 0.5, "knockdown_momentum": 1000`).Player(0,
		simtest.At(0, 0)).
		Extend(world.System{Name: "referee", Run: func(f *world.Frame) {
			if f.Tick == 1 {
				raise(f)
			}
		}})
}

func TestOneWhoIsKeptDownCannotStruggleUp(t *testing.T) {
	g := raising(t,
		func(f *world.Frame) { ragdoll.KeepDown.Raise(f, ragdoll.Stay{Character: f.Avatar(0), Seconds: 1.5}) })
	for range 40 {
		g.Press(0, world.Jump)
	}
	g.WantDown("player0")
	g.WantNear("the time left", ragdoll.TimeLeft(g.Frame(), g.Entity("player0")), 0.18, 0.03)
	g.Until("it is up", 0.5, func() bool { return !g.Down("player0") })
}

func TestAKnockdownCanBeMadeToLinger(t *testing.T) {
	g := raising(t, func(f *world.Frame) {
		ragdoll.SetRagdoll.Raise(f, ragdoll.Request{Character: f.Avatar(0), Active: true})
		ragdoll.Linger.Raise(f, ragdoll.Lingering{Character: f.Avatar(0), Factor: 3})
	})
	g.Step(1)
	g.WantNear("the time down", g.Until("it is up", 2, func() bool { return !g.Down("player0") }), 1.5, 0.1)
}

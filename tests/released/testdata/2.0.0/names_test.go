package main

import "tumbledown/tests/simtest"

// The names of the test kit that the manual shows, and that the hook's tests do not use.
func _(g *simtest.Game) {
	_, _, _, _, _ = simtest.Void, g.Ball, g.Trigger, g.Entry, g.Config
	_, _, _, _, _, _, _, _ = g.Move, g.Look, g.Grab, g.Kick, g.Put, g.Fling, g.Join, g.Leave
	_, _, _, _, _, _, _ = g.Watch, g.Frame, g.Entity, g.Velocity, g.Events, g.WantBetween, g.WantAt
}

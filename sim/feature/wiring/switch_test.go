package wiring_test

import (
	"testing"

	"tumbledown/sim/geom"
	"tumbledown/tests/simtest"
)

var leverSize = geom.V(0.3, 1, 0.3)

func TestAGrabPressOrAKickFlipsASwitch(t *testing.T) {
	bothAvatars(t, func(g *simtest.Game) {
		g.Player(0, at(0, 0)).Box("lever", geom.V(0, 0.5, -1.5), leverSize, `"switch": {}`).
			Trigger("button", geom.V(2, 1.5, 0), leverSize, `"switch": {"on": true}`).
			Trigger("zone", geom.V(1, 1, 0), geom.V(0.2, 3, 3)).Box("far", geom.V(-4, 1, 0), leverSize, `"switch": {}`)
		g.Grab(0, "lever")
		wantOn(t, g, "lever", "switch", true)
		g.Kick(0)
		wantOn(t, g, "lever", "switch", false)
		g.WantEvents("switched", "lever", 2)
		g.Grab(0, "button")
		wantOn(t, g, "button", "switch", false)
		g.Grab(0, "far")
		wantOn(t, g, "far", "switch", false)
	})
}

func TestNoSwitchIsFlippedThroughAWallOrByAPressThatDrops(t *testing.T) {
	g := simtest.Arena(t).Player(0, at(0, 0)).Prop("crate", at(0, 2)).
		Box("wall", geom.V(0, 1.5, -0.8), geom.V(2, 3, 0.1)).Box("hidden", geom.V(0, 1, -1.3), leverSize,
		`"switch": {}`).
		Box("lever", geom.V(2.5, 1.6, 0), leverSize, `"switch": {}`)
	g.Grab(0, "hidden")
	g.Kick(0)
	g.Grab(0, "crate")
	g.WantHolder("crate", 0)
	g.Grab(0, "lever")
	g.WantLoose("crate")
	g.WantEvents("switched", "", 0)
}

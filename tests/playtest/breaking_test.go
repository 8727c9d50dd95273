package playtest

import (
	"slices"
	"testing"

	"tumbledown/sim/feature/breakable"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

func TestAThrownUrnCrateOrBarrelBreaksAndOneThatIsDroppedDoesNot(t *testing.T) {
	for _, prop := range []string{"urn", "crate", "barrel"} {
		g := simtest.Level(t, "siege", 1)
		g.Put(prop, g.Position("player0").Add(geom.V(0, 1.5, -1.5)))
		g.Wait(0.8)
		g.WantEvents("broken", "", 0)
		g.Grab(0, prop)
		g.Wait(0.4)
		g.WantHolder(prop, 0)
		g.Look(0, 0, 75) // It comes down as fast as it went up.
		g.Kick(0)
		g.UntilEvent("broken", prop, 3)
	}
}

func TestNothingThatTheDungeonNeedsCanBreak(t *testing.T) {
	g := simtest.Level(t, "dungeon", 1)
	f := g.Frame()
	g.Want(breakable.Breakables.Len(f) >= 50, "only %d things can break", breakable.Breakables.Len(f))
	for e := range breakable.Breakables.All(f) {
		file := f.Library().Model(world.Nodes.Get(f, e).Model).Parts[0].File
		g.Want(slices.Contains([]string{"urn", "crate", "barrel"}, file), "%s is a %s, and can break", f.Name(e), file)
	}
}

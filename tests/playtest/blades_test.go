package playtest

import (
	"testing"

	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

// The corridor of the blades runs along X.
const corridorStart, corridorEnd, carpet = 24.3, 41, -52

// gauntlet is one run at the dungeon's blades. There are many, so it steps its frame with none of simtest's checks.
type gauntlet struct {
	*world.Frame
	input world.Input
}

// runs yields a player who faces the blades, some way from the carpet, at one moment after another.
func runs(t *testing.T, count int, lane float32) func(func(int, *gauntlet) bool) {
	t.Helper()
	g := simtest.Level(t, "dungeon", 1)
	g.Put("player0", simtest.At(corridorStart, carpet+lane))
	return func(yield func(int, *gauntlet) bool) {
		waiting, run := gauntlet{Frame: g.Frame()}, gauntlet{Frame: g.Frame().Clone()}
		waiting.input.Players[0].SetLook(-90, 0)
		for i := range count {
			waiting.play(0.77, func() bool { return false })
			run.CopyFrom(waiting.Frame)
			run.input = waiting.input
			if !yield(i, &run) {
				return
			}
		}
	}
}

func (g *gauntlet) play(seconds float32, over func() bool) {
	for end := g.After(seconds); g.Tick < end && !over(); {
		g.Step(&g.input)
	}
}

func (g *gauntlet) down() bool       { return ragdoll.Owners.Has(g.Frame, g.Avatar(0)) }
func (g *gauntlet) place() geom.Vec3 { return g.Pose(g.Avatar(0)).Position }

// walkTo reports whether the player gets so far along the corridor on their feet.
func (g *gauntlet) walkTo(x float32) bool {
	g.input.Players[0].SetMove(0, 1)
	g.play(6, func() bool { return g.down() || g.place().X > x })
	g.input.Players[0].SetMove(0, 0)
	return !g.down() && g.place().X > x
}

func TestTheBladesStopWhoeverRunsAtThemWithoutLooking(t *testing.T) {
	const tries = 20
	for _, lane := range []float32{-3.44, 0, 3.44} { // The first and the last brush the walls.
		passed := 0
		for try, g := range runs(t, tries, lane) {
			if try%2 == 0 {
				g.input.Players[0].Buttons = world.Sprint
			}
			if g.walkTo(corridorEnd) {
				passed++
			}
		}
		t.Logf("%g m from the carpet, %d of %d get through", lane, passed, tries)
		if passed > tries/5 {
			t.Fail()
		}
	}
}

func TestWhoeverWaitsForEachPairOfBladesToPartWalksThrough(t *testing.T) {
	for try, g := range runs(t, 4, 0) {
		late := 0.1 * float32(try) // s
		for _, name := range []string{"blade1", "blade2", "blade3"} {
			blade := func() geom.Vec3 { return g.Pose(g.Find(name)).Position }
			g.play(5, func() bool { return carpet-blade().Z < 1 })
			g.play(5, func() bool { return carpet-blade().Z > 1.4 })
			g.play(late, g.down)
			if !g.walkTo(blade().X + 2.6) {
				t.Fatalf("%g s late for %s, the player is stopped at %v", late, name, g.place())
			}
		}
	}
}

func TestTheBladesDoNotKeepWhomTheyHaveHit(t *testing.T) {
	for try, g := range runs(t, 4, 1.75) {
		g.walkTo(corridorEnd)
		standing := 0
		g.play(12, func() bool {
			standing++
			if g.down() {
				standing = 0
			}
			return standing > 60
		})
		if standing <= 60 {
			t.Errorf("in try %d, the player never has a second to get away from %v", try, g.place())
		}
	}
}

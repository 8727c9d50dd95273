package main

import (
	"slices"
	"testing"

	"tumbledown/app/feature"
	"tumbledown/app/present"
	"tumbledown/app/present/presenttest"
	"tumbledown/sim/geom"
	"tumbledown/tests/simtest"
)

// yard has a player, and ahead of them a ring.
func yard(t *testing.T, ring geom.Vec3) *simtest.Game {
	t.Helper()
	return simtest.Arena(t).Extend(system).Content(content).Player(0, simtest.At(0, 0)).Prop("ring", ring)
}

func TestAPlayerSwingsAcrossTheGorge(t *testing.T) {
	g := simtest.Level(t, "gorge", 1).Extend(system).Content(content)
	for _, ring := range []string{"ring1", "ring2"} {
		under := g.Position(ring).Flat()
		g.WalkTo(0, under.Add(simtest.At(0, 7)), 5)
		g.Aim(0, ring)
		g.HoldAction(0, "hook")
		g.Until("the swing is rising", 4, func() bool { return g.Position("player0").Z < under.Z-2 })
		g.ReleaseAction(0, "hook")
		g.UntilEvent("landed", "player0", 3)
	}
	g.WalkTo(0, g.Position("goal"), 5)
	g.WantEvents("fall_respawned", "", 0)
	g.WantEvents("game_over", "player0", 1)
}

func TestTheReelLiftsEitherAvatar(t *testing.T) {
	for _, avatar := range []string{"player", "kcc_player"} {
		g := yard(t, geom.V(0, 10, -1)).Settings(`"avatar": "` + avatar + `"`)
		g.Aim(0, "ring")
		g.HoldAction(0, "hook")
		g.Wait(3)
		g.WantNear("the height of the feet", g.Position("player0").Y, 10-4-1.6, 0.4)
	}
}

func TestAHookNeedsARingInReachAndInSight(t *testing.T) {
	for _, g := range []*simtest.Game{
		yard(t, geom.V(0, 8, -20)),
		yard(t, geom.V(0, 8, -6)).Box("wall", geom.V(0, 5, -3), geom.V(4, 10, 1)),
	} {
		g.Aim(0, "ring")
		g.PressAction(0, "hook")
		g.WantEvents("hooked", "", 0)
	}
}

func TestTheRopeGoesWithItsRing(t *testing.T) {
	g := yard(t, geom.V(0, 8, -6))
	g.Aim(0, "ring")
	g.HoldAction(0, "hook")
	g.Wait(0.5)
	g.Set("ring.delete", "true")
	g.WantEvents("unhooked", "player0", 1)
}

func TestAHookIsOfferedHeardAndSeen(t *testing.T) {
	g := yard(t, geom.V(0, 2, -6))
	v := present.NewView(append(slices.Clone(feature.Presenters), presenter))
	presenttest.Follow(g, v)
	g.Wait(0.5)
	g.Want(slices.Contains(presenttest.DrawHUD(v).Texts, "Hook"), "the HUD does not offer the hook")

	g.HoldAction(0, "hook")
	g.Step(1)
	heard := slices.ContainsFunc(v.Output().Shots, func(s present.Shot) bool { return s.Cue == catchCue })
	g.Want(heard, "the hook makes no sound")
	g.Want(len(v.Draw().Ropes) == 1, "%d ropes are drawn", len(v.Draw().Ropes))
}

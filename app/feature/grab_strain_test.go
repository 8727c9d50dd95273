package feature

import (
	"slices"
	"testing"

	"tumbledown/app/present"
	"tumbledown/app/present/figure"
	"tumbledown/app/present/presenttest"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

func wantOnHUD(g *simtest.Game, v *present.View, text string) {
	texts := presenttest.DrawHUD(v).Texts
	g.Want(slices.Contains(texts, text), "the HUD says %q, and not %q", texts, text)
}

func TestADraggedLoadIsDrawnWhereItIsAndItsCarrierStrains(t *testing.T) {
	g := simtest.Arena(t).Config("grab", `"strength": 60, "shared": true`).Player(0, simtest.At(1.5, 0)).
		Player(1, simtest.At(0, 0)).Prop("crate", simtest.At(0, -1.3), `"body": {"mass": 160}`)
	v, look := follow(g)
	var grunts, scrapes int
	g.Watch(func() {
		scrapes += len(v.Output().Loops)
		if slices.ContainsFunc(v.Output().Shots, func(s present.Shot) bool { return s.Cue == heaveCue }) {
			grunts++
		}
	})
	g.Step(1)
	look(49, -31, 1)
	wantOnHUD(g, v, "Drag 160 kg")
	g.Grab(1, "crate")
	wantOnHUD(g, v, "Help with 160 kg")
	g.Move(1, 0, -1)
	g.Wait(0.8)
	c := v.Character(g.Entity("player1"))
	g.Want(!v.Displaced(g.Entity("crate")), "the crate is drawn off its place")
	g.WantBetween("how far back the head leans", c.Places[figure.Head].Position.Z-g.Position("player1").Z, 0.2, 0.8)
	for _, arm := range figure.Arms {
		g.WantBetween("a wrist, from the crate's middle", c.Places[arm+2].Position.Distance(g.Center("crate")),
			0.4, 0.75)
	}
	g.Want(grunts == 1 && scrapes > 30, "there were %d grunts, and %d ticks of scraping", grunts, scrapes)
}

func TestCarriersAreWarnedOfAWakingLoadAndSeeTheirCharge(t *testing.T) {
	g := simtest.Arena(t).Config("grab", `"strength": 60`).Config("attack", `"charge_time": 0.6, "push_speed": 0`).
		Config("ragdoll", `"wake_time": 2.7`).Player(0, simtest.At(0, 0)).Prop("dummy", simtest.At(0, -1.3))
	v, _ := follow(g)
	g.Kick(0)
	g.Grab(0, "dummy")
	wantOnHUD(g, v, "Out cold")
	g.Wait(0.55)
	wantOnHUD(g, v, "It's waking!")
	wantOnHUD(g, v, "Heave")
	g.Hold(0, world.Kick)
	g.Step(2)
	g.Want(!slices.Contains(presenttest.DrawHUD(v).Texts, "Heave"), "the meter has not taken the prompt's place")
}

func TestAPingIsSeenByAllAndItsAvatarPoints(t *testing.T) {
	g := simtest.Arena(t).Player(0, simtest.At(0, 3)).Player(1, simtest.At(30, -9)).Prop("crate", simtest.At(0, -9))
	v, _ := follow(g)
	g.Step(1)
	before := presenttest.DrawHUD(v).Shapes
	g.Aim(1, "crate")
	g.PressAction(1, "ping")
	g.Wait(0.4)
	wantOnHUD(g, v, "Player 2")
	g.Want(presenttest.DrawHUD(v).Shapes > before, "no mark is drawn")
	c := v.Character(g.Entity("player1"))
	arm := c.Places[figure.HandR].Position.Sub(c.Places[figure.UpperArmR].Position).Unit()
	g.WantVec("the arm", arm, geom.V(-1, 0, 0), 0.15)
}

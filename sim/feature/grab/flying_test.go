package grab_test

import (
	"testing"

	"tumbledown/sim/action"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

func highest(g *simtest.Game) *float32 {
	height := g.Position(me).Y
	g.Watch(func() { height = max(height, g.Position(me).Y) })
	return &height
}

func TestACarrierFallsThroughWhatItStandsOnAndCollidesWithItAgainLater(t *testing.T) {
	g := simtest.Arena(t).Prop("crate", at(0, 0)).Player(0, geom.Up(0.8))
	g.Look(0, 0, -89)
	g.Press(0, world.Grab)
	g.WantHolder("crate", 0)
	g.Wait(1)
	g.WantAt(me, at(0, 0), 0.01)

	g.Press(0, world.Grab)
	g.Wait(0.5)
	g.WantAt(me, at(0, 0), 0.01)
	g.WalkTo(0, at(3, 0), 2)
	g.Wait(0.2)
	g.Put(me, g.Center("crate").Add(geom.Up(0.8)))
	g.Wait(1)
	g.WantNear("the height on the crate", g.Position(me).Y, 0.8, 0.01)
}

func TestNobodyClimbsByGrabbingDroppingAndJumping(t *testing.T) {
	for seed := range geom.Random(8) {
		g := simtest.Arena(t).Prop("crate", at(0, 0)).Player(0, geom.Up(0.8))
		top := highest(g)
		for range 240 {
			g.Aim(0, "crate")
			if g.Holder("crate") != "" {
				g.Look(0, seed.Between(-180, 180), seed.Between(-89, -40))
			}
			g.Move(0, 0, seed.Between(0, 0.4))
			g.Press(0, []action.Buttons{world.Jump, world.Jump, world.Grab, world.Jump | world.Grab}[seed.Below(4)])
			g.Step(seed.Below(8))
		}
		g.Want(len(g.Events("grabbed", me)) > 10, "it has hardly grabbed")
		g.WantBetween("the greatest height", *top, 1.2, 0.8*1.74+1.2) // a jump from a crate on its corner
	}
}

func TestNobodyLiftsTheirOwnFooting(t *testing.T) {
	g := simtest.Arena(t).Box("tray", geom.Up(0.1), geom.V(6, 0.2, 6), `"body": {"mass": 20}, "grabbable": {}`).
		Prop("crate", geom.Up(0.2)).Player(0, geom.Up(1))
	g.Wait(0.2)
	top := highest(g)
	g.Look(0, 0, -60)
	g.Press(0, world.Grab)
	g.WantEvents("grabbed", me, 1)
	g.Look(0, 0, 0)
	g.Wait(2)
	g.WantBetween("the greatest height", *top, 0, 1.5)
}

func TestTwoCannotLiftEachOtherForEver(t *testing.T) {
	g := simtest.Arena(t).Prop("crate0", at(0, 0)).Prop("crate1", at(0, -1.5)).Player(0, geom.Up(0.8)).
		Player(1, geom.V(0, 0.8, -1.5))
	g.Wait(0.2)
	top := highest(g)
	g.Grab(0, "crate1")
	g.Grab(1, "crate0")
	g.WantEvents("grabbed", "", 2)
	g.Look(0, 0, -25)
	g.Look(1, 180, -25)
	g.Wait(2)
	g.WantBetween("the greatest height", *top, 0, 2.5)
}

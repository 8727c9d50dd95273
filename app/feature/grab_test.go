package feature

import (
	"testing"

	"tumbledown/app/present/figure"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

func TestTheHeldObjectTurnsWithTheCameraBetweenTicks(t *testing.T) {
	g := simtest.Arena(t).Player(0, simtest.At(0, 0)).Prop("crate", simtest.At(0, -2))
	v, look := follow(g)
	g.Grab(0, "crate")
	g.Look(0, 0, 0)
	g.Wait(1)
	crate := g.Entity("crate")
	seen := func() geom.Vec3 { return v.Camera.Unapply(v.Pose(crate).Apply(geom.Up(0.4))) }
	before := seen()
	look(25, 10, 1)
	g.WantVec("the crate, from the camera", seen(), before, 0.001)
	g.WantVec("its front", v.Pose(crate).Orientation.Forward(), v.Camera.Orientation.Forward().Flat().Unit(), 0.02)
}

func TestArmsBendToGripWhatIsCarried(t *testing.T) {
	for prop, halfWidth := range map[string]float32{"crate": 0.4, "barrel": 0.35, "skull": 0.12} {
		g := simtest.Arena(t).Player(0, simtest.At(9, 9)).Player(1, simtest.At(0, 0)).Prop(prop, simtest.At(0, -2))
		v, _ := follow(g)
		g.Grab(1, prop)
		g.Look(1, 0, 0)
		g.Move(1, 0, 1)
		g.Wait(1)
		a, held := v.Character(g.Entity("player1")), g.Entity(prop)
		middle := v.Pose(held).Apply(g.Frame().Pose(held).Unapply(g.Center(prop)))
		for side, arm := range figure.Arms {
			shoulder := a.Places[arm].Position
			elbow := a.Places[arm+1].Position
			wrist := a.Places[arm+2].Position
			g.WantNear("a wrist, to the side of the "+prop, (wrist.X-middle.X)*figure.Sides[side],
				halfWidth*0.9+0.04, 0.08)
			g.WantBetween("and short of its middle", wrist.Z-middle.Z, 0.05, halfWidth+0.12)
			g.WantBetween("the cosine of the elbow's bend",
				elbow.Sub(shoulder).Unit().Dot(wrist.Sub(elbow).Unit()), -0.5, 0.8)
		}
		g.Press(1, world.Grab)
		g.Wait(1)
		g.WantVec("once dropped, where it is drawn", v.Pose(held).Position, g.Position(prop), 1e-4)
		g.Want(!v.Displaced(held) && a.Hold() == 0, "the hold on the %s lingers", prop)
	}
}

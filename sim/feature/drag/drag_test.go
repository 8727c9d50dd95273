package drag_test

import (
	"testing"

	"tumbledown/sim/feature/drag"
	"tumbledown/sim/geom"
	"tumbledown/tests/simtest"
)

func TestADraggedCrateHangsWhereItIsHeldAndFallsWhenLetGo(t *testing.T) {
	g := simtest.Arena(t).Prop("crate", simtest.At(0, 0))
	g.Set("crate.drag", "[2,3,0]")
	g.Wait(1)
	g.WantVec("its middle", g.Center("crate"), geom.V(2, 3, 0), 0.05)
	g.Set("crate.drag", "null")
	g.Wait(1.2)
	g.WantNear("its height", g.Center("crate").Y, 0.4, 0.1)
}

func TestADragThatIsNotRenewedEnds(t *testing.T) {
	g := simtest.Arena(t).Prop("crate", simtest.At(0, 0))
	g.Set("crate.drag", "[0,3,0]")
	g.Step(drag.Lease - 2)
	g.WantNear("its height", g.Center("crate").Y, 3, 0.05)
	g.Wait(1.2)
	g.WantNear("its height", g.Center("crate").Y, 0.4, 0.1)
}

func TestARagdollIsLiftedWhole(t *testing.T) {
	g := simtest.Arena(t).Player(0, simtest.At(0, 0)).
		Prop("crate", simtest.At(0, -2), `"body": {"velocity": [0, 2, 15]}`)
	g.Until("the fall", 1, func() bool { return g.Down("player0") })
	g.Set("player0.drag", "[0,4,0]")
	g.Wait(1.5)
	g.WantVec("its hips", g.Center("player0"), geom.V(0, 4, 0), 0.5)
	g.WantBetween("its joints' stretch", g.JointGap("player0"), 0, 0.02)
}

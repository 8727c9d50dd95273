package world_test

import (
	"testing"

	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

func TestAJointBearsTheWeightThatHangsFromIt(t *testing.T) {
	for _, joint := range []string{
		`"hinge", "axis": [1, 0, 0], "anchor": [0, 1, 0]`, `"distance", "to_anchor": [0, 7, 0]`,
		`"spring", "to_anchor": [0, 7, 0]`,
	} {
		g := simtest.Void(t).Ball("ball", geom.Up(5), 0.2, `"body": {"mass": 10}`, `"joints": [{"type": `+joint+`}]`)
		g.Wait(3)
		state, _ := world.Joints.Of(g.Frame(), g.Entity("ball"))[0].State(g.Frame())
		g.WantNear("the force in a "+joint, state.Force, 98.1, 1)
	}
}

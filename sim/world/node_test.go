package world_test

import (
	"slices"
	"testing"

	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

func TestAStaticBodyThatIsGivenAPoseIsPlacedForOneStep(t *testing.T) {
	g := simtest.Void(t).Ball("ball", geom.Up(5), 0.2)
	f, ball := g.Frame(), g.Entity("ball")
	f.Physics.SetPose(f.Body(ball), geom.At(geom.Up(6)))
	for tick, want := range []bool{true, false} {
		f.Step(&world.Input{})
		if got := slices.Contains(f.Placed(), ball); got != want {
			t.Errorf("tick %d: placed is %v, want %v", tick, got, want)
		}
	}
}

package kcc_test

import (
	"fmt"
	"testing"

	"tumbledown/sim/geom"
	"tumbledown/tests/simtest"
)

// swing returns how far the middle of a rope bridge dips and rises while an avatar crosses it.
func swing(t *testing.T, avatar string, speed float32) float32 {
	t.Helper()
	const midspan = "bridge/plank8"
	g := simtest.Void(t).Settings(fmt.Sprintf(`"avatar": %q`, avatar)).Player(0, at(0.3, 1)).
		Config("environment", fmt.Sprint(`"speed": `, speed)).Config("movement", fmt.Sprint(`"walk_speed": `, speed)).
		Box("near", geom.V(0, -0.5, 5), geom.V(10, 1, 10)).Box("far", geom.V(0, -0.5, -15), geom.V(10, 1, 10)).
		Entry(`{"name": "bridge", "prefab": "rope_bridge"}`)
	g.Wait(3)
	low, high := g.Position(midspan).Y, g.Position(midspan).Y
	g.Watch(func() {
		low = min(low, g.Position(midspan).Y)
		high = max(high, g.Position(midspan).Y)
	})
	g.WalkTo(0, at(0.3, -11), 4)
	return high - low
}

func TestItSwingsABridgeAsAPlayerDoes(t *testing.T) {
	for _, speed := range []float32{4, 7} {
		kinematic, dynamic := swing(t, "kcc_player", speed), swing(t, "player", speed)
		if kinematic > 1.25*dynamic || kinematic < 0.7*dynamic {
			t.Errorf("at %g m/s the bridge swings by %g m, and under a player by %g", speed, kinematic, dynamic)
		}
	}
}

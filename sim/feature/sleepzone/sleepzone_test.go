package sleepzone_test

import (
	"testing"

	"tumbledown/sim/geom"
	"tumbledown/tests/simtest"
)

func TestAZoneKeepsItsPlanksAwakeOnlyForAPlayer(t *testing.T) {
	at := simtest.At
	g := simtest.Arena(t).Trigger("zone", geom.V(0, 1, -6), geom.V(4, 2, 10), `"sleep_zone": {}`).
		Player(0, at(0, 2)).Prop("dummy", at(1.5, -10)).Prop("crate", at(5, -5))
	planks := []string{"plank0", "plank1", "plank2"}
	for i, name := range planks { // They do not touch, so only the zone can wake them together.
		g.Box(name, geom.V(0, 0.03, float32(-3-3*i)), geom.V(2, 0.06, 1), `"body": {}`)
	}
	wantAsleep := func(asleep bool) {
		for _, name := range planks {
			g.Want(g.Asleep(name) == asleep, "%s: asleep is %v", name, !asleep)
		}
	}
	g.Wait(1)
	wantAsleep(true)
	g.WalkTo(0, at(0, -3), 2)
	for range 120 {
		g.Step(1)
		wantAsleep(false)
	}
	g.Want(g.Asleep("crate"), "what is outside the zone is awake")
	g.WalkTo(0, at(0, 2), 2)
	g.Wait(1)
	wantAsleep(true)
}

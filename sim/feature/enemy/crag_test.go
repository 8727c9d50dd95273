package enemy_test

import (
	"fmt"
	"testing"

	"tumbledown/sim/feature/monster"
	"tumbledown/sim/geom"
	"tumbledown/tests/simtest"
)

// crag is a floor 24 m square around the origin. The lip of a bucket is at the middle of its edge at z = -12.
type crag struct {
	*simtest.Game
	t *testing.T
}

var (
	lip    = at(0, -12)
	bucket = geom.V(0, -1.6, -13.8) // the middle of its floor
)

func newCrag(t *testing.T) crag {
	t.Helper()
	g := simtest.Void(t).Settings(`"fall_y": -6`).Box("floor", geom.Up(-1), geom.V(24, 2, 24))
	return crag{g, t}
}

func (c crag) withBucket() crag {
	const apart = `"body": {"kinematic": true}`
	c.Box("bottom", bucket.Sub(geom.Up(0.1)), geom.V(3.6, 0.2, 3.6), apart)
	for i, side := range []geom.Vec3{{X: 1}, {X: -1}, {Z: -1}} {
		size := geom.V(3.6, 1.6, 3.6).Sub(side.Abs().Scale(3.5))
		c.Box(fmt.Sprint("side", i), bucket.Add(geom.Up(0.8)).AddScaled(side, 1.75), size, apart)
	}
	c.Trigger("hoard", bucket.Add(geom.Up(0.8)), geom.V(3.4, 1.6, 3.4), `"hoard": {}`)
	return c
}

func (c crag) status(name string) *monster.Status {
	return monster.Monsters.Get(c.Frame(), c.Entity(name))
}

func (c crag) until(name string, state monster.State, limit float32) (seconds float32) {
	c.t.Helper()
	return c.Until(name+"'s state is "+state.Words()[state], limit,
		func() bool { return c.status(name).State == state })
}

func (c crag) wantState(name string, want monster.State) {
	c.t.Helper()
	got := c.status(name).State
	c.Want(got == want, "%s's state is %s, want %s", name, got.Words()[got], want.Words()[want])
}

func (c crag) mass(name string) float32 { return c.Frame().Mass(c.Entity(name)) }

func (c crag) isInBucket(name string) bool {
	way := c.Center(name).Sub(bucket).Abs()
	return way.X < 1.8 && way.Z < 1.8 && way.Y < 1.2
}

func (c crag) playerIsSwallowed() bool { return monster.Meals.Has(c.Frame(), c.Entity("player0")) }

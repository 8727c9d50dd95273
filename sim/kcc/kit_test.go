package kcc_test

import (
	"fmt"
	"strings"
	"testing"

	"tumbledown/sim/geom"
	"tumbledown/sim/kcc"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

var at = simtest.At

const me, avatar = "player0", `"avatar": "kcc_player"`

func arena(t *testing.T) *simtest.Game {
	t.Helper()
	return simtest.Arena(t).Settings(avatar)
}

func void(t *testing.T) *simtest.Game {
	t.Helper()
	return simtest.Void(t).Settings(avatar)
}

// slope returns a level with a plane through the origin that rises toward −Z.
func slope(t *testing.T, degrees float32) *simtest.Game {
	t.Helper()
	return arena(t).Entry(`{"rotation": [%g, 0, 0],
		"components": {"collider": {"size": [40, 1, 80], "offset": [0, -0.5, 0]}}}`, degrees)
}

// stairs adds steps that rise toward −Z from the origin, to a landing that ends at z = −40.
func stairs(g *simtest.Game, count int, rise, tread float32) *simtest.Game {
	for i := range count {
		n := float32(i)
		g.Box(fmt.Sprint("step", i), geom.V(0, rise*(n+0.5), -20-tread*n/2), geom.V(60, rise, 40-tread*n))
	}
	return g
}

// zone adds a trigger that names a processor.
func zone(g *simtest.Game, name, processor string, center, size geom.Vec3) *simtest.Game {
	return g.Entry(`{"name": %q, "position": %s,
		"components": {"collider": {"trigger": true, "size": %s, "processor": %q}}}`,
		name, simtest.JSON(center), simtest.JSON(size), processor)
}

func controller(g *simtest.Game) *kcc.Controller { return kcc.Controllers.Get(g.Frame(), g.Entity(me)) }

func grounded(g *simtest.Game) bool {
	_, is := controller(g).Ground()
	return is
}

// wantRunning wants the player's processors, as the inspector lists them.
// One that is deferred has its status in brackets.
func wantRunning(t *testing.T, g *simtest.Game, want string) {
	t.Helper()
	var names []string
	for _, r := range controller(g).Registrations() {
		name := g.Frame().Names().Name(r.Processor.Target(), uint64(r.Processor))
		if r.Status != kcc.Active {
			name += "(" + r.Status.Words()[r.Status] + ")"
		}
		names = append(names, name)
	}
	got := strings.Join(names, " ")
	g.Want(got == want, "its processors are %q, want %q", got, want)
}

// highest watches how high the player's feet get from now on.
func highest(g *simtest.Game) *float32 {
	height := g.Position(me).Y
	g.Watch(func() { height = max(height, g.Position(me).Y) })
	return &height
}

// airTicks counts the ticks from now on that the player ends off the ground.
func airTicks(g *simtest.Game) *int {
	ticks := 0
	g.Watch(func() {
		if !grounded(g) {
			ticks++
		}
	})
	return &ticks
}

// inside returns the name of a static solid that a standing character is more than a centimetre in, if any.
func inside(f *world.Frame, name string) string {
	const deepest = 0.01
	body := f.Body(f.Find(name))
	core := geom.At(f.Physics.Pose(body).Position.Add(geom.Up(0.9)))
	walls := f.Physics.Overlap(physics.Capsule(0.35-deepest, 1.8-2*deepest),
		core, physics.Filter{StaticOnly: true}, nil)
	if len(walls) == 0 || !f.Physics.Enabled(body) {
		return ""
	}
	return f.Name(f.Owner(walls[0]))
}

// wantStill wants the player not to move at all for a second, and to be in nothing.
func wantStill(t *testing.T, g *simtest.Game) {
	t.Helper()
	from, furthest := g.Position(me), float32(0)
	for range 60 {
		g.Step(1)
		furthest = max(furthest, g.Position(me).Distance(from))
	}
	g.WantNear("the furthest that it strays", furthest, 0, 0.001)
	g.Want(inside(g.Frame(), me) == "", "it is inside %s", inside(g.Frame(), me))
}

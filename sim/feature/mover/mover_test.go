package mover_test

import (
	"fmt"
	"testing"

	"tumbledown/sim/geom"
	"tumbledown/tests/simtest"
)

const kinematic = `"body": {"kinematic": true}`

func TestAPlatformEasesThereAndBack(t *testing.T) {
	g := simtest.Void(t).Entry(`{"name": "platform", "rotation": [0, 90, 0],
		"components": {"collider": {}, %s, "mover": {"offset": [0, 0, -4], "time": 2, "pause": 1}}}`, kinematic)
	g.Step(1)
	for half, x := range []float32{-0.586, -2, -3.414, -4, -4, -4, -3.414, -2, -0.586, 0, 0, 0, -0.586} {
		g.Wait(0.5)
		g.WantVec(fmt.Sprint("its place after half second ", half), g.Position("platform"), geom.V(x, 0, 0), 0.005)
	}
}

func TestAPlatformCarriesACrate(t *testing.T) {
	g := simtest.Void(t).Box("platform", geom.Up(-0.25), geom.V(3, 0.5, 3),
		kinematic, `"mover": {"offset": [5, 3, 0], "pause": 2}`).
		Prop("crate", geom.Vec3{})
	g.Wait(4)
	g.WantAt("crate", geom.V(5, 3, 0), 0.02)
	g.Wait(5)
	g.WantAt("crate", geom.Vec3{}, 0.02)
}

func TestALopsidedBladeKeepsToItsPath(t *testing.T) {
	g := simtest.Void(t).Entry(`{"name": "blade",
		"components": {"collider": {"size": [4, 0.2, 0.2], "offset": [2, 0, 0]},
		%s, "mover": {}, "rotating_obstacle": {}}}`, kinematic)
	var stray float32
	g.Watch(func() { stray = max(stray, geom.Abs(g.Position("blade").X)) })
	g.Wait(3)
	g.WantNear("its distance from the path", stray, 0, 0.001)
}

func TestEditsMoveThePathAndNeverMakeAPlatformRace(t *testing.T) {
	g := simtest.Void(t).Box("platform", geom.Vec3{}, geom.V(3, 0.5, 3), kinematic, `"mover": {"phase": 0.5}`)
	g.WantAt("platform", geom.V(0, 0, -4), 0.001)
	g.Watch(func() { g.WantBetween("its speed", g.Velocity("platform").Length(), 0, 4.2) })
	g.Put("platform", geom.V(50, 0, -4))
	g.Wait(3)
	g.WantAt("platform", geom.V(50, 0, 0), 0.01)
	g.Wait(1.5)
	g.Set("platform.mover.offset", "[0, 8, 0]")
	g.WantAt("platform", geom.V(50, 4, 0), 0.1)

	g.Set("config.systems.mover", "false")
	stopped := g.Position("platform")
	g.Wait(1)
	g.WantAt("platform", stopped, 0)
	g.Want(g.TrySet("platform.body.kinematic", "false") != nil, "a mover's body may turn dynamic")
}

func TestAPlatformTurnsBackFromACharacterThatItWouldCrush(t *testing.T) {
	for name, c := range map[string]struct {
		center, size geom.Vec3
		offset       string
	}{
		"against a wall": {geom.V(0, 1, 3), geom.V(3, 0.3, 3), "[0, 0, -2]"},
		"on the floor":   {geom.Up(3), geom.V(3, 0.3, 3), "[0, -2.8, 0]"},
	} {
		t.Run(name, func(t *testing.T) {
			g := simtest.Arena(t).Box("wall", geom.V(0, 2, -0.9), geom.V(9, 4, 1)).Player(0, geom.Vec3{}).
				Box("platform", c.center, c.size, kinematic, `"mover": {"offset": `+c.offset+`}`)
			g.Watch(func() { g.WantAt("player0", geom.V(0, 0, -0.025), 0.09) })
			g.Until("it has come near", 3, func() bool { return g.Position("platform").Distance(c.center) > 1 })
			g.Until("it is back", 3, func() bool { return g.Position("platform").Distance(c.center) < 0.01 })
		})
	}
}

func TestAPlatformPushesAndLiftsACharacterWhoHasRoom(t *testing.T) {
	g := simtest.Arena(t).Player(0, geom.Vec3{}).Player(1, geom.V(9, 0.3, 0)).
		Box("ram", geom.V(0, 1, 2), geom.V(3, 0.3, 3), kinematic,
			`"mover": {"offset": [0, 0, -9], "time": 1, "pause": 2}`).
		Box("lift", geom.V(9, 0.15, 0), geom.V(3, 0.3, 3), kinematic,
			`"mover": {"offset": [0, 9, 0], "time": 1, "pause": 2}`)
	g.Wait(1.1)
	g.WantAt("ram", geom.V(0, 1, -7), 0.01)
	g.WantAt("lift", geom.V(9, 9.15, 0), 0.01)
}

package movement_test

import (
	"fmt"
	"testing"

	"tumbledown/sim/action"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
	"tumbledown/tests/terrain"
)

// slope returns a level with a plane through the origin that rises toward −Z.
func slope(t *testing.T, degrees float32) *simtest.Game {
	t.Helper()
	return simtest.Arena(t).Entry(`{"rotation": [%g, 0, 0],
		"components": {"collider": {"size": [40, 1, 80], "offset": [0, -0.5, 0]}}}`, degrees)
}

// onSlope returns where the feet of a capsule are that stands some way up such a plane.
func onSlope(degrees, way float32) geom.Vec3 {
	sin, cos := geom.SinCos(degrees * geom.Degree)
	return geom.V(0, way*sin+0.35*(1/cos-1), -way*cos)
}

func TestACharacterStandsOnSlopesUpToTheLimit(t *testing.T) {
	for _, c := range []struct {
		degrees, limit float32
		stands         bool
	}{
		{10, 50, true}, {30, 50, true}, {49, 50, true}, {50, 50, true}, {51, 50, false},
		{70, 50, false}, {60, 65, true}, {30, 25, false},
	} {
		t.Run(fmt.Sprint(c.degrees, " of ", c.limit), func(t *testing.T) {
			g := slope(t, c.degrees).Config("movement", fmt.Sprintf(`"max_slope": %g`, c.limit)).
				Player(0, onSlope(c.degrees, 20)).Prop("dummy", onSlope(c.degrees, 20).Add(at(3, 0)))
			g.Wait(0.3)
			for _, name := range []string{me, "dummy"} {
				from := g.Position(name)
				if c.stands {
					g.Wait(5)
					g.WantAt(name, from, 0.005)
				} else {
					g.Wait(1)
					g.Want(g.Position(name).Distance(from) > 3, "%s does not slide", name)
				}
			}
		})
	}
}

func TestACharacterRunsUpAndDownASlopeWithoutLeavingIt(t *testing.T) {
	for _, degrees := range []float32{15, 30, 48} {
		g := slope(t, degrees).Player(0, at(0, 3))
		g.Hold(0, world.Sprint)
		g.Step(1)
		g.Watch(func() { g.Want(g.Grounded(me), "at %g° it is in the air at %v", degrees, g.Position(me)) })
		for _, forward := range []float32{1, 0, -1} {
			g.Move(0, 0, forward)
			g.Wait(1.2)
			if forward > 0 {
				g.WantNear("the speed uphill", g.Velocity(me).Length(), 7, 0.15)
			}
		}
	}
}

func TestTheTopOfARampThrowsNobody(t *testing.T) {
	g := simtest.Arena(t).Box("landing", geom.V(0, 1, -10), geom.V(8, 2, 20)).Player(0, at(0, 6)).
		Entry(`{"position": [0, 2, 0], "rotation": [30, 0, 0],
			"components": {"collider": {"size": [8, 1, 5], "offset": [0, -0.5, 2.5]}}}`)
	top := highest(g)
	g.Hold(0, world.Sprint)
	g.WalkTo(0, at(0, -6), 3)
	g.WantNear("the greatest height", *top, 2, 0.05)
}

func TestASteepSlopeCannotBeClimbedByJumping(t *testing.T) {
	for _, config := range []string{"", `"air_acceleration": 40`} {
		g := slope(t, 52).Config("movement", config).Box("wall", geom.V(2, 20, 0), geom.V(1, 40, 80)).
			Player(0, at(0, 0.5))
		top := highest(g)
		g.Move(0, 0.3, 1)
		for range 200 {
			g.Press(0, world.Jump)
		}
		g.WantBetween("the greatest height", *top, 1, 2.5)
	}
}

func TestNobodyIsStuckBetweenTwoSteepSlopes(t *testing.T) {
	g := simtest.Void(t).Player(0, geom.Up(1))
	for _, degrees := range []float32{60, -70} {
		g.Entry(`{"rotation": [0, 0, %g], "components": {"collider": {"size": [9, 1, 40], "offset": [0, -0.5, 0]}}}`,
			degrees)
	}
	g.Wait(1)
	from, top := g.Position(me), highest(g)
	g.Wait(1)
	g.WantAt(me, from, 0.005)
	g.Press(0, world.Jump)
	g.Wait(1.5)
	g.WantNear("the jump's height", *top-from.Y, 1.2, 0.05)
	g.WalkTo(0, at(from.X, -4), 1.2)
}

func TestSeamsCatchNobody(t *testing.T) {
	for name, tile := range map[string]string{
		"boxes":  `"components": {"collider": {"size": [2, 1, 2], "offset": [0, -0.5, 0]}}`,
		"meshes": fmt.Sprintf(`"prefab": %q`, terrain.MeshTile(t)),
	} {
		for _, yaw := range []float32{0, -20, -45} {
			t.Run(fmt.Sprint(name, yaw), func(t *testing.T) {
				g := simtest.Void(t).Player(0, at(1, 0))
				for i := range 100 {
					g.Entry(`{"position": [%d, 0, %d], %s}`, i%10*2, -i/10*2, tile)
				}
				g.Look(0, yaw, 0)
				g.Move(0, 0, 1)
				g.Hold(0, world.Sprint)
				g.Wait(0.3)
				var slowest, bump float32 = 7, 0
				g.Watch(func() {
					slowest = min(slowest, g.Velocity(me).Flat().Length())
					bump = max(bump, geom.Abs(g.Position(me).Y))
				})
				g.Wait(2)
				g.WantNear("the least speed", slowest, 7, 0.05)
				g.WantNear("the highest bump", bump, 0, 0.005)
			})
		}
	}
}

func TestAKerbIsWalkedOverWithoutAHop(t *testing.T) {
	for _, c := range []struct {
		body           string
		right, forward float32
		buttons        action.Buttons
	}{
		{"", 0, 0.2, 0}, {"", 0, 1, 0}, {"", 0, 1, world.Sprint}, {"", 1, 0.5, world.Sprint},
		{`"body": {}`, 0, 1, world.Sprint},
	} {
		for _, start := range []float32{1, 1.03, 1.06, 1.09} {
			t.Run(fmt.Sprint(c, start), func(t *testing.T) {
				g := simtest.Arena(t).Box("kerb", geom.V(0, 0.05, -10), geom.V(30, 0.1, 20), c.body).
					Player(0, at(0, start))
				top := highest(g)
				g.Move(0, c.right, c.forward)
				g.Hold(0, c.buttons)
				g.Until("it is over", 3, func() bool { return g.Position(me).Z < -0.5 })
				g.Wait(0.5)
				g.WantNear("the greatest height", *top, 0.1, 0.03)
				g.WantEvents("landed", me, 0)
			})
		}
	}
}

func TestAStepAboveTheStepHeightNeedsAJump(t *testing.T) {
	g := simtest.Arena(t).Box("step", geom.V(0, 0.2, -10), geom.V(30, 0.4, 20)).Player(0, at(0, 3)).
		Config("movement", `"step_height": 0.3`)
	g.Move(0, 0, 1)
	g.Hold(0, world.Sprint)
	g.Wait(2)
	g.WantAt(me, at(0, 0.35), 0.02)
	g.Press(0, world.Jump)
	g.Wait(1)
	g.WantNear("the height", g.Position(me).Y, 0.4, 0.01)
}

func TestAnEditThrowsARunnerUp(t *testing.T) {
	g := simtest.Arena(t).Player(0, at(0, 0))
	g.Move(0, 0, 1)
	g.Wait(0.5)
	top := highest(g)
	g.Fling(me, geom.V(0, 3, -4))
	g.Wait(1)
	g.WantNear("the greatest height", *top, 3*3/(2*9.81), 0.02)
}

func TestACharacterRidesWhatItStandsOn(t *testing.T) {
	for name, motion := range map[string]string{
		"sideways":     `"mover": {"offset": [8, 0, 0], "time": 2}`,
		"up and down":  `"mover": {"offset": [0, 5, 0], "time": 2}`,
		"down and off": `"mover": {"offset": [3, -5, 3], "time": 2, "pause": 0.5}`,
		"round":        `"rotating_obstacle": {"speed": 90, "harmless": true}`,
	} {
		t.Run(name, func(t *testing.T) {
			g := simtest.Void(t).Box("platform", geom.Up(-0.25), geom.V(8, 0.5, 8),
				`"body": {"kinematic": true}`, motion).
				Player(0, at(2, 0)).Prop("dummy", at(-2, 0))
			g.Wait(0.2)
			place := func(name string) geom.Vec3 {
				return g.Frame().Pose(g.Entity("platform")).Unapply(g.Position(name))
			}
			starts := map[string]geom.Vec3{me: place(me), "dummy": place("dummy")}
			var drift float32
			g.Watch(func() {
				for name, start := range starts {
					drift = max(drift, place(name).Distance(start))
					g.Want(g.Grounded(name), "%s is in the air", name)
				}
			})
			g.Wait(10)
			g.WantNear("the furthest drift", drift, 0, 0.15)
		})
	}
}

func TestAJumpOnAPlatformComesDownOnIt(t *testing.T) {
	g := simtest.Void(t).Box("platform", geom.Up(-0.25), geom.V(4, 0.5, 4),
		`"body": {"kinematic": true, "velocity": [5, 1, 0]}`).Player(0, at(0, 0))
	g.Wait(0.5)
	place := func() geom.Vec3 { return g.Position(me).Sub(g.Position("platform")) }
	from := place()
	g.Press(0, world.Jump)
	g.UntilEvent("landed", me, 1.5)
	g.WantVec("its place on the platform", place(), from, 0.05)
}

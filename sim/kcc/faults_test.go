package kcc_test

import (
	"fmt"
	"testing"

	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
	"tumbledown/tests/terrain"
)

// These are the faults that character controllers are known for.

func TestItDoesNotJitterInACorner(t *testing.T) {
	for _, degrees := range []float32{5, 15, 45, 90, 135} {
		for _, lean := range []float32{0, 25, -25} { // walls that are upright, lean back and overhang
			t.Run(fmt.Sprint(degrees, " leaning ", lean), func(t *testing.T) {
				g := arena(t).Player(0, at(0, 1+45/degrees*(1+geom.Abs(lean)/12)))
				for _, side := range []float32{1, -1} {
					g.Entry(`{"rotation": [0, %g, %g],
						"components": {"collider": {"size": [1, 12, 90], "offset": [%g, 0, 0]}}}`,
						side*degrees/2, -side*lean, side/2)
				}
				top := highest(g)
				g.Look(0, min(degrees/8, 3), 0)
				g.Move(0, 0, 1)
				g.Wait(4.5)
				wantStill(t, g)
				g.WantNear("the greatest height", *top, 0, 0.01)
				g.Move(0, 0, -1)
				g.Wait(0.3)
				g.WantNear("the speed at which it backs out", g.Velocity(me).Length(), 6, 0.01)
			})
		}
	}
}

func TestASteepSlopeCannotBeClimbedBySteppingOrJumping(t *testing.T) {
	for _, degrees := range []float32{51, 60, 80} {
		for _, right := range []float32{0, 0.4} { // the second into the corner with a wall
			g := slope(t, degrees).Box("wall", geom.V(2, 20, 0), geom.V(1, 40, 80)).Player(0, at(0, 3))
			top := highest(g)
			g.Move(0, right, 1)
			g.Hold(0, world.Sprint)
			g.Wait(1.5)
			g.WantNear(fmt.Sprint("the greatest height on foot at ", degrees), *top, 0, 0.01)
			for range 100 {
				g.Press(0, world.Jump)
			}
			g.WantNear(fmt.Sprint("the greatest height by jumps at ", degrees), *top, 1.2, 0.02)
		}
	}
}

func TestItDoesNotCreepOnASlopeAndSlidesDownASteepOne(t *testing.T) {
	for _, degrees := range []float32{5, 30, 49, 50, 51, 70} {
		sin, cos := geom.SinCos(degrees * geom.Degree)
		g := slope(t, degrees).Player(0, geom.V(0, 20*sin+0.35*(1/cos-1)+0.3, -20*cos))
		g.Wait(0.5)
		if from := g.Position(me); degrees <= 50 {
			g.WantNear("how far the landing took it downhill", from.Z, -20*cos, 0.005)
			wantStill(t, g)
		} else {
			g.Wait(1)
			g.Want(g.Position(me).Distance(from) > 3, "at %g° it does not slide", degrees)
		}
	}
}

// ramp returns a level with a slope up to a landing, 2 m high, that begins at z = 0.
func ramp(t *testing.T, degrees float32) *simtest.Game {
	t.Helper()
	return arena(t).Box("landing", geom.V(0, 1, -10), geom.V(8, 2, 20)).
		Entry(`{"position": [0, 2, 0], "rotation": [%g, 0, 0],
			"components": {"collider": {"size": [8, 1, 12], "offset": [0, -0.5, 6]}}}`, degrees)
}

func TestTheTopOfARampLaunchesNobodyEitherWay(t *testing.T) {
	for _, degrees := range []float32{15, 30, 49} {
		g := ramp(t, degrees).Player(0, at(0, 10))
		g.Step(1)
		top, air := highest(g), airTicks(g)
		g.Hold(0, world.Sprint)
		g.WalkTo(0, at(0, -6), 3)
		g.WantNear("the greatest height", *top, 2, 0.05)
		g.WalkTo(0, at(0, 10), 3)
		g.Want(*air == 0, "at %g° it was in the air for %d ticks", degrees, *air)
	}
}

func TestMeshEdgesAndSeamsCatchNobody(t *testing.T) {
	for name, tile := range map[string]string{
		"boxes":  `"components": {"collider": {"size": [2, 1, 2], "offset": [0, -0.5, 0]}}`,
		"meshes": fmt.Sprintf(`"prefab": %q`, terrain.MeshTile(t)),
	} {
		for _, yaw := range []float32{0, -20, -45, 10} { // The last brushes a wall of the same tiles.
			t.Run(fmt.Sprint(name, yaw), func(t *testing.T) {
				g := void(t).Player(0, at(0, 0))
				for i := range 100 {
					g.Entry(`{"position": [%d, 0, %d], %s}`, i%10*2, -i/10*2, tile)
				}
				for i := range 10 {
					g.Entry(`{"position": [-0.36, 1, %d], "rotation": [0, 0, -90], %s}`, -i*2, tile)
				}
				g.Look(0, yaw, 0)
				g.Move(0, 0, 1)
				g.Wait(0.3)
				speed := g.Velocity(me).Length()
				g.WantBetween("the speed", speed, 5.9, 6.01)
				g.Watch(func() {
					g.WantNear("the speed", g.Velocity(me).Length(), speed, 0.02)
					g.WantNear("the height", g.Position(me).Y, 0, 0.002)
				})
				g.Wait(2)
			})
		}
	}
}

func TestNoJumpIsLostToTheGroundSnap(t *testing.T) {
	for name, level := range map[string]func(t *testing.T) *simtest.Game{
		"up a ramp": func(t *testing.T) *simtest.Game { t.Helper(); return ramp(t, 45).Player(0, at(0, 3)) },
		"down a ramp": func(t *testing.T) *simtest.Game {
			t.Helper()
			return slope(t, -45).Player(0, geom.V(0, 20.2, 20))
		},
		"up stairs": func(t *testing.T) *simtest.Game {
			t.Helper()
			return stairs(arena(t), 9, 0.3, 0.5).Player(0, at(0, 1))
		},
		"down a kerb": func(t *testing.T) *simtest.Game {
			t.Helper()
			return stairs(arena(t), 1, 0.2, 0).Player(0, geom.V(0, 0.2, -39))
		},
	} {
		t.Run(name, func(t *testing.T) {
			for wait := 6; wait < 24; wait += 2 {
				g := level(t).Config("movement", `"jump_height": 0.1`) // which is within the snap distance
				g.Wait(0.2)
				g.Move(0, 0, 1)
				g.Step(wait)
				from := g.Position(me)
				g.Hold(0, world.Jump)
				g.Step(1)
				g.WantEvents("jumped", me, 1)
				g.Want(g.Position(me).Y-from.Y > 0.02 && !grounded(g), "it rose by %g, and grounded is %v",
					g.Position(me).Y-from.Y, grounded(g))
			}
		})
	}
}

func TestNothingSqueezesItThroughAWallOrTheFloor(t *testing.T) {
	for name, press := range map[string]struct {
		from geom.Vec3
		body string
	}{
		"a slow ram":    {geom.V(0, 2, 3), `"kinematic": true, "velocity": [0, 0, -1.5]`},
		"a fast ram":    {geom.V(0, 2, 9), `"kinematic": true, "velocity": [0, 0, -40]`},
		"a press":       {geom.V(0, 4, 0), `"kinematic": true, "velocity": [0, -2, 0]`},
		"a heavy block": {geom.V(0, 2, 3), `"mass": 50000, "velocity": [0, 0, -7]`},
	} {
		t.Run(name, func(t *testing.T) {
			g := void(t).Box("floor", geom.Up(-0.01), geom.V(40, 0.02, 40)).
				Box("wall", geom.V(0, 10, -1), geom.V(40, 20, 0.02)).
				Box("press", press.from, geom.V(8, 3.99, 4), `"body": {`+press.body+`}`).
				Config("systems", `"impact_ragdoll": false`).Player(0, at(0, 0))
			g.Watch(func() {
				g.Want(g.Position(me).Z > -0.67 && g.Position(me).Y > -0.02, "it is at %v", g.Position(me))
			})
			g.Wait(3)
		})
	}
}

func TestNobodyIsStuckBetweenTwoSteepSlopes(t *testing.T) {
	g := void(t).Player(0, geom.Up(1))
	for _, degrees := range []float32{60, -70} {
		g.Entry(`{"rotation": [0, 0, %g], "components": {"collider": {"size": [9, 1, 40], "offset": [0, -0.5, 0]}}}`,
			degrees)
	}
	g.Wait(1)
	wantStill(t, g)
	from, top := g.Position(me), highest(g)
	g.Press(0, world.Jump)
	g.Wait(1.5)
	g.WantNear("the jump's height", *top-from.Y, 1.2, 0.05)
	g.WalkTo(0, at(from.X, -4), 1.2)
}

func TestItClimbsStairsWhoseTreadsAreJustDeepEnough(t *testing.T) {
	for rise := float32(0.2); rise < 0.5; rise += 0.04 {
		g := stairs(arena(t), 2, rise, 0.25).Player(0, at(0, 2))
		g.WalkTo(0, at(0, -2), 1.2)
		g.WantNear("its height", g.Position(me).Y, 2*rise, 0.01)
	}
}

func TestItTakesAStepBesideAWall(t *testing.T) {
	for _, wall := range []float32{0, -20} { // The second closes in on it.
		for _, height := range []float32{0.9, 4} {
			for _, yaw := range []float32{20, 45, 70} {
				g := stairs(arena(t), 1, 0.35, 0).Player(0, at(0, 1))
				g.Entry(`{"position": [-0.85, 0, 1], "rotation": [0, %g, 0],
					"components": {"collider": {"size": [1, %g, 60]}}}`, wall, 2*height)
				g.Look(0, yaw+wall, 0)
				g.Move(0, 0, 1)
				what := fmt.Sprint("it is up at ", wall, height, yaw)
				g.Until(what, 2, func() bool { return g.Position(me).Z < -0.5 })
			}
		}
	}
}

func TestASystemThatRunsBeforeItCanPushItAndMoveIt(t *testing.T) {
	gust := world.System{Name: "gust", Before: "kcc", Run: func(f *world.Frame) {
		switch e := f.Avatar(0); f.Tick {
		case 10:
			f.Move(e, geom.At(at(5, 0)))
		case 20:
			f.Physics.SetVelocity(f.Body(e), geom.Up(5))
		}
	}}
	g := arena(t).Extend(gust).Player(0, at(0, 0))
	g.Step(19)
	g.WantAt(me, at(5, 0), 0.01)
	g.Step(1)
	g.WantNear("its speed upward", g.Velocity(me).Y, 5, 0.4)
}

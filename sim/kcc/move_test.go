package kcc_test

import (
	"testing"

	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

func TestAFastMovePassesThroughNothing(t *testing.T) {
	for _, speed := range []float32{30, 120, 400} {
		g := void(t).Box("floor", geom.Up(-0.005), geom.V(40, 0.01, 40)).
			Box("pane", geom.V(0, 5, -9), geom.V(40, 10, 0.01)).Player(0, geom.Up(4))
		g.Fling(me, at(0, -speed))
		g.Wait(0.4)
		g.WantNear("the way to the pane", g.Position(me).Z, -9+0.355, 0.01)
		g.Fling(me, geom.Up(-speed))
		g.Wait(0.3)
		g.WantNear("the height", g.Position(me).Y, 0, 0.01)
	}
}

func TestAnImpulseAddsToTheWalkAndFrictionTakesItAway(t *testing.T) {
	g := arena(t).Player(0, at(0, 0))
	g.Move(0, 0, 1)
	g.Wait(0.5)
	g.Fling(me, at(10, -6))
	g.WantVec("the velocity", g.Velocity(me), at(10-50*world.Dt, -6), 0.01)
	g.Wait(0.3)
	g.WantVec("the velocity", g.Velocity(me), at(0, -6), 0.01)
	top := highest(g)
	g.Fling(me, geom.V(0, 5, -6))
	g.Wait(1.2)
	g.WantNear("the greatest height", *top, 5*5/(2*9.81), 0.05)
}

func TestATeleportKeepsTheVelocityAndEndsClearOfWalls(t *testing.T) {
	g := arena(t).Box("wall", geom.V(50, 2, 0), geom.V(1, 4, 40)).Player(0, at(0, 0))
	g.Move(0, 0, 1)
	g.Wait(0.5)
	g.Put(me, geom.V(20, 3, 0))
	g.WantAt(me, geom.V(20, 3, -0.1), 0.01)
	g.Put(me, geom.V(49.6, -0.2, 0))
	g.Step(2)
	g.WantAt(me, at(49.15, -0.3), 0.1)
	g.Want(inside(g.Frame(), me) == "", "it is inside %s", inside(g.Frame(), me))
}

func TestItPassesThroughTheLayersThatItIgnores(t *testing.T) {
	for ignores, want := range map[string]float32{"0": -2.15, "4": -5.15} {
		g := arena(t).Player(0, at(0, 0)).Box("wall", geom.V(0, 1, -6), geom.V(9, 2, 1)).
			Entry(`{"position": [0, 1, -3], "components": {"collider": {"size": [9, 2, 1], "layers": 4}}}`)
		g.Set(me+".collider.ignores", ignores)
		g.Move(0, 0, 1)
		g.Wait(1.5)
		g.WantAt(me, at(0, want), 0.01)
	}
}

func TestItSlidesAlongAWall(t *testing.T) {
	g := arena(t).Box("wall", geom.V(0, 2, -1), geom.V(90, 4, 1)).Player(0, at(0, 0))
	g.Move(0, 1, 1)
	g.Wait(1)
	g.WantVec("the velocity", g.Velocity(me), at(6/geom.Sqrt(2), 0), 0.05)
}

func TestACeilingEndsAJump(t *testing.T) {
	g := arena(t).Box("ceiling", geom.Up(2.6), geom.V(9, 1, 9)).Player(0, at(0, 0))
	g.Wait(0.1)
	top := highest(g)
	g.Press(0, world.Jump)
	g.UntilEvent("landed", me, 0.35)
	g.WantNear("the greatest height", *top, 0.3, 0.01)
}

func TestItRidesWhatItStandsOn(t *testing.T) {
	for name, motion := range map[string]string{
		"sideways":     `"body": {"kinematic": true}, "mover": {"offset": [8, 0, 0], "time": 2}`,
		"up and down":  `"body": {"kinematic": true}, "mover": {"offset": [0, 12, 0], "time": 1}`,
		"down and off": `"body": {"kinematic": true}, "mover": {"offset": [3, -5, 3], "time": 2, "pause": 0.5}`,
		"round":        `"body": {"kinematic": true, "angular_velocity": [0, 90, 0]}`,
	} {
		t.Run(name, func(t *testing.T) {
			g := void(t).Box("platform", geom.Up(-0.25), geom.V(8, 0.5, 8), motion).Player(0, at(2, 0)).
				Prop("kcc_player", at(-2, 0))
			g.Wait(0.3)
			place := func(name string) geom.Pose {
				return g.Frame().Pose(g.Entity("platform")).Relative(g.Frame().Pose(g.Entity(name)))
			}
			mine := place(me)
			other := place("kcc_player")
			air := airTicks(g)
			g.Wait(4.5)
			g.Want(*air == 0, "it was in the air for %d ticks", *air)
			g.WantVec("its place on the platform", place(me).Position, mine.Position, 0.02)
			g.WantVec("the way that one with no player faces", place("kcc_player").Orientation.Forward(),
				other.Orientation.Forward(), 0.02)
		})
	}
}

func TestAJumpOnAPlatformComesDownOnIt(t *testing.T) {
	g := void(t).Box("platform", geom.Up(-0.25), geom.V(4, 0.5, 4),
		`"body": {"kinematic": true, "velocity": [5, 1, 0]}`).Player(0, at(0, 0))
	g.Wait(0.5)
	g.WantVec("its velocity", g.Velocity(me), geom.V(5, 1, 0), 0.01)
	from := g.Position(me).Sub(g.Position("platform"))
	g.Press(0, world.Jump)
	g.UntilEvent("landed", me, 1.5)
	g.WantVec("its place on the platform", g.Position(me).Sub(g.Position("platform")), from, 0.1)
}

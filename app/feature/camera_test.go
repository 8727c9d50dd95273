package feature

import (
	"testing"

	"tumbledown/app/present"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

func TestTheCameraTurnsAtOnceAndMovesBetweenTicks(t *testing.T) {
	g := simtest.Arena(t).Player(0, simtest.At(0, 0))
	v, look := follow(g)
	g.Move(0, 0, 1)
	g.Wait(0.5)
	look(90, 0, 0.25)
	g.WantVec("the camera's direction", v.Camera.Orientation.Forward(), geom.V(-1, 0, 0), 1e-5)
	g.WantVec("its position", v.Camera.Position, g.Position("player0").Add(geom.V(0, 1.6, 0.75*4*world.Dt)), 1e-4)
}

func TestTheHighlightIsWhatAGrabTakes(t *testing.T) {
	g := simtest.Arena(t).Player(0, simtest.At(0, 0)).Prop("crate", simtest.At(0, -2)).Prop("barrel", simtest.At(-2, 0))
	v, look := follow(g)
	for yaw, want := range map[float32]string{0: "crate", 90: "barrel", 180: ""} {
		look(yaw, -30, 1)
		for _, prop := range []string{"crate", "barrel"} {
			style := v.Style(g.Entity(prop))
			lit := style != nil && style.Highlighted
			g.Want(lit == (prop == want), "at yaw %g, that the %s is lit is %v", yaw, prop, lit)
		}
	}
	g.Look(0, 90, -30)
	g.Press(0, world.Grab)
	g.WantHolder("barrel", 0)
}

func TestTheCameraOrbitsAFallenPlayerAndStaysOutOfWalls(t *testing.T) {
	g := simtest.Arena(t).Config("attack", `"push_speed": 1`).Player(0, simtest.At(0, 0)).Player(1, simtest.At(0, 1.2)).
		Box("wall", geom.V(1.6, 3, 0), geom.V(0.2, 6, 30))
	v, look := follow(g)
	g.Watch(func() {
		g.Want(v.Camera.Position.X < 1.4 && v.Camera.Position.Y > 0.1, "the camera is at %v", v.Camera.Position)
	})
	g.Kick(1)
	// away from the wall, and against it
	for yaw, distance := range map[float32][2]float32{-90: {3, 4}, 90: {0.5, 2.4}} {
		look(yaw, 0, 1)
		g.Wait(1.2)
		toHips := g.Center("player0").Sub(v.Camera.Position)
		g.WantBetween("the camera's distance", toHips.Length(), distance[0], distance[1])
		g.Want(v.Camera.Outside && toHips.Unit().Dot(v.Camera.Orientation.Forward()) > 0.85,
			"at yaw %g the body is out of sight", yaw)
	}
	g.Wait(2)
	g.WantVec("the camera, once it is up", v.Camera.Position, g.Position("player0").Add(geom.Up(1.6)), 0.01)
}

func TestARagdollHasItsCharactersPartsAndColour(t *testing.T) {
	// After a full kick the monster may turn a somersault, and not have come to rest.
	g := simtest.Arena(t).CoarseNavmesh().Config("attack", `"push_speed": 3`).
		Player(0, simtest.At(0, 1.2)).Player(1, simtest.At(-0.4, 0)).Prop("enemy", simtest.At(0.4, 0))
	v, _ := follow(g)
	g.Kick(0)
	g.Wait(2.4)
	for name, file := range map[string]string{"player1": "player", "enemy": "enemy"} {
		a := v.Character(g.Entity(name))
		eyes, _ := partOf(a, "dazed_eyes")
		g.Want(a.Lies && eyes != nil && eyes.File == file, "%s lies (%v), with the dazed eyes %v", name, a.Lies, eyes)
		fit := present.State[fallen](v, a.Entity)
		hips := g.Position(name + "/hips")
		for bone, limb := range fit.limbs {
			if drawn := a.Places[bone].Position.Sub(a.Pose.Hips); limb != 0 {
				g.WantVec(g.Frame().Name(limb)+", from the hips", drawn.Scale(1/fit.growth),
					g.Frame().Pose(limb).Position.Sub(hips), 0.03)
				g.WantBetween("its height", a.Places[bone].Position.Y, 0.03, 1.5)
			}
		}
	}
	tint := v.Style(g.Entity("player1")).Tint
	g.Want(tint == playerColors[1], "the tint is %v", tint)
}

func TestATalkingPlayersMouthOpens(t *testing.T) {
	g := simtest.Arena(t).Player(0, simtest.At(0, 1.2)).Player(1, simtest.At(0, 0)).Prop("dummy", simtest.At(4, 0))
	v, _ := follow(g)
	for _, state := range []string{"up", "down"} {
		g.Wait(2.4)
		c := v.Context
		c.Players[1].Mouth = 1
		v.Update(c)
		g.Want(g.Down("player1") == (state == "down"), "the player is not %s", state)
		for name, open := range map[string]bool{"player0": false, "player1": true, "dummy": false} {
			_, mouth := partOf(v.Character(g.Entity(name)), "mouth")
			scale := mouth.Linear.Y.Length()
			g.Want(scale > 2 == open, "with the talker %s, %s's mouth is scaled by %v", state, name, scale)
		}
		g.Kick(0)
	}
}

func TestTheCameraShakesUnlessItIsToldNotTo(t *testing.T) {
	for _, steady := range []bool{false, true} {
		g := simtest.Arena(t).Player(0, simtest.At(0, 0)).Prop("crate", simtest.At(0, -1.2))
		v, _ := follow(g, func(c *present.Context) {
			c.NoShake = steady
			c.FieldOfView = 80
		})
		var worst, widest float32
		g.Watch(func() {
			worst = max(worst, v.Camera.Orientation.Turn().Length()/geom.Degree)
			widest = max(widest, v.Camera.FieldOfView)
		})
		g.Kick(0)
		g.Hold(0, world.Sprint)
		g.Move(0, 1, 0)
		g.Wait(1.5)
		g.Want(worst > 0.4 != steady && worst < 2 && (worst == 0) == steady, "steady: %v; it shook by %g°",
			steady, worst)
		g.Want((widest == 80) == steady && widest < 86, "steady: %v; the view widened to %g°", steady, widest)
		g.WantNear("the shake in the end", v.Camera.Orientation.Turn().Length(), 0, 1e-4)
	}
}

//go:build cgo

package view

import (
	"testing"

	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

// follow keeps a view on player 0, with the look that the returned function is given.
func follow(g *simtest.Game, settings ...func(*Context)) (v *View, look func(yaw, pitch, blend float32)) {
	v = New()
	previous, present := g.Frame().Clone(), g.Frame().Clone()
	context := Context{Previous: previous, Frame: g.Frame(), Avatar: g.Entity("player0"), Blend: 1, Elapsed: world.Dt}
	for _, set := range settings {
		set(&context)
	}
	g.Watch(func() {
		for _, event := range g.Frame().Events() {
			v.Present(event)
		}
		previous.CopyFrom(present)
		present.CopyFrom(g.Frame())
		v.Update(context)
		g.Want(g.Frame().Checksum() == present.Checksum(), "the view changed the frame")
	})
	return v, func(yaw, pitch, blend float32) {
		context.Yaw = yaw
		context.Pitch = pitch
		context.Blend = blend
		v.Update(context)
	}
}

func TestTheCameraTurnsAtOnceAndMovesBetweenTicks(t *testing.T) {
	g := simtest.Arena(t).Player(0, simtest.At(0, 0))
	v, look := follow(g)
	g.Move(0, 0, 1)
	g.Wait(0.5)
	look(90, 0, 0.25)
	g.WantVec("the camera's direction", v.camera.Orientation.Forward(), geom.V(-1, 0, 0), 1e-5)
	g.WantVec("its position", v.camera.Position, g.Position("player0").Add(geom.V(0, 1.6, 0.75*4*world.Dt)), 1e-4)
}

func TestTheHighlightIsWhatAGrabTakes(t *testing.T) {
	g := simtest.Arena(t).Player(0, simtest.At(0, 0)).Prop("crate", simtest.At(0, -2)).Prop("barrel", simtest.At(-2, 0))
	v, look := follow(g)
	for yaw, want := range map[float32]string{0: "crate", 90: "barrel", 180: ""} {
		look(yaw, -30, 1)
		g.Want(g.Frame().Name(v.Target()) == want, "at yaw %g it lights %q", yaw, g.Frame().Name(v.Target()))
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
		g.Want(v.camera.Position.X < 1.4 && v.camera.Position.Y > 0.1, "the camera is at %v", v.camera.Position)
	})
	g.Kick(1)
	// away from the wall, and against it
	for yaw, distance := range map[float32][2]float32{-90: {3, 4}, 90: {0.5, 2.4}} {
		look(yaw, 0, 1)
		g.Wait(1.2)
		toHips := g.Center("player0").Sub(v.camera.Position)
		g.WantBetween("the camera's distance", toHips.Length(), distance[0], distance[1])
		g.Want(v.orbit.outside() && toHips.Unit().Dot(v.camera.Orientation.Forward()) > 0.85,
			"at yaw %g the body is out of sight", yaw)
	}
	g.Wait(2)
	g.WantVec("the camera, once it is up", v.camera.Position, g.Position("player0").Add(geom.Up(1.6)), 0.01)
}

func TestARagdollHasItsCharactersPartsAndColour(t *testing.T) {
	g := simtest.Arena(t).CoarseNavmesh().Player(0, simtest.At(0, 1.2)).Player(1, simtest.At(-0.4, 0)).
		Prop("enemy", simtest.At(0.4, 0))
	v, _ := follow(g)
	g.Kick(0)
	g.Wait(2.4)
	for name, file := range map[string]string{"player1": "player", "enemy": "enemy"} {
		a := v.actors[g.Entity(name)]
		g.Want(a.lies && a.face.dazed && a.rig.parts[0].File == file, "%s lies (%v), dazed (%v), in the parts of %s",
			name, a.lies, a.face.dazed, a.rig.parts[0].File)
		hips := g.Position(name + "/hips")
		for bone, limb := range a.limbs {
			if drawn := a.Places[bone].Position.Sub(a.Pose.Hips); limb != 0 {
				g.WantVec(g.Frame().Name(limb)+", from the hips", drawn.Scale(1/a.growth),
					g.Frame().Pose(limb).Position.Sub(hips), 0.03)
				g.WantBetween("its height", a.Places[bone].Position.Y, 0.03, 1.5)
			}
		}
	}
	g.Want(v.tint(g.Entity("player1")) == linear(playerColors[1]), "the tint is %v", v.tint(g.Entity("player1")))
}

func TestATalkingPlayersMouthOpens(t *testing.T) {
	g := simtest.Arena(t).Player(0, simtest.At(0, 1.2)).Player(1, simtest.At(0, 0)).Prop("dummy", simtest.At(4, 0))
	v, _ := follow(g)
	for _, state := range []string{"up", "down"} {
		g.Wait(2.4)
		c := v.Context
		c.Mouths[1] = 1
		v.Update(c)
		g.Want(v.actors[g.Entity("player1")].rig.has(mouth) && g.Down("player1") == (state == "down"),
			"the player has no mouth, or is not %s", state)
		for name, open := range map[string]bool{"player0": false, "player1": true, "dummy": false} {
			shape, _ := v.actors[g.Entity(name)].face.shape(mouth)
			g.Want(shape.Y.Y > 2 == open, "with the talker %s, %s's mouth is scaled by %v", state, name, shape.Y.Y)
		}
		g.Kick(0)
	}
}

func TestTheCameraShakesUnlessItIsToldNotTo(t *testing.T) {
	for _, steady := range []bool{false, true} {
		g := simtest.Arena(t).Player(0, simtest.At(0, 0)).Prop("crate", simtest.At(0, -1.2))
		v, _ := follow(g, func(c *Context) {
			c.NoShake = steady
			c.FieldOfView = 80
		})
		var worst, widest float32
		g.Watch(func() {
			camera, fieldOfView := v.Camera()
			worst = max(worst, camera.Orientation.Turn().Length()/geom.Degree)
			widest = max(widest, fieldOfView)
		})
		g.Kick(0)
		g.Hold(0, world.Sprint)
		g.Move(0, 1, 0)
		g.Wait(1.5)
		g.Want(worst > 0.4 != steady && worst < 2 && (worst == 0) == steady, "steady: %v; it shook by %g°",
			steady, worst)
		g.Want((widest == 80) == steady && widest < 86, "steady: %v; the view widened to %g°", steady, widest)
		g.WantNear("the shake in the end", v.camera.Orientation.Turn().Length(), 0, 1e-4)
	}
}

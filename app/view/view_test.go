//go:build cgo

package view

import (
	"testing"

	"tumbledown/internal/simtest"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// follow keeps a view on player 0, with the look that the returned function is given. It needs no renderer until it draws.
func follow(g *simtest.Game) (v *View, look func(yaw, pitch, blend float32)) {
	v = New(nil)
	previous, present := g.Frame().Clone(), g.Frame().Clone()
	context := Context{Previous: previous, Frame: g.Frame(), Avatar: g.Entity("player0"), Blend: 1, Elapsed: world.Dt}
	g.Watch(func() {
		previous.CopyFrom(present)
		present.CopyFrom(g.Frame())
		v.Update(context)
		g.Want(g.Frame().Checksum() == present.Checksum(), "the view changed the frame") // W1
	})
	return v, func(yaw, pitch, blend float32) {
		context.Yaw, context.Pitch, context.Blend = yaw, pitch, blend
		v.Update(context)
	}
}

func TestTheCameraTurnsAtOnceAndMovesBetweenTicks(t *testing.T) { // W2
	g := simtest.Arena(t).Player(0, simtest.At(0, 0))
	v, look := follow(g)
	g.Move(0, 0, 1)
	g.Wait(0.5)
	look(90, 0, 0.25)
	g.WantVec("the camera's direction", v.camera.Orientation.Forward(), geom.V(-1, 0, 0), 1e-5)
	g.WantVec("its position", v.camera.Position, g.Position("player0").Add(geom.V(0, 1.6, 0.75*4*world.Dt)), 1e-4)
}

func TestTheHighlightIsWhatAGrabTakes(t *testing.T) { // H1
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

func TestTheCameraOrbitsAFallenPlayerAndStaysOutOfWalls(t *testing.T) { // W3
	g := simtest.Arena(t).Config("attack", `"push_speed": 1`).Player(0, simtest.At(0, 0)).Player(1, simtest.At(0, 1.2)).
		Box("wall", geom.V(1.6, 3, 0), geom.V(0.2, 6, 30))
	v, look := follow(g)
	g.Watch(func() {
		g.Want(v.camera.Position.X < 1.4 && v.camera.Position.Y > 0.1, "the camera is at %v", v.camera.Position)
	})
	g.Kick(1)
	for yaw, distance := range map[float32][2]float32{-90: {3, 4}, 90: {0.5, 2.4}} { // away from the wall, and against it
		look(yaw, 0, 1)
		g.Wait(1.2)
		toHips := g.Center("player0").Sub(v.camera.Position)
		g.WantBetween("the camera's distance", toHips.Length(), distance[0], distance[1])
		g.Want(v.orbit.outside() && toHips.Unit().Dot(v.camera.Orientation.Forward()) > 0.85, "at yaw %g the body is out of sight", yaw)
	}
	g.Wait(2)
	g.WantVec("the camera, once it is up", v.camera.Position, g.Position("player0").Add(geom.Up(1.6)), 0.01)
}

func TestARagdollHasItsCharactersPartsAndColour(t *testing.T) { // W5
	g := simtest.Arena(t).Player(0, simtest.At(0, 1.2)).Player(1, simtest.At(-0.4, 0)).Prop("enemy", simtest.At(0.4, 0))
	v, _ := follow(g)
	g.Kick(0)
	for name, file := range map[string]string{"player1": "player", "enemy": "enemy"} {
		part := v.limbPart(g.Entity(name+"/head"), g.Entity(name))
		g.Want(part != nil && part.File == file && part.Node == "head", "%s's head is drawn as %+v", name, part)
	}
	g.Want(v.tint(g.Entity("player1/chest")) == linear(playerColors[1]), "the limb's tint is %v", v.tint(g.Entity("player1/chest")))
}

func TestATalkingPlayersMouthOpens(t *testing.T) { // V4
	g := simtest.Arena(t).Player(0, simtest.At(0, 0)).Player(1, simtest.At(2, 0)).Prop("dummy", simtest.At(4, 0))
	v, look := follow(g)
	look(0, 0, 1)
	v.Mouths[1] = 1
	g.Want(v.partNamed(g.Entity("player1"), mouth) != nil, "the player's model has no mouth")
	for name, open := range map[string]bool{"player0": false, "player1": true, "dummy": false} {
		g.Want(v.mouthScale(g.Entity(name)).Y > 2 == open, "%s's mouth is scaled by %v", name, v.mouthScale(g.Entity(name)))
	}
}

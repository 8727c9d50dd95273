package feature

import (
	"testing"

	"tumbledown/app/present"
	"tumbledown/app/present/presenttest"
	"tumbledown/sim/geom"
	"tumbledown/tests/simtest"
)

// overTheEdge returns a game in which the player has kicked a crate off the floor, and it has begun to fall.
func overTheEdge(t *testing.T) (*simtest.Game, *present.View, *present.Context) {
	t.Helper()
	g := simtest.Void(t).Box("floor", geom.Up(-0.5), geom.V(10, 1, 10)).
		Player(0, simtest.At(0, -2.6)).Prop("crate", simtest.At(0, -4))
	v := present.NewView(Presenters)
	c := presenttest.Follow(g, v)
	g.Look(0, 0, -30)
	g.Kick(0)
	g.Until("it is below the floor", 3, func() bool { return g.Center("crate").Y < -1 })
	return g, v, c
}

func isAtTheEyes(v *present.View) bool {
	return v.Camera.Position.Distance(avatarEyes(v)) < 0.05 &&
		v.Camera.Orientation.Forward().Dot(v.Aim().Forward()) > 0.999
}

func TestAPlayerWhoLooksAfterWhatTheyKickedOffSeesItAllTheWayDown(t *testing.T) {
	g, v, c := overTheEdge(t)
	c.Pitch = -30
	g.Wait(0.6)
	var shrunk float32
	for ; g.Exists("crate"); g.Step(1) {
		at := g.Center("crate")
		off := v.Camera.Orientation.Forward().Dot(at.Sub(v.Camera.Position).Unit())
		g.Want(off > 0.99 && !g.Frame().Blocked(v.Camera.Position, at), "it is out of sight at %v", at)
		shrunk = v.Restyle(g.Entity("crate")).Shrink
	}
	g.WantBetween("how far it had dwindled when it went", shrunk, 0.98, 1)
	g.WantBetween("the field of view", v.Camera.FieldOfView, 20, 30)
	g.Wait(1.4)
	g.Want(isAtTheEyes(v), "the camera did not come back")
}

func TestTheCameraLeansOutOnlyWhileThePlayerWantsItTo(t *testing.T) {
	g, v, _ := overTheEdge(t)
	g.Wait(0.6)
	g.Want(isAtTheEyes(v), "it leant out with a level look")

	for name, leave := range map[string]func(*simtest.Game, *present.Context){
		"a step": func(g *simtest.Game, _ *present.Context) { g.Move(0, 0, -1) },
		"a turn": func(_ *simtest.Game, c *present.Context) { c.Yaw = 70 },
	} {
		g, v, c := overTheEdge(t)
		c.Pitch = -30
		g.Wait(0.4)
		g.Want(!isAtTheEyes(v), "it did not lean out")
		leave(g, c)
		g.Wait(0.45)
		g.Want(isAtTheEyes(v) && g.Exists("crate"), "%s did not bring it back", name)
	}
}

package player_test

import (
	"testing"

	"tumbledown/sim/action"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/ground"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

var at = simtest.At

func TestEveryCharacterIsTheSameCapsule(t *testing.T) {
	g := simtest.Arena(t).CoarseNavmesh().Config("systems", `"enemy": false`).Player(0, at(0, 0)).
		Prop("dummy", at(3, 0)).Prop("enemy", at(6, 0))
	f := g.Frame()
	for _, name := range []string{"player0", "dummy", "enemy"} {
		e := g.Entity(name)
		collider, body := world.Colliders.Get(f, e), world.Bodies.Get(f, e)
		g.Want(collider.Shape == world.Capsule && collider.Height == 1.8 && collider.Radius == 0.35,
			"%s has the collider %+v", name, collider)
		g.Want(body.Upright && !body.Kinematic && f.Mass(e) == 70, "%s has the body %+v", name, body)
		g.Want(ground.Trackers.Has(f, e) && ragdoll.Ragdollables.Has(f, e), "%s lacks a tracker or a ragdoll", name)
		g.WantNear("the eyes of "+name, player.Gaze(f, e).Position.Y, 1.6, 0.01)
	}
}

func TestAPlayerPushesIsPushedAndFallsLikeAProp(t *testing.T) {
	g := simtest.Arena(t).Player(0, at(0, 0)).Prop("crate", at(0, -1)).
		Ball("boulder", geom.V(20, 1, 0), 1, `"body": {"mass": 2000}`)
	g.Move(0, 0, 1)
	g.Wait(1)
	g.Move(0, 0, 0)
	g.WantBetween("the pushed crate's z", g.Position("crate").Z, -5, -3)

	g.Put("player0", at(17, 0))
	g.Fling("boulder", at(-6, 0))
	g.Wait(1)
	g.WantBetween("the shoved player's x", g.Position("player0").X, 10, 16)
	g.WantVec("the player's axis", g.Orientation("player0").Rotate(geom.Up(1)), geom.Up(1), 1e-4)

	g.Put("player0", geom.V(0, 20, 20))
	g.Wait(1)
	g.WantNear("the speed of the fall", g.Velocity("player0").Y, -9.81, 0.2)
}

func TestPlayersTakeSpawnPointsInTurn(t *testing.T) {
	g := simtest.Arena(t).Prop("spawn1", at(0, 0)).
		Entry(`{"prefab": "spawn", "position": [5, 0, 0], "rotation": [0, 90, 0]}`)
	g.Join(1)
	g.WantAt("player1", at(5, 0), 0.01)
	g.WantNear("its yaw", g.Yaw("player1"), 90, 0.01)
	g.Join(2)
	g.WantAt("player2", at(0, 0), 0.01)

	g.Put("player2", at(9, 9))
	g.Join(2)
	g.WantAt("player2", at(9, 9), 0.01)
	g.Want(player.Players.Len(g.Frame()) == 2, "joining twice made another avatar")
}

func TestAFullMatchStartsClearOfOneAnotherAndOfProps(t *testing.T) {
	g := simtest.Arena(t).Prop("spawn", at(0, 0)).Prop("crate", at(0, 0)).
		Box("wall", geom.V(1, 2, 0), geom.V(0.1, 4, 20))
	f := g.Frame()
	for number := range world.MaxPlayers {
		g.Join(number)
		name := simtest.Avatar(number)
		middle, others := geom.At(g.Center(name)), physics.Filter{Except: f.Body(g.Entity(name))}
		g.Want(len(f.Physics.Overlap(physics.Capsule(0.33, 1.76), middle, others, nil)) == 0,
			"%s starts inside something", name)
		g.Want(g.Position(name).X < 1, "%s starts beyond the wall", name)
	}
	g.Wait(1)
	g.WantAt("crate", at(0, 0), 0.05)
	g.WantEvents("ragdoll_changed", "", 0)
}

func TestALeavingPlayerDropsTheirLoad(t *testing.T) {
	g := simtest.Arena(t).Player(0, at(0, 0)).Prop("crate", at(0, -2))
	g.Grab(0, "crate")
	g.Wait(1)
	g.Leave(0)
	g.Leave(0)
	g.Want(!g.Exists("player0"), "the avatar is still there")
	g.WantEvents("dropped", "player0", 1)
	g.Wait(1.5)
	g.WantAt("crate", at(0, -1.5), 0.05)
}

func TestALeavingPlayerTakesTheirRagdollOutOfOtherHands(t *testing.T) {
	g := simtest.Arena(t).Config("attack", `"push_speed": 1`).Player(0, at(0, 0)).Player(1, at(0, -1.2))
	before := g.Frame().Stores().Len()
	g.Kick(0)
	g.Wait(1)
	g.Grab(0, "player1")
	g.Wait(1)
	g.WantHolder("player1", 0)

	g.Leave(1)
	g.Want(ragdoll.Limbs.Len(g.Frame()) == 0, "the limbs are still there")
	g.Want(grab.Grabbers.Get(g.Frame(), g.Entity("player0")).Held() == 0, "the carrier still holds something")
	g.Join(1)
	g.WantUp("player1")
	g.Want(g.Frame().Stores().Len() == before, "there are %d entities, and were %d", g.Frame().Stores().Len(), before)
}

func TestInputReachesItsOwnAvatarInTheSameTick(t *testing.T) {
	g := simtest.Arena(t).Player(0, at(0, 0)).Player(1, at(5, 0))
	g.Wait(0.1)
	g.Look(0, 450, 90)
	g.Move(0, 0, 1)
	g.Hold(0, world.Sprint|world.Grab|world.Kick)
	g.Step(1)

	controls := func(name string) *player.Controls { return player.AllControls.Get(g.Frame(), g.Entity(name)) }
	yaw, pitch := controls("player0").Angles()
	g.WantNear("the yaw", yaw, 90, 0.01)
	g.WantNear("the pitch", pitch, 89, 0)
	g.WantNear("the body's yaw", g.Yaw("player0"), 90, 0.01)
	g.WantVec("the way that it sets off", g.Velocity("player0").Unit(), at(-1, 0), 0.01)
	for _, button := range []action.Buttons{world.Sprint, world.Grab, world.Kick} {
		g.Want(controls("player0").Pressed(button) && !controls("player1").Down(button), "button %d went astray",
			button)
	}

	g.Look(0, -190, -90)
	g.Step(1)
	yaw, pitch = controls("player0").Angles()
	g.WantNear("the yaw", yaw, 170, 0.01)
	g.WantNear("the pitch", pitch, -89, 0)
	g.Want(controls("player0").Down(world.Kick) && !controls("player0").Pressed(world.Kick),
		"a held button is pressed again")
	g.WantAt("player1", at(5, 0), 0.01)
}

func TestADummyHearsNoInputAndIsTreatedLikeAPlayer(t *testing.T) {
	g := simtest.Arena(t).Player(0, at(0, 5)).Prop("dummy", at(0, 0))
	g.Press(0, world.Jump|world.Kick)
	g.WalkTo(0, at(0, 1.3), 3)
	g.Wait(1)
	g.WantAt("dummy", at(0, 0), 0.005)
	g.Want(g.Asleep("dummy"), "a dummy that is left alone stays awake")

	g.Kick(0)
	g.WantDown("dummy")
	g.Wait(1.2)
	g.Put("player0", g.Center("dummy").Flat().Add(at(0, 1.8)))
	g.Grab(0, "dummy")
	g.Wait(1)
	g.WantHolder("dummy", 0)
	g.Kick(0)
	g.WantLoose("dummy")
	g.WantNear("the speed of the throw", g.Velocity("dummy").Length(), 10, 0.5)
}

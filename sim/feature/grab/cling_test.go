package grab_test

import (
	"fmt"
	"testing"

	"tumbledown/sim/feature/grab"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

func hangs(g *simtest.Game, name string) bool { return grab.Hangs(g.Frame(), g.Entity(name)) }

// overTheEdge has a player fall past the cliff at Z = 0, facing it, with grab held down.
func overTheEdge(g *simtest.Game, number int) {
	g.Look(number, 180, 0)
	g.Put(simtest.Avatar(number), geom.V(0, 0, -0.6))
	g.Step(6)
	g.Hold(number, world.Grab)
}

func TestAPlayerHangsFromALedgeAndAJumpClimbsUp(t *testing.T) {
	withEachAvatar(t, func(g *simtest.Game) {
		cliff(g, 0).Player(0, at(0, 2))
		overTheEdge(g, 0)
		g.Wait(1.5)
		height := g.Position(me).Y
		g.Wait(2)
		g.Want(hangs(g, me), "it does not hang")
		g.WantNear("the height after a while", g.Position(me).Y, height, 0.03)
		g.WantBetween("the height", height, -2.2, -1.4)
		g.Press(0, world.Jump)
		g.Wait(1.5)
		g.Want(g.Grounded(me) && g.Position(me).Z > 0.2, "it is at %v", g.Position(me))
	})
}

func TestNobodyHangsWithoutTheKey(t *testing.T) {
	g := cliff(simtest.Void(t), 0).Player(0, at(0, 2))
	overTheEdge(g, 0)
	g.Wait(1.2)
	g.WantBetween("the height", g.Position(me).Y, -20, -4)
}

func TestAPlayerClimbsAChain(t *testing.T) {
	withEachAvatar(t, func(g *simtest.Game) {
		cliff(g, -30).Player(0, at(0, 0))
		above := ""
		for i := range 8 {
			g.Entry(`{"name": "link%d", "position": [0, %g, -0.8], "components": {"body": {"mass": 12},
				"collider": {"shape": "capsule", "radius": 0.09, "height": 0.62},
				"joints": [{"type": "character", "anchor": [0, 0.3, 0] %s}]}}`, i, 6-0.6*float32(i), above)
			above = fmt.Sprintf(`, "to": "link%d"`, i)
		}
		g.Look(0, 0, 10)
		g.Press(0, world.Grab)
		for range 4 {
			g.Press(0, world.Jump)
			g.Wait(0.6)
		}
		g.Want(hangs(g, me), "it does not hang")
		g.WantBetween("the height", g.Position(me).Y, 1.2, 3)
	})
}

func TestAStandingFriendIsPulledAlongAndJumpsFree(t *testing.T) {
	withEachAvatar(t, func(g *simtest.Game) {
		cliff(g, -30).Player(0, at(0, 0)).Player(1, at(0, -1.5))
		g.Grab(0, friend)
		g.Move(0, 0, -1)
		g.Wait(0.5)
		g.WantBetween("the friend's speed", speedOf(g, friend), 1.5, 2.5)
		g.WantUp(friend)
		g.Move(1, 0, 1)
		g.Wait(0.5)
		g.WantBetween("the speed of one who resists", speedOf(g, friend), 0, 1.3)
		g.Press(1, world.Jump)
		g.Want(manner(g, me) == grab.Empty, "it is still held")
	})
}

func TestAChainOfFriendsHoldsAsFarAsTheFirstOnesFooting(t *testing.T) {
	withEachAvatar(t, func(g *simtest.Game) {
		cliff(g, 0).Player(0, at(0, 0.6)).Player(1, at(3, 2)).Player(2, at(6, 2))
		g.Put(friend, geom.V(0, 0, -0.6))
		g.Grab(1, me)
		g.Wait(1)
		g.Put("player2", g.Position(friend).Add(geom.V(0.3, -1, -0.8)))
		g.Grab(2, friend)
		g.Wait(2)
		g.Want(hangs(g, friend) && hangs(g, "player2"), "they are at %v and %v", g.Position(friend),
			g.Position("player2"))
		g.WantAt(me, at(0, 0.6), 0.5)
		g.WantBetween("the height of the last", g.Position("player2").Y, -4, -1.5)
		for range 2 {
			g.Press(2, world.Jump)
			g.Wait(1.2)
		}
		g.WantBetween("its height after a jump", g.Position("player2").Y, -0.05, 2)
		g.Move(0, 0, 1)
		g.Wait(1.1)
		g.WantBetween("the height once the first has stepped off", g.Position(friend).Y, -30, -3)
	})
}

func TestAHighLedgeIsClimbedFromTheGroundOrWalkedAwayFrom(t *testing.T) {
	withEachAvatar(t, func(g *simtest.Game) {
		cliff(g, -30).Player(0, at(0, 0)).Box("wall", geom.V(0, 1.1, -2.5), geom.V(4, 2.2, 4))
		g.Step(5)
		g.Press(0, world.Grab)
		g.Want(manner(g, me) == grab.Clinging, "it has no hold")
		g.WalkTo(0, at(0, 2), 2)
		g.WalkTo(0, at(0, -0.3), 2)
		g.Press(0, world.Grab)
		g.Press(0, world.Jump)
		g.Wait(1.3)
		g.Want(g.Grounded(me) && g.Position(me).Y > 2.1, "it is at %v", g.Position(me))
	})
}

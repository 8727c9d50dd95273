package playtest

import (
	"testing"

	"tumbledown/sim/geom"
	"tumbledown/tests/simtest"
)

func TestTheSiegesPadsBombardTheMonsters(t *testing.T) {
	g := simtest.Level(t, "siege", 1)
	for _, shot := range [][3]string{{"barrel", "jump_pad", "enemy"}, {"pumpkin5", "jump_pad2", "enemy2"}} {
		g.Put(shot[0], g.Position(shot[1]).Add(geom.Up(0.3)))
		g.Until(shot[2]+" is knocked down", 5, func() bool { return g.Down(shot[2]) })
	}
}

func TestTheKeepIsReachedOverTheWallAndByTheBridge(t *testing.T) {
	g := simtest.Level(t, "siege", 2)
	g.Set("config.systems.enemy", "false")
	g.Put("player1", g.Position("jump_pad2"))
	g.WalkTo(0, geom.V(0, 0, -25), 15)
	for _, avatar := range []string{"player0", "player1"} {
		g.Want(g.Position(avatar).Z < -22 && g.Position(avatar).Y > -0.1, "%s is at %v", avatar, g.Position(avatar))
	}
}

func TestTheSiegeEndsWithItsSecondMonster(t *testing.T) {
	g := simtest.Level(t, "siege", 1)
	g.Put("enemy", geom.V(-13, 0, -35))
	g.Until("the first is gone", 5, func() bool { return !g.Exists("enemy") })
	g.WantEvents("game_over", "", 0)
	g.Put("enemy2", geom.V(13, 0, -35))
	g.UntilEvent("game_over", "", 5)
}

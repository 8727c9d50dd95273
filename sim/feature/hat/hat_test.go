package hat_test

import (
	"testing"

	"tumbledown/sim/feature/hat"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

var at = simtest.At

// worn returns the name of the prefab on player 1's head.
func worn(g *simtest.Game) string {
	wearer := hat.Wearers.Get(g.Frame(), g.Entity("player1"))
	if wearer == nil || wearer.Worn() == 0 {
		return ""
	}
	return g.Frame().Library().String(world.Text(wearer.Worn()))
}

// bareheaded returns a game in which player 0 has just kicked the crown off player 1.
func bareheaded(t *testing.T, avatar string) *simtest.Game {
	t.Helper()
	g := simtest.Arena(t).Settings(`"fall_y": -5, "avatar": "`+avatar+`"`).Player(0, at(0, 1.3)).Player(1, at(0, 0))
	g.Wear(1, "crown")
	g.Wait(0.2)
	g.Kick(0)
	g.WantEvents("hat_knocked_off", "player1", 1)
	g.Want(worn(g) == "" && g.Exists("hat"), "the hat is still on")
	return g
}

func TestAPlayerWearsTheHatThatTheyChoose(t *testing.T) {
	g := simtest.Arena(t).Player(0, at(0, 2)).Player(1, at(0, 0))
	for _, style := range hat.All {
		g.Wear(1, style.Name)
		g.Step(1)
		g.Want(worn(g) == "hat_"+style.Name, "chose %s, and wears %q", style.Name, worn(g))
	}
	g.Wear(1, "")
	g.Step(1)
	g.Want(hat.Wearers.Len(g.Frame()) == 0, "a hat is left")
}

func TestAKnockedOffHatLiesUntilItsOwnerGrabsIt(t *testing.T) {
	for _, avatar := range []string{"player", "kcc_player"} {
		g := bareheaded(t, avatar)
		g.Until("they get up", 6, func() bool { return !g.Down("player1") })
		g.Wait(0.5)
		g.Want(worn(g) == "", "the hat came back by itself")
		g.Put("player0", g.Position("hat").Flat().Add(at(-1.5, 0)))
		g.Put("player1", g.Position("hat").Flat().Add(at(1.5, 0)))
		g.Grab(0, "hat")
		g.WantHolder("hat", 0)
		g.Press(0, world.Grab)
		g.Wait(1)
		g.Grab(1, "hat")
		g.Step(1)
		g.Want(worn(g) == "hat_crown" && !g.Exists("hat"), "%s did not put it on", avatar)
		g.WantEvents("hat_put_on", "player1", 1)
	}
}

func TestAHatComesBackAfterItsFallOrItsWearers(t *testing.T) {
	for _, falls := range []string{"hat", "player1"} {
		g := bareheaded(t, "player")
		g.Put(falls, geom.V(0, -4, 0))
		g.UntilEvent("hat_put_on", "player1", 6)
		g.WantUp("player1")
		g.Want(worn(g) == "hat_crown" && !g.Exists("hat"), "it is not back after the fall of %s", falls)
	}
}

func TestALooseHatLeavesWithItsOwner(t *testing.T) {
	g := bareheaded(t, "player")
	g.Leave(1)
	g.Want(!g.Exists("hat"), "the hat is still there")
}

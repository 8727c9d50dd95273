package enemy_test

import (
	"fmt"
	"testing"

	"tumbledown/sim/feature/monster"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

func TestAGluttonSwallowsPropsButNotGoldAndThenRolls(t *testing.T) {
	c := newCrag(t)
	c.Player(0, at(10, 10)).Prop("glutton", at(0, 0)).Prop("crate", at(1.5, 0)).Prop("barrel", at(0, -1.5)).
		Prop("chest", at(-1.5, 0), `"body": {"mass": 100}`)
	c.until("glutton", monster.Gape, 1)
	c.WantBetween("its tell", c.until("glutton", monster.Gulp, 1), 0.5, 1)
	c.until("glutton", monster.Full, 4)
	c.WantNear("its mass", c.mass("glutton"), 145, 0.01)
	c.Put("player0", c.Center("glutton").Flat().Add(at(0, 1.6)))
	from := c.Center("glutton")
	c.Kick(0)
	c.Wait(2)
	c.WantBetween("its roll", from.Z-c.Center("glutton").Z, 2, 9)
	c.WantVec("the crate", c.Center("crate"), c.Center("glutton"), 0.01)
}

func TestAGluttonEatsUpToItsCapacityAndOnePlayerStillKicksItAlong(t *testing.T) {
	c := newCrag(t)
	c.Config("grab", `"strength": 60`).Player(0, at(10, 10)).Prop("glutton", at(0, 0), `"swallow": {"delay": 0.1}`)
	for i, place := range []geom.Vec3{at(1.2, 0), at(-1.2, 0), at(0, 1.2), at(0, -1.2), at(1.3, 0.9)} {
		c.Prop(fmt.Sprint("crate", i), place, `"body": {"mass": 70}`)
	}
	c.until("glutton", monster.Full, 6)
	c.WantNear("its mass", c.mass("glutton"), 380, 0.01)
	from := c.Center("glutton")
	c.Put("player0", from.Flat().Add(at(0, 1.6)))
	c.Kick(0)
	c.Wait(1.5)
	c.WantBetween("its roll", from.Z-c.Center("glutton").Z, 1.5, 4)
}

func TestAGluttonThatIsLeftAloneStandsUpAgain(t *testing.T) {
	c := newCrag(t)
	c.Prop("glutton", at(0, 0), `"swallow": {"nap_time": 1}`).Prop("crate", at(1.5, 0))
	c.until("glutton", monster.Full, 3)
	c.until("glutton", monster.Idle, 2)
	c.WantAt("glutton", at(0, 0), 0.1)
	c.WantNear("its mass", c.mass("glutton"), 120, 0.01)
}

// swallowed returns a match in which player 0 is in a round glutton at the origin, and player 1 is far off.
func swallowed(t *testing.T, avatar string) crag {
	t.Helper()
	c := newCrag(t)
	c.Settings(fmt.Sprintf(`"avatar": %q`, avatar)).Player(0, at(0, -1.5)).Player(1, at(10, 10)).
		Prop("glutton", at(0, 0))
	c.Wait(0.7)
	c.Kick(0) // which lands too late
	c.until("glutton", monster.Full, 2)
	c.Want(c.playerIsSwallowed(), "the player is outside")
	c.WantNear("its mass", c.mass("glutton"), 170, 0.01)
	return c
}

func TestASwallowedPlayerGetsOutByStrugglingAndNotByKicking(t *testing.T) {
	for _, avatar := range []string{"player", "kcc_player"} {
		c := swallowed(t, avatar)
		c.Move(0, 0, 1)
		c.Kick(0)
		c.Move(0, 0, 0)
		c.WantAt("player0", at(0, 0), 0.2)
		for range 10 {
			c.Want(c.playerIsSwallowed(), "the player is out too soon")
			c.Press(0, world.Jump)
		}
		c.WantEvents("spat_out", "glutton", 1)
		c.WantNear("its mass", c.mass("glutton"), 100, 0.01)
		c.Until("the player is up", 5, func() bool { return !c.Down("player0") })
		c.Want(!c.status("glutton").Round, "it is empty, and still round")
		c.WantNear("the player's height", c.Position("player0").Y, 0, 0.1)
	}
}

func TestAKnockBringsAFriendBackOut(t *testing.T) {
	c := swallowed(t, "player")
	c.Put("player1", at(0, 1.6))
	c.Kick(1)
	c.Want(!c.playerIsSwallowed(), "the friend is still in")
}

func TestNothingStaysInAGluttonThatIsGone(t *testing.T) {
	for name, end := range map[string]func(crag){
		"falls":           func(c crag) { c.Put("glutton", geom.V(30, -5.9, 0)) },
		"is deleted":      func(c crag) { c.Set("glutton.delete", "true") },
		"loses its mouth": func(c crag) { c.Set("glutton.swallow", "null") },
		"loses its legs":  func(c crag) { c.Set("glutton.chase", "null") },
		"is switched off": func(c crag) { c.Set("config.systems.enemy", "false") },
	} {
		t.Run(name, func(t *testing.T) {
			c := swallowed(t, "player")
			end(c)
			c.Until("the player is back on the floor", 3, func() bool {
				return !c.playerIsSwallowed() && c.Grounded("player0")
			})
			if c.Exists("glutton") {
				c.WantNear("its mass", c.mass("glutton"), 100, 0.01)
			}
		})
	}
}

func TestAPlayerWhoLeavesTakesTheirMassOutOfAGlutton(t *testing.T) {
	c := swallowed(t, "player")
	c.Leave(0)
	c.WantNear("its mass", c.mass("glutton"), 100, 0.01)
	c.until("glutton", monster.Idle, 1)
}

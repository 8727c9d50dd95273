package enemy_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"tumbledown/sim/feature/monster"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
	"tumbledown/tests/testenv"
)

var masses = map[string]float32{"ogre": 160, "imp": 15, "ram": 220, "stilt_knight": 120, "glutton": 100}

func TestIdleMonstersSleepAndAStunnedOneWeighsTheSameLimp(t *testing.T) {
	stuns := world.System{Name: "stuns", Run: func(f *world.Frame) {
		for e := range monster.Monsters.All(f) {
			if f.Tick == 90 {
				monster.Stun.Raise(f, monster.Stunning{Entity: e, Seconds: 1})
			}
		}
	}}
	for name, mass := range masses {
		c := newCrag(t)
		c.Extend(stuns).Prop(name, at(0, 0)).Step(89)
		c.Want(c.Asleep(name), "%s is awake", name)
		c.Step(2)
		want := monster.Down
		if name == "ram" || name == "glutton" {
			want = monster.Stunned
		}
		c.wantState(name, want)
		limp, _ := ragdoll.Momentum(c.Frame(), c.Entity(name))
		c.WantNear(name+"'s mass", c.mass(name), mass, 0.01)
		c.WantNear(name+"'s mass, stunned", limp, mass, 0.01)
	}
}

func TestOnlyTheImpFallsToOnePlayersKicks(t *testing.T) {
	for name := range masses {
		c := newCrag(t)
		c.Player(0, at(0, -8.5)).Prop(name, at(0, -10), `"senses": null`)
		c.Aim(0, name)
		for range 3 {
			c.Kick(0)
			c.Wait(0.5)
		}
		fell := len(c.Events("ragdoll_changed", name)) > 0 || !c.Exists(name) || !c.Grounded(name)
		c.Want(fell == (name == "imp"), "did %s fall? %t", name, fell)
	}
}

func TestTwoKicksTogetherOrAThrownCrateFellAnOgre(t *testing.T) {
	c := newCrag(t)
	c.Player(0, at(-0.4, 1.4)).Player(1, at(0.4, 1.4)).Prop("ogre", at(0, 0))
	c.Hold(0, world.Kick)
	c.Wait(0.2)
	c.Kick(1)
	c.WantDown("ogre")
	c.WantNear("its time down", c.Until("it is up", 7, func() bool { return !c.Down("ogre") }), 6, 0.3)

	c = newCrag(t)
	c.Player(0, at(0, 6)).Prop("crate", at(0, 4.5)).Prop("ogre", at(0, 0))
	c.Grab(0, "crate")
	c.Look(0, 0, 8)
	c.Wait(0.3)
	c.Kick(0)
	c.UntilEvent("ragdoll_changed", "ogre", 1)
}

func TestAnOgreThatIsCarriedWakesAndWrenchesFree(t *testing.T) {
	c := newCrag(t)
	c.Player(0, at(0, 2)).Prop("crate", geom.V(1.3, 0.6, 0)).Prop("ogre", at(0, 0))
	c.Fling("crate", at(-10, 0))
	c.Wait(0.3)
	c.Grab(0, "ogre")
	c.WantNear("its sleep", c.Until("it is free", 11, func() bool { return c.Holder("ogre") == "" }), 10, 0.2)
}

func TestAPlayerWhoWasThrownIsLeftInPeaceForAWhile(t *testing.T) {
	c := newCrag(t)
	c.Player(0, at(0, 1.5)).Prop("ogre1", at(0, 0)).Prop("ogre2", at(3, -3))
	c.UntilEvent("dropped", "ogre1", 8)
	c.Until("the player is up", 5, func() bool { return !c.Down("player0") })
	c.Put("player0", at(0, 0))
	peace := c.Until("one is after them", 6,
		func() bool { return c.status("ogre1").Target+c.status("ogre2").Target != 0 })
	c.WantNear("the peace", peace, 4, 0.2)
	c.WantEvents("attack", "", 1)
}

func TestOneLargeMonsterAtATimeGoesForAPlayer(t *testing.T) {
	c := newCrag(t)
	c.Player(0, at(0, 0)).Prop("imp", at(0, 5)).Prop("ogre", at(6, 0)).Prop("stilt_knight", at(-6, 0))
	c.Wait(0.5)
	c.wantState("imp", monster.Chase)
	c.wantState("ogre", monster.Chase)
	c.wantState("stilt_knight", monster.Idle)
}

func TestAnOgreThatTakesCareThrowsNobodyOff(t *testing.T) {
	for i, gravity := range []float32{9.81, 9.81, 4} {
		c := newCrag(t)
		c.Settings(fmt.Sprintf(`"gravity": [0, -%g, 0]`, gravity)).Player(0, at(9, 9).Add(at(-1.5, float32(i)/2))).
			Prop("ogre", at(9, 9), `"carry": {"care": 1}`)
		c.UntilEvent("dropped", "ogre", 9)
		c.Wait(2.5)
		c.Want(c.Center("player0").Y > 0, "the player is at %v", c.Center("player0"))
		c.WantEvents("fall_respawned", "", 0)
	}
}

func TestAMonsterStretchesForAPlayerOnALedge(t *testing.T) {
	c := newCrag(t)
	c.Player(0, geom.Up(1)).Box("ledge", geom.Up(0.5), geom.V(2.4, 1, 2.4)).Prop("ogre", at(0, 4))
	c.UntilEvent("ragdoll_changed", "player0", 3)
}

func TestAMonsterWhoseHomeHasFallenSettlesElsewhere(t *testing.T) {
	c := newCrag(t)
	c.Box("slab", geom.V(14, -0.5, 0), geom.V(4, 1, 4)).Prop("ogre", at(14, 0)).Prop("imp", at(15, 1)).Wait(1)
	c.Put("ogre", at(9, 0))
	c.Set("slab.delete", "true")
	c.until("ogre", monster.Idle, 5)
	c.WantAt("ogre", at(11, 0), 1)
	c.Want(!c.Exists("imp"), "the imp sleeps on in the air")
}

func TestAPartThatIsTakenAwayInPlayEndsWhatItWasDoing(t *testing.T) {
	c := newCrag(t)
	c.Player(0, at(0, 1.5)).Prop("ogre", at(0, 0))
	c.until("ogre", monster.Hold, 4)
	c.Set("ogre.carry", "null")
	c.WantLoose("player0")
	c.Set("ogre.chase", "null")
	c.Want(c.status("ogre") == nil, "it is still a monster")
}

func TestTheManualsMonsterFellsAPlayerAndSwallowsThem(t *testing.T) {
	page, err := os.ReadFile("../../../docs/monsters.md")
	testenv.Must(t, err)
	level := filepath.Join(t.TempDir(), "troll.json")
	testenv.Must(t, os.WriteFile(level, regexp.MustCompile("(?s)```json\n(.*?)```").FindSubmatch(page)[1], 0o600))
	c := crag{simtest.Level(t, level, 1), t}
	c.UntilEvent("attack_hit", "troll", 4)
	c.UntilEvent("swallowed", "troll", 4)
	c.WantNear("its mass", c.mass("troll"), 230, 0.01)
}

package enemy_test

import (
	"fmt"
	"testing"

	"tumbledown/sim/feature/monster"
	"tumbledown/sim/geom"
)

// crash drops the stool hard at a place.
func (c crag) crash(place geom.Vec3) {
	c.Put("stool", place.Add(geom.Up(0.3)))
	c.Fling("stool", geom.Up(-8))
	c.Step(3)
}

func TestARamPawsAndThenChargesPastACrash(t *testing.T) {
	c := newCrag(t)
	c.Prop("ram", at(0, 6)).Prop("stool", at(9, 9)).Wait(0.6)
	c.crash(at(-3, 2))
	c.wantState("ram", monster.Paw)
	c.WantVec("its way", c.status("ram").Way, geom.V(-0.6, 0, -0.8), 0.05)
	c.WantNear("its tell", c.until("ram", monster.Charge, 2), 1.3, 0.1)
	c.WantAt("ram", at(0, 6), 0.05)
	c.until("ram", monster.Return, 3)
	c.WantAt("ram", at(-6, -2), 0.7)
	c.Watch(func() { c.Want(c.status("ram").State != monster.Paw, "its own crashes have set it off") })
	c.Wait(2.5)
}

func TestFootstepsAndKicksDoNotSetARamOffOrMoveItFar(t *testing.T) {
	c := newCrag(t)
	c.Player(0, at(0, 3)).Prop("ram", at(0, 0))
	c.Watch(func() { c.Want(c.status("ram").State != monster.Paw, "it paws") })
	c.Move(0, 0, 1)
	for range 4 {
		c.Kick(0)
		c.Wait(0.5)
	}
	c.WantUp("ram")
	c.WantAt("ram", at(0, 0), 1.5)
}

func TestAChargeKnocksDownPlayersAndMonstersAndGoesOn(t *testing.T) {
	c := newCrag(t)
	const blind = `"senses": null`
	c.Player(0, at(0, 6)).Prop("ram", at(0, 9)).Prop("ogre", at(0.2, 3.5), blind).Prop("stool", at(9, 9)).
		Prop("stilt_knight", at(-0.2, 1), blind).Prop("glutton", at(0.3, -1.5), blind, `"swallow": {"heaviest": 0}`)
	c.crash(at(0, 0))
	c.UntilEvent("rammed", "ram", 2)
	c.until("ram", monster.Skid, 2)
	c.Wait(0.2)
	for _, name := range []string{"player0", "ogre", "stilt_knight"} {
		c.WantDown(name)
	}
	c.wantState("glutton", monster.Full)
	c.until("ram", monster.Return, 2)
	c.WantAt("ram", at(0, -5), 1.5)
}

func TestAWallDazesARam(t *testing.T) {
	c := newCrag(t)
	c.Prop("ram", at(0, 4)).Prop("stool", at(9, 9)).Box("wall", geom.V(0, 1, -2), geom.V(6, 2, 0.4))
	c.crash(at(1, 0))
	c.until("ram", monster.Dazed, 3)
	c.crash(at(4, 4))
	c.WantNear("the daze", c.until("ram", monster.Return, 4), 3, 0.2)
}

func TestAPlayerWhoShoutsAtTheLipAndStepsAsideLandsARamInTheBucket(t *testing.T) {
	for _, run := range []struct {
		from    geom.Vec3
		button  string
		gravity float32
	}{{at(0, -4), "shout", 4}, {at(5, -6), "ping", 9.81}, {at(-6, -8), "shout", 9.81}} {
		c := newCrag(t).withBucket()
		c.Settings(fmt.Sprintf(`"gravity": [0, -%g, 0]`, run.gravity)).Player(0, lip.Add(at(0, 0.7))).Prop("ram",
			run.from)
		c.PressAction(0, run.button)
		c.Wait(0.5)
		c.WalkTo(0, lip.Add(at(-geom.Clamp(run.from.X-1, -1, 1)*3, 1)), 1.5)
		c.until("ram", monster.Skid, 3)
		c.Wait(1.5)
		c.Want(c.isInBucket("ram"), "from %v it is at %v", run.from, c.Position("ram"))
		c.WantUp("player0")
	}
}

func TestARamChargesOffAnEdge(t *testing.T) {
	c := newCrag(t)
	c.Prop("ram", at(6, 0)).Prop("stool", at(9, 9))
	c.crash(at(10, 0))
	c.UntilEvent("game_over", "ram", 4)
}

func TestOnlyTheNearestRamAnswersAndNotToAPlayerWhoIsDown(t *testing.T) {
	c := newCrag(t)
	c.Player(0, at(0, 0)).Prop("ram1", at(8, 0)).Prop("ram2", at(0, 4), `"charge": {"delay": 0.5}`)
	c.PressAction(0, "shout")
	c.wantState("ram2", monster.Paw)
	c.UntilEvent("ragdoll_changed", "player0", 2)
	c.Wait(0.2)
	c.PressAction(0, "ping")
	c.wantState("ram1", monster.Idle)
}

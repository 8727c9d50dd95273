package enemy_test

import (
	"testing"

	"tumbledown/sim/feature/monster"
	"tumbledown/sim/geom"
)

func TestAnImpReachesIntoAHoardAndRunsHomeWithTheLoot(t *testing.T) {
	for _, place := range []geom.Vec3{{X: 1.2, Z: -1.2}, {Z: 1.3}} {
		c := newCrag(t).withBucket()
		c.Prop("imp", at(3, -6)).Prop("crate", bucket.Add(place))
		c.until("imp", monster.Reach, 4)
		c.WantVec("where it leans in", c.Position("imp"), lip, 1.2)
		c.Wait(1.4)
		c.Want(c.isInBucket("crate"), "the crate is gone before the tell is over")
		c.UntilEvent("stole", "imp", 2)
		c.until("imp", monster.Idle, 4)
		c.Wait(1)
		c.WantLoose("crate")
		c.WantVec("the loot", c.Center("crate"), at(3, -6), 2.5)
	}
}

func TestAKickedImpDropsItsLoot(t *testing.T) {
	c := newCrag(t).withBucket()
	c.Player(0, at(10, 10)).Prop("imp", at(0, -4)).Prop("crate", bucket)
	c.UntilEvent("stole", "imp", 7)
	c.Put("player0", c.Position("imp").Add(at(0, 2.5)))
	c.Kick(0)
	c.WantDown("imp")
	c.WantLoose("crate")
}

func TestImpsRaidOneAtATimeAndLeaveWhatIsHeavy(t *testing.T) {
	c := newCrag(t).withBucket()
	c.Prop("imp1", at(3, -9)).Prop("imp2", at(-3, -9)).Prop("crate", bucket.Add(at(1, 0))).
		Prop("stool", bucket.Add(at(0, 1))).Prop("chest", bucket.Add(at(-1, 0)), `"body": {"mass": 100}`)
	c.Wait(7)
	c.WantEvents("stole", "", 1)
	c.Want(c.isInBucket("chest"), "the gold is at %v", c.Center("chest"))
}

func TestAnImpWithNothingToStealPestersButFellsNobody(t *testing.T) {
	c := newCrag(t)
	c.Player(0, at(0, 0)).Prop("imp", at(3, 0)).Prop("crate", at(0, -1.5))
	c.Grab(0, "crate")
	c.until("imp", monster.Attack, 2)
	c.WantBetween("its tell", c.until("imp", monster.Dodge, 1), 0.5, 1)
	c.WantEvents("attack_hit", "imp", 1)
	c.WantUp("player0")
	c.WantLoose("crate")
}

func TestAnImpIsGrabbedStandingAndFellsTheOgreThatItIsThrownAt(t *testing.T) {
	c := newCrag(t)
	c.Player(0, at(0, 2)).Prop("imp", at(0, 0)).Prop("ogre", at(0, -6))
	c.Grab(0, "imp")
	c.WantHolder("imp", 0)
	c.wantState("imp", monster.Held)
	c.Wait(0.4)
	c.Look(0, 0, 10)
	c.Kick(0)
	c.UntilEvent("ragdoll_changed", "ogre", 1)
	c.WantDown("imp")
}

func TestAHeldImpSquirmsFree(t *testing.T) {
	c := newCrag(t)
	c.Player(0, at(0, 2)).Prop("imp", at(0, 0))
	c.Grab(0, "imp")
	c.WantBetween("the hold", c.Until("it is free", 9, func() bool { return c.Holder("imp") == "" }), 7, 9)
}

package enemy_test

import (
	"testing"

	"tumbledown/sim/feature/monster"
	"tumbledown/sim/geom"
)

func TestAStiltKnightTripsOverWhatIsKickedAtItsFeet(t *testing.T) {
	for _, prop := range []string{"barrel", "crate"} {
		c := newCrag(t)
		c.Player(0, at(0, 6)).Prop(prop, at(0, 4.8)).Prop("stilt_knight", at(0, -2))
		c.Wait(0.5)
		c.Kick(0)
		c.UntilEvent("tripped", "stilt_knight", 2)
		c.WantDown("stilt_knight")
	}
}

func TestAStiltKnightTripsOverWhatIsHeldLowButNotHigh(t *testing.T) {
	for pitch, trips := range map[float32]int{-35: 1, 15: 0} {
		c := newCrag(t)
		c.Player(0, at(0, 4)).Prop("bench", at(0, 2.5)).Prop("stilt_knight", at(0, -2))
		c.Grab(0, "bench")
		c.Look(0, 0, pitch)
		c.Wait(2)
		c.WantEvents("tripped", "stilt_knight", trips)
	}
}

func TestAStiltKnightWadesThroughPropsAtRest(t *testing.T) {
	c := newCrag(t)
	c.Player(0, at(0, 6)).Prop("stilt_knight", at(0, -3)).
		Prop("barrel", at(0.3, -1)).Prop("crate", at(-0.4, 1)).Prop("stool", at(0.2, 2.5))
	c.until("stilt_knight", monster.Attack, 5)
	c.WantBetween("its tell", c.until("stilt_knight", monster.Dodge, 1), 0.5, 1)
	c.WantDown("player0")
	c.WantEvents("tripped", "", 0)
}

func TestAStiltKnightShrugsOffWhatIsThrownAtIt(t *testing.T) {
	c := newCrag(t)
	c.Prop("crate", geom.V(0, 1.4, 2)).Prop("stilt_knight", at(0, 0))
	c.Fling("crate", geom.V(0, 0, -13))
	c.Wait(2)
	c.WantEvents("ragdoll_changed", "", 0)
}

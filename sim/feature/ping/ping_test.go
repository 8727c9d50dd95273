package ping_test

import (
	"testing"

	"tumbledown/sim/feature/ping"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

const me = "player0"

func TestAPingMarksWhatIsAimedAtAndFollowsIt(t *testing.T) {
	g := simtest.Arena(t).Player(0, simtest.At(0, 0)).Prop("crate", simtest.At(0, -9))
	g.Aim(0, "crate")
	g.PressAction(0, "ping")
	g.Want(g.Events("pinged", me)[0].Other == g.Entity("crate"), "the crate is not marked")
	g.Put("crate", simtest.At(3, -9))
	g.WantVec("the mark", ping.Marks.Get(g.Frame(), g.Entity(me)).Place(), g.Center("crate"), 0.01)
	g.Wait(ping.Lasts)
	g.Want(!ping.Marks.Has(g.Frame(), g.Entity(me)), "the mark stays")

	g.Look(0, 0, -45)
	g.PressAction(0, "ping")
	place := g.Events("pinged", me)[1]
	g.Want(place.Other == 0, "the floor is a thing")
	g.WantVec("the place", place.Position, geom.V(0, 0, -1.6), 0.05)
}

func TestPingsAndShoutsAreNoisesAndLimitedInRate(t *testing.T) {
	listener := world.System{Name: "listener",
		Handlers: []world.Handler{ping.Shout.Handle(func(f *world.Frame, c ping.Call) {
			f.Emit(world.Event{Kind: world.NewPredictedEvent("heard"), Entity: c.Who})
		})}}
	g := simtest.Arena(t).Extend(listener).Player(0, simtest.At(0, 0))
	for range 29 {
		g.PressAction(0, "ping")
	}
	g.WantEvents("pinged", me, 2)
	g.HoldAction(0, "shout")
	g.Wait(1.2)
	g.WantEvents("shouted", me, 3)
	g.WantEvents("heard", me, 5)
}

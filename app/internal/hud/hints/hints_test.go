package hints

import (
	"strings"
	"testing"

	"tumbledown/app/feature"
	"tumbledown/app/present"
	"tumbledown/app/present/presenttest"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

// class is a game whose player 0 has a tutor.
type class struct {
	*simtest.Game
	tutor  *Tutor
	record []string
	card   Card
}

func teach(g *simtest.Game, record ...string) *class {
	c := &class{Game: g, record: record}
	v := present.NewView(feature.Presenters)
	c.tutor = NewTutor(feature.Presenters.Hints(), &c.record)
	presenttest.Follow(g, v)
	g.Watch(func() { c.card = c.tutor.Update(v) })
	return c
}

// wantCard waits for the last card to go. An empty start means no card.
func (c *class) wantCard(action, start string) {
	c.Wait(1.3)
	if start == "" {
		c.Want(c.card.Hint == nil, "it shows %+v", c.card.Hint)
		return
	}
	c.Want(c.card.Hint != nil && c.card.Action == action &&
		strings.HasPrefix(c.card.Text, start) && c.card.Opacity == 1,
		"it shows %+v at %g, want %q", c.card.Hint, c.card.Opacity, start)
}

// warmUp passes the lessons that everyone starts with, and ends near where it began.
func (c *class) warmUp() {
	c.wantCard("move", "Walk")
	for _, way := range []float32{1, -1} {
		c.Move(0, way, 0)
		c.Wait(0.4)
	}
	c.Move(0, 0, 0)
	c.Want(c.card.Learned, "walking earned no tick")
	c.wantCard("look", "Look around")
	for yaw := float32(15); yaw >= 0; yaw-- {
		c.Look(0, yaw, 0)
		c.Step(1)
	}
}

func TestEachControlIsTaughtWhenItIsFirstNeededAndOnlyThen(t *testing.T) {
	c := teach(simtest.Arena(t).Player(0, simtest.At(0, 0)).Prop("crate", simtest.At(20, -2)).
		Prop("dummy", simtest.At(40, -3)).
		Prop("plinth", simtest.At(60, -2)).Prop("wall", simtest.At(80, -1.5)))
	c.warmUp()
	c.wantCard("", "")
	for _, visit := range []struct {
		x      float32
		action string
		words  string
		do     func()
	}{
		{80, "", "", func() {}},
		{60, "jump", "Jump up", func() {
			c.Hold(0, world.Jump)
			c.Wait(0.2)
			c.Release(0, world.Jump)
		}},
		{40, "kick", "Walk up to someone", func() { c.Kick(0) }},
		{20, "grab", "Look at something loose", func() {
			c.Grab(0, "crate")
			c.wantCard("kick", "Aim, and throw")
			c.Kick(0)
		}},
	} {
		c.Put("player0", simtest.At(visit.x, 0))
		c.wantCard(visit.action, visit.words)
		visit.do()
		c.wantCard("", "")
	}
	c.Move(0, 0, -1)
	c.Wait(8)
	c.wantCard("sprint", "Hold to sprint")
	c.Hold(0, world.Sprint)
	c.Wait(0.5)
	c.wantCard("", "")
}

func TestTheWayThroughALockedDoorIsTold(t *testing.T) {
	c := teach(simtest.Arena(t).Player(0, simtest.At(0, 0)).Prop("pedestal", simtest.At(0, -20)).
		Prop("key", geom.V(0, 6, -20)).
		Prop("door", simtest.At(18, -3)).Prop("lock", geom.V(20, 1.2, -3), `"lock": {"door": "door"}`))
	c.warmUp()
	c.Put("player0", simtest.At(20, 0))
	c.wantCard("", "It is locked")
	c.Put("player0", simtest.At(0, -15))
	c.wantCard("", "Throw something at the key")
	c.Put("player0", simtest.At(20, 3))
	c.Put("key", simtest.At(20, 1.5))
	c.Wait(0.5)
	c.Grab(0, "key")
	c.wantCard("", "Carry the key")
}

func TestTheMonsterIsBeatenStepByStep(t *testing.T) {
	c := teach(simtest.Void(t).Box("floor", geom.Up(-0.5), geom.V(30, 1, 30)).Config("enemy", `"speed": 0.5`).
		Config("attack", `"push_speed": 1`).
		Player(0, simtest.At(0, 0)).Prop("enemy", simtest.At(0, -5)))
	c.wantCard("kick", "Kick the monster")
	c.Put("player0", c.Position("enemy").Add(simtest.At(0, 1.8)))
	c.Kick(0)
	c.wantCard("grab", "Quick, grab")
	c.Grab(0, "enemy")
	c.wantCard("kick", "Carry the monster")
}

func TestALessonThatIsIgnoredIsLetGo(t *testing.T) {
	c := teach(simtest.Arena(t).Player(0, simtest.At(0, 0)))
	c.wantCard("move", "Walk")
	c.Wait(patience)
	c.wantCard("look", "Look around")
}

func TestWhatWasLearnedIsNotTaughtAtTheNextLaunchUnlessThatIsAskedFor(t *testing.T) {
	launch := func(record ...string) *class {
		return teach(simtest.Arena(t).Player(0, simtest.At(0, 0)).Prop("crate", simtest.At(40, -2)).
			Prop("key", simtest.At(0, 40)).
			Prop("door", simtest.At(18, -3)).Prop("lock", geom.V(20, 1.2, -3), `"lock": {"door": "door"}`), record...)
	}
	first := launch()
	first.warmUp()
	first.Put("player0", simtest.At(20, 0))
	first.wantCard("", "It is locked")
	first.Wait(reading)
	first.Put("player0", simtest.At(40, 0))
	first.wantCard("grab", "Look at something loose")
	first.Wait(patience)

	second := launch(first.record...)
	second.wantCard("", "")
	second.Put("player0", simtest.At(20, 0))
	second.wantCard("", "")
	second.Put("player0", simtest.At(40, 0))
	second.wantCard("grab", "Look at something loose") // It was shown, but never done.
	second.tutor.Reset()
	second.wantCard("move", "Walk")
	second.Want(len(second.record) == 0, "the record still holds %q", second.record)
}

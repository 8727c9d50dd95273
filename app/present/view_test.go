package present_test

import (
	"strings"
	"testing"

	"tumbledown/app/present"
	"tumbledown/app/present/particle"
	"tumbledown/app/present/presenttest"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

func TestEachStageRunsForEveryPresenterBeforeTheNext(t *testing.T) {
	var calls []string
	presenter := func(name string) present.Presenter {
		stage := func(stage string) func(*present.View) {
			return func(*present.View) { calls = append(calls, stage+name) }
		}
		return present.Presenter{
			Place: stage("place"), Animate: stage("animate"), Update: stage("update"), Sound: stage("sound"),
			Event: func(v *present.View, _ *world.Event) { stage("event")(v) },
		}
	}
	f := simtest.Void(t).Frame()
	v := present.NewView(present.List{presenter("1"), {}, presenter("2")})
	v.Update(present.Context{Previous: f, Frame: f, Events: make([]world.Event, 1)})
	v.Update(present.Context{Previous: f, Frame: f, Paused: true})
	want := "place1 place2 animate1 animate2 update1 update2 sound1 sound2 event1 event2 " +
		"place1 place2 animate1 animate2 update1 update2"
	if got := strings.Join(calls, " "); got != want {
		t.Errorf("the calls are %s", got)
	}
}

func TestStateLastsUntilItsEntityGoesOrTheViewIsCut(t *testing.T) {
	type updates int
	g := simtest.Arena(t).Player(0, simtest.At(0, 0)).Player(1, simtest.At(3, 0))
	v := present.NewView(present.List{{Update: func(v *present.View) {
		*present.State[updates](v, 0)++
		*present.State[updates](v, v.Frame.Avatar(1)) += 10
	}}})
	c, friend := presenttest.Follow(g, v), g.Entity("player1")
	g.Step(3)
	g.Want(*present.State[updates](v, 0) == 3 && *present.State[updates](v, friend) == 30, "states are lost or mixed")
	g.Leave(1)
	g.Want(*present.State[updates](v, friend) == 0, "the state of one who left is kept")
	c.Epoch++
	g.Step(1)
	g.Want(*present.State[updates](v, 0) == 11, "after a cut, the view's is %d", *present.State[updates](v, 0))
}

func TestAStyleLastsForOneUpdateAndNeverPassesToAnotherEntity(t *testing.T) {
	g := simtest.Arena(t).Player(0, simtest.At(0, 0)).Player(1, simtest.At(3, 0))
	v := present.NewView(nil)
	presenttest.Follow(g, v)
	gone := g.Entity("player1")
	g.Leave(1)
	g.Join(1)
	v.Restyle(g.Entity("player1")).Highlighted = true
	v.Restyle(gone).Hidden = true
	style := v.Style(g.Entity("player1"))
	g.Want(style.Highlighted && !style.Hidden && v.Style(gone) == nil, "the newcomer's style is %+v", style)
	g.Step(1)
	g.Want(v.Style(g.Entity("player1")) == nil, "it outlasts its update")
}

func TestAFloodOfEventsMakesNoMoreParticlesThanTheLimit(t *testing.T) {
	v := present.NewView(nil)
	for range 100 {
		v.Emit([]particle.Spray{particle.Sparks(30, 1)}, geom.Vec3{}, geom.Up(1), 1)
	}
	if count := len(v.Draw().Particles); count != particle.Limit {
		t.Errorf("there are %d", count)
	}
}

package playback

import (
	"path/filepath"
	"testing"
	"time"

	"tumbledown/assets"
	"tumbledown/editor/internal/history"
	"tumbledown/netplay"
	"tumbledown/sim/action"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

const yard = `{"entities": [
	{"name": "floor", "position": [0, -0.5, 0], "components": {"collider": {"size": [60, 1, 60]}}},
	{"prefab": "spawn"}, {"name": "crate", "prefab": "crate", "position": [3, 0, 0]}
]}`

type tuner struct {
	*testing.T
	*Controller
	live, picture netplay.Picture
}

func (u *tuner) must(err error) {
	u.Helper()
	if err != nil {
		u.Fatal(err)
	}
}

func (u *tuner) start(source *assets.Level) *netplay.Session {
	level, err := netplay.Load(source)
	u.must(err)
	session := netplay.Play(level, netplay.Options{Verified: func(tick netplay.Tick) error {
		u.Record(tick)
		return nil
	}})
	u.Cleanup(session.Close)
	return session
}

// walked returns a paused game whose player has walked ahead for a second.
func walked(t *testing.T) *tuner {
	t.Helper()
	u := &tuner{T: t, Controller: New()}
	u.Follow(u.start(simtest.Tumbledown().FromText("yard.json", []byte(yard))))
	u.must(u.Pause(true))
	u.game.Hold(action.State{Forward: 127}, 0)
	u.step(60)
	return u
}

func (u *tuner) frame() *world.Frame {
	if u.game != nil {
		u.game.Show(&u.live)
	}
	u.picture = u.Show(u.live)
	u.must(u.Err)
	return u.picture.Frame
}

func (u *tuner) step(ticks int) {
	for range ticks {
		u.must(u.Step())
		u.frame()
	}
}

func (u *tuner) ghost() *world.Frame {
	_, frame := u.Ghosts()
	return frame
}

func ahead(f *world.Frame) float32 { return -f.Pose(f.Find("player0")).Position.Z }

func (u *tuner) want(tick world.Tick, past bool) {
	u.Helper()
	if u.frame().Tick != tick || u.Past() != past {
		u.Fatalf("it shows tick %d with Past %t, want %d and %t", u.frame().Tick, u.Past(), tick, past)
	}
}

func (u *tuner) until(what string, happened func() bool) {
	for began := time.Now(); !happened(); time.Sleep(2 * time.Millisecond) {
		u.frame()
		if time.Since(began) > time.Minute {
			u.Fatalf("%s never happens", what)
		}
	}
}

func TestStepsGoEitherWayAndOnIntoThePresent(t *testing.T) {
	u := walked(t)
	sum, epoch := u.frame().Checksum(), u.picture.Epoch
	u.Seek(u.At() - 2)
	u.want(58, true)
	if u.picture.Epoch == epoch || u.picture.Previous.Tick != 57 {
		t.Error("a seek is no cut, or has no frame before")
	}
	u.step(2)
	u.want(60, false)
	if u.frame().Checksum() != sum || !u.Status().Paused {
		t.Error("the present has changed, or runs")
	}
	u.step(1)
	u.want(61, false)
}

func TestSlowMotionSlowsThePresentAndThePast(t *testing.T) {
	u := walked(t)
	u.must(u.SetSpeed(0.25))
	for _, from := range []world.Tick{60, 10} {
		u.Seek(history.Moment(from))
		u.must(u.Pause(false))
		u.Advance(10 * world.Dt)
		u.want(from+2, from < 60)
		if geom.Abs(u.picture.Blend-0.5) > 0.01 || u.Status().Paused {
			t.Errorf("from tick %d the blend is %g, or it says that it is paused", from, u.picture.Blend)
		}
	}
}

func TestAWhatIfHasTheOldRunBesideItAndCanBeKept(t *testing.T) {
	u := walked(t)
	was := ahead(u.frame())
	u.Seek(0)
	if u.Edit("config.movement.walk_speed", "-1") == nil || u.WhatIf() != nil {
		t.Error("a speed that cannot be was taken")
	}
	u.must(u.Edit("config.movement.walk_speed", "3"))
	u.must(u.Edit("config.movement.walk_speed", "2"))
	u.must(u.Edit("crate.delete", "true"))
	if len(u.WhatIf().Changes) != 2 || u.frame().Find("crate") != 0 {
		t.Errorf("the changes are %v, or do not show at once", u.WhatIf().Changes)
	}
	u.Undo(u.WhatIf().Changes[1])
	u.step(61)
	u.want(60, true)
	if geom.Abs(ahead(u.frame())-2) > 0.1 || ahead(u.ghost()) != was || u.frame().Find("crate") == 0 {
		t.Errorf("the player has gone %g m, and the ghost %g m, want 2 and %g", ahead(u.frame()), ahead(u.ghost()), was)
	}

	u.Seek(30)
	sum := u.frame().Checksum()
	u.must(u.Edit("crate.body.mass", "5"))
	u.must(u.PlayOn())
	u.must(u.Pause(true))
	u.want(30, false)
	u.step(1)
	if f := u.frame(); f.Physics.Mass(f.Body(f.Find("crate"))) != 5 || u.ghost() != nil || u.At() != 31 {
		t.Errorf("at moment %d the last change is lost, or the ghosts are still there", u.At())
	}
	u.Seek(30)
	if u.frame().Checksum() != sum {
		t.Error("the what-if has not become the past")
	}
}

func TestOnlineLookingBackPausesNobody(t *testing.T) {
	u := walked(t)
	u.must(u.game.Host("127.0.0.1:0"))
	if u.SetSpeed(0.5) == nil {
		t.Error("a game with others in it was slowed")
	}
	u.must(u.Pause(true))
	held := u.frame().Tick
	u.must(u.Edit("crate.delete", "true"))
	u.until("the game going on", func() bool { return u.live.Frame.Tick > held+5 })
	u.want(held, true)
	u.Return()
	if u.frame().Tick <= held || u.frame().Find("crate") == 0 {
		t.Error("the present is not the game's own")
	}
}

func TestOnlinePlayingOnAfterAPauseReturnsToThePresent(t *testing.T) {
	u := walked(t)
	u.must(u.game.Host("127.0.0.1:0"))
	for steps := range 2 {
		u.must(u.Pause(true))
		held := u.frame().Tick
		u.until("the game going on", func() bool { return u.live.Frame.Tick > held+5 })
		u.step(steps)
		u.must(u.Pause(false))
		if tick := u.frame().Tick; u.Past() || u.Status().Paused || tick <= held+5 {
			t.Errorf("stopped at tick %d and stepped %d times, it plays on from %d", held, steps, tick)
		}
	}
	u.Seek(10)
	u.must(u.Pause(false))
	u.want(10, true)
}

func TestAReplayPlaysToItsEndAndCanBeTakenOver(t *testing.T) {
	name := filepath.Join(t.TempDir(), "walk.replay")
	u := walked(t)
	u.must(u.History().Clip(0, history.Never).Save(name))
	replay, err := history.Open(simtest.Tumbledown(), name, false)
	u.must(err)
	replay.Recorded.Await(history.Never)

	u = &tuner{T: t, Controller: Watch(replay)}
	u.Launch = func(level *assets.Level) (*netplay.Session, error) { return u.start(level), nil }
	for range 5 {
		u.Advance(0.25)
	}
	u.want(60, true)
	if !u.Status().Paused {
		t.Error("it does not stop at its end")
	}
	u.must(u.Pause(false))
	u.want(0, true)
	u.Seek(30)
	sum := u.frame().Checksum()
	u.must(u.PlayOn())
	u.must(u.Pause(true))
	u.want(30, false)
	if u.frame().Checksum() != sum || u.Replay() != nil {
		t.Error("the game is not the replay's at that tick")
	}
	u.Seek(10)
	u.want(10, true)
}

func TestItIsActiveOnlyAwayFromThePresentOrItsSpeed(t *testing.T) {
	u := walked(t)
	for _, step := range []struct {
		name   string
		do     func()
		active bool
	}{
		{"a step", func() { u.step(1) }, false},
		{"a seek", func() { u.Seek(10) }, true},
		{"a return", u.Return, false},
		{"slow motion", func() { u.must(u.SetSpeed(0.5)) }, true},
		{"full speed", func() { u.must(u.SetSpeed(1)) }, false},
	} {
		step.do()
		u.frame()
		if u.Active() != step.active || (u.picture.Epoch != u.live.Epoch) != u.Past() {
			t.Errorf("after %s it is active: %v, with the epoch %d", step.name, u.Active(), u.picture.Epoch)
		}
	}
}

func TestARestartAloneLeadsBackToThePresent(t *testing.T) {
	u := walked(t)
	u.Seek(10)
	u.want(10, true)
	u.must(u.game.Restart())
	if tick := u.frame().Tick; u.Past() || u.Status().Paused || tick >= 10 {
		t.Errorf("it shows tick %d, in the past: %v, and paused: %v", tick, u.Past(), u.Status().Paused)
	}
}

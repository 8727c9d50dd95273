package session_test

import (
	"slices"
	"testing"

	"tumbledown/app/internal/match"
	"tumbledown/app/internal/session"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

func start(t *testing.T) *session.Session {
	t.Helper()
	m, err := match.Start(match.Options{Level: "hall", Players: 1})
	if err != nil {
		t.Fatal(err)
	}
	return session.New(m)
}

func advance(t *testing.T, s *session.Session, ticks float32) {
	t.Helper()
	if err := s.Advance(ticks * world.Dt); err != nil {
		t.Fatal(err)
	}
}

func controls(s *session.Session) *player.Controls {
	return player.AllControls.Get(s.Frame(), player.Avatar(s.Frame(), 0))
}

func TestTheLookTurnsAtOnceAndTheAvatarAtTheNextTick(t *testing.T) { // W2
	s := start(t)
	s.Turn(270, 120)
	advance(t, s, 0.6)
	yaw, pitch := s.Look()
	if stepped, _ := controls(s).Angles(); yaw != -90 || pitch != 89 || stepped != 0 || geom.Abs(s.Blend()-0.6) > 1e-4 {
		t.Errorf("within the tick the look is %g, %g, the avatar's yaw %g and the blend %g", yaw, pitch, stepped, s.Blend())
	}
	advance(t, s, 0.6)
	if stepped, _ := controls(s).Angles(); stepped != -90 || s.Frame().Tick != 1 || s.Previous().Tick != 0 {
		t.Errorf("at tick %d the avatar's yaw is %g", s.Frame().Tick, stepped)
	}
}

func TestEveryTapIsAPressHoweverShortOrSoon(t *testing.T) {
	s := start(t)
	var pressed []bool
	for tick := range 5 {
		if tick < 2 { // down and up again within one drawn frame, twice running
			s.Hold(0, 0, 0, world.Grab)
			s.Hold(0, 0, 0, 0)
		}
		advance(t, s, 1.001)
		pressed = append(pressed, controls(s).Pressed(world.Grab))
	}
	if want := []bool{true, false, true, false, false}; !slices.Equal(pressed, want) {
		t.Errorf("pressed %v, want %v", pressed, want)
	}
}

func TestAStallCostsTimeAndNotALongerStall(t *testing.T) {
	s := start(t)
	if advance(t, s, 6000); s.Frame().Tick > 15 || s.Frame().Tick < 14 {
		t.Errorf("it caught up %d ticks", s.Frame().Tick)
	}
}

func TestAnEditShowsWhilePausedAndLandsInTheNextTick(t *testing.T) {
	s := start(t)
	s.Paused = true
	height := func(f *world.Frame) float32 { return f.Pose(f.Find("crate1")).Position.Y }
	if err := s.Edit("crate1.body.mass", "-1"); err == nil {
		t.Error("a negative mass was taken")
	}
	if err := s.Edit("crate1.position", "[0, 5, 0]"); err != nil {
		t.Fatal(err)
	}
	if advance(t, s, 5); s.Frame().Tick != 0 || height(s.Frame()) != 5 || height(s.Stage.Frame()) != 0 {
		t.Errorf("at tick %d the crate is shown at %g, and is at %g", s.Frame().Tick, height(s.Frame()), height(s.Stage.Frame()))
	}
	if err := s.Step(); err != nil || s.Frame() != s.Stage.Frame() || geom.Abs(height(s.Frame())-5) > 0.01 {
		t.Errorf("after a step the crate is at %g (%v)", height(s.Frame()), err)
	}
}

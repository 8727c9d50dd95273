package session

import (
	"fmt"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"tumbledown/netplay"
	"tumbledown/sim/action"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
	"tumbledown/tests/testenv"
)

// solo is a player alone in the hall, with the window's loop around them.
type solo struct {
	LocalPlayer
	manager *Manager
}

// alone runs a test with a clock that moves only while the test sleeps.
func alone(t *testing.T, options netplay.Options, test func(s *solo)) {
	t.Helper()
	hall, err := simtest.Tumbledown().Open("hall")
	testenv.Must(t, err)
	level, err := netplay.Load(hall)
	testenv.Must(t, err)
	synctest.Test(t, func(*testing.T) {
		s := &solo{manager: NewManager(simtest.Tumbledown(), options)}
		defer s.manager.Close()
		s.Session = s.manager.PlayAlone(level)
		advance(s, 0)
		test(s)
	})
}

// advance reports whether the new picture does not follow from the last.
func advance(s *solo, ticks float64) (cut bool) {
	time.Sleep(time.Duration(ticks * float64(time.Second) / 60))
	epoch := s.Epoch
	s.Status = s.Session.Status()
	s.See(s.manager.Picture())
	return s.Epoch != epoch
}

func controls(s *solo) *player.Controls { return player.AllControls.Get(s.Frame, s.Avatar()) }

func TestTheLookTurnsAtOnceAndTheAvatarAtTheNextTick(t *testing.T) {
	alone(t, netplay.Options{}, func(s *solo) {
		start := s.Frame.Tick
		s.Turn(270, 120)
		s.Hold(action.State{}, 0)
		advance(s, 0.6)
		yaw, pitch := s.Look()
		if stepped, _ := controls(s).Angles(); yaw != -90 || pitch != 89 ||
			stepped != 0 || geom.Abs(s.Blend-0.6) > 1e-4 {
			t.Errorf("within the tick the look is %g, %g, the avatar's yaw %g and the blend %g",
				yaw, pitch, stepped, s.Blend)
		}
		advance(s, 0.6)
		if stepped, _ := controls(s).Angles(); stepped != -90 || s.Frame.Tick != start+1 || s.Previous.Tick != start {
			t.Errorf("at tick %d the avatar's yaw is %g", s.Frame.Tick, stepped)
		}
	})
}

func TestARestartTurnsTheLookAsTheSpawnPointFaces(t *testing.T) {
	alone(t, netplay.Options{}, func(s *solo) {
		s.Turn(90, 30)
		s.Hold(action.State{}, 0)
		if cut := advance(s, 3); cut || s.Session.Restart() != nil {
			t.Fatal("it did not play on, and then restart")
		}
		s.Hold(action.State{}, 0)
		cut := advance(s, 3)
		s.Hold(action.State{}, 0)
		advance(s, 3)
		if yaw, pitch := controls(s).Angles(); !cut || yaw != 0 || pitch != 0 {
			t.Errorf("the avatar looks %g, %g, and the player saw a cut: %v", yaw, pitch, cut)
		}
	})
}

func TestEveryTapIsAPressHoweverShortOrSoon(t *testing.T) {
	alone(t, netplay.Options{}, func(s *solo) {
		var pressed []bool
		for tick := range 5 {
			if tick < 2 { // down and up again within one drawn frame, twice running
				s.Hold(action.State{}, world.Grab)
				s.Hold(action.State{}, 0)
			}
			advance(s, 1.001)
			pressed = append(pressed, controls(s).Pressed(world.Grab))
		}
		if want := []bool{true, false, true, false, false}; !slices.Equal(pressed, want) {
			t.Errorf("pressed %v, want %v", pressed, want)
		}
	})
}

func TestPressesWithinOneSlowFrameEachHaveATickInTheirOrder(t *testing.T) {
	for _, ticksAFrame := range []float64{0.4, 1.001, 12} {
		var got []string
		var before action.State
		stepping := func(input *world.Input) {
			now := input.Players[0]
			if pressed := now.Buttons &^ before.Buttons; pressed != 0 || now.Forward > before.Forward {
				got = append(got, fmt.Sprint(uint(pressed), now.Forward > 0, now.Yaw != 0))
			}
			before = now
		}
		alone(t, netplay.Options{Stepping: stepping}, func(s *solo) {
			for _, button := range []action.Buttons{world.Grab, world.Grab, world.Grab, world.Kick} {
				s.Hold(action.State{Buttons: button}, button)
				s.Hold(action.State{}, 0)
			}
			s.Turn(90, 0)
			s.Hold(action.State{Forward: 127}, 0)
			for range 30 {
				s.Hold(action.State{}, 0)
				advance(s, ticksAFrame)
			}
		})
		grab := fmt.Sprint(uint(world.Grab), false, false)
		kick := fmt.Sprint(uint(world.Kick), false, false)
		if want := []string{grab, grab, grab, kick, "0 true true"}; !slices.Equal(got, want) {
			t.Errorf("at %g ticks a frame, the buttons, steps and turns are %q, want %q", ticksAFrame, got, want)
		}
	}
}

func TestAStallCostsTimeAndNotALongerStall(t *testing.T) {
	alone(t, netplay.Options{}, func(s *solo) {
		advance(s, 6000)
		if s.Frame.Tick > 16 || s.Frame.Tick < 14 {
			t.Errorf("it caught up %d ticks", s.Frame.Tick)
		}
	})
}

func TestAnEditShowsWhilePausedAndLandsInTheNextTick(t *testing.T) {
	alone(t, netplay.Options{}, func(s *solo) {
		start := s.Frame.Tick
		height := func(f *world.Frame) float32 { return f.Pose(f.Find("crate1")).Position.Y }
		if s.Session.Pause(true) != nil || s.Session.Edit("crate1.body.mass", "-1") == nil {
			t.Error("it did not pause, or took a negative mass")
		}
		if err := s.Session.Edit("crate1.position", "[0, 5, 0]"); err != nil {
			t.Fatal(err)
		}
		advance(s, 5)
		if s.Frame.Tick != start || height(s.Frame) != 5 || height(s.Previous) > 0.01 {
			t.Errorf("at tick %d the crate is shown at %g, and was at %g",
				s.Frame.Tick, height(s.Frame), height(s.Previous))
		}
		if err := s.Session.Step(); err != nil || advance(s, 0) || s.Frame.Tick != start+1 ||
			geom.Abs(height(s.Frame)-5) > 0.01 {
			t.Errorf("after a step the crate is at %g (%v)", height(s.Frame), err)
		}
	})
}

func TestANewSessionOfTheSameLevelIsACut(t *testing.T) {
	alone(t, netplay.Options{}, func(s *solo) {
		level, err := netplay.Load(s.Level)
		testenv.Must(t, err)
		s.Turn(90, 0)
		s.Session = s.manager.PlayAlone(level)
		s.Hold(action.State{}, 0)
		cut := advance(s, 3)
		if yaw, _ := controls(s).Angles(); !cut || yaw != 0 {
			t.Errorf("the avatar's yaw is %g, and the player saw a cut: %v", yaw, cut)
		}
	})
}

func TestWhileTurnIsDownTheMouseTurnsTheLoadAndNotTheCamera(t *testing.T) {
	alone(t, netplay.Options{}, func(s *solo) {
		play := func(buttons action.Buttons, ticks int) {
			for range ticks {
				s.Hold(action.State{Buttons: buttons}, 0)
				advance(s, 1)
			}
		}
		place := s.Frame.Pose(s.Avatar()).Apply(geom.V(0, 1.3, -1.5))
		crate := fmt.Sprintf(`{"prefab": "crate", "position": %s}`, simtest.JSON(place))
		testenv.Must(t, s.Session.Edit("load.spawn", crate))
		play(0, 2)
		play(world.Grab, 2)
		load := s.Frame.Find("load")
		camera, _ := s.Look()
		before := s.Frame.Pose(load).Orientation
		play(grab.Turn, 2)
		s.Turn(50, 0)
		play(grab.Turn, 5)
		play(0, 30)
		turned := s.Frame.Pose(load).Orientation.Mul(before.Inverse()).Turn().Y / geom.Degree
		yaw, _ := s.Look()
		if faces, _ := controls(s).Angles(); geom.Abs(turned-50) > 1 || yaw != camera || geom.Abs(faces-camera) > 0.1 {
			t.Errorf("the load turned %v°, and from %v the camera went to %v and the avatar to %v", turned, camera,
				yaw, faces)
		}
	})
}

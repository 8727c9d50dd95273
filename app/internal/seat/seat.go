// Package seat is one person's place before a game or a replay: their look, which turns
// between the ticks, and the picture that they are shown. It knows nothing of the window.
package seat

import (
	"tumbledown/netplay"
	"tumbledown/sim/action"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// Stage is what a seat faces: a [netplay.Session], or a timeline of one or of a replay.
type Stage interface {
	Hold(input action.State, tapped action.Buttons)
	Show(*netplay.Picture)
	Pause(on bool) error
	Step() error
	Edit(path, value string) error
	Status() netplay.Status
}

// Seat is a stage as it was last seen. Its picture has no frame until a guest has been let in.
type Seat struct {
	netplay.Picture
	Stage Stage // or nil
	Live  bool  // the person plays the avatar, and no script or recording does

	shown      Stage // that the picture is of
	yaw, pitch float32
	faced      ecs.Entity // the avatar that the look was taken from
	presses    presses
}

// Update takes the stage's present. It reports whether that does not follow from the last one, as after a restart.
func (s *Seat) Update() (cut bool) {
	level, epoch, stage := s.Level, s.Epoch, s.shown
	if s.Stage != s.shown {
		s.Picture = netplay.Picture{}
		s.shown = s.Stage
	}
	if s.Stage != nil {
		s.Stage.Show(&s.Picture)
	}
	if s.Level == nil {
		s.faced = 0
		return level != nil
	}
	cut = s.Level != level || s.Epoch != epoch || s.Stage != stage
	if cut || s.faced != s.Avatar() {
		s.faced = s.Avatar()
		s.yaw, s.pitch = s.lookIn(s.Frame)
		s.presses = presses{}
	}
	s.presses.shown(s.Stage, s.Frame.Tick)
	return cut
}

// Avatar returns the local player's, or zero.
func (s *Seat) Avatar() ecs.Entity { return player.Avatar(s.Frame, s.Player) }

func (s *Seat) lookIn(f *world.Frame) (yaw, pitch float32) {
	if controls := player.AllControls.Get(f, player.Avatar(f, s.Player)); controls != nil {
		return controls.Angles()
	}
	return 0, 0
}

// Turn turns the look by some degrees. The camera follows at once, and the avatar at the next tick.
func (s *Seat) Turn(yaw, pitch float32) {
	s.yaw, s.pitch = wrapped(s.yaw+yaw), geom.Clamp(s.pitch+pitch, -player.MaxPitch, player.MaxPitch)
}

func wrapped(degrees float32) float32 { return degrees - 360*geom.Floor(degrees/360+0.5) }

// Look returns where the local player looks at this moment, in degrees.
func (s *Seat) Look() (yaw, pitch float32) {
	if s.Live {
		return s.yaw, s.pitch
	}
	yaw0, pitch0 := s.lookIn(s.Previous)
	yaw, pitch = s.lookIn(s.Frame)
	return yaw0 + wrapped(yaw-yaw0)*s.Blend, geom.Lerp(pitch0, pitch, s.Blend)
}

// Hold sets the axes and the buttons. Each press counts in a tick of its own, however short it was.
func (s *Seat) Hold(input action.State, tapped action.Buttons) {
	// Before there is an avatar, a look would turn it from how its spawn point faces.
	if !s.Live || s.faced == 0 || s.Stage != s.shown {
		s.presses = presses{}
		return
	}
	input.SetLook(s.yaw, s.pitch)
	s.presses.add(hold{input, tapped})
	s.presses.pass(s.Stage, s.Frame.Tick)
}

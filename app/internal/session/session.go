// Package session runs a match by the clock, for one person at one window: it turns drawn frames into ticks,
// holds input and edits until a tick takes them, and can pause. It knows nothing of the window.
package session

import (
	"errors"
	"io"

	"tumbledown/assets"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// Stage is what a session runs: a match, or a replay of one.
type Stage interface {
	Frame() *world.Frame
	Level() *assets.Level
	// Live reports whether the person at the window plays player 0.
	Live() bool
	// Step advances one tick. A stage that has run out returns io.EOF.
	Step(input *world.Input) error
}

// Session is a stage and its clock.
type Session struct {
	Stage  Stage
	Paused bool

	previous *world.Frame
	preview  *world.Frame // the stage's frame with the waiting edits made
	edits    []world.Command
	owed     float32 // ticks of time that have passed and not been simulated; under 1
	gate     world.EventGate
	events   []world.Event

	hands      world.PlayerInput
	tapped     world.Buttons // pressed since the last tick
	sent       world.Buttons // down in the last tick
	yaw, pitch float32
}

// New returns a session on a stage's present frame.
func New(stage Stage) *Session {
	s := &Session{Stage: stage, previous: stage.Frame().Clone(), preview: world.NewFrame(stage.Frame().Library())}
	s.yaw, s.pitch = lookOf(stage.Frame())
	return s
}

func lookOf(f *world.Frame) (yaw, pitch float32) {
	if controls := player.AllControls.Get(f, player.Avatar(f, 0)); controls != nil {
		return controls.Angles()
	}
	return 0, 0
}

// Turn turns the look by some degrees. The camera follows at once, and the avatar at the next tick.
func (s *Session) Turn(yaw, pitch float32) {
	s.yaw, s.pitch = wrapped(s.yaw+yaw), geom.Clamp(s.pitch+pitch, -player.MaxPitch, player.MaxPitch)
}

func wrapped(degrees float32) float32 { return degrees - 360*geom.Floor(degrees/360+0.5) }

// Look returns where player 0 looks at this moment, in degrees.
func (s *Session) Look() (yaw, pitch float32) {
	if s.Stage.Live() {
		return s.yaw, s.pitch
	}
	yaw0, pitch0 := lookOf(s.previous)
	yaw, pitch = lookOf(s.Stage.Frame())
	return yaw0 + wrapped(yaw-yaw0)*s.Blend(), geom.Lerp(pitch0, pitch, s.Blend())
}

// Hold sets the move and the buttons. A tap counts in the next tick that can take it, however short it was.
func (s *Session) Hold(right, forward float32, down, tapped world.Buttons) {
	s.hands.SetMove(right, forward)
	s.hands.Buttons, s.tapped = down, s.tapped|tapped
}

// Edit queues a command that sets a path to a JSON value, or says why it would be refused.
// [Session.Frame] shows it at once, even while paused.
func (s *Session) Edit(path, value string) error {
	if len(s.edits) == 0 {
		s.preview.CopyFrom(s.Stage.Frame())
	}
	command := world.Command{Kind: world.Set, Path: path, Value: value}
	if err := s.preview.Obey(command); err != nil {
		return err
	}
	if last := len(s.edits) - 1; last >= 0 && s.edits[last].Path == path {
		s.edits = s.edits[:last] // A drag is one edit.
	}
	s.edits = append(s.edits, command)
	return nil
}

// Frame returns the frame to show.
func (s *Session) Frame() *world.Frame {
	if len(s.edits) > 0 {
		return s.preview
	}
	return s.Stage.Frame()
}

// Previous returns the frame one tick earlier.
func (s *Session) Previous() *world.Frame { return s.previous }

// Blend returns how far this moment is from the previous frame to the present one.
func (s *Session) Blend() float32 {
	if s.Paused {
		return 1
	}
	return s.owed
}

// Advance simulates the ticks that some seconds are worth.
func (s *Session) Advance(seconds float32) error {
	// After a long stall the game loses time, rather than stall again to catch up.
	const longestCatchUp = 0.25
	if !s.Paused {
		s.owed += geom.Min(seconds, longestCatchUp) / world.Dt
	}
	for ; s.owed >= 1; s.owed-- {
		if err := s.Step(); err != nil {
			return err
		}
	}
	return nil
}

// Step simulates one tick. At the end of the stage it pauses.
func (s *Session) Step() error {
	input := world.Input{Commands: s.edits}
	if s.Stage.Live() {
		// A button tapped again while the simulation still has it down must first come up for a tick.
		again := s.tapped & s.sent
		s.sent, s.tapped = (s.hands.Buttons|s.tapped)&^again, again
		input.Players[0] = s.hands
		input.Players[0].Buttons = s.sent
		input.Players[0].SetLook(s.yaw, s.pitch)
	}
	s.edits = nil
	s.previous.CopyFrom(s.Stage.Frame())
	err := s.Stage.Step(&input)
	if errors.Is(err, io.EOF) {
		s.Paused = true
		return nil
	}
	s.events = s.gate.Admit(s.events, s.Stage.Frame(), true)
	return err
}

// TakeEvents returns the events since the last call. They are good until the next step.
func (s *Session) TakeEvents() []world.Event {
	events := s.events
	s.events = s.events[:0]
	return events
}

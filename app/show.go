//go:build cgo

package app

import (
	"bytes"
	"cmp"
	"fmt"
	"image/png"
	"os"
	"time"

	"tumbledown/app/internal/hud"
	"tumbledown/app/internal/match"
	"tumbledown/app/internal/session"
	"tumbledown/app/internal/sound"
	"tumbledown/app/internal/sound/panel"
	"tumbledown/app/internal/window"
	"tumbledown/app/view"
	"tumbledown/editor"
	"tumbledown/gfx"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/world"
)

// screen is a session in a window.
type screen struct {
	window    *window.Window
	renderer  *gfx.Renderer
	session   *session.Session
	view      *view.View
	hud       *hud.HUD
	inspector *editor.Inspector

	sound      *sound.Sound
	soundPanel panel.Panel
	talk       bool
}

// show runs a stage in a window until that is closed. It calls opened once there is a window, before the first step.
func show(c *console, flags *windowFlags, stage session.Stage, opened func() error) error {
	w, err := window.Open("Tumbledown", flags.Size.width, flags.Size.height)
	if err != nil {
		return err
	}
	defer w.Close()
	renderer, err := gfx.New()
	if err != nil {
		return fmt.Errorf("this display's OpenGL driver cannot run Tumbledown: %w", err)
	}
	if err := opened(); err != nil {
		return err
	}
	s := &screen{window: w, renderer: renderer, session: session.New(stage), view: view.New(renderer), hud: hud.New(w.Bold), inspector: editor.NewInspector()}
	if s.sound, err = sound.New(sound.Defaults()); err != nil {
		return err
	}
	defer s.sound.Close()
	s.inspector.Open = flags.Inspect
	if flags.Screenshot != "" {
		return s.screenshot(c, flags.Screenshot, world.Tick(flags.AtTick))
	}
	return s.run(c)
}

func (s *screen) run(c *console) error {
	s.sound.UseDevices(c.messages)
	s.window.Capture(s.session.Stage.Live() && !s.inspector.Open)
	for last := time.Now(); !s.window.Closing() && c.ctx.Err() == nil; {
		now := time.Now()
		seconds := float32(now.Sub(last).Seconds())
		last = now

		s.window.BeginFrame()
		if err := s.obey(s.window.Hands(seconds)); err != nil {
			return err
		}
		if err := s.session.Advance(seconds); err != nil {
			return err
		}
		s.update(seconds)
		if err := s.draw(s.session.Stage.Live() && !s.window.Captured() && !s.inspector.Open && !s.soundPanel.Open); err != nil {
			return err
		}
		s.window.Present()
		if err := c.results.Flush(); err != nil {
			return err
		}
	}
	return nil
}

func (s *screen) obey(hands window.Hands) error {
	s.session.Turn(hands.Yaw, hands.Pitch)
	s.session.Hold(hands.Right, hands.Forward, hands.Down, hands.Tapped)
	if hands.Actions&window.ToggleInspector != 0 {
		s.inspector.Open = !s.inspector.Open
		s.window.Capture(s.session.Stage.Live() && !s.inspector.Open)
	}
	if hands.Actions&window.ToggleSoundPanel != 0 {
		s.soundPanel.Open = !s.soundPanel.Open
		s.window.Capture(s.session.Stage.Live() && !s.inspector.Open && !s.soundPanel.Open)
	}
	if s.talk = hands.Talk; hands.Actions&window.ToggleMute != 0 {
		s.sound.Settings.Muted = !s.sound.Settings.Muted
	}
	if hands.Actions&window.TogglePause != 0 {
		s.session.Paused = !s.session.Paused
	}
	if hands.Actions&window.StepOnce != 0 || s.inspector.TakeStep() {
		s.session.Paused = true
		return s.session.Step()
	}
	return nil
}

// update brings the view and the HUD up to the session's present.
func (s *screen) update(seconds float32) {
	f := s.session.Frame()
	avatar := player.Avatar(f, 0)
	events := s.session.TakeEvents()
	for _, event := range events {
		s.view.Present(event)
		s.hud.Present(event, avatar)
	}
	yaw, pitch := s.session.Look()
	s.sound.Update(sound.Moment{
		Level: s.session.Stage.Level(), Frame: f, Events: events, Elapsed: seconds, Paused: s.session.Paused, Yaw: yaw, Talk: s.talk,
	})
	s.view.Update(view.Context{
		Level: s.session.Stage.Level(), Previous: s.session.Previous(), Frame: f, Blend: s.session.Blend(), Elapsed: seconds,
		Avatar: avatar, Yaw: yaw, Pitch: pitch, Selected: s.inspector.Selected(), Mouths: s.sound.Mouths(),
	})
}

func (s *screen) draw(wantsMouse bool) error {
	scene, err := s.view.Scene()
	if width, height := s.window.Size(); err == nil && width > 0 && height > 0 {
		s.renderer.Draw(scene, width, height)
	}
	f := s.session.Frame()
	s.hud.Draw(hud.State{View: s.view, Sound: s.sound, Traces: s.inspector.Open, WantsMouse: wantsMouse, Paused: s.session.Paused})
	s.soundPanel.DrawWindow(s.sound)
	s.inspector.Draw(f, &s.session.Paused, s.editor())
	s.window.DrawOverlay()
	return err
}

// editor returns what takes the inspector's edits, or nil for a replay, whose input is fixed.
func (s *screen) editor() func(path, value string) error {
	if _, isMatch := s.session.Stage.(*match.Match); !isMatch {
		return nil
	}
	return s.session.Edit
}

// screenshot runs to a tick with no clock and no hands, so that the same command gives the same picture.
func (s *screen) screenshot(c *console, file string, tick world.Tick) error {
	s.renderer.Quality = gfx.High // One frame can afford it anywhere.
	s.session.Paused = true       // which shows each tick whole
	for s.update(0); s.session.Frame().Tick < tick; s.update(world.Dt) {
		before := s.session.Frame().Tick
		if err := cmp.Or(c.ctx.Err(), s.session.Step()); err != nil {
			return err
		}
		if s.session.Frame().Tick == before {
			return fmt.Errorf("--at-tick %d: the replay ends at tick %d", tick, before)
		}
	}
	s.session.Paused = false
	for range 3 { // ImGui finds its windows' sizes over the first frames.
		s.window.BeginFrame()
		if err := s.draw(false); err != nil {
			return err
		}
	}
	var picture bytes.Buffer
	if err := png.Encode(&picture, s.renderer.Screenshot(s.window.Size())); err != nil {
		return err
	}
	return os.WriteFile(file, picture.Bytes(), 0o666)
}

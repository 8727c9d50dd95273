//go:build cgo

package shell

import (
	"tumbledown/app/internal/controls"
	"tumbledown/app/internal/window"
)

// answer takes what came from the system.
func (s *shell) answer(happened window.Happened) {
	switch {
	case happened.Close:
		s.askToQuit()
	case len(happened.Dropped) > 0 && s.Replay == nil:
		s.menu.Take(happened.Dropped[0])
	case happened.LostFocus && s.window.Mode() == window.Playing:
		s.stepAway()
	case happened.Clicked && s.window.Mode() == window.Menus:
		s.menu.Dismiss()
	case happened.Clicked && !s.inspector.Open:
		s.mouseFree = false
	}
}

// askToQuit ends the program, once a host has agreed to leave their guests, and an author has settled their work.
// The menus ask over the game, so the editor steps aside for that.
func (s *shell) askToQuit() {
	var stay func()
	if s.editing && len(s.lobby.Guests()) > 0 {
		s.editing = false
		stay = s.toEditor
	}
	s.menu.AskToEnd("Quit", func() { s.quitting = s.mayQuit() }, stay)
}

func (s *shell) panelOpen() bool { return s.inspector.Open || s.inspector.NetworkOpen }

// stepAway frees the mouse: for a panel if one is waiting, and otherwise for the menu.
func (s *shell) stepAway() {
	if s.panelOpen() && s.window.Mode() == window.Playing {
		s.mouseFree = true
	} else {
		s.menu.Open()
	}
}

func (s *shell) togglePanel(open *bool) {
	*open = !*open
	s.mouseFree = s.panelOpen()
}

// obey takes the input to the game, unless a menu has them.
func (s *shell) obey() {
	input := s.spareInspector(s.input)
	if s.menu.IsOpen() {
		input = controls.State{}
	}
	if input.Pressed.Has(controls.Menu) {
		s.stepAway()
	}
	if input.Pressed.Has(controls.Inspector) {
		s.togglePanel(&s.inspector.Open)
		if !s.inspector.Open && s.status.Online {
			s.timeline.Return() // The game has gone on, and only the inspector leads back to it.
		}
	}
	if input.Pressed.Has(controls.Network) {
		s.togglePanel(&s.inspector.NetworkOpen)
	}
	s.window.SetMode(s.mode())
	if s.seat.Stage == nil {
		return
	}
	s.seat.Turn(input.Yaw, input.Pitch)
	s.seat.Hold(input.Avatar, input.Tapped)
	s.keepTime(input.Pressed)
}

func (s *shell) mode() window.Mode {
	switch {
	case s.menu.Binding():
		return window.Binding
	case s.menu.IsOpen():
		return window.Menus
	case !s.seat.Live || s.mouseFree && s.panelOpen():
		return window.Tools
	}
	return window.Playing
}

// keepTime stops the clock behind a menu, unless others are playing.
func (s *shell) keepTime(pressed controls.Commands) {
	switch open := s.menu.IsOpen(); {
	case open && !s.status.Online && !s.status.Paused:
		s.menuPaused = true
		s.pause(true)
	case !open && s.menuPaused:
		s.menuPaused = false
		s.pause(false)
	case pressed.Has(controls.Pause):
		s.pause(!s.status.Paused)
	case pressed.Has(controls.Step):
		s.refused(s.seat.Stage.Step())
	}
}

func (s *shell) pause(on bool) {
	if on != s.status.Paused && !s.refused(s.seat.Stage.Pause(on)) {
		s.status.Paused = on
	}
}

func (s *shell) refused(why error) bool {
	if why != nil {
		s.hud.Post(why.Error())
	}
	return why != nil
}

//go:build cgo

package shell

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"tumbledown/app/internal/controls"
	"tumbledown/app/internal/crashlog"
	"tumbledown/app/internal/hud"
	"tumbledown/app/internal/lobby"
	"tumbledown/app/internal/menu"
	"tumbledown/app/internal/seat"
	"tumbledown/app/internal/settings"
	"tumbledown/app/internal/sound"
	"tumbledown/app/internal/window"
	"tumbledown/app/internal/window/pace"
	"tumbledown/app/view"
	"tumbledown/editor"
	"tumbledown/gfx"
	"tumbledown/internal/crash"
	"tumbledown/netplay"
	"tumbledown/sim/world"
)

type shell struct {
	Options
	settings *settings.File
	reader   *controls.Reader
	window   *window.Window
	renderer *gfx.Renderer
	governor pace.Governor
	sound    *sound.Sound
	box      *crashlog.Box
	closers  []func() // of what has been opened, in that order

	first  *lobby.Load // until it has been entered
	lobby  *lobby.Lobby
	seat   seat.Seat
	status netplay.Status // of the seat's stage
	input  controls.State

	view      *view.View
	scene     *gfx.Scene // as last drawn
	hud       *hud.HUD
	menu      *menu.Menu
	timeline  *editor.Timeline
	inspector *editor.Inspector
	authoring

	names       [world.MaxPlayers]string
	corrections []view.Correction
	cuts        int     // how often the seat has been shown a frame that does not follow from the last
	titleTime   float32 // seconds for which the title has been on show
	picture     uint32  // the texture that the scene is shown from, between the inspector's panels
	mouseFree   bool    // for the panels
	menuPaused  bool    // the game was running when the menu stopped it
	unseen      bool    // the present step is not drawn
	quitting    bool
}

func (s *shell) loop(ctx context.Context) error {
	for last := s.window.Now(); !s.quitting && ctx.Err() == nil; {
		now := s.window.Now()
		if err := s.frame(float32((now - last).Seconds())); err != nil {
			return err
		}
		s.window.Rest(s.unseen)
		last = now
	}
	return nil
}

// frame does all of one drawn frame. If several presses have come since the last, each has a step of its own, so that
// it meets the menus and the panels as those before it left them. Only the last step takes time, and is drawn.
func (s *shell) frame(seconds float32) error {
	s.window.Poll()
	happened, more := s.window.Step()
	for s.unseen = true; more; happened, more = s.window.Step() {
		if err := s.take(happened, 0); err != nil {
			return err
		}
		if err := s.draw(0); err != nil || s.quitting {
			return err
		}
	}
	if err := s.take(happened, seconds); err != nil {
		return err
	}
	if !s.editing {
		s.timeline.Advance(seconds)
	}
	s.update(seconds) // In the editor, a host still hears the others, and is heard.
	s.unseen = s.window.Hidden()
	began := s.window.Now()
	if err := s.draw(seconds); err != nil || s.unseen {
		return err
	}
	s.window.Present()
	s.governQuality(s.window.Now() - began)
	return nil
}

// take obeys one step of input.
func (s *shell) take(happened window.Happened, seconds float32) error {
	s.input = s.reader.Take(seconds)
	if err := s.tendLobby(time.Now()); err != nil {
		return err
	}
	s.obeyMute()
	if s.editing {
		s.tendEditor(happened, seconds)
		return nil
	}
	s.answer(happened)
	s.obey()
	return nil
}

// governQuality lowers a quality that the player has not chosen, if frames take too long to draw.
func (s *shell) governQuality(took time.Duration) {
	if !s.menu.AutomaticQuality || s.renderer.Quality == gfx.Low || !s.window.Focused() {
		s.governor = pace.Governor{}
	} else if (s.seat.Level != nil || s.editing) && s.governor.TooSlow(took, s.window.Refresh()) {
		s.renderer.Quality--
	}
}

// tendLobby brings the seat to the lobby's session, and returns any fault that ends the program.
func (s *shell) tendLobby(now time.Time) error {
	l, before := s.lobby, s.status.Phase
	l.Options.Name = cmp.Or(s.Name, s.settings.Name)
	l.SetInputDelay(s.settings.InputDelay)
	l.Update(now)
	if err := s.finishFirst(); err != nil {
		return err
	}
	for _, notice := range l.TakeNotices() {
		s.hud.Post(notice)
	}
	s.followLobby()
	if s.status.Hosting {
		return s.status.Err
	}
	if phase := s.status.Phase; phase != before && (phase == netplay.HostGone || s.status.Err != nil) {
		s.tellOfEnd() // A guest's game is not theirs to end the program with.
	}
	return nil
}

func (s *shell) tellOfEnd() {
	if crash.Stack(s.status.Err) != "" {
		s.report(s.box.Keep(s.status.Err))
	} else {
		fmt.Fprintln(s.Messages, s.status.Message)
	}
}

// stepping is given every verified tick's input, on any goroutine.
func (s *shell) stepping(input *world.Input) {
	s.box.Stepping(input)
	if s.Follower != nil {
		s.Follower.Stepping(input)
	}
}

// verified is given every verified tick, on any goroutine.
func (s *shell) verified(tick netplay.Tick) error {
	s.box.Verified(tick)
	s.noteTuning(tick)
	s.timeline.Record(tick)
	if s.Follower == nil {
		return nil
	}
	return s.Follower.Verified(tick)
}

//go:build cgo

package shell

import (
	"cmp"
	"context"
	"time"

	"tumbledown/app/internal/controls"
	"tumbledown/app/internal/crashlog"
	"tumbledown/app/internal/hud"
	"tumbledown/app/internal/menu"
	"tumbledown/app/internal/session"
	"tumbledown/app/internal/settings"
	"tumbledown/app/internal/sound"
	"tumbledown/app/internal/window"
	"tumbledown/app/internal/window/pace"
	"tumbledown/gfx"
	"tumbledown/netplay"
)

// shell is what every screen shares.
type shell struct {
	Options
	settings *settings.File
	reader   *controls.Reader
	window   *window.Window
	renderer *gfx.Renderer
	governor pace.Governor
	sound    *sound.Sound
	hud      *hud.HUD
	menu     *menu.Menu
	crashLog *crashlog.Log
	closers  []func() // of what has been opened, in that order

	session    *session.Manager
	phase      netplay.Phase    // the session's, at the last step
	hostChange string           // likewise
	first      *session.Load    // until it has been entered
	chatOf     *netplay.Session // whose chat the HUD has
	playtest   playtest

	screen screen
	game   *gameView
	editor *editing // nil unless a level is open in it

	input    controls.State // of the present step
	unseen   bool           // the present step is not drawn
	quitting bool
}

func newShell(options Options) *shell {
	s := &shell{Options: options}
	s.game = &gameView{shell: s}
	return s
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
	s.unseen = true
	happened, more := s.window.Step()
	for ; more; happened, more = s.window.Step() {
		if err := s.takeInput(happened, 0); err != nil {
			return err
		}
		if err := s.drawScreen(0); err != nil || s.quitting {
			return err
		}
	}
	if err := s.takeInput(happened, seconds); err != nil {
		return err
	}
	s.screen.update(seconds)
	s.unseen = s.window.Hidden()
	began := s.window.Now()
	if err := s.drawScreen(seconds); err != nil || s.unseen {
		return err
	}
	s.window.Present()
	s.governQuality(s.window.Now() - began)
	return nil
}

// takeInput hands the screen one step of input.
func (s *shell) takeInput(happened window.Happened, seconds float32) error {
	s.input = s.reader.Take(seconds)
	if err := s.updateSession(); err != nil {
		return err
	}
	s.screen.handle(happened)
	return nil
}

func (s *shell) drawScreen(seconds float32) error {
	video := &s.settings.Video
	s.window.SetDisplay(window.Display{
		FullScreen: video.FullScreen && s.Screenshot == "", VSync: video.VSync, TextSize: video.TextSize,
	})
	s.window.BeginFrame(seconds)
	err := s.screen.draw(seconds)
	s.window.EndFrame(!s.unseen)
	err = cmp.Or(err, s.renderer.TakeFault())
	if s.Screenshot != "" { // A game goes on without a broken texture, but a script must not be handed a wrong picture.
		return err
	}
	s.report(err)
	return nil
}

// governQuality lowers a quality that the player has not chosen, if frames take too long to draw.
func (s *shell) governQuality(took time.Duration) {
	if !s.menu.AutomaticQuality || s.renderer.Quality == gfx.Low || !s.window.Focused() {
		s.governor = pace.Governor{}
	} else if s.screen.level() != nil && s.governor.TooSlow(took, s.window.Refresh()) {
		s.renderer.Quality--
	}
}

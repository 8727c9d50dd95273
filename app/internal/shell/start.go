//go:build cgo

package shell

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"tumbledown/app/internal/controls"
	"tumbledown/app/internal/crashlog"
	"tumbledown/app/internal/hud"
	"tumbledown/app/internal/levels"
	"tumbledown/app/internal/menu"
	"tumbledown/app/internal/session"
	"tumbledown/app/internal/settings"
	"tumbledown/app/internal/sound"
	"tumbledown/app/internal/window"
	"tumbledown/app/internal/window/paddb"
	"tumbledown/gfx"
	"tumbledown/internal/crash"
	"tumbledown/internal/userdir"
)

// Run opens a window, and returns when that is closed.
func Run(ctx context.Context, options Options) error {
	if options.Screenshot != "" {
		if err := pictures.Check(options.Screenshot); err != nil {
			return err
		}
	}
	if os.Getenv("GOGC") == "" {
		// Play makes next to no garbage, so this costs only while loading, and saves a third of the heap.
		debug.SetGCPercent(15)
	}
	s := newShell(options)
	defer s.close()
	err := crash.Guard(func() error { return s.run(ctx) })
	return s.crashLog.Keep(err)
}

func (s *shell) run(ctx context.Context) error {
	if err := s.open(); err != nil {
		return err
	}
	if s.Screenshot != "" {
		return s.screenshot(ctx)
	}
	defer s.saveSettings()
	s.renderer.RealTime = true
	s.sound.UseDevices(s.Messages)
	return s.loop(ctx)
}

func (s *shell) open() (err error) {
	var unread, unguarded, unmapped error
	crashes := userdir.Cache("crashes")
	s.crashLog, unguarded = crashlog.Open(crashes, s.Version)
	s.closers = append(s.closers, s.crashLog.Discard)
	if s.Edit != "" {
		if err := s.openEditor(s.Edit); err != nil {
			return err
		}
	} else if s.Invite == nil && s.Replay == nil {
		s.first = s.startLoad()
	}
	s.settings, unread = settings.Open(userdir.Config())
	err = s.openWindow()
	if s.first != nil { // A bad file is reported before a window flashes up, and a long load is shown in one.
		err = cmp.Or(s.first.Await(time.Second), err)
	}
	if err != nil {
		return err
	}
	s.window.Show()
	s.window.Mappings, unmapped = paddb.Load(userdir.Config())
	if s.sound, err = sound.New(s.settings.Sound, s.Presenters); err != nil {
		return err
	}
	s.assemble()
	s.closers = append(s.closers, s.game.close, s.sound.Close, s.session.Close, s.closeEditor)
	if s.Screenshot == "" {
		s.notify(crashlog.Unreported(crashes))
		s.report(s.session.Book.Read())
	}
	s.report(errors.Join(unguarded, unread, unmapped))
	s.notify(s.Notice)
	if s.Opened != nil {
		if err := s.Opened(); err != nil {
			return err
		}
	}
	s.start()
	return nil
}

// openWindow makes the window and the renderer, and shows nothing yet.
func (s *shell) openWindow() error {
	sizing := window.Scaled
	if s.Screenshot != "" {
		sizing = window.Pixels
	} else if s.Width != 0 {
		sizing = window.Points
	}
	keymap, err := controls.NewKeymap(s.Game.Rules.Actions(), &s.settings.Controls)
	if err != nil {
		return err
	}
	s.reader = controls.NewReader(keymap)
	width, height := cmp.Or(s.Width, 1280), cmp.Or(s.Height, 720)
	if s.window, err = window.Open("Tumbledown", width, height, sizing, s.reader); err != nil {
		return err
	}
	s.closers = append(s.closers, s.window.Close)
	if s.renderer, err = gfx.New(); err != nil {
		return fmt.Errorf("this display's OpenGL driver cannot run Tumbledown: %w", err)
	}
	return nil
}

func (s *shell) close() {
	for _, closer := range slices.Backward(s.closers) {
		closer()
	}
}

func (s *shell) startLoad() *session.Load {
	if !s.Game.IsClimb(s.Level) {
		return session.StartLoad(s.Game, cmp.Or(s.Level, levels.Home))
	}
	load := session.LoadClimb(s.Game, s.Climb)
	if s.Screenshot != "" || s.Hooks != nil && s.Hooks.HasScript() {
		load.Unsaved()
	}
	return load
}

func levelsFolder() string { return userdir.Config("levels") }

func (s *shell) assemble() {
	s.session = s.newSessionManager()
	s.hud = hud.New(s.window.Bold, s.Presenters, &s.settings.LearnedHints)
	s.game.open()
	s.menu = menu.New(menu.Parts{
		Font: s.window.Bold, Session: s.session, Settings: &s.settings.Settings,
		Sound: s.sound, Renderer: s.renderer, Reader: s.reader, Label: s.label, LevelsFolder: levelsFolder(),
	})
	if quality := cmp.Or(s.Quality, s.settings.Video.Quality); quality != nil {
		s.renderer.Quality = *quality
	} else {
		s.menu.AutomaticQuality = true
	}
}

// start begins what the command line asked for.
func (s *shell) start() {
	switch {
	case s.editor != nil:
		s.show(s.editor)
	case s.Replay != nil:
		s.show(watching{s.game})
	case s.Invite != nil && s.Spectate:
		s.session.Watch(*s.Invite)
		s.show(playing{s.game})
	case s.Invite != nil:
		s.session.Join(*s.Invite)
		s.show(playing{s.game})
	case s.Level != "":
		s.session.Enter(s.first)
		s.show(playing{s.game})
	default:
		s.session.Enter(s.first)
		s.show(&title{gameView: s.game})
	}
	if s.Link != nil {
		s.menu.AskToJoin(*s.Link)
	}
}

// finishStart hosts the first level, if that was asked for, once it has loaded.
// A failure so far ends the program, as a script would expect.
func (s *shell) finishStart() error {
	if what, _ := s.session.Busy(); s.first == nil || what != "" {
		return nil
	}
	s.first = nil
	if s.session.Err != nil || s.Host == "" || s.menu.Home == menu.Title {
		return s.session.Err
	}
	s.session.Host(s.Host)
	if s.session.Err != nil {
		return s.session.Err
	}
	return s.Hosted(s.session.Status.Invite)
}

// report tells of a fault that the game can live with.
func (s *shell) report(fault error) {
	if fault != nil {
		s.notify(fault.Error())
	}
}

func (s *shell) notify(notice string) {
	if notice != "" {
		fmt.Fprintln(s.Messages, notice)
		s.menu.Notice = strings.TrimSpace(s.menu.Notice + "\n" + notice)
		s.hud.Post(notice)
	}
}

func (s *shell) saveSettings() {
	s.settings.Sound = s.sound.Settings
	s.report(s.settings.Save())
}

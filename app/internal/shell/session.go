//go:build cgo

package shell

import (
	"cmp"
	"fmt"
	"time"

	"tumbledown/app/internal/saves"
	"tumbledown/app/internal/session"
	"tumbledown/app/internal/settings"
	"tumbledown/internal/crash"
	"tumbledown/internal/userdir"
	"tumbledown/netplay"
	"tumbledown/sim/world"
)

func (s *shell) newSessionManager() *session.Manager {
	options := netplay.Options{
		Name: cmp.Or(s.Name, s.settings.Name), Identity: settings.Identity(userdir.Config()), Advertise: s.Advertise,
		Cache: userdir.Cache("levels"), Reports: userdir.Cache("reports"),
		Hear: s.sound.Hear, Stepping: s.stepping, Verified: s.verified, Relay: s.relay(), Seats: s.Seats,
	}
	if s.Hooks != nil {
		options.Pilot = s.Hooks.Pilot
	}
	manager := session.NewManager(s.Game, options)
	manager.Book = saves.NewBook(userdir.Config("saves"), s.Game)
	return manager
}

func (s *shell) relay() string { return cmp.Or(s.Relay, s.settings.Relay) }

// updateSession takes in what has happened to the session, which goes on behind every screen.
// It returns any fault that ends the program.
func (s *shell) updateSession() error {
	s.session.Options.Name = cmp.Or(s.Name, s.settings.Name)
	s.session.Options.Relay = s.relay()
	s.session.SetInputDelay(s.settings.InputDelay)
	s.session.Update(time.Now())
	if err := s.finishStart(); err != nil {
		return err
	}
	for _, notice := range append(s.session.TakeNotices(), s.sound.TakeNotices()...) {
		s.hud.Post(notice)
	}
	s.readChat()
	s.report(s.session.TakeFaults())
	select {
	case fault := <-s.Faults:
		s.report(fault)
	default:
	}
	s.game.followSession()

	status := &s.session.Status
	if status.HostChange != s.hostChange && status.HostChange != "" {
		fmt.Fprintln(s.Messages, status.HostChange)
	}
	s.hostChange = status.HostChange
	changed := status.Phase != s.phase
	s.phase = status.Phase
	switch { // The end of somebody else's game does not end the program.
	case status.Hosting:
		return status.Err
	case changed && crash.Stack(status.Err) != "":
		s.report(s.crashLog.Keep(status.Err))
	case changed && (status.Phase == netplay.HostGone || status.Err != nil):
		fmt.Fprintln(s.Messages, status.Message)
	}
	return nil
}

// stepping is given every verified tick's input, on any goroutine.
func (s *shell) stepping(input *world.Input) {
	s.crashLog.Stepping(input)
	if s.Hooks != nil {
		s.Hooks.Stepping(input)
	}
}

// verified is given every verified tick, on any goroutine.
func (s *shell) verified(tick netplay.Tick) error {
	s.crashLog.Verified(tick)
	s.playtest.note(tick.Input)
	s.game.timeline.Record(tick)
	if s.Hooks == nil {
		return nil
	}
	return s.Hooks.Verified(tick)
}

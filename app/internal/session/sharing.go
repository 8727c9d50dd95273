package session

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"path/filepath"
	"time"

	"tumbledown/app/internal/lan"
	"tumbledown/app/internal/portmap"
	"tumbledown/netplay"
)

// sharing is how friends find a game on this machine, and how it finds theirs.
type sharing struct {
	forwarding *portmap.Forwarding
	announcer  *lan.Announcer
	finder     *lan.Finder
	searching  bool
	secret     string // of the invite, at the last update
	notice     string // that the invite has changed
}

// DefaultAddress is where a game is hosted unless the player says otherwise.
var DefaultAddress = fmt.Sprint(":", netplay.DefaultPort)

// Host opens the present game to friends, on HOST:PORT.
func (m *Manager) Host(listen string) {
	m.Current.Rename(m.Options.Name)
	if !m.Current.Status().Online {
		_ = m.Current.SetRelay(m.Options.Relay) // What would fail it fails Host too.
	}
	m.Err = m.Current.Host(listen)
	m.Status = m.Current.Status()
	m.watchInvite()
}

// Forward asks the router to pass the game's port on.
func (m *Manager) Forward() {
	port := m.Status.Listening.Port()
	lapsed := m.sharing.forwarding
	m.sharing.forwarding = nil
	m.startTask("Asking the router", func(ctx context.Context) func() error {
		if lapsed != nil {
			_ = lapsed.Close() // Its lease has run out.
		}
		forwarding, err := portmap.Forward(ctx, port)
		if err != nil && !errors.Is(err, lan.ErrNoNetwork) {
			err = fmt.Errorf("%w. You can use a relay, or forward UDP port %d by hand", err, port)
		}
		if err != nil {
			return func() error { return err }
		}
		taken := make(chan bool, 1)
		m.workers.Go(func() { // If nobody wants it any more, the port must not stay open.
			<-ctx.Done()
			if len(taken) == 0 {
				_ = forwarding.Close()
			}
		})
		return func() error {
			m.sharing.forwarding = forwarding
			taken <- true
			return nil
		}
	})
}

// Forwarded returns where the router lets the internet in, or zero.
func (m *Manager) Forwarded() netip.AddrPort {
	if m.sharing.forwarding == nil {
		return netip.AddrPort{}
	}
	return m.sharing.forwarding.Public()
}

// Announced reports whether everyone on the local network is told the invite.
func (m *Manager) Announced() bool { return m.sharing.announcer != nil }

// Announce starts or stops that.
func (m *Manager) Announce(on bool) {
	sharing := &m.sharing
	switch {
	case on && sharing.announcer == nil:
		sharing.announcer, m.Err = lan.NewAnnouncer()
		sharing.notice = ""
	case !on && sharing.announcer != nil:
		_ = sharing.announcer.Close() // It holds nothing that could be lost.
		sharing.announcer = nil
	}
}

// Search listens for games on the local network while it is on, and returns those that it knows of.
func (m *Manager) Search(on bool) []lan.Game {
	sharing := &m.sharing
	switch {
	case on && !sharing.searching:
		sharing.finder, _ = lan.NewFinder() // With no socket there are no games.
	case !on && sharing.finder != nil:
		_ = sharing.finder.Close() // It was only read.
		sharing.finder = nil
	}
	m.sharing.searching = on
	if m.sharing.finder == nil {
		return nil
	}
	return m.sharing.finder.Games(time.Now())
}

func (m *Manager) updateSharing(now time.Time) {
	s := &m.Status
	if !s.Hosting || !s.Online || s.Phase != netplay.Playing {
		m.stopSharing()
		return
	}
	m.watchInvite()
	if m.Announced() {
		game := lan.Game{Level: filepath.Base(m.Level), Players: len(s.Players), Invite: s.Invite.String()}
		for _, p := range s.Players {
			if p.Host {
				game.Host = p.Name
			}
		}
		m.sharing.announcer.Announce(game, now)
	}
}

// InviteNotice returns what a host should know once a removal has changed the invite, and otherwise "".
func (m *Manager) InviteNotice() string { return m.sharing.notice }

func (m *Manager) watchInvite() {
	sharing := &m.sharing
	before := sharing.secret
	sharing.secret = m.Status.Invite.Secret
	if before == "" || before == sharing.secret {
		return
	}
	sharing.notice = "The invite has changed, and the old one lets nobody new in. Those who are here need do nothing."
	if m.Announced() {
		m.Announce(false)
		sharing.notice += " The game is no longer announced, " +
			"as that would give the new invite to the player who was removed."
	}
	m.notices = append(m.notices, sharing.notice)
}

func (m *Manager) stopSharing() {
	m.sharing.secret = ""
	m.sharing.notice = ""
	m.Announce(false)
	if forwarding := m.sharing.forwarding; forwarding != nil {
		m.sharing.forwarding = nil
		m.workers.Go(func() { _ = forwarding.Close() }) // If the router does not hear, the lease runs out.
	}
}

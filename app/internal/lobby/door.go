package lobby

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

// door is all by which friends find this machine, and it finds theirs.
type door struct {
	forwarding *portmap.Forwarding
	announcer  *lan.Announcer
	finder     *lan.Finder
	searching  bool
	secret     string // of the invite, at the last update
	news       string
}

// UsualAddress is where a game is hosted unless the player says otherwise.
var UsualAddress = fmt.Sprint(":", netplay.DefaultPort)

// Host opens the present game to friends, on HOST:PORT.
func (l *Lobby) Host(listen string) {
	l.Session.Rename(l.Options.Name)
	l.Err = l.Session.Host(listen)
	l.Status = l.Session.Status()
	l.watchInvite()
}

// Caveat returns a sentence if an invite will not work from everywhere, and otherwise "".
func Caveat(invite netplay.Invite) string {
	address, err := netip.ParseAddrPort(invite.Address)
	if err != nil { // It is a name, and whoever chose that knows where it leads.
		return ""
	}
	return lan.ScopeOf(address.Addr()).Caveat()
}

// Forward asks the router to pass the game's port on.
func (l *Lobby) Forward() {
	port := l.Status.Listening.Port()
	l.begin("Asking the router", func(ctx context.Context) func() error {
		forwarding, err := portmap.Forward(ctx, port)
		if err != nil && !errors.Is(err, lan.ErrNoNetwork) {
			err = fmt.Errorf("%w. You can forward UDP port %d by hand, or share a VPN with your friends", err, port)
		}
		if err != nil {
			return func() error { return err }
		}
		taken := make(chan bool, 1)
		l.workers.Go(func() { // If nobody wants it any more, the port must not stay open.
			<-ctx.Done()
			if len(taken) == 0 {
				_ = forwarding.Close()
			}
		})
		return func() error {
			l.door.forwarding = forwarding
			taken <- true
			return nil
		}
	})
}

// PublicInvite returns the invite for friends on the internet, once the router forwards the port.
func (l *Lobby) PublicInvite() (invite netplay.Invite, forwarded bool) {
	invite = l.Status.Invite
	if l.door.forwarding != nil {
		invite.Address = l.door.forwarding.Public.String()
	}
	return invite, l.door.forwarding != nil
}

// Announced reports whether everyone on the local network is told the invite.
func (l *Lobby) Announced() bool { return l.door.announcer != nil }

// Announce starts or stops that.
func (l *Lobby) Announce(on bool) {
	switch d := &l.door; {
	case on && d.announcer == nil:
		d.announcer, l.Err = lan.NewAnnouncer()
		d.news = ""
	case !on && d.announcer != nil:
		_ = d.announcer.Close() // It holds nothing that could be lost.
		d.announcer = nil
	}
}

// Search listens for games on the local network while it is on, and returns those that it knows of.
func (l *Lobby) Search(on bool) []lan.Game {
	switch d := &l.door; {
	case on && !d.searching:
		d.finder, _ = lan.NewFinder() // With no socket there are no games.
	case !on && d.finder != nil:
		_ = d.finder.Close() // It was only read.
		d.finder = nil
	}
	l.door.searching = on
	if l.door.finder == nil {
		return nil
	}
	return l.door.finder.Games(time.Now())
}

func (l *Lobby) tendDoor(now time.Time) {
	s := &l.Status
	if !s.Hosting || !s.Online || s.Phase != netplay.Playing {
		l.shutDoor()
		return
	}
	l.watchInvite()
	if l.Announced() {
		game := lan.Game{Level: filepath.Base(l.Level), Players: len(s.Players), Invite: s.Invite.String()}
		for _, p := range s.Players {
			if p.Host {
				game.Host = p.Name
			}
		}
		l.door.announcer.Announce(game, now)
	}
}

// InviteNews returns what a host should know once a removal has changed the invite, and otherwise "".
func (l *Lobby) InviteNews() string { return l.door.news }

func (l *Lobby) watchInvite() {
	d := &l.door
	before := d.secret
	d.secret = l.Status.Invite.Secret
	if before == "" || before == d.secret {
		return
	}
	d.news = "The invite has changed, and the old one lets nobody new in. Those who are here need do nothing."
	if l.Announced() {
		l.Announce(false)
		d.news += " The game is no longer announced, as that would give the new invite to the player who was removed."
	}
	l.notices = append(l.notices, d.news)
}

func (l *Lobby) shutDoor() {
	l.door.secret = ""
	l.door.news = ""
	l.Announce(false)
	if forwarding := l.door.forwarding; forwarding != nil {
		l.door.forwarding = nil
		l.workers.Go(func() { _ = forwarding.Close() }) // If the router does not hear, the lease runs out.
	}
}

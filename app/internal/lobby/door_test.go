package lobby

import (
	"net/netip"
	"strings"
	"testing"
	"time"

	"tumbledown/app/internal/lan"
	"tumbledown/netplay"
	"tumbledown/tests/simtest"
	"tumbledown/tests/testenv"
)

// hosting returns a lobby that hosts an empty level on every interface.
func hosting(t *testing.T) *Lobby {
	t.Helper()
	level, err := netplay.Load(simtest.Tumbledown().FromText("empty.json", []byte("{}")))
	testenv.Must(t, err)
	l := New(simtest.Tumbledown(), netplay.Options{Advertise: func(socket netip.AddrPort) string {
		own, _ := lan.Address(socket)
		return own.String()
	}})
	t.Cleanup(l.Close)
	l.PlayAlone(level)
	l.Host(UsualAddress)
	testenv.Must(t, l.Err)
	return l
}

func (l *Lobby) updateUntil(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for began := time.Now(); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Since(began) > 30*time.Second {
			t.Fatalf("still not: %s (%v)", what, l.Err)
		}
		l.Update(time.Now())
	}
}

func (l *Lobby) findItself(t *testing.T) {
	t.Helper()
	l.updateUntil(t, "the present invite is announced", func() bool {
		for _, game := range l.Search(true) {
			if game.Invite == l.Status.Invite.String() {
				return true
			}
		}
		return false
	})
}

func (l *Lobby) admit(t *testing.T) {
	t.Helper()
	guest := netplay.Join(simtest.Tumbledown(), l.Status.Invite, netplay.Options{})
	t.Cleanup(guest.Close)
	l.updateUntil(t, "a guest plays", func() bool { return guest.Status().Phase == netplay.Playing })
}

func TestANetworkWithNoDefaultRouteIsANetwork(t *testing.T) {
	t.Parallel()
	if !testenv.InOwnNetwork(t) {
		return
	}
	testenv.Router{Service: "WANIPConnection:1"}.Start(t)
	testenv.IP(t, "route delete default")
	l := hosting(t)
	l.Announce(true)
	l.findItself(t)
	l.admit(t)
	l.Forward()
	l.updateUntil(t, "the router answers", func() bool { return l.Err != nil })
	if !strings.Contains(l.Err.Error(), "not connected to the internet") {
		t.Errorf("the host is told: %v", l.Err)
	}
}

func TestAMachineWithOnlyLoopbackIsToldSoUntilItHasANetwork(t *testing.T) {
	t.Parallel()
	if !testenv.InOwnNetwork(t) {
		return
	}
	testenv.IP(t, "link set dev home down")
	l := hosting(t)
	for name, ask := range map[string]func(){"announcing": func() { l.Announce(true) }, "forwarding": l.Forward} {
		l.Err = nil
		ask()
		l.updateUntil(t, "it is refused", func() bool { return l.Err != nil })
		l.Update(time.Now())
		if !strings.HasSuffix(l.Err.Error(), "not on a network") || l.Announced() || len(l.Search(true)) > 0 {
			t.Errorf("%s gave: %v", name, l.Err)
		}
	}
	l.admit(t)

	testenv.IP(t, "link set dev home up")
	l.updateUntil(t, "it can announce", func() bool {
		l.Announce(true)
		return l.Announced()
	})
	l.findItself(t)
}

func TestARemovalChangesEveryInviteAndStopsTheAnnouncing(t *testing.T) {
	t.Parallel()
	if !testenv.InOwnNetwork(t) {
		return
	}
	testenv.Router{Service: "WANIPConnection:1", Public: "203.0.113.9"}.Start(t)
	l := hosting(t)
	l.Forward()
	l.updateUntil(t, "the router forwards", func() bool { return l.door.forwarding != nil })
	l.Announce(true)
	l.findItself(t)
	l.admit(t)
	old := l.Status.Invite

	testenv.Must(t, l.Session.Remove(1))
	l.TakeNotices()
	l.Update(time.Now().Add(time.Minute)) // The next announcement is due.
	public, _ := l.PublicInvite()
	if l.Announced() || l.Status.Invite == old || public.Secret != l.Status.Invite.Secret {
		t.Errorf("it still announces (%v), or an invite is the old one", l.Announced())
	}
	told := strings.Join(l.TakeNotices(), "\n")
	if !strings.Contains(told, "invite has changed") || !strings.Contains(l.InviteNews(), "no longer announced") {
		t.Errorf("the host is told %q, and their page says %q", told, l.InviteNews())
	}
	l.Announce(true)
	l.findItself(t)
}

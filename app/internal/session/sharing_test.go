package session

import (
	"strings"
	"testing"
	"time"

	"tumbledown/app/internal/lan"
	"tumbledown/netplay"
	"tumbledown/tests/routertest"
	"tumbledown/tests/simtest"
	"tumbledown/tests/testenv"
)

// hosting returns a manager that hosts an empty level on every interface.
func hosting(t *testing.T) *Manager {
	t.Helper()
	level, err := netplay.Load(simtest.Tumbledown().FromText("empty.json", []byte("{}")))
	testenv.Must(t, err)
	m := NewManager(simtest.Tumbledown(), netplay.Options{Advertise: lan.Advertise})
	t.Cleanup(m.Close)
	m.PlayAlone(level)
	m.Host(DefaultAddress)
	testenv.Must(t, m.Err)
	return m
}

func (m *Manager) updateUntil(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for began := time.Now(); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Since(began) > 30*time.Second {
			t.Fatalf("still not: %s (%v)", what, m.Err)
		}
		m.Update(time.Now())
	}
}

func (m *Manager) findItself(t *testing.T) {
	t.Helper()
	m.updateUntil(t, "the present invite is announced", func() bool {
		for _, game := range m.Search(true) {
			if game.Invite == m.Status.Invite.String() {
				return true
			}
		}
		return false
	})
}

func (m *Manager) admit(t *testing.T) {
	t.Helper()
	guest := netplay.Join(simtest.Tumbledown(), m.Status.Invite, netplay.Options{})
	t.Cleanup(guest.Close)
	m.updateUntil(t, "a guest plays", func() bool { return guest.Status().Phase == netplay.Playing })
}

func TestANetworkWithNoDefaultRouteIsANetwork(t *testing.T) {
	t.Parallel()
	if !testenv.InOwnNetwork(t) {
		return
	}
	routertest.Mock{Service: "WANIPConnection:1"}.Start(t)
	testenv.IP(t, "route delete default")
	m := hosting(t)
	m.Announce(true)
	m.findItself(t)
	m.admit(t)
	m.Forward()
	m.updateUntil(t, "the router answers", func() bool { return m.Err != nil })
	if !strings.Contains(m.Err.Error(), "not connected to the internet") {
		t.Errorf("the host is told: %v", m.Err)
	}
}

func TestAMachineWithOnlyLoopbackIsToldSoUntilItHasANetwork(t *testing.T) {
	t.Parallel()
	if !testenv.InOwnNetwork(t) {
		return
	}
	testenv.IP(t, "link set dev home down")
	m := hosting(t)
	for name, ask := range map[string]func(){"announcing": func() { m.Announce(true) }, "forwarding": m.Forward} {
		m.Err = nil
		ask()
		m.updateUntil(t, "it is refused", func() bool { return m.Err != nil })
		m.Update(time.Now())
		if !strings.HasSuffix(m.Err.Error(), "not on a network") || m.Announced() || len(m.Search(true)) > 0 {
			t.Errorf("%s gave: %v", name, m.Err)
		}
	}
	m.admit(t)

	testenv.IP(t, "link set dev home up")
	m.updateUntil(t, "it can announce", func() bool {
		m.Announce(true)
		return m.Announced()
	})
	m.findItself(t)
}

func TestARemovalChangesTheInviteAndStopsTheAnnouncing(t *testing.T) {
	t.Parallel()
	if !testenv.InOwnNetwork(t) {
		return
	}
	routertest.Mock{Service: "WANIPConnection:1", Public: "203.0.113.9"}.Start(t)
	m := hosting(t)
	m.Forward()
	m.updateUntil(t, "the router forwards", func() bool { return m.sharing.forwarding != nil })
	if words, anywhere := m.WhoCanJoin(); !anywhere || m.Status.Invite.Others[0].String() != "203.0.113.9:47800" {
		t.Errorf("the invite leads to %v, and the host is told: %s", m.Status.Invite.Addresses(), words)
	}
	m.Announce(true)
	m.findItself(t)
	m.admit(t)
	old := m.Status.Invite

	testenv.Must(t, m.Current.Remove(1))
	m.TakeNotices()
	m.Update(time.Now().Add(time.Minute)) // The next announcement is due.
	if m.Announced() || m.Status.Invite == old || m.Status.Invite.Others != old.Others {
		t.Errorf("it still announces (%v), or the invite is the old one or has lost an address", m.Announced())
	}
	told := strings.Join(m.TakeNotices(), "\n")
	if !strings.Contains(told, "invite has changed") || !strings.Contains(m.InviteNotice(), "no longer announced") {
		t.Errorf("the host is told %q, and their page says %q", told, m.InviteNotice())
	}
	m.Announce(true)
	m.findItself(t)
}

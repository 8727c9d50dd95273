package netsim

import (
	"fmt"
	"net/netip"
	"testing"
	"time"

	"tumbledown/netplay/internal/play"
	"tumbledown/netplay/internal/relay"
)

// usurp is a changed game that hosts unasked, asks the relay for the room, and never gives it up.
func (m *machine) usurp() {
	m.path = path{}
	m.takeOver()
	m.keepRegistered()
	m.hosting.prepare()
	m.hosting.prepare = func() {}
}

// wantKept plays on, and holds a host to its game and some guests to that host.
func (m *machine) wantKept(guests ...*machine) {
	m.tb.Helper()
	m.run(4 * time.Second)
	if !m.hosts() {
		m.tb.Fatalf("the host has given way:%s", m.describe())
	}
	for _, guest := range guests {
		want(m.tb, guest.isWith(m) && guest.client.Stats().Reconnects == 0, "a guest has left:%s", m.describe())
	}
}

func TestNoGuestRegistersANewInviteBeforeItsHost(t *testing.T) {
	t.Parallel()
	n, m := friends(t, true, path{lag: 50 * ms}, noNAT, noNAT, noNAT, noNAT)
	host, thief, old := m[0], m[1], m[0].room.Secret()
	want(t, host.room.Remove(m[3].client.Player()) == nil, "nobody is removed")
	host.hosting.blockFor(400 * ms) // so that the thief would be first
	n.until("the new secret is told", 2*time.Second, func() bool { return thief.client.Secret() != old })
	thief.usurp()
	host.wantKept(m[2])
	n.untilWith(host, n.machine(home).join(host))
}

// blockFor loses all that passes between a socket's machine and the relay, for a while.
func (s *relaySocket) blockFor(span time.Duration) {
	m := s.machine
	end := m.now + span
	m.blocks = func(remote netip.AddrPort) bool { return remote == m.relay.address && m.now < end }
}

func TestAHostKeepsItsGameWhenAGuestGetsItsRoomAtTheRelay(t *testing.T) {
	t.Parallel()
	for _, removed := range []bool{false, true} {
		t.Run(fmt.Sprint("removed: ", removed), func(t *testing.T) {
			n, m := friends(t, true, home, noNAT, noNAT, noNAT)
			host, thief, secret := m[0], m[1], m[0].room.Secret()
			stay := m[2:]
			thief.usurp()
			if removed { // That leaves the host alone.
				want(t, host.room.Remove(1) == nil && host.room.Remove(2) == nil, "nobody is removed")
				stay = nil
			}
			n.relay.restart()
			host.wantKept(stay...)
			want(t, host.hosting.status(secret).State == relay.Displaced, "the thief has not got the room")
			want(t, !host.room.GivesWayTo(host.room.Rival()), "it would be the thief's guest if it were let in")
		})
	}
}

func TestWithNoRelayOneGuestCannotTakeTheGameFromALoneHost(t *testing.T) {
	t.Parallel()
	n, m := friends(t, false, home, noNAT, noNAT)
	m[1].downUntil = n.now + 7*time.Second
	n.every(100*ms, func() { want(t, m[0].room.Rival() == play.Rival{}, "the host would be its guest") })
	m[1].succeeds()
	n.untilWith(m[0], m[1])
}

func TestAHostWhoHasKeptMostOfTheGameGetsItsRoomBackFromTheSuccessor(t *testing.T) {
	t.Parallel()
	for _, outage := range []time.Duration{2500 * ms, 12 * time.Second} {
		n, m := friends(t, true, home, noNAT, noNAT, noNAT)
		host, successor, neighbour := m[0], m[1], m[2]
		host.blocks = func(remote netip.AddrPort) bool { return remote.Addr() != neighbour.address.Addr() }
		n.run(outage)
		want(t, successor.hosts(), "there are not two games:%s", n.describe())
		host.blocks = nil
		took := n.untilWith(host, successor, neighbour)
		t.Logf("after %v apart, they are one in %v", outage, took)
		want(t, took < 4*time.Second && neighbour.client.Stats().Reconnects == 0, "it took %v:%s", took, n.describe())
		n.untilWith(host, n.machine(home).join(host))
	}
}

func TestASuccessorWhoHasMostOfTheGameGetsTheRoomFromAFormerHostWhoWasFirstAtTheRelay(t *testing.T) {
	t.Parallel()
	n, m := friends(t, true, home, noNAT, noNAT, noNAT)
	former, successor := m[0], m[1]
	former.downUntil = n.now + 6*time.Second
	n.run(5900 * ms)
	want(t, m[2].isWith(successor), "nobody has taken over:%s", n.describe())
	successor.hosting.blockFor(3 * time.Second)
	n.relay.restart()
	n.run(2500 * ms)
	want(t, former.hosts() && former.hosting.status(former.room.Secret()).State == relay.Registered,
		"the former host is not first:%s", n.describe())
	n.untilWith(successor, former, m[2])
	n.untilWith(successor, n.machine(home).join(successor))
}

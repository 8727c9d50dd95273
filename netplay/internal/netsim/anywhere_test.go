package netsim

import (
	"fmt"
	"net"
	"net/netip"
	"testing"
	"time"

	"tumbledown/netplay/internal/client"
	"tumbledown/netplay/internal/relay"
)

// home is a path with 20 ms to the internet. The relay is further off.
var home, farOff = path{lag: 20 * ms, jitter: 2 * ms}, path{lag: 15 * ms}

// homes returns a host and a guest behind routers. The guest has begun to join.
func homes(t *testing.T, hostNAT, guestNAT nat, withRelay bool) (n *network, host, guest *machine) {
	t.Helper()
	n = newNetwork(t, 1)
	if withRelay {
		n.useRelay(farOff)
	}
	host = n.machine(home)
	host.nat = hostNAT
	host.host(load(t, ""))
	n.run(200 * ms)
	guest = n.machine(home)
	guest.nat = guestNAT
	guest.join(host)
	return n, host, guest
}

func everyPairOfNATs(t *testing.T, test func(t *testing.T, hostNAT, guestNAT nat)) {
	t.Helper()
	t.Parallel()
	for _, hostNAT := range nats {
		for _, guestNAT := range nats {
			t.Run(fmt.Sprintf("%v host, %v guest", hostNAT, guestNAT),
				func(t *testing.T) { test(t, hostNAT, guestNAT) })
		}
	}
}

// punchable is false where one NAT's port cannot be known, and the other lets no unknown port in.
func punchable(a, b nat) bool {
	return a == noNAT || b == noNAT || a == portRestricted && b == portRestricted
}

// wantUnfelt plays on, and holds a guest to one connection that has never stalled.
func (m *machine) wantUnfelt(span time.Duration) {
	m.tb.Helper()
	m.run(span)
	stats := m.client.Stats()
	want(m.tb, m.in(client.Playing) && stats.Reconnects == 0 && stats.LongestStall == 0 && stats.Desyncs == 0,
		"it was felt:%s", m.describe())
}

// relayed returns how many datagrams the relay forwards in the next second.
func (n *network) relayed() int64 {
	before := n.relay.server.Counters().Forwarded
	n.run(time.Second)
	return n.relay.server.Counters().Forwarded - before
}

// silences watches for the longest time in which a guest verifies no tick.
func (m *machine) silences() (longest *time.Duration) {
	longest = new(time.Duration)
	tick, since := m.lastTick, m.now
	m.every(5*ms, func() {
		if m.lastTick != tick {
			tick = m.lastTick
			since = m.now
		}
		*longest = max(*longest, m.now-since)
	})
	return longest
}

func TestWithNoRelayOnlyAnOpenHostIsReached(t *testing.T) {
	everyPairOfNATs(t, func(t *testing.T, hostNAT, guestNAT nat) {
		t.Helper()
		n, _, guest := homes(t, hostNAT, guestNAT, false)
		if hostNAT == noNAT {
			n.untilPlaying(guest)
			guest.wantUnfelt(time.Second)
		} else {
			n.until("it gives up", 9*time.Second, func() bool { return guest.in(client.Ended) })
		}
	})
}

func TestWithARelayEveryPairPlaysAndThoseThatCanGoDirect(t *testing.T) {
	everyPairOfNATs(t, func(t *testing.T, hostNAT, guestNAT nat) {
		t.Helper()
		n, _, guest := homes(t, hostNAT, guestNAT, true)
		took := n.untilPlaying(guest)
		t.Logf("joined in %v", took)
		want(t, took < 1500*ms, "the join took %v", took)
		guest.wantUnfelt(time.Second)
		relayed, direct := n.relayed(), punchable(hostNAT, guestNAT)
		want(t, guest.goesDirect() == direct && (relayed == 0) == direct,
			"direct: %v, and %d datagrams a second are relayed", guest.goesDirect(), relayed)
	})
}

func TestANATsChangeOfPortIsNotFelt(t *testing.T) {
	everyPairOfNATs(t, func(t *testing.T, hostNAT, guestNAT nat) {
		t.Helper()
		n, host, guest := homes(t, hostNAT, guestNAT, true)
		n.untilPlaying(guest)
		silence := guest.silences()
		for _, m := range []*machine{guest, host} {
			n.run(time.Second)
			m.forgetPorts()
			guest.wantUnfelt(1500 * ms)
			want(t, guest.goesDirect() == punchable(hostNAT, guestNAT), "direct: %v", guest.goesDirect())
		}
		t.Logf("the longest silence: %v", *silence)
	})
}

func TestAGameMovesBetweenTheRelayAndTheDirectPathUnfelt(t *testing.T) {
	t.Parallel()
	n, host, guest := homes(t, portRestricted, portRestricted, true)
	wall := func(remote netip.AddrPort) bool { return remote.Addr() == host.address.Addr() }
	guest.blocks = wall
	n.untilPlaying(guest)
	n.run(4 * time.Second)
	want(t, !guest.goesDirect() && n.relayed() > 100, "it is not relayed")

	silence := guest.silences()
	guest.blocks = nil
	n.until("direct", 3*time.Second, guest.goesDirect)
	guest.wantUnfelt(time.Second)
	want(t, n.relayed() == 0 && *silence <= 50*ms, "it is still relayed, or was silent for %v", *silence)

	guest.blocks = wall
	guest.wantUnfelt(2 * time.Second)
	t.Logf("the way back took %v", *silence)
	want(t, !guest.goesDirect() && n.relayed() > 0 && *silence <= 450*ms, "the way back took %v", *silence)
}

func TestARelaysRestartIsNotFeltAndLosesNoHost(t *testing.T) {
	t.Parallel()
	n, host, guest := homes(t, symmetric, symmetric, true)
	n.untilPlaying(guest)
	n.run(time.Second) // The guest's clock settles.
	secret := host.room.Secret()
	before := guest.joined.status(secret)
	n.every(5*ms, func() {
		if status := guest.joined.status(secret); status.State == relay.NoHost || status.Term != before.Term {
			t.Fatalf("the guest is told %+v", status)
		}
	})
	silence := guest.silences()
	for range 5 {
		n.relay.restart()
		guest.wantUnfelt(1100 * ms)
	}
	t.Logf("the longest silence: %v", *silence)
}

func TestADirectGameOutlivesItsRelay(t *testing.T) {
	t.Parallel()
	n, _, guest := homes(t, portRestricted, portRestricted, true)
	n.untilPlaying(guest)
	n.run(time.Second)
	n.relay.crashed = true
	guest.wantUnfelt(12 * time.Second)
	guest.downUntil = n.now + 500*ms
	guest.wantUnfelt(2 * time.Second)
}

func TestAPathThatDiesInOneDirectionIsLeftByBothEnds(t *testing.T) {
	t.Parallel()
	n, host, guest := homes(t, portRestricted, portRestricted, true)
	n.untilPlaying(guest)
	n.run(2 * time.Second)
	receive := host.hosting.receive
	host.hosting.receive = func(datagram []byte, from net.Addr) {
		if from.String() == n.relay.address.String() {
			receive(datagram, from)
		}
	}
	guest.wantUnfelt(3 * time.Second)
	want(t, !guest.goesDirect() && host.room.Counters().Rejoins == 0, "it is still direct")
}

func TestALevelComesThroughTheRelayAtNearlyItsQuota(t *testing.T) {
	t.Parallel()
	const size = 4e6
	n := newNetwork(t, 1)
	n.useRelay(farOff)
	host, guest := n.machine(home), n.machine(home)
	host.nat = symmetric
	guest.nat = symmetric
	guest.join(host.host(heavy(t, size, false)))
	rate := size / n.untilPlaying(guest).Seconds()
	t.Logf("%.0f bytes a second: %+v", rate, n.relay.server.Counters())
	want(t, rate > 0.6*float64(relay.DefaultQuotas.GuestRate), "it came at %.0f bytes a second", rate)
}

func TestABadLinkKeepsItsRoomAndItsDirectPath(t *testing.T) {
	t.Parallel()
	n, host, guest := homes(t, portRestricted, portRestricted, true)
	host.path = path{lag: 75 * ms, jitter: 40 * ms, loss: 0.25, duplicate: 0.05}
	n.untilPlaying(guest)
	n.until("direct", 10*time.Second, guest.goesDirect)
	guest.checkEvery = 60
	host.checkEvery = 60
	for range 20 {
		n.run(time.Second)
		want(t, guest.goesDirect(), "at %v it is relayed", n.now)
	}
	want(t, n.relay.server.Counters().Registrations == 1, "the relay has lost the host")
}

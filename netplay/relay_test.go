package netplay_test

import (
	"net"
	"net/netip"
	"strings"
	"testing"

	"tumbledown/netplay"
	"tumbledown/tests/simtest"
	"tumbledown/tests/testenv"
)

func startRelay(t *testing.T, quotas netplay.RelayQuotas) *netplay.Relay {
	t.Helper()
	relay, err := netplay.ServeRelay(loopback, nil, quotas)
	testenv.Must(t, err)
	t.Cleanup(relay.Close)
	return relay
}

// nowhere returns the address of a socket that never answers.
func nowhere(t *testing.T) string {
	t.Helper()
	socket, err := net.ListenPacket("udp", loopback)
	testenv.Must(t, err)
	t.Cleanup(func() { socket.Close() })
	return socket.LocalAddr().String()
}

// unreachable has an invite carry an address that leads nowhere, as a private one does from outside.
func unreachable(t *testing.T) netplay.Advertiser {
	t.Helper()
	address := nowhere(t)
	return func(netip.AddrPort) string { return address }
}

func TestGuestsReachEachRoomOfAServerByItsRelayAndThenGoDirect(t *testing.T) {
	t.Parallel()
	relay := startRelay(t, netplay.RelayQuotas{})
	server := serve(t, yard(t, ""), netplay.ServerOptions{Rooms: 2, Relay: relay.Address, Advertise: unreachable(t)})
	for number, room := range server.Rooms() {
		until(t, "both are registered", func() bool { return relay.Counters().Rooms == 2 })
		guest := join(t, room.Invite, netplay.Options{})
		until(t, "it goes direct", func() bool { return !guest.Stats().Relayed })
		guest.keepStep(t, 1)
		if players := server.Rooms()[number].Players; len(players) != 1 {
			t.Errorf("room %d has %+v", number, players)
		}
	}
}

func TestANewInviteWorksThroughTheRelay(t *testing.T) {
	t.Parallel()
	relay := startRelay(t, netplay.RelayQuotas{})
	host, invite := host(t, yard(t, ""), netplay.Options{Relay: relay.Address, Advertise: unreachable(t)})
	registered := func() bool { return host.Status().RelayErr == nil }
	until(t, "it is registered", registered)
	testenv.Must(t, host.Remove(join(t, invite, netplay.Options{}).Status().Player))
	until(t, "the new invite is registered", registered)
	join(t, host.Status().Invite, netplay.Options{})
	open(t, netplay.Join(simtest.Tumbledown(), invite, netplay.Options{})).wantEnd(t, "ask for the new one")
}

func TestAGuestIsToldThatTheRelayKnowsNoSuchGame(t *testing.T) {
	t.Parallel()
	relay := startRelay(t, netplay.RelayQuotas{})
	invite := netplay.Invite{Address: nowhere(t), Room: "1", Secret: strings.Repeat("a", 26), Relay: relay.Address}
	open(t, netplay.Join(simtest.Tumbledown(), invite, netplay.Options{})).wantEnd(t, "knows no such game")
}

func TestAHostIsReachedAndToldWhenItsRelayIsOfNoUse(t *testing.T) {
	t.Parallel()
	full := startRelay(t, netplay.RelayQuotas{Rooms: 1})
	serve(t, yard(t, ""), netplay.ServerOptions{Relay: full.Address})
	until(t, "the relay is full", func() bool { return full.Counters().Rooms == 1 })
	for address, words := range map[string]string{nowhere(t): "does not answer", full.Address: "is full"} {
		host, invite := host(t, yard(t, ""), netplay.Options{Relay: address})
		until(t, words, func() bool {
			err := host.Status().RelayErr
			return err != nil && strings.Contains(err.Error(), words)
		})
		join(t, invite, netplay.Options{})
	}
}

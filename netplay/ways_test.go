package netplay_test

import (
	"net"
	"net/netip"
	"sync/atomic"
	"testing"

	"tumbledown/netplay"
	"tumbledown/tests/simtest"
	"tumbledown/tests/testenv"
)

// deaf returns the address of a socket that never answers.
func deaf(t *testing.T) string {
	t.Helper()
	socket, err := net.ListenPacket("udp", loopback)
	testenv.Must(t, err)
	t.Cleanup(func() { _ = socket.Close() })
	return socket.LocalAddr().String()
}

func TestAGuestGetsInByTheOneWayThatWorks(t *testing.T) {
	t.Parallel()
	_, invite := host(t, yard(t, ""), netplay.Options{})
	_, strangers := host(t, yard(t, ""), netplay.Options{})
	works := invite.Address
	invite.Address = deaf(t)
	testenv.Must(t, invite.Add(strangers.Address))
	wrong := open(t, netplay.Join(simtest.Tumbledown(), invite, netplay.Options{}))
	testenv.Must(t, invite.Add(works))
	if passesOn := join(t, invite, netplay.Options{}).Status().Invite; passesOn != invite {
		t.Errorf("the guest would pass on %v, and not %v", passesOn, invite)
	}
	wrong.wantEnd(t, "refused this invite")
}

func TestAHostAddsARelayWhileAGuestPlays(t *testing.T) {
	t.Parallel()
	relay, err := netplay.ServeRelay(loopback, nil, netplay.RelayQuotas{})
	testenv.Must(t, err)
	t.Cleanup(relay.Close)
	h, invite := host(t, yard(t, ""), netplay.Options{})
	early := join(t, invite, netplay.Options{})
	testenv.Must(t, h.SetRelay(deaf(t)))
	testenv.Must(t, h.SetRelay(relay.Address))
	until(t, "it is registered", func() bool { return h.Status().RelayErr == nil })
	if h.SetRelay(deaf(t)) == nil {
		t.Error("it gave up a relay that works")
	}
	invite = h.Status().Invite
	invite.Address = deaf(t)
	join(t, invite, netplay.Options{})
	early.keepStep(t, 2)
	if reconnects := early.Stats().Reconnects; reconnects > 0 {
		t.Errorf("the first guest had to reconnect %d times", reconnects)
	}
}

func TestTheInviteFollowsAHostWhoMoves(t *testing.T) {
	t.Parallel()
	var address atomic.Value
	address.Store("192.0.2.1:9")
	advertise := func(netip.AddrPort) string { return address.Load().(string) }
	host, invite := host(t, yard(t, ""), netplay.Options{Advertise: advertise})
	address.Store("192.0.2.2:9,192.0.2.3:9")
	invite.Address = "192.0.2.2:9"
	testenv.Must(t, invite.Add("192.0.2.3:9"))
	until(t, "it has the new addresses", func() bool { return host.Status().Invite == invite })
}

package netplay_test

import (
	"net"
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

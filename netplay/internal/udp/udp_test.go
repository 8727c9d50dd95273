package udp

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"testing"
	"time"

	"tumbledown/netplay/internal/transport"
	"tumbledown/tests/testenv"
)

func listen(t *testing.T, address string) net.PacketConn {
	t.Helper()
	socket, err := Listen(address)
	testenv.Must(t, err)
	t.Cleanup(func() { socket.Close() })
	testenv.Must(t, socket.SetReadDeadline(time.Now().Add(time.Minute)))
	return socket
}

func TestAnAnswerComesFromTheAddressThatWasAsked(t *testing.T) {
	if !testenv.InOwnNetwork(t) {
		return
	}
	for _, address := range []string{"192.168.77.3/24", "fd00::2/64 nodad", "fd00::3/64 nodad", "fe80::3/64 nodad"} {
		testenv.IP(t, "address add dev home "+address)
	}
	server, buffer := listen(t, ":0"), make([]byte, transport.MaxDatagram)
	port := transport.AddrPort(server.LocalAddr()).Port()
	for asked, from := range map[string]string{
		"127.0.0.2": "127.0.0.1", "192.168.77.3": testenv.OwnAddress, testenv.OwnAddress: "192.168.77.3",
		"fd00::2": "fd00::3", "fd00::3": "fd00::2", "fe80::3%home": "fe80::3%home",
	} {
		guest := listen(t, net.JoinHostPort(from, "0"))
		to := netip.AddrPortFrom(netip.MustParseAddr(asked), port)
		_, err := guest.WriteTo([]byte("ping"), net.UDPAddrFromAddrPort(to))
		testenv.Must(t, err)
		_, asker, err := server.ReadFrom(buffer)
		testenv.Must(t, err)
		_, err = server.WriteTo([]byte("pong"), asker)
		testenv.Must(t, err)
		_, answered, err := guest.ReadFrom(buffer)
		if err != nil || transport.AddrPort(answered) != to {
			t.Errorf("%s was asked, and %v answered (%v)", to, answered, err)
		}
	}
}

func TestADialThatCannotLeaveTheMachineSaysSo(t *testing.T) {
	if !testenv.InOwnNetwork(t) {
		return
	}
	testenv.IP(t, "route delete default")
	for address, offline := range map[string]bool{
		"203.0.113.1:9": true, "[2001:db8::1]:9": true, "192.168.77.9:9": false,
	} {
		ctx, cancel := context.WithTimeout(t.Context(), 300*time.Millisecond)
		_, err := Dial(ctx, address, 0, transport.Key{}, &transport.Meter{})
		cancel()
		if errors.Is(err, ErrOffline) != offline {
			t.Errorf("%s gave: %v", address, err)
		}
	}
}

package relay

import (
	"context"
	"net"
	"net/netip"
	"testing"
	"time"

	"tumbledown/netplay/internal/transport"
	"tumbledown/netplay/internal/udp"
	"tumbledown/tests/testenv"
)

// walled is a socket that sends only to the relay.
type walled struct {
	net.PacketConn
	relay netip.AddrPort
}

func (w walled) WriteTo(datagram []byte, to net.Addr) (int, error) {
	if transport.AddrPort(to) != w.relay {
		return len(datagram), nil
	}
	return w.PacketConn.WriteTo(datagram, to)
}

func TestAConnectionThroughARelayOutlivesItsRestart(t *testing.T) {
	open := func(address string) net.PacketConn {
		socket, err := udp.Listen(address)
		testenv.Must(t, err)
		return socket
	}
	socket := open("127.0.0.1:0")
	address := transport.AddrPort(socket.LocalAddr())
	locate := func(context.Context, int) (netip.AddrPort, error) { return address, nil }
	first := Serve(socket, Quotas{})
	defer first.Close()

	keys := func() []transport.Key { return []transport.Key{other, key} }
	host := Host(walled{open("127.0.0.1:0"), address}, locate, keys, false)
	defer transport.Listen(host, keys, &transport.Meter{}, func(c *transport.Conn) {
		defer c.Close()
		c.Serve(c.Send)
	}).Close()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	guest := Join(walled{open("127.0.0.1:0"), address}, locate, key)
	conn, err := transport.Dial(ctx, guest, Addr{}, key, &transport.Meter{})
	testenv.Must(t, err)
	defer conn.Close()
	echoed := make(chan byte, 1000)
	go conn.Serve(func(packet []byte) { echoed <- packet[0] })
	wantEcho := func(mark byte) {
		longest := make([]byte, transport.MaxDatagram-transport.Overhead-Overhead)
		longest[0] = mark
		for got := byte(0); got != mark; {
			conn.Send(longest)
			select {
			case got = <-echoed:
			case <-time.After(retryEvery):
			case <-ctx.Done():
				t.Fatalf("%d does not come back", mark)
			}
		}
	}

	wantEcho(1)
	first.Close()
	second := Serve(open(address.String()), Quotas{})
	defer second.Close()
	wantEcho(2)
	if guest.Direct(Addr{}) || second.Counters().Forwarded < 2 {
		t.Errorf("it did not go through the relay: %+v", second.Counters())
	}
}

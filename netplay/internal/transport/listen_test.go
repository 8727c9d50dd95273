package transport

import (
	"bytes"
	"context"
	"errors"
	"net"
	"net/netip"
	"sync"
	"testing"
	"time"

	"tumbledown/tests/testenv"
)

var key = Key{Room: "1", Secret: "open sesame"}

func listen(t *testing.T, socket net.PacketConn) *Listener {
	t.Helper()
	l := Listen(socket, func() []Key { return []Key{key} }, &Meter{}, func(c *Conn) { c.Send(c.Binding()) })
	t.Cleanup(l.Close)
	return l
}

func open(t *testing.T, address string) net.PacketConn {
	t.Helper()
	socket, err := Open(address)
	testenv.Must(t, err)
	t.Cleanup(func() { socket.Close() })
	return socket
}

func dial(address string, patience time.Duration) (*Conn, error) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	return Dial(ctx, address, 0, key, &Meter{})
}

// clientHello returns the first datagram of a dial.
func clientHello(t *testing.T) []byte {
	t.Helper()
	socket, buffer := open(t, "127.0.0.1:0"), make([]byte, MaxDatagram)
	go func() { _, _ = dial(socket.LocalAddr().String(), time.Second) }()
	size, _, err := socket.ReadFrom(buffer)
	testenv.Must(t, err)
	return buffer[:size]
}

// fenced is a socket that sends to loopback alone, and keeps the last datagram for each other address.
type fenced struct {
	net.PacketConn
	lock    sync.Mutex
	kept    map[netip.AddrPort][]byte
	longest int // of all that it has read or written
}

func fence(t *testing.T) *fenced {
	t.Helper()
	return &fenced{PacketConn: open(t, "127.0.0.1:0"), kept: map[netip.AddrPort][]byte{}}
}

func (f *fenced) ReadFrom(buffer []byte) (int, net.Addr, error) {
	size, from, err := f.PacketConn.ReadFrom(buffer)
	f.lock.Lock()
	defer f.lock.Unlock()
	f.longest = max(f.longest, size)
	return size, from, err
}

func (f *fenced) WriteTo(datagram []byte, to net.Addr) (int, error) {
	f.lock.Lock()
	defer f.lock.Unlock()
	f.longest = max(f.longest, len(datagram))
	if addressOf(to).Addr().IsLoopback() {
		return f.PacketConn.WriteTo(datagram, to)
	}
	f.kept[addressOf(to)] = bytes.Clone(datagram)
	return len(datagram), nil
}

func (f *fenced) keptFor(address net.Addr) []byte {
	f.lock.Lock()
	defer f.lock.Unlock()
	return f.kept[addressOf(address)]
}

func (l *Listener) busy() int {
	l.lock.Lock()
	defer l.lock.Unlock()
	return len(l.callers)
}

// stranger returns one of many addresses in one IPv6 network.
func stranger(network, number int) net.Addr {
	address := [16]byte{0x20, 0x01, 0x0d, 0xb8, 6: byte(network >> 8), 7: byte(network), 15: byte(number)}
	return net.UDPAddrFromAddrPort(netip.AddrPortFrom(netip.AddrFrom16(address), 9))
}

func TestHellosFromForgedAddressesKeepNobodyOut(t *testing.T) {
	socket, hello := fence(t), clientHello(t)
	l := listen(t, socket)
	for i := range 4 * maxHandshakes {
		l.receive(hello, stranger(i, 0))
		if answer := socket.keptFor(stranger(i, 0)); len(answer) > len(hello) {
			t.Fatalf("%d bytes were answered with %d", len(hello), len(answer))
		}
	}
	cookie := socket.keptFor(stranger(maxHandshakes, 0))
	l.receive(append(cookie, hello...), stranger(maxHandshakes, 1))
	if l.busy() > maxUnproven {
		t.Errorf("%d handshakes are under way for addresses that never answered", l.busy())
	}
	conn, err := dial(l.Address.String(), handshakeTime/2)
	testenv.Must(t, err)
	conn.Close()
}

func TestOneMachineCannotTakeEveryHandshake(t *testing.T) {
	socket, hello := fence(t), clientHello(t)
	l := listen(t, socket)
	for i := range 256 {
		l.receive(hello, stranger(0, i))
		if cookie, _ := cutCookie(socket.keptFor(stranger(0, i))); cookie != nil {
			l.receive(append(cookie, hello...), stranger(0, i))
		}
	}
	if l.busy() != maxUnproven+handshakesPerHost {
		t.Errorf("%d handshakes are under way", l.busy())
	}
}

// A link finds out how long a datagram may be, but only once there is a connection.
func TestAHandshakeNeedsOnlyShortDatagrams(t *testing.T) {
	socket := fence(t)
	conn, err := dial(listen(t, socket).Address.String(), time.Minute)
	testenv.Must(t, err)
	conn.Close()
	socket.lock.Lock()
	defer socket.lock.Unlock()
	if socket.longest > 200 {
		t.Errorf("one had %d bytes", socket.longest)
	}
}

func TestAnAnswerComesFromTheAddressThatWasAsked(t *testing.T) {
	if !testenv.InOwnNetwork(t) {
		return
	}
	for _, address := range []string{"192.168.77.3/24", "fd00::2/64 nodad", "fd00::3/64 nodad", "fe80::3/64 nodad"} {
		testenv.IP(t, "address add dev home "+address)
	}
	hello, port := clientHello(t), listen(t, open(t, ":0")).Address.Port()
	for asked, from := range map[string]string{
		"127.0.0.2": "127.0.0.1", "192.168.77.3": testenv.OwnAddress, testenv.OwnAddress: "192.168.77.3",
		"fd00::2": "fd00::3", "fd00::3": "fd00::2", "fe80::3%home": "fe80::3%home",
	} {
		guest := open(t, net.JoinHostPort(from, "0"))
		to := netip.AddrPortFrom(netip.MustParseAddr(asked), port)
		_, err := guest.WriteTo(hello, net.UDPAddrFromAddrPort(to))
		testenv.Must(t, errors.Join(err, guest.SetReadDeadline(time.Now().Add(time.Minute))))
		_, answered, err := guest.ReadFrom(make([]byte, MaxDatagram))
		if err != nil || addressOf(answered) != to {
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
		if _, err := dial(address, 300*time.Millisecond); errors.Is(err, ErrOffline) != offline {
			t.Errorf("%s gave: %v", address, err)
		}
	}
}

package transport

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"net"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/pion/dtls/v3"

	"tumbledown/tests/testenv"
)

func (l *Listener) clients() int {
	l.lock.Lock()
	defer l.lock.Unlock()
	return max(len(l.byID), len(l.byOrigin))
}

func longest(datagrams ...[][]byte) int {
	return len(slices.MaxFunc(slices.Concat(datagrams...), func(a, b []byte) int { return len(a) - len(b) }))
}

func TestPacketsTravelOverAnySocket(t *testing.T) {
	inMemory(t, func(n *network) {
		l := n.listen()
		ann, bo := n.guest(name("ann")), n.guest(name("bo"))
		// A link finds out how long a datagram may be, but only once there is a connection.
		if size := longest(n.sentTo(server), n.sentTo(name("ann"))); size > 200 {
			n.Errorf("a handshake needs a datagram of %d bytes", size)
		}
		if !ann.echoes("a") || !bo.echoes(strings.Repeat("b", MaxDatagram-Overhead)) {
			n.Error("a packet did not come back")
		}
		if size := longest(n.sentTo(server)); size != MaxDatagram {
			n.Errorf("the longest packet made a datagram of %d bytes", size)
		}
		if bytes.Equal(ann.Binding(), bo.Binding()) {
			n.Error("two connections have one binding")
		}
		ann.Conn.Close()
		synctest.Wait()
		if l.clients() != 1 || ann.closed.Err() == nil {
			n.Errorf("after one has closed, the listener has %d clients, or its socket is open", l.clients())
		}
	})
}

func TestAFailedDialSaysWhyAndClosesItsSocket(t *testing.T) {
	inMemory(t, func(n *network) {
		n.listen()
		s := n.socket(name("ann"))
		if _, err := n.dial(s, Key{Room: "1", Secret: "wrong"}); !errors.Is(err, ErrRefused) {
			n.Errorf("a wrong key gave %v", err)
		}
		if _, err := n.dial(s, key); !errors.Is(err, ErrUnsent) {
			n.Errorf("that socket then gave %v", err)
		}
	})
}

func TestAConnectionFollowsItsClientToANewAddress(t *testing.T) {
	inMemory(t, func(n *network) {
		l := n.listen()
		g := n.guest(name("wi-fi"))
		for _, address := range []net.Addr{name("cable"), stranger(1, 1), name("wi-fi")} {
			g.moveTo(address)
			g.Send([]byte("its answer goes to the old address"))
			synctest.Wait()
			g.Send(make([]byte, MaxDatagram-Overhead)) // This has no room for the cookie.
			synctest.Wait()
			if !g.echoes("proven") || !g.echoes("and it stays") {
				n.Fatalf("at %v, nothing comes back", address)
			}
		}
		if l.clients() != 1 || l.meter.Dropped.Load() != 0 {
			n.Errorf("it took %d connections, and %d datagrams were dropped", l.clients(), l.meter.Dropped.Load())
		}
	})
}

func TestAConnectionFollowsItsServerToANewAddress(t *testing.T) {
	inMemory(t, func(n *network) {
		s := n.listen().socket.(*socket)
		g := n.guest(name("ann"))
		s.network.lock.Lock()
		s.address = name("victim") // It still receives at its old address alone.
		s.network.lock.Unlock()
		for range 10 {
			if !g.echoes(strings.Repeat("x", 1000)) {
				n.Fatal("the guest has followed to an address that is not proven")
			}
		}
		if got := n.sentTo(name("victim")); len(got) != 10 || longest(got) >= Overhead {
			n.Errorf("that address got %d datagrams, of up to %d bytes", len(got), longest(got))
		}

		s.moveTo(name("cable")) // It receives at both.
		for range 2 {
			g.echoes("the first is asked for a proof, and the second has it")
			synctest.Wait()
		}
		if g.RemoteAddr() != name("cable") || !g.echoes("there") {
			n.Errorf("the guest sends to %v", g.RemoteAddr())
		}
	})
}

func TestAnAddressThatIsNotProvenGetsNoMoreThanItSent(t *testing.T) {
	inMemory(t, func(n *network) {
		n.listen()
		g := n.guest(name("ann"))
		g.address = name("victim") // It still receives at its old address alone.
		for range 10 {
			if !g.echoes(strings.Repeat("x", 1000)) {
				n.Fatal("the answer did not go to the address that was proven")
			}
		}
		if got := n.sentTo(name("victim")); len(got) != 10 || longest(got) != cookieSize {
			n.Errorf("it got %d datagrams, of up to %d bytes", len(got), longest(got))
		}
	})
}

func TestACopyOrAForgeryMovesNoConnection(t *testing.T) {
	inMemory(t, func(n *network) {
		n.listen()
		g := n.guest(name("ann"))
		g.echoes("overheard")
		sent := n.sentTo(server)
		copied := sent[len(sent)-1]
		forged := bytes.Clone(copied)
		forged[10]++ // the next sequence number
		n.inject(copied, name("eve"))
		cookie := n.sentTo(name("eve"))[0]
		n.inject(slices.Concat(cookie, copied), name("eve"))
		n.inject(slices.Concat(cookie, forged), name("eve"))
		if !g.echoes("still here") || len(n.sentTo(name("eve"))) != 1 {
			n.Error("the connection has moved")
		}
	})
}

func TestAnAddressMayPassFromOneClientToAnother(t *testing.T) {
	inMemory(t, func(n *network) {
		n.listen()
		ann := n.guest(name("router:1"))
		ann.echoes("first")
		ann.moveTo(name("router:2"))
		bo := n.guest(name("router:1"))
		ann.Send([]byte("moved"))
		synctest.Wait()
		if !ann.echoes("ann") || !bo.echoes("bo") {
			n.Error("one of them has lost their connection")
		}
	})
}

// Release 1.0.0 must get far enough to be told that the builds differ.
func TestAClientWithNoForwardSecrecyIsAnsweredButCannotSignIn(t *testing.T) {
	inMemory(t, func(n *network) {
		l := Listen(n.socket(server), func() []Key { return []Key{key} }, &Meter{}, func(c *Conn) {
			defer c.Close()
			c.Serve(func([]byte) { c.Send(c.Binding()) })
		})
		defer l.Close()
		s := n.socket(name("old"))
		p := newPipe(s, &Meter{}, 1<<16, s.close)
		var err error
		p.secure, err = dtls.ClientWithOptions(p, server, withShared[dtls.ClientOption](p.meter,
			dtls.WithCipherSuites(dtls.TLS_PSK_WITH_AES_128_GCM_SHA256),
			dtls.WithPSK(func([]byte) ([]byte, error) { return key.Derive("key"), nil }),
			dtls.WithPSKIdentityHint(key.identity()))...)
		testenv.Must(n, err)
		go readSocket(s, p.meter, func(datagram []byte, _ net.Addr) { p.deliver(datagram, nil) })
		g := guest{&Conn{pipe: p}, s, make(chan string, 1)}
		defer g.Conn.Close()
		testenv.Must(n, g.handshake(n.Context()))
		go g.Serve(func(packet []byte) { g.received <- string(packet) })
		state, _ := p.secure.ConnectionState()
		binding, err := state.ExportKeyingMaterial("EXPORTER-Channel-Binding", nil, sha256.Size)
		testenv.Must(n, err)
		g.Send([]byte("hello"))
		if <-g.received == string(binding) {
			n.Error("it knows what to sign")
		}
	})
}

// clientHello returns the first datagram of a dial. Nothing may listen yet.
func (n *network) clientHello() []byte {
	_, _ = n.dial(n.socket(name("early")), key)
	return n.sentTo(server)[0]
}

// stranger returns one of many addresses in one IPv6 network.
func stranger(network, number int) net.Addr {
	address := [16]byte{0x20, 0x01, 0x0d, 0xb8, 6: byte(network >> 8), 7: byte(network), 15: byte(number)}
	return net.UDPAddrFromAddrPort(netip.AddrPortFrom(netip.AddrFrom16(address), 9))
}

func TestHellosFromForgedAddressesKeepNobodyOut(t *testing.T) {
	inMemory(t, func(n *network) {
		hello := n.clientHello()
		l := n.listen()
		for i := range 4 * maxHandshakes {
			n.inject(hello, stranger(i, 0))
		}
		for _, d := range n.carried {
			if len(d.bytes) > len(hello) {
				n.Fatalf("%d bytes were answered with %d", len(hello), len(d.bytes))
			}
		}
		cookie := n.sentTo(stranger(maxHandshakes, 0))[0]
		n.inject(slices.Concat(cookie, hello), stranger(maxHandshakes, 1))
		if l.clients() > maxUnproven {
			n.Errorf("%d handshakes are under way for addresses that never answered", l.clients())
		}
		n.guest(name("ann")).echoes("a")
		n.guest(name("one who says nothing"))
		time.Sleep(2 * handshakeTime)
		if l.clients() != 1 {
			n.Errorf("%d clients are left", l.clients())
		}
	})
}

func TestOneMachineCannotTakeEveryHandshake(t *testing.T) {
	inMemory(t, func(n *network) {
		hello := n.clientHello()
		l := n.listen()
		for i := range 256 {
			n.inject(hello, stranger(0, i))
			if cookie, _ := cutCookie(n.sentTo(stranger(0, i))[0]); cookie != nil {
				n.inject(slices.Concat(cookie, hello), stranger(0, i))
			}
		}
		if l.clients() != maxUnproven+handshakesPerMachine {
			n.Errorf("%d handshakes are under way", l.clients())
		}
	})
}

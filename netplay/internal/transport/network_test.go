package transport

import (
	"bytes"
	"context"
	"net"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"tumbledown/tests/testenv"
)

// name is an address that is no IP address.
type name string

func (name) Network() string  { return "memory" }
func (n name) String() string { return string(n) }

type datagram struct {
	bytes    []byte
	from, to net.Addr
}

// network carries datagrams in memory, and keeps them all.
type network struct {
	*testing.T
	lock    sync.Mutex
	sockets map[string]*socket // by address
	carried []datagram
	delay   time.Duration // each way
}

// inMemory runs a test on a network of its own, and on a clock that jumps whenever everything waits.
func inMemory(t *testing.T, test func(*network)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		test(&network{T: t, sockets: map[string]*socket{}})
	})
}

func (n *network) carry(d datagram) {
	if n.delay > 0 {
		time.AfterFunc(n.delay, func() { n.arrive(d) })
	} else {
		n.arrive(d)
	}
}

func (n *network) arrive(d datagram) {
	n.lock.Lock()
	defer n.lock.Unlock()
	n.carried = append(n.carried, d)
	if s := n.sockets[d.to.String()]; s != nil {
		select {
		case s.inbox <- d:
		default:
		}
	}
}

// inject sends a datagram from any address, and waits for all that follows from it.
func (n *network) inject(bytes []byte, from net.Addr) {
	n.carry(datagram{bytes, from, server})
	synctest.Wait()
}

// sentTo returns the datagrams for an address so far.
func (n *network) sentTo(address net.Addr) (all [][]byte) {
	n.lock.Lock()
	defer n.lock.Unlock()
	for _, d := range n.carried {
		if d.to.String() == address.String() {
			all = append(all, d.bytes)
		}
	}
	return all
}

// socket is a [net.PacketConn] on a network. The transport needs no deadlines of it.
type socket struct {
	net.PacketConn
	network *network
	address net.Addr
	inbox   chan datagram
	closed  context.Context
	close   context.CancelFunc
}

func (n *network) socket(address net.Addr) *socket {
	s := &socket{network: n, address: address, inbox: make(chan datagram, 1024)}
	s.closed, s.close = context.WithCancel(n.Context())
	s.moveTo(address)
	return s
}

// moveTo gives the socket another address, as a router may. What is sent to the old one is lost.
func (s *socket) moveTo(address net.Addr) {
	s.network.lock.Lock()
	defer s.network.lock.Unlock()
	delete(s.network.sockets, s.address.String())
	s.network.sockets[address.String()] = s
	s.address = address
}

func (s *socket) LocalAddr() net.Addr {
	s.network.lock.Lock()
	defer s.network.lock.Unlock()
	return s.address
}

func (s *socket) ReadFrom(buffer []byte) (int, net.Addr, error) {
	select {
	case d := <-s.inbox:
		return copy(buffer, d.bytes), d.from, nil
	case <-s.closed.Done():
		return 0, nil, net.ErrClosed
	}
}

func (s *socket) WriteTo(b []byte, to net.Addr) (int, error) {
	if s.closed.Err() != nil {
		return 0, net.ErrClosed
	}
	s.network.carry(datagram{bytes.Clone(b), s.LocalAddr(), to})
	return len(b), nil
}

func (s *socket) Close() error {
	s.close()
	return nil
}

const server = name("server")

var key = Key{Room: "1", Secret: "open sesame"}

// listen starts a server that sends every packet back.
func (n *network) listen() *Listener {
	l := Listen(n.socket(server), func() []Key { return []Key{key} }, &Meter{}, func(c *Conn) {
		defer c.Close()
		c.Serve(c.Send)
	})
	n.Cleanup(l.Close)
	return l
}

func (n *network) dial(from *socket, key Key) (*Conn, error) {
	ctx, cancel := context.WithTimeout(n.Context(), handshakeTime/2)
	defer cancel()
	return Dial(ctx, from, server, key, &Meter{})
}

// guest is a connection to the server.
type guest struct {
	*Conn
	*socket
	received chan string
}

func (n *network) guest(address net.Addr) guest {
	n.Helper()
	s := n.socket(address)
	conn, err := n.dial(s, key)
	testenv.Must(n, err)
	n.Cleanup(conn.Close)
	g := guest{conn, s, make(chan string, 1024)}
	go conn.Serve(func(packet []byte) { g.received <- string(packet) })
	return g
}

// echoes reports whether a packet comes back.
func (g guest) echoes(packet string) bool {
	g.Send([]byte(packet))
	select {
	case got := <-g.received:
		return got == packet
	case <-time.After(time.Second):
		return false
	}
}

package netsim

import (
	"io"
	"math/rand/v2"
	"net"
	"slices"
	"time"

	"tumbledown/netplay/internal/client"
	"tumbledown/netplay/internal/relay"
	"tumbledown/netplay/internal/transport"
)

// relayHost is the machine that runs the real relay.
type relayHost struct {
	*machine
	server *relay.Server
}

// useRelay starts a relay. From then on every room registers there, and every dial goes by way of it.
func (n *network) useRelay(p path) {
	r := &relayHost{machine: n.machine(p)}
	n.relay = r
	r.openSocket(port).receive = func(datagram []byte, from net.Addr) { r.server.Receive(datagram, from, r.time()) }
	r.restart()
	n.every(relay.UpdateEvery, func() { r.server.Update(r.time()) })
}

// restart has the relay forget all. Set downUntil for the time that it takes.
func (r *relayHost) restart() {
	r.server = relay.NewServer(relay.Quotas{}, r.randomBytes(), r.sockets[0].write, r.time())
}

func (n *network) randomBytes() io.Reader {
	var seed [32]byte
	for i := range seed {
		seed[i] = byte(n.random.Uint32())
	}
	return rand.NewChaCha8(seed)
}

func keyOf(secret string) transport.Key { return transport.Key{Room: "1", Secret: secret} }

// relaySocket is a socket with the real client of the relay on it, as a [relay.Conn] is.
type relaySocket struct {
	*socket
	*relay.Client
	deliver func(payload []byte, from net.Addr)
	prepare func() // before each update
}

func (m *machine) openRelaySocket(local uint16) *relaySocket {
	s := &relaySocket{socket: m.openSocket(local), deliver: func([]byte, net.Addr) {}, prepare: func() {}}
	s.Client = relay.NewClient(m.relay.address, m.randomBytes(), s.write)
	s.receive = func(datagram []byte, from net.Addr) {
		if payload, sender := s.Receive(datagram, from, m.time()); sender != nil {
			s.deliver(payload, sender)
		}
	}
	m.after(0, s.runClock)
	return s
}

func (s *relaySocket) runClock() {
	if m := s.machine; !s.closed && !m.crashed {
		s.prepare()
		s.Update(m.time())
		m.after(relay.UpdateEvery, s.runClock)
	}
}

// Close says goodbye to the relay.
func (s *relaySocket) Close() {
	s.Client.Close()
	s.close()
}

func (s *relaySocket) status(secret string) relay.Status {
	return s.Status(keyOf(secret), s.machine.time())
}

// In place of DTLS, a payload has a header as long as its own. The first byte counts the handshake's round trips,
// and is 0 after them.
const handshakeTrips = 3

func sealed(trip byte, packet []byte) []byte {
	header := make([]byte, transport.Overhead)
	header[0] = trip
	return append(header, packet...)
}

// relayedConn is one end of a connection between two who met at the relay.
type relayedConn struct {
	*conn
	socket *relaySocket
	remote net.Addr
}

func (c relayedConn) RemoteAddr() net.Addr { return c.remote }

func (c relayedConn) Send(packet []byte) {
	if !c.closed {
		c.socket.Send(sealed(0, packet), c.remote, c.socket.machine.time())
	}
}

func (c relayedConn) Close() {
	c.closed = true
	if c.remote == (relay.Addr{}) {
		c.socket.Close()
	}
}

// register asks the relay for the rooms of some secrets, and hands those who come to the machine's room, if it has one.
func (m *machine) register(secrets func() []string) *relaySocket {
	local := uint16(port)
	if m.client != nil {
		local = m.newPort()
	}
	s := m.openRelaySocket(local)
	s.Standby = m.client != nil
	s.prepare = func() {
		var keys []transport.Key
		for _, secret := range secrets() {
			keys = append(keys, keyOf(secret))
		}
		s.Host(keys, m.time())
	}
	peers := map[net.Addr]func(packet []byte){}
	s.deliver = func(payload []byte, from net.Addr) {
		trip, body := payload[0], payload[transport.Overhead:]
		switch {
		case trip == 0 && peers[from] != nil:
			peers[from](body)
		case m.hosting != s || !m.listens():
			return
		case trip == handshakeTrips && peers[from] == nil:
			secret, binding := string(body[:len(body)-len(relay.Addr{})]), body[len(body)-len(relay.Addr{}):]
			peers[from] = m.accept(relayedConn{&conn{secret: secret, binding: slices.Clone(binding)}, s, from})
		}
		if trip > 0 {
			s.Send(payload, from, m.time())
		}
	}
	m.hosting = s
	return s
}

// keepRegistered has a machine that hosts, or stands by, ask for its room.
func (m *machine) keepRegistered() {
	if m.relay != nil && m.hosting == nil && (m.client == nil || m.client.AsksRelay()) {
		m.register(m.secrets)
	}
}

// dialByRelay joins whoever has the room at the relay, with each of the client's secrets side by side.
func (m *machine) dialByRelay(address string) {
	const longest = 3 * time.Second
	if m.dialing[address] {
		return
	}
	m.dialing[address] = true
	var attempts []*relaySocket
	over := false
	finish := func(winner *relaySocket) {
		if over {
			return
		}
		over = true
		delete(m.dialing, address)
		for _, s := range attempts {
			if s != winner {
				s.Close()
			}
		}
	}
	for _, secret := range m.caller().Secrets() {
		attempts = append(attempts, m.shakeHands(address, secret, finish))
	}
	m.after(longest, func() { finish(nil) })
}

func (m *machine) shakeHands(address, secret string, done func(*relaySocket)) *relaySocket {
	const flightEvery = 100 * ms
	s := m.openRelaySocket(m.newPort())
	s.Join(keyOf(secret), nil, m.time())
	binding := make([]byte, len(relay.Addr{}))
	_, _ = m.randomBytes().Read(binding) // It never fails.
	trip := byte(1)
	var fly func(flight byte)
	fly = func(flight byte) {
		if flight == trip && !s.closed {
			s.Send(sealed(trip, append([]byte(secret), binding...)), relay.Addr{}, m.time())
			m.after(flightEvery, func() { fly(flight) })
		}
	}
	var connection *client.Connection
	s.deliver = func(payload []byte, _ net.Addr) {
		switch {
		case payload[0] == 0 && connection != nil:
			connection.Receive(payload[transport.Overhead:], m.time())
		case payload[0] != trip || m.caller() == nil:
		case trip < handshakeTrips:
			trip++
			fly(trip)
		default:
			trip++
			if m.client != nil {
				m.succeed()
			}
			if m.caller() == nil {
				done(nil)
				return
			}
			done(s)
			end := relayedConn{&conn{secret: secret, binding: binding}, s, relay.Addr{}}
			if connection = m.caller().Connect(end, address, m.time()); connection != nil {
				m.joined = s
			}
		}
	}
	fly(trip)
	return s
}

// goesDirect reports whether a guest's path avoids the relay.
func (m *machine) goesDirect() bool {
	return m.joined == nil || m.joined.Direct(relay.Addr{}, m.time())
}

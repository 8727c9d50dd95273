package netsim

import (
	"net"
	"net/netip"
	"slices"

	"tumbledown/netplay/internal/transport"
)

// nat is how a machine's router maps and filters (RFC 4787).
type nat int

const (
	noNAT nat = iota // Anyone can send to any of its ports.
	// A socket has one public port, which lets in only the addresses and ports that it has sent to.
	portRestricted
	symmetric // The same, but it has another public port for each of those.
)

var nats = []nat{noNAT, portRestricted, symmetric}

func (kind nat) String() string { return [...]string{"open", "port-restricted", "symmetric"}[kind] }

// router stands between a machine's sockets and the internet. Its public IP address is the machine's.
type router struct {
	nat      nat
	mappings []*mapping
	sockets  []*socket
	ports    uint16                           // how many it has given out
	blocks   func(remote netip.AddrPort) bool // what a firewall drops, both ways; may be nil
}

type mapping struct {
	local, public uint16
	remotes       []netip.AddrPort
}

func (r *router) newPort() uint16 {
	r.ports++
	return 1024 + r.ports%(port-1024)
}

// outward returns the public port of a datagram that leaves, and lets its answers in.
func (r *router) outward(local uint16, to netip.AddrPort) uint16 {
	if r.nat == noNAT {
		return local
	}
	i := slices.IndexFunc(r.mappings, func(m *mapping) bool {
		return m.local == local && (r.nat == portRestricted || m.remotes[0] == to)
	})
	if i < 0 {
		i = len(r.mappings)
		r.mappings = append(r.mappings, &mapping{local: local, public: r.newPort()})
	}
	m := r.mappings[i]
	if !slices.Contains(m.remotes, to) {
		m.remotes = append(m.remotes, to)
	}
	return m.public
}

// inward returns the local port of a datagram that comes, or 0 if it is dropped.
func (r *router) inward(public uint16, from netip.AddrPort) uint16 {
	if r.nat == noNAT {
		return public
	}
	for _, m := range r.mappings {
		if m.public == public && slices.Contains(m.remotes, from) {
			return m.local
		}
	}
	return 0
}

// forgetPorts is a router that restarts: every socket gets a new public port with its next datagram.
func (r *router) forgetPorts() { r.mappings = nil }

func (r *router) blocked(remote netip.AddrPort) bool { return r.blocks != nil && r.blocks(remote) }

// seenFrom returns the address that a machine's game has for another, and lets that one in.
func (m *machine) seenFrom(other netip.AddrPort) netip.AddrPort {
	return netip.AddrPortFrom(m.address.Addr(), m.outward(m.address.Port(), other))
}

// reaches reports whether a dial straight to an address of a host's gets through.
func (m *machine) reaches(host *machine, at netip.AddrPort) bool {
	from := m.seenFrom(at)
	return host.inward(at.Port(), from) == host.address.Port() && !m.blocked(host.address) && !host.blocked(from)
}

// socket is a UDP port of a machine.
type socket struct {
	machine *machine
	port    uint16
	receive func(datagram []byte, from net.Addr)
	closed  bool
}

func (m *machine) openSocket(local uint16) *socket {
	s := &socket{machine: m, port: local}
	m.sockets = append(m.sockets, s)
	return s
}

func (s *socket) close() {
	m := s.machine
	s.closed = true
	m.sockets = slices.DeleteFunc(m.sockets, func(other *socket) bool { return other == s })
	m.mappings = slices.DeleteFunc(m.mappings, func(other *mapping) bool { return other.local == s.port })
}

// write takes a datagram through both routers.
func (s *socket) write(datagram []byte, to net.Addr) {
	m, remote := s.machine, transport.AddrPort(to)
	i := slices.IndexFunc(m.machines, func(other *machine) bool { return other.address.Addr() == remote.Addr() })
	if i < 0 || s.closed || m.blocked(remote) {
		return
	}
	receiver := m.machines[i]
	from := netip.AddrPortFrom(m.address.Addr(), m.outward(s.port, remote))
	m.carryDatagram(m, receiver, datagram, len(datagram), func(datagram []byte) {
		local := receiver.inward(remote.Port(), from)
		i := slices.IndexFunc(receiver.sockets, func(other *socket) bool { return other.port == local })
		if i >= 0 && !receiver.blocked(from) {
			receiver.sockets[i].receive(datagram, net.UDPAddrFromAddrPort(from))
		}
	})
}

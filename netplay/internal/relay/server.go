package relay

import (
	"crypto/hmac"
	"crypto/sha256"
	"hash"
	"io"
	"net"
	"net/netip"
	"time"

	"golang.org/x/time/rate"

	"tumbledown/netplay/internal/transport"
)

// Server is a relay. It keeps nothing for an address, and sends it no more than it received, until that has
// returned a cookie. It sends only to addresses that have, and forwards only between a room's host and its guests.
type Server struct {
	quotas  Quotas
	write   func(datagram []byte, to net.Addr)
	buffer  []byte
	cookies hash.Hash
	started time.Time

	members  map[Addr]*member
	rooms    map[publicKey]*room
	machines map[netip.Prefix]*usage
	total    usage
	counters Counters
}

// Counters say how a relay is, and what it has done so far.
type Counters struct {
	Rooms, Guests int // now

	ReceivedBytes, SentBytes int64 // of UDP payload
	Forwarded                int64 // datagrams
	Registrations            int64 // times that a room got a new host
	Refused                  int64 // requests past a quota

	// Datagrams that were dropped: not of the protocol; from an address or with a request that is not proven;
	// for a room with no host or a guest who has left; past a rate.
	Malformed, Unproven, Unroutable, Throttled int64
}

// NewServer returns a relay that has just started. Write must not keep the datagram.
func NewServer(quotas Quotas, random io.Reader, write func(datagram []byte, to net.Addr), now time.Time) *Server {
	var secret [sha256.Size]byte
	fill(secret[:], random)
	return &Server{
		quotas: quotas.orDefault(), write: write, cookies: hmac.New(sha256.New, secret[:]), started: now,
		members: map[Addr]*member{}, rooms: map[publicKey]*room{}, machines: map[netip.Prefix]*usage{},
		total: usage{requests: perSecond(requestsPerSecond)},
	}
}

// Counters returns how it is.
func (s *Server) Counters() Counters {
	c := s.counters
	c.Rooms = s.total.rooms
	for _, who := range s.members {
		if who.role == asGuest {
			c.Guests++
		}
	}
	return c
}

// Receive takes a datagram.
func (s *Server) Receive(datagram []byte, from net.Addr, now time.Time) {
	s.counters.ReceivedBytes += int64(len(datagram))
	m, valid := decode(datagram)
	named := s.members[m.ticket]
	switch {
	case !valid:
		s.counters.Malformed++
	case m.kind == request:
		s.admit(m, from, now)
	case m.kind == toGuest:
		s.forwardToGuest(named, datagram, from, now)
	case m.kind != toHost && m.kind != ping && m.kind != goodbye:
		s.counters.Malformed++
	case named == nil || named.address != transport.AddrPort(from):
		s.challenge(datagram, from, now)
	case m.kind == goodbye:
		s.dismiss(named, now)
	case m.kind == ping:
		if s.allow(named.up, named, datagram, now) {
			s.answer(named, now)
		}
	case named.role != asGuest || named.room.host == nil:
		s.counters.Unroutable++
	case s.allow(named.up, named, datagram, now):
		s.counters.Forwarded++
		s.sendRaw(datagram, named.room.host.to)
	}
}

func (s *Server) forwardToGuest(guest *member, datagram []byte, from net.Addr, now time.Time) {
	switch {
	case guest == nil || guest.role != asGuest || guest.room.host == nil:
		s.counters.Unroutable++
	case guest.room.host.address != transport.AddrPort(from):
		s.challenge(datagram, from, now)
	case s.allow(guest.down, guest.room.host, datagram, now):
		s.counters.Forwarded++
		s.sendRaw(datagram, guest.to)
	}
}

func (s *Server) allow(limit *rate.Limiter, sender *member, datagram []byte, now time.Time) bool {
	size := max(len(datagram), leastCharge)
	// A ping is not held against its machine: a busy host must not seem silent.
	allowed := limit.AllowN(now, size) && (kind(datagram[0]) == ping || sender.machine.bytes.AllowN(now, size))
	if !allowed {
		s.counters.Throttled++
	}
	return allowed
}

func (s *Server) send(m message, to net.Addr) {
	s.buffer = m.appendTo(s.buffer[:0])
	s.sendRaw(s.buffer, to)
}

func (s *Server) sendRaw(datagram []byte, to net.Addr) {
	s.counters.SentBytes += int64(len(datagram))
	s.write(datagram, to)
}

// Update tells of hosts that have fallen silent, and forgets whoever has gone. Call it every [UpdateEvery].
func (s *Server) Update(now time.Time) {
	for _, who := range s.members {
		if now.Sub(who.heard) > forgetAfter {
			s.remove(who)
		}
	}
	for _, r := range s.rooms {
		s.announce(r, now)
	}
	for prefix, machine := range s.machines {
		if machine.rooms+machine.tickets == 0 && now.Sub(machine.asked) > forgetAfter {
			delete(s.machines, prefix)
		}
	}
}

package relay

import (
	"crypto/ed25519"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"hash"
	"io"
	"net"
	"net/netip"
	"slices"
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

// member is a ticket as the relay has it.
type member struct {
	id       Addr
	holder   publicKey
	term     uint32
	role     role
	room     *room
	address  netip.AddrPort
	to       net.Addr // the same, as the socket gave it
	machine  *usage
	up, down *rate.Limiter
	heard    time.Time
	resigned bool
}

type room struct {
	key     publicKey
	host    *member // the last, even if it is lost
	members []*member
	told    Status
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
	c.Guests = s.total.guests
	for _, r := range s.rooms {
		if r.told.State == Hosted {
			c.Rooms++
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

const cookieEvery = forgetAfter / 2

// cookie returns what only somebody who receives at an address can know.
func (s *Server) cookie(address netip.AddrPort, at time.Time) cookie {
	s.buffer = address.AppendTo(binary.AppendVarint(s.buffer[:0], int64(at.Sub(s.started)/cookieEvery)))
	s.cookies.Reset()
	s.cookies.Write(s.buffer)
	return cookie(s.cookies.Sum(s.buffer[:0]))
}

func (s *Server) challenge(datagram []byte, from net.Addr, now time.Time) {
	if kind(datagram[0]) != ping {
		s.counters.Unproven++
	}
	if len(datagram) >= challengeSize {
		s.send(message{kind: challenge, ticket: Addr(datagram[1:]),
			cookie: s.cookie(transport.AddrPort(from), now)}, from)
	}
}

func (s *Server) isFresh(given cookie, address netip.AddrPort, now time.Time) bool {
	this, last := s.cookie(address, now), s.cookie(address, now.Add(-cookieEvery))
	return hmac.Equal(given[:], this[:]) || hmac.Equal(given[:], last[:])
}

// admit takes a request: for a new ticket, or for one that has moved. The cheap checks come first.
func (s *Server) admit(m message, from net.Addr, now time.Time) {
	address := transport.AddrPort(from)
	if !s.isFresh(m.cookie, address, now) {
		s.counters.Unproven++
		return
	}
	machine := s.chargeRequest(address, now)
	if machine == nil {
		s.counters.Throttled++
		return
	}
	who := s.members[m.ticket]
	same := who == nil || who.holder == m.holder && who.room.key == m.room && who.role.hosts() == m.role.hosts()
	if !same || m.ticket != Addr(m.holder[:]) ||
		!ed25519.Verify(m.room[:], m.signed(), m.byRoom[:]) || !ed25519.Verify(m.holder[:], m.signed(), m.byHolder[:]) {
		s.counters.Unproven++
		return
	}
	if (who == nil || who.machine != machine) && !machine.hasRoom(m.role, s.quotas.RoomsPerAddress) ||
		who == nil && !s.hasRoom(m) {
		s.counters.Refused++
		s.send(message{kind: report, ticket: m.ticket, state: Full, stamp: uint32(now.UnixMicro())}, from)
		return
	}
	if who == nil {
		who = s.add(m)
	} else {
		who.machine.count(who.role, -1)
	}
	machine.count(who.role, 1)
	who.machine = machine
	who.address = address
	who.to = from
	s.answer(who, now)
	if who == who.room.host {
		s.tellAll(who.room, now) // They punch at its new address.
	}
}

// chargeRequest returns an address's machine, or nil if it or all together have asked too often.
func (s *Server) chargeRequest(address netip.AddrPort, now time.Time) *usage {
	machine := s.machines[machineOf(address)]
	if machine != nil && !machine.requests.AllowN(now, 1) || !s.total.requests.AllowN(now, 1) {
		return nil
	}
	if machine == nil {
		burst := max(requestsPerAddress, 2*s.quotas.RoomsPerAddress) // A server registers all its rooms at once.
		machine = &usage{requests: rate.NewLimiter(requestsPerAddress, burst), bytes: perSecond(s.quotas.AddressRate)}
		s.machines[machineOf(address)] = machine
	}
	machine.asked = now
	return machine
}

// hasRoom lets hosts into a room that is crowded with guests, or nobody could take it over.
func (s *Server) hasRoom(m message) bool {
	r := s.rooms[m.room]
	return s.total.hasRoom(m.role, s.quotas.Rooms) && (r == nil || m.role.hosts() || len(r.members) < clientsPerRoom)
}

func (s *Server) add(m message) *member {
	r := s.rooms[m.room]
	if r == nil {
		r = &room{key: m.room}
		s.rooms[m.room] = r
	}
	digest := sha256.Sum256(m.holder[:]) // Guests see the term, and must not learn the host's ticket from it.
	who := &member{
		id: m.ticket, holder: m.holder, term: binary.BigEndian.Uint32(digest[:]) | 1, role: m.role, room: r,
		up: perSecond(s.quotas.GuestRate), down: perSecond(s.quotas.GuestRate),
	}
	r.members = append(r.members, who)
	s.members[who.id] = who
	s.total.count(who.role, 1)
	return who
}

func (s *Server) remove(who *member) {
	r := who.room
	r.members = slices.DeleteFunc(r.members, func(other *member) bool { return other == who })
	if r.host == who {
		r.host = nil
	}
	if len(r.members) == 0 {
		delete(s.rooms, r.key)
	}
	delete(s.members, who.id)
	s.total.count(who.role, -1)
	who.machine.count(who.role, -1)
}

// dismiss keeps a host's ticket for a while, to carry its last words, and so that a late ping cannot bring it back.
func (s *Server) dismiss(who *member, now time.Time) {
	if who.role.hosts() {
		who.resigned = true
		s.announce(who.room, now)
	} else {
		s.remove(who)
	}
}

// answer takes a sign of life. It gives a would-be host the room if that has none.
func (s *Server) answer(who *member, now time.Time) {
	r := who.room
	who.heard = now
	// Just after a restart, the host that a standby was waiting for has not had the time to come back.
	state := s.status(r, now).State
	if who.role.hosts() && !who.resigned && (state == NoHost || state == Unknown && who.role == asHost) {
		r.host = who
		s.counters.Registrations++
	}
	if !s.announce(r, now) {
		s.tell(who, now)
	}
}

func (s *Server) status(r *room, now time.Time) Status {
	switch {
	case r.host == nil && now.Sub(s.started) < LostAfter:
		return Status{State: Unknown}
	case r.host == nil:
		return Status{State: NoHost}
	case r.host.resigned || now.Sub(r.host.heard) >= LostAfter:
		return Status{NoHost, r.host.term}
	}
	return Status{Hosted, r.host.term}
}

// announce tells all in a room of a change, and reports whether there was one.
func (s *Server) announce(r *room, now time.Time) bool {
	status := s.status(r, now)
	if status == r.told {
		return false
	}
	r.told = status
	s.tellAll(r, now)
	return true
}

func (s *Server) tellAll(r *room, now time.Time) {
	for _, who := range r.members {
		s.tell(who, now)
	}
}

// tell reports to a member. A guest and the host also learn each other's address, and nobody else learns any.
func (s *Server) tell(who *member, now time.Time) {
	status, host := who.room.told, who.room.host
	m := message{kind: report, ticket: who.id, state: status.State, term: status.Term, stamp: uint32(now.UnixMicro())}
	switch {
	case status.State != Hosted:
	case who == host:
		m.state = Registered
	case who.role == asGuest:
		m.address = host.address
		s.send(message{kind: introduce, ticket: host.id, guest: who.id, address: who.address}, host.to)
	}
	s.send(m, who.to)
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
		if machine.hosts+machine.guests == 0 && now.Sub(machine.asked) > forgetAfter {
			delete(s.machines, prefix)
		}
	}
}

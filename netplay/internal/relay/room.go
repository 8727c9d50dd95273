package relay

import (
	"crypto/sha256"
	"encoding/binary"
	"net"
	"net/netip"
	"slices"
	"time"

	"golang.org/x/time/rate"
)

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
	payer   *usage // whose quota it counts in, while it is hosted

	heard time.Time // from any member
	woke  time.Time // when that last ended a long silence
}

func (s *Server) add(m message, now time.Time) *member {
	r := s.rooms[m.room]
	if r == nil {
		r = &room{key: m.room}
		r.told = s.status(r, now)
		s.rooms[m.room] = r
	}
	digest := sha256.Sum256(m.holder[:]) // Guests see the term, and must not learn the host's ticket from it.
	who := &member{
		id: m.ticket, holder: m.holder, term: binary.BigEndian.Uint32(digest[:]) | 1, role: m.role, room: r,
		heard: now, up: perSecond(s.quotas.GuestRate), down: perSecond(s.quotas.GuestRate),
	}
	r.members = append(r.members, who)
	s.members[who.id] = who
	return who
}

func (s *Server) remove(who *member) {
	r := who.room
	r.members = slices.DeleteFunc(r.members, func(other *member) bool { return other == who })
	if r.host == who {
		r.host = nil
		s.charge(r, nil)
	}
	if len(r.members) == 0 {
		delete(s.rooms, r.key)
	}
	delete(s.members, who.id)
	who.machine.tickets--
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
	s.announce(r, now)
	if now.Sub(r.heard) > 2*pingEvery {
		r.woke = now
	}
	r.heard = now
	if r.isFreeFor(who, now) {
		if s.total.rooms >= s.quotas.Rooms || who.machine.rooms >= s.quotas.RoomsPerAddress {
			s.refuse(who.id, who.to, now)
			return
		}
		r.host = who
		s.counters.Registrations++
	}
	who.heard = now
	if !s.announce(r, now) {
		s.tell(who, now)
	}
}

// isFreeFor has a standby wait after a restart, or a silence of the whole room. That may have been the relay's own
// outage, and then the host has not had the time to come back.
func (r *room) isFreeFor(who *member, now time.Time) bool {
	switch {
	case !who.role.hosts() || who.resigned:
		return false
	case who.role == asHost:
		return r.told.State == NoHost || r.told.State == Unknown
	}
	return r.told.State == NoHost && (r.host != nil && r.host.resigned || now.Sub(r.woke) > 2*pingEvery)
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
	s.charge(r, nil)
	if status.State == Hosted {
		s.charge(r, r.host.machine)
	}
	s.tellAll(r, now)
	return true
}

// charge moves a room into a machine's quota, or out of all.
func (s *Server) charge(r *room, payer *usage) {
	if r.payer != nil {
		r.payer.rooms--
		s.total.rooms--
	}
	r.payer = payer
	if payer != nil {
		payer.rooms++
		s.total.rooms++
	}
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

package relay

import (
	"crypto/ed25519"
	"crypto/hmac"
	"encoding/binary"
	"net"
	"net/netip"
	"time"

	"golang.org/x/time/rate"

	"tumbledown/netplay/internal/transport"
)

const cookieEvery = forgetAfter / 2

// cookie returns what only somebody who receives at an address can know.
func (s *Server) cookie(address netip.AddrPort, at time.Time) cookie {
	s.buffer = address.AppendTo(binary.AppendVarint(s.buffer[:0], int64(at.Sub(s.started)/cookieEvery)))
	s.cookies.Reset()
	s.cookies.Write(s.buffer)
	return cookie(s.cookies.Sum(s.buffer[:0]))
}

func (s *Server) challenge(datagram []byte, from net.Addr, now time.Time) {
	if what := kind(datagram[0]); what == toHost || what == toGuest {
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
	if (who == nil || who.machine != machine) && machine.tickets >= ticketsPerRoom*s.quotas.RoomsPerAddress ||
		who == nil && !s.hasPlace(m) {
		s.refuse(m.ticket, from, now)
		return
	}
	moved := who != nil && who.address != address
	if who == nil {
		who = s.add(m, now)
	} else {
		who.machine.tickets--
	}
	machine.tickets++
	who.machine = machine
	who.address = address
	who.to = from
	s.answer(who, now)
	if moved && who == who.room.host {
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

func (s *Server) hasPlace(m message) bool {
	places := clientsPerRoom
	if m.role.hosts() {
		places += placesForHosts
	}
	r := s.rooms[m.room]
	return len(s.members) < ticketsPerRoom*s.quotas.Rooms && (r == nil || len(r.members) < places)
}

func (s *Server) refuse(ticket Addr, to net.Addr, now time.Time) {
	s.counters.Refused++
	s.send(message{kind: report, ticket: ticket, state: Full, stamp: uint32(now.UnixMicro())}, to)
}

package relay

import (
	"bytes"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"testing"
	"time"

	"tumbledown/netplay/internal/transport"
)

func TestAGuestTalksWithItsRoomsHostAlone(t *testing.T) {
	r := newRig(t, Quotas{})
	host, stranger := r.host(1, key), r.host(2, other)
	ann, bo := r.guest(3, key), r.guest(4, key)
	r.want(r.talks(ann, host) && len(stranger.received)+len(bo.received) == 0, "it went astray")

	annsAddr := host.sender
	ann.received = nil
	for _, sender := range []*end{stranger, bo} {
		sender.Send([]byte("psst"), annsAddr, r.now)
	}
	r.flush()
	r.want(len(ann.received) == 0, "somebody else reached her: %q", ann.received)
	host.received = nil
	r.inject(message{kind: toHost, ticket: annsAddr.(Addr), payload: []byte("psst")}.appendTo(nil), bo.address)
	r.want(len(host.received) == 0, "somebody spoke as her: %q", host.received)
}

func TestOneSocketHostsManyRoomsAndGivesSomeUp(t *testing.T) {
	r := newRig(t, Quotas{})
	host := r.host(1, key, other)
	ann, bo := r.guest(2, key), r.guest(3, other)
	r.want(r.talks(ann, host) && r.talks(bo, host), "a room is not reached")
	host.Host([]transport.Key{other}, r.now)
	r.flush()
	r.wantState(ann, key, NoHost)
	r.wantState(bo, other, Hosted)
}

func TestTheFirstDatagramWaitsForTheTicket(t *testing.T) {
	r := newRig(t, Quotas{})
	host, guest := r.host(1, key), r.end(2)
	guest.Join(key, nil, r.now)
	guest.Send([]byte("hello"), Addr{}, r.now)
	r.flush()
	r.want(slices.Equal(host.received, []string{"hello"}), "the host got %q", host.received)
}

func TestOtherDatagramsPassThroughAClient(t *testing.T) {
	r := newRig(t, Quotas{})
	host := r.host(1, key)
	r.deliver(datagram{[]byte("\x16 a handshake"), at(2, 2), host.address})
	host.Send([]byte("\x16 its answer"), host.sender, r.now)
	last := r.log[len(r.log)-1]
	r.want(last.to == at(2, 2) && string(last.bytes) == "\x16 its answer", "it sent %+v", last)
}

func TestARoomIsTakenOverOnlyWhileItsHostIsSilent(t *testing.T) {
	r := newRig(t, Quotas{})
	host := r.host(1, key)
	guest := r.guest(2, key)
	successor := r.host(3, key)
	r.run(2 * time.Second)
	r.wantState(successor, key, Hosted)
	r.wantState(host, key, Registered)
	term := guest.Status(key, r.now).Term

	host.silent = true
	r.run(LostAfter - pingEvery - UpdateEvery)
	r.want(r.server.Counters().Registrations == 1, "it was taken too soon")
	r.run(2*pingEvery + UpdateEvery)
	r.wantState(successor, key, Registered)
	r.wantState(host, key, Unknown)
	r.want(r.talks(guest, successor), "the guest does not reach the successor")
	r.want(guest.Status(key, r.now).Term != term, "the term is the same")

	host.silent = false
	r.run(pingEvery)
	r.wantState(host, key, Displaced)
	r.want(r.talks(guest, successor), "the old host has it back")
}

func TestAGuestHearsOfALostHost(t *testing.T) {
	r := newRig(t, Quotas{})
	host, guest := r.host(1, key), r.guest(2, key)
	r.run(time.Second)
	r.wantState(guest, key, Hosted)
	host.silent = true
	r.run(LostAfter)
	r.wantState(guest, key, NoHost)
}

func TestAHostThatResignsIsSucceededAtOnceAndHeardUntilThen(t *testing.T) {
	r := newRig(t, Quotas{Rooms: 1, RoomsPerAddress: 1})
	host := r.host(1, key)
	guest := r.guest(2, key)
	sent := slices.Clone(r.log)
	host.Resign(r.now)
	r.flush()
	for _, d := range sent {
		r.deliver(d) // They come again, late.
	}
	r.run(pingEvery)
	r.wantState(guest, key, NoHost)
	r.want(r.talks(guest, host), "its last words are not carried")
	successor := r.host(1, key)
	r.wantState(successor, key, Registered)
	r.wantState(guest, key, Hosted)
}

func TestARestartedRelayKeepsARoomForTheHostThatHadIt(t *testing.T) {
	r := newRig(t, Quotas{})
	host := r.host(1, key)
	rival, guest := r.host(2, key), r.guest(3, key)
	r.run(time.Second)
	r.restart()
	host.silent = true
	r.run(pingEvery + retryEvery)
	r.wantState(guest, key, Unknown)
	host.silent = false
	r.run(pingEvery)
	r.wantState(rival, key, Hosted)
	r.want(r.talks(guest, host), "the guest does not reach its host")
}

func TestEitherEndMayMove(t *testing.T) {
	r := newRig(t, Quotas{})
	host := r.host(1, key)
	guest := r.guest(2, key)
	r.talks(guest, host)
	known := host.sender
	for i, e := range []*end{guest, host} {
		r.run(retryEvery)
		e.address = at(10+i, 7)
		forwarded := r.server.Counters().Forwarded
		e.Send(make([]byte, 40), e.sender, r.now)
		r.flush()
		r.want(r.server.Counters().Forwarded == forwarded, "an unproven address was trusted")
		r.want(r.talks(guest, host) && host.sender == known, "%d has not been followed", i)
	}
}

func TestARegistrationCannotBeReplayedOrForged(t *testing.T) {
	r := newRig(t, Quotas{})
	host := r.host(1, key)
	guest := r.guest(2, key)
	thief := at(9, 9)
	seen, _ := decode(r.log[2].bytes)
	withOwnCookie := seen
	withOwnCookie.cookie = r.cookieAt(thief)
	// It has the secret and has seen the host's ticket, but has no key to that.
	insider := newTicket(key, asHost, r.random, r.now)
	insider.id = seen.ticket
	// It has what the relay has: the room's public key.
	outsider := newTicket(other, asHost, r.random, r.now).request(r.cookieAt(thief), r.now)
	outsider.room = seen.room

	attempts := []message{seen, withOwnCookie, insider.request(r.cookieAt(thief), r.now), outsider}
	for _, hostIsSilent := range []bool{false, true} {
		for i, m := range attempts {
			r.want(len(r.inject(m.appendTo(nil), thief)) == 0, "attempt %d was answered", i)
		}
		r.want(hostIsSilent || r.talks(guest, host), "the host has lost its room")
		host.silent = true
		r.run(LostAfter)
	}
	host.silent = false
	host.tickets = nil
	r.run(forgetAfter)
	r.inject(seen.appendTo(nil), host.address)
	r.wantState(guest, key, NoHost)
	r.want(seen.kind == request && r.server.Counters().Unproven == 9, "%+v", r.server.Counters())
}

func TestNobodyLearnsASecretOrAnotherGuestsAddress(t *testing.T) {
	r := newRig(t, Quotas{})
	host := r.host(1, key)
	ann, bo := r.guest(2, key), r.guest(3, key)
	r.run(time.Second)
	r.talks(bo, host)
	bosIP, bosTicket := bo.address.Addr().As4(), host.sender.(Addr)
	for _, d := range r.log {
		for _, secret := range [][]byte{
			[]byte(key.Secret), key.Derive("key"), key.Derive("relay"), key.Derive("punch"),
		} {
			r.want(!bytes.Contains(d.bytes, secret[:8]), "a secret is in %+v", d)
		}
		if d.to == ann.address {
			told := bytes.Contains(d.bytes, bosIP[:]) || bytes.Contains(d.bytes, bosTicket[:]) ||
				bytes.Contains(d.bytes, host.tickets[0].id[:])
			r.want(d.from != bo.address && !told, "she is told too much: %+v", d)
		}
	}
}

func TestRoomsAreLimitedInAllAndByAddress(t *testing.T) {
	r := newRig(t, Quotas{Rooms: 3, RoomsPerAddress: 2})
	room := func(number int) transport.Key { return transport.Key{Room: fmt.Sprint(number), Secret: "s"} }
	greedy := r.host(1, room(0), room(1), room(2))
	r.wantState(greedy, room(1), Registered)
	r.wantState(greedy, room(2), Full)
	r.wantState(r.host(2, room(3)), room(3), Registered)
	late := r.host(3, room(4))
	r.wantState(late, room(4), Full)
	greedy.Close()
	r.run(whenFull)
	r.wantState(late, room(4), Registered)
}

func TestGuestsAreLimitedByAddressAndByRoom(t *testing.T) {
	r := newRig(t, Quotas{RoomsPerAddress: 1})
	for range ticketsPerRoom {
		r.wantState(r.guest(1, key), key, NoHost)
	}
	r.wantState(r.guest(1, key), key, Full)
	for machine := range clientsPerRoom - ticketsPerRoom {
		r.wantState(r.guest(2+machine, key), key, NoHost)
	}
	r.wantState(r.guest(200, key), key, Full)
	r.wantState(r.host(201, key), key, Registered)
}

func TestAFloodIsThrottledAndCostsOthersNothing(t *testing.T) {
	r := newRig(t, Quotas{GuestRate: 20e3, AddressRate: 30e3})
	host := r.host(1, key)
	flood := func(from *end) (passed int) {
		host.received = nil
		for range 100 {
			from.Send(make([]byte, 1000-Overhead), Addr{}, r.now)
		}
		r.flush()
		return len(host.received)
	}
	first, second := flood(r.guest(2, key)), flood(r.guest(2, key))
	r.want(first == 20 && second == 10, "%d and %d kilobytes passed", first, second)
	r.want(r.talks(r.guest(3, key), host), "another guest is not heard")
}

func TestOneAddressCannotKeepTheRelayCheckingSignatures(t *testing.T) {
	r := newRig(t, Quotas{RoomsPerAddress: 1})
	forged := message{kind: request, cookie: r.cookieAt(at(9, 9))}.appendTo(nil)
	for range 2 * requestsPerSecond {
		r.inject(forged, at(9, 9))
	}
	r.want(r.server.Counters().Unproven <= requestsPerAddress+1, "%+v", r.server.Counters())
	r.wantState(r.host(1, key), key, Registered)
}

func TestTheRelayAndAHostForgetThoseWhoHaveGone(t *testing.T) {
	r := newRig(t, Quotas{})
	host := r.host(1, key)
	r.guest(2, key).silent = true
	r.run(2*forgetAfter + time.Second)
	r.want(len(host.peers)+len(host.byID) == 0 && r.server.Counters().Guests == 0, "the guest is remembered")
	host.silent = true
	r.run(forgetAfter + time.Second)
	s := r.server
	r.want(len(s.members)+len(s.rooms)+len(s.machines)+s.total.rooms == 0, "it has kept %+v", s)
}

func TestAStaleReportIsPassedOver(t *testing.T) {
	r := newRig(t, Quotas{})
	host := r.host(1, key)
	successor := r.host(2, key)
	stale := r.log[len(r.log)-1]
	host.Resign(r.now)
	r.run(retryEvery)
	r.deliver(stale)
	r.wantState(successor, key, Registered)
}

func TestNoPayloadGoesToAnAddressThatHasNotEchoed(t *testing.T) {
	r := newRig(t, Quotas{})
	host := r.host(1, key)
	guest := r.guest(2, key)
	id, victim := guest.tickets[0].id, at(9, 9)
	forged := message{kind: direct, ticket: id, payload: make([]byte, 40)}.appendTo(nil)
	before := len(r.log)
	r.deliver(datagram{forged, victim, host.address})
	sent := r.log[before]
	m, _ := decode(sent.bytes)
	m.kind = echo
	for _, reflected := range [][]byte{sent.bytes, m.appendTo(nil)} {
		r.deliver(datagram{reflected, victim, host.address})
	}
	r.want(r.talks(guest, host), "the guest is cut off")
	r.run(5 * time.Second)
	total := 0
	for _, d := range r.log {
		if d.to == victim {
			total += len(d.bytes)
		}
	}
	r.want(total > 0 && total <= len(forged), "%d bytes went there", total)
}

func TestARelayCannotAimProbesAtLoopbackOrAGroup(t *testing.T) {
	r := newRig(t, Quotas{})
	host := r.host(1, key)
	before := len(r.log)
	for _, address := range []string{"127.0.0.1:53", "224.0.0.1:53", "255.255.255.255:53", "0.0.0.0:53", "[::1]:53"} {
		m := message{
			kind: introduce, ticket: host.tickets[0].id, guest: Addr{1}, address: netip.MustParseAddrPort(address),
		}
		r.deliver(datagram{m.appendTo(nil), relayAt, host.address})
	}
	r.want(len(r.log) == before, "it sent %+v", r.log[before:])
}

// played returns a room with a guest in it. Its log has every kind of message but an echo and a direct payload.
func played(tb testing.TB) (r *rig, host, guest *end) {
	tb.Helper()
	r = newRig(tb, Quotas{})
	host, guest = r.host(1, key), r.guest(2, key)
	r.talks(guest, host)
	r.guest(3, key).Close()
	r.flush()
	return r, host, guest
}

func addSeeds(f *testing.F) {
	f.Helper()
	r, _, guest := played(f)
	for _, d := range r.log {
		f.Add(d.bytes)
	}
	for _, what := range []kind{direct, echo, toHost} {
		f.Add(message{kind: what, ticket: guest.tickets[0].id}.appendTo(nil))
	}
}

func FuzzDecode(f *testing.F) {
	addSeeds(f)
	f.Fuzz(func(t *testing.T, datagram []byte) {
		if m, valid := decode(datagram); valid && (!isMessage(datagram) || !bytes.Equal(m.appendTo(nil), datagram)) {
			t.Errorf("%x is read as %+v", datagram, m)
		}
	})
}

// FuzzReceive has a stranger send anything to the relay and to both ends. The seeds are replays.
func FuzzReceive(f *testing.F) {
	addSeeds(f)
	f.Fuzz(func(t *testing.T, bytes []byte) {
		r, host, guest := played(t)
		stranger, before := at(9, 9), r.server.Counters()
		answers := r.inject(bytes, stranger)
		r.want(len(answers) == 0 || len(answers) == 1 && answers[0].to == stranger &&
			len(answers[0].bytes) <= len(bytes),
			"%x is answered with %+v", bytes, answers)
		after := r.server.Counters()
		r.want(after.Rooms == before.Rooms && after.Guests == before.Guests && len(r.server.machines) == 3,
			"the relay has changed: %+v", after)
		for _, e := range []*end{host, guest} {
			e.Receive(bytes, net.UDPAddrFromAddrPort(stranger), r.now)
		}
		r.run(retryEvery)
		r.want(r.talks(guest, host), "the game is cut")
		for _, e := range []*end{host, guest} { // Nor may a false relay crash them.
			e.Receive(bytes, net.UDPAddrFromAddrPort(relayAt), r.now)
		}
		r.run(retryEvery)
	})
}

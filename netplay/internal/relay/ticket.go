package relay

import (
	"crypto/ed25519"
	"io"
	"time"

	"tumbledown/netplay/internal/transport"
)

// State is what a client knows of a room.
type State byte

// The states.
const (
	Unknown    State = iota // The relay does not answer, or has only just started and may yet hear of a host.
	Full                    // The relay refuses this client, as a quota is used up.
	NoHost                  // The host has said goodbye or been silent for [LostAfter], or there never was one.
	Hosted                  // Somebody else is the host.
	Registered              // This client is the host.
	Displaced               // This client was the host, and now somebody else is.
)

// Status is how a room is at the relay.
type Status struct {
	State State
	// Term differs from host to host, and stays the same when a host moves or the relay restarts.
	// It is that of the last host that was heard of, or 0.
	Term uint32
}

// ticket is a client's place in one room at the relay.
//
// The relay knows a room by a public key that follows from its secret. So it can check that a client has the secret,
// and can do nothing with it. The ticket has a key of its own, so that nobody else with the secret can move it.
type ticket struct {
	id           Addr
	key          transport.Key
	role         role
	room, holder ed25519.PrivateKey

	status   Status
	stamp    uint32 // of the newest report
	wasHost  bool
	resigned bool

	pinged, requested, answered time.Time
	settled                     time.Time // when all was last as it should be
}

func newTicket(key transport.Key, as role, random io.Reader, now time.Time) *ticket {
	var seed [ed25519.SeedSize]byte
	fill(seed[:], random)
	t := &ticket{
		key: key, role: as, settled: now,
		room: ed25519.NewKeyFromSeed(key.Derive("relay")), holder: ed25519.NewKeyFromSeed(seed[:]),
	}
	t.id = Addr(t.holder.Public().(ed25519.PublicKey))
	return t
}

func fill(buffer []byte, random io.Reader) {
	if _, err := io.ReadFull(random, buffer); err != nil {
		panic(err) // No source of randomness ends.
	}
}

func (t *ticket) current(now time.Time) Status {
	if silence := now.Sub(t.answered); silence > LostAfter && (t.status.State != Full || silence > LostAfter+whenFull) {
		return Status{Unknown, t.status.Term}
	}
	return t.status
}

// due reports whether to ping: often while something is amiss, but not for long, as a server has many rooms.
func (t *ticket) due(now time.Time) bool {
	interval := pingEvery
	switch amiss := t.answered.Before(t.pinged) || !t.content(); {
	case t.status.State == Full:
		interval = whenFull
	case amiss && now.Sub(t.settled) < hurryFor:
		interval = retryEvery
	}
	return now.Sub(t.pinged) >= interval
}

func (t *ticket) content() bool {
	if t.role.hosts() {
		return t.status.State == Registered && !t.resigned
	}
	return t.status.State == Hosted
}

func (t *ticket) ping(now time.Time) message {
	t.pinged = now
	if t.resigned {
		return message{kind: goodbye, ticket: t.id}
	}
	return message{kind: ping, ticket: t.id}
}

// request answers a challenge. Its signatures cover the cookie, and so are good at one address and for a moment.
func (t *ticket) request(c cookie, now time.Time) message {
	t.requested = now
	m := message{
		kind: request, ticket: t.id, cookie: c, role: t.role,
		room: publicKey(t.room.Public().(ed25519.PublicKey)), holder: publicKey(t.holder.Public().(ed25519.PublicKey)),
	}
	m.byRoom = signature(ed25519.Sign(t.room, m.signed()))
	m.byHolder = signature(ed25519.Sign(t.holder, m.signed()))
	return m
}

// take takes a report, unless a newer one has overtaken it.
func (t *ticket) take(m message, now time.Time) bool {
	const longestDelay = 5e6 // in microseconds; a stamp that is older yet is from a clock that was set back
	if age := t.stamp - m.stamp; age > 0 && age < longestDelay && !t.answered.IsZero() {
		return false
	}
	t.stamp = m.stamp
	t.answered = now
	t.status.State = m.state
	if m.term != 0 {
		t.status.Term = m.term
	}
	switch {
	case m.state == Registered && t.role.hosts():
		t.role = asHost
		t.wasHost = true
	case m.state == Hosted && t.role.hosts():
		t.role = asStandby
		if t.wasHost {
			t.status.State = Displaced
		}
	}
	if t.content() {
		t.settled = now
	}
	return true
}

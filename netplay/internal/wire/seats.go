package wire

import (
	"crypto/sha256"
	"math"
	"time"
)

// Hash is a SHA-256.
type Hash [sha256.Size]byte

// Build is what two games must have in common to play together.
type Build struct {
	Protocol, Simulation uint16
	Schema               uint64
}

func (b *Build) code(c *coder) {
	count(c, &b.Protocol, math.MaxUint16)
	count(c, &b.Simulation, math.MaxUint16)
	c.uint64(&b.Schema)
}

// Hello is a client's first message on each connection.
type Hello struct {
	Build     Build
	Name      string
	Signature Signature // of the connection's binding, so that it is of no use on any other
	Instance  uint64    // tells apart two running games that have one identity
	CanHost   bool
	Spectate  bool  // it wants no seat
	Relayed   bool  // its invite names a relay, and so leads to any later host
	Has       Hash  // of the level that it has loaded
	Claim     Claim // if it is a host, who will be a guest if it is let in
}

func (m *Hello) code(c *coder) {
	m.Build.code(c)
	if m.Build.Protocol != Protocol {
		if c.reading() {
			c.in.Rest() // Only its own protocol knows what follows.
		}
		return
	}
	c.name(&m.Name)
	m.Signature.code(c)
	c.uint64(&m.Instance)
	c.flag(&m.CanHost)
	c.flag(&m.Spectate)
	c.flag(&m.Relayed)
	c.fixed(m.Has[:])
	m.Claim.code(c)
}

func (c *coder) name(name *string) {
	c.text(name, 4*MaxName)
	if c.reading() {
		*name = CleanName(*name)
	}
}

// NoPlayer is the number of a client that has no seat.
const NoPlayer = -1

// Welcome answers a [Hello] or a [TakeSeat].
type Welcome struct {
	Player int    // or [NoPlayer]
	Edited uint32 // the number of its last edit that the room has taken
	Term   Term
}

func (m *Welcome) code(c *coder) {
	signed(c, &m.Player, MaxSeats-1)
	c.require(m.Player >= NoPlayer)
	count(c, &m.Edited, math.MaxUint32)
	m.Term.code(c)
}

// TakeSeat is how a spectator asks for a seat. If none is free, it stays a spectator.
type TakeSeat struct{}

func (*TakeSeat) code(*coder) {}

// Capacity is how many clients a room takes.
type Capacity struct {
	Seats      int // from 1 to [MaxSeats]
	Spectators int // connections with no seat, up to [MaxSpectators]
}

func (m *Capacity) code(c *coder) {
	count(c, &m.Seats, MaxSeats)
	count(c, &m.Spectators, MaxSpectators)
}

// Seat is a player in a [Roster].
type Seat struct {
	Player                int
	Name                  string
	ID                    ID
	Instance              uint64
	Host, Successor, Away bool
	Bot                   bool // the room plays it
}

// Roster says who has a seat. With the frame and the [Access], it is all that a successor needs to host the room.
type Roster struct {
	Capacity   Capacity
	Seats      []Seat // those that are taken
	GuestsEdit bool
	Relayed    bool     // the room is at a relay, where the guests can find any successor
	Successor  string   // the address at which the successor would host, if not there
	Followers  []string // the other guests' addresses. Only the successor is told, and only if there is no relay.
}

func (m *Roster) code(c *coder) {
	m.Capacity.code(c)
	list(c, &m.Seats, m.Capacity.Seats, func(s *Seat) {
		count(c, &s.Player, m.Capacity.Seats-1)
		c.name(&s.Name)
		c.fixed(s.ID[:])
		c.uint64(&s.Instance)
		c.flag(&s.Host)
		c.flag(&s.Successor)
		c.flag(&s.Away)
		c.flag(&s.Bot)
	})
	c.flag(&m.GuestsEdit)
	c.flag(&m.Relayed)
	c.text(&m.Successor, maxAddress)
	list(c, &m.Followers, MaxSeats, func(address *string) { c.text(address, maxAddress) })
}

// Pings is the round trip of each seat's guest, in whole milliseconds.
type Pings []time.Duration

// Of returns a player's round trip, or 0 if it is not known.
func (m Pings) Of(player int) time.Duration {
	if player >= len(m) {
		return 0
	}
	return m[player]
}

func (m *Pings) code(c *coder) {
	list(c, (*[]time.Duration)(m), MaxSeats, func(ping *time.Duration) {
		milliseconds := min(*ping/time.Millisecond, math.MaxUint16)
		count(c, &milliseconds, math.MaxUint16)
		if c.reading() {
			*ping = milliseconds * time.Millisecond
		}
	})
}

// Reason is why a room sends a client away.
type Reason uint8

// The reasons.
const (
	OtherBuild Reason = iota
	Full
	Removed
	Replaced // by a later connection with its identity
	Closed
	Failed
	OldInvite
	FullOfSpectators
	Rivalled // It came with a [Claim], and the room's own is no better.
	Moved    // The host has given way to another.
)

const maxAddress = 100 // bytes

// End is the room's last message.
type End struct {
	Reason  Reason
	Build   Build  // the room's
	Seats   int    // the room's, if it is Full
	Address string // of the other host, if it has Moved and not by a relay
}

func (m *End) code(c *coder) {
	count(c, &m.Reason, Moved)
	m.Build.code(c)
	if m.Reason == Full { // Another build must be able to read the End that it is sent.
		count(c, &m.Seats, MaxSeats)
	}
	if m.Reason == Moved {
		c.text(&m.Address, maxAddress)
	}
}

// Bye says that a client leaves for good, and gives up its seat.
type Bye struct{}

func (*Bye) code(*coder) {}

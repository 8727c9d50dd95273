package wire

import (
	"crypto/sha256"
	"math"
	"time"

	"tumbledown/sim/world"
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
	Has       Hash // of the level that it has loaded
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
	c.fixed(m.Has[:])
}

func (c *coder) name(name *string) {
	c.text(name, 4*MaxName)
	if c.reading() {
		*name = CleanName(*name)
	}
}

func (c *coder) player(number *int) { count(c, number, world.MaxPlayers-1) }

// Welcome gives a client its seat.
type Welcome struct {
	Player int
	Edited uint32 // the number of its last edit that the room has taken
}

func (m *Welcome) code(c *coder) {
	c.player(&m.Player)
	count(c, &m.Edited, math.MaxUint32)
}

// Seat is a player in a [Roster].
type Seat struct {
	Player                int
	Name                  string
	ID                    ID
	Instance              uint64
	Host, Successor, Away bool
}

// Roster says who is in the room. With the frame and the [Access], it is all that a successor needs to host it.
type Roster struct {
	Seats      []Seat
	GuestsEdit bool
	Successor  string // the address at which the successor would host
}

func (m *Roster) code(c *coder) {
	list(c, &m.Seats, world.MaxPlayers, func(s *Seat) {
		c.player(&s.Player)
		c.name(&s.Name)
		c.fixed(s.ID[:])
		c.uint64(&s.Instance)
		c.flag(&s.Host)
		c.flag(&s.Successor)
		c.flag(&s.Away)
	})
	c.flag(&m.GuestsEdit)
	c.text(&m.Successor, 100)
}

// Pings is every player's round trip, in whole milliseconds.
type Pings [world.MaxPlayers]time.Duration

func (m *Pings) code(c *coder) {
	for i := range m {
		milliseconds := min(m[i]/time.Millisecond, math.MaxUint16)
		count(c, &milliseconds, math.MaxUint16)
		if c.reading() {
			m[i] = milliseconds * time.Millisecond
		}
	}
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
)

// End is the room's last message.
type End struct {
	Reason Reason
	Build  Build // the room's
}

func (m *End) code(c *coder) {
	count(c, &m.Reason, OldInvite)
	m.Build.code(c)
}

// Bye gives up a seat.
type Bye struct{}

func (*Bye) code(*coder) {}

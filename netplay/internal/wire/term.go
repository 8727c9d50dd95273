package wire

import (
	"cmp"
	"math"
)

// Term is one host's time with a game. It tells a guest who is back whether the room is still the same.
type Term struct {
	Number uint32 // of the takeovers that came before it
	Room   uint64 // random
}

func (m *Term) code(c *coder) {
	count(c, &m.Number, math.MaxUint32)
	c.uint64(&m.Room)
}

// Claim is how a host stands against another of the same game. A guest has the zero value.
type Claim struct {
	People int // whom it hears from, and itself
	Term   uint32
	Player int
}

// Outranks reports whether this one's game is the one to go on: that with more people in it, or else the later.
func (m Claim) Outranks(other Claim) bool {
	return cmp.Or(m.People-other.People, cmp.Compare(m.Term, other.Term), other.Player-m.Player) > 0
}

func (m *Claim) code(c *coder) {
	count(c, &m.People, MaxSeats)
	count(c, &m.Term, math.MaxUint32)
	count(c, &m.Player, MaxSeats)
}

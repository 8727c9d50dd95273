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

// The claims of a host whose room another has at the relay.
var (
	Surrender = Claim{Player: MaxSeats} // Any outranks it.
	Recall    = Claim{People: MaxSeats} // It has kept most of its people, and wants the room back.
)

// Outranks reports whether this one's game is the one to go on: that with more people in it, or else the later.
// Of two who are alone it is the earlier, as nobody bears the later one out.
func (m Claim) Outranks(other Claim) bool {
	later := cmp.Compare(m.Term, other.Term)
	if m.People == 1 {
		later = -later
	}
	return cmp.Or(m.People-other.People, later, other.Player-m.Player) > 0
}

func (m *Claim) code(c *coder) {
	count(c, &m.People, MaxSeats)
	count(c, &m.Term, math.MaxUint32)
	count(c, &m.Player, MaxSeats)
}

package wire

// MaxSpeakers bounds the numbers of all who can be heard. Players have those below [MaxSeats], and spectators the rest.
const MaxSpeakers = MaxSeats + MaxSpectators

// Spectator is somebody who watches a room.
type Spectator struct {
	Number int // from [MaxSeats]
	Name   string
	ID     ID
}

// Audience says whether spectators are heard, and only then who they are: else their comings and goings would cost
// the players bytes.
type Audience struct {
	Heard      bool
	Spectators []Spectator
}

func (m *Audience) code(c *coder) {
	c.flag(&m.Heard)
	list(c, &m.Spectators, MaxSpectators, func(s *Spectator) {
		count(c, &s.Number, MaxSpeakers-1)
		c.require(s.Number >= MaxSeats)
		c.name(&s.Name)
		c.fixed(s.ID[:])
	})
}

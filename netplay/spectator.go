package netplay

import (
	"cmp"
	"time"

	"tumbledown/netplay/internal/client"
	"tumbledown/netplay/internal/wire"
)

// The most that a room holds.
const (
	MaxSeats      = wire.MaxSeats
	MaxSpectators = 16
)

// ErrFull is in [Status.Err] when a guest has found no free seat. They may join again with [Options.Spectate].
var ErrFull = client.ErrFull

// capacity returns that of a room with some seats, where 0 is all.
func capacity(seats int) wire.Capacity {
	return wire.Capacity{Seats: max(1, min(cmp.Or(seats, MaxSeats), MaxSeats)), Spectators: MaxSpectators}
}

// Spectator is somebody who watches a room.
type Spectator struct {
	// Number is from [MaxSeats] up. It stands for them wherever a player's would: in [Options.Hear], in a [Line], and
	// for [Session.Remove].
	Number   int
	ID, Name string // as a [Player] has
}

func spectatorsOf(audience wire.Audience) (spectators []Spectator) {
	for _, s := range audience.Spectators {
		spectators = append(spectators, Spectator{s.Number, s.ID.String(), s.Name})
	}
	return spectators
}

// SeatFree reports whether a spectator could take one. A bot gives up its own.
func (s *Status) SeatFree() bool {
	people := 0
	for _, p := range s.Players {
		if !p.Bot {
			people++
		}
	}
	return people < s.Seats
}

// TakeSeat asks for a seat for a spectator. If none is free, they go on watching.
func (s *Session) TakeSeat() {
	s.do(func(time.Time) {
		if s.client != nil {
			s.client.TakeSeat()
		}
	})
}

// HearSpectators says whether their voices and their chat reach anyone. At first they do not, nor under a new host.
func (s *Session) HearSpectators(heard bool) error {
	return s.asHost(func() error {
		s.room.HearSpectators(heard)
		return nil
	})
}

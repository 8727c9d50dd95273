package room

import (
	"errors"
	"slices"

	"tumbledown/netplay/internal/wire"
	"tumbledown/sim/action"
)

// AddBot gives a free seat to a bot, which the Bot hook plays until it is removed or a person needs the seat.
func (r *Room) AddBot(name string) error {
	number := r.freeNumber()
	if number < 0 {
		return errors.New("the game is full")
	}
	r.addSeat(wire.Seat{Player: number, Name: name, Bot: true})
	r.join(number)
	return nil
}

// unseatBot makes room for a person. It returns the number of the seat, or −1 if no bot has one.
func (r *Room) unseatBot() int {
	number := slices.IndexFunc(r.seats, func(s *seat) bool { return s != nil && s.Bot })
	if number >= 0 {
		r.freeSeat(r.seats[number], "gave way")
	}
	return number
}

// inputOf returns a seat's input for the next tick: its player's, or that of a bot in their place.
func (r *Room) inputOf(s *seat) action.State {
	own := s.take(r.frame.Tick + 1)
	if r.hooks.Bot == nil || !s.Bot && !s.Away || r.frame.Avatar(s.Player) == 0 {
		return own
	}
	input, plays := r.hooks.Bot(r.frame, s.Player)
	if !plays {
		return own
	}
	input.Hat = own.Hat
	return r.frame.Library().Game().Actions().Limit(input)
}

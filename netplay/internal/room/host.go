package room

import (
	"time"

	"tumbledown/netplay/internal/wire"
	"tumbledown/sim/action"
	"tumbledown/sim/world"
)

// Player returns the host's number.
func (r *Room) Player() int { return r.host.Player }

// RenameHost changes the host's name.
func (r *Room) RenameHost(name string) {
	r.host.rename(name)
	r.newRoster = true
}

// Hold sets the host's input.
func (r *Room) Hold(input action.State, tapped action.Buttons) { r.host.latch.Hold(input, tapped) }

// Edit queues a command for the next tick.
func (r *Room) Edit(path, value string) {
	last := len(r.commands) - 1
	if len(r.peers) == 0 && last >= 0 && r.commands[last].Kind == world.Set && r.commands[last].Path == path {
		r.commands = r.commands[:last] // A drag is one edit.
	}
	r.commands = append(r.commands, world.Command{Kind: world.Set, Path: path, Value: value})
}

// Waiting returns the commands that no tick has taken yet.
func (r *Room) Waiting() []world.Command { return r.commands }

// AllowEdits says whether guests may edit.
func (r *Room) AllowEdits(allowed bool) {
	r.guestsEdit = allowed
	r.newRoster = true
}

// Roster returns who has a seat.
func (r *Room) Roster() wire.Roster {
	roster := wire.Roster{Capacity: r.capacity, GuestsEdit: r.guestsEdit, Relayed: r.relayed}
	for s := range r.seated {
		who := s.Seat
		who.Successor = s == r.successor && s.peer != nil
		if who.Successor && (!r.relayed || !s.peer.hello.Relayed) {
			roster.Successor = s.address
		}
		roster.Seats = append(roster.Seats, who)
	}
	return roster
}

func (r *Room) sendRoster() {
	roster := r.Roster()
	message := wire.Encode(&roster)
	roster.Followers = r.followers()
	for p := range r.admitted {
		if p.seat != nil && p.seat == r.successor {
			p.send(&roster)
		} else {
			p.link.Send(message)
		}
	}
	r.newRoster = false
}

// Pings returns each guest's round trip.
func (r *Room) Pings() wire.Pings {
	pings := make(wire.Pings, len(r.seats))
	for s := range r.seated {
		if s.peer != nil {
			pings[s.Player] = s.peer.link.RoundTrip()
		}
	}
	return pings
}

// Worst returns the longest round trip and the greatest loss of any guest who plays.
func (r *Room) Worst() (roundTrip time.Duration, loss float32) {
	for _, p := range r.peers {
		if p.following() && p.seat != nil {
			roundTrip = max(roundTrip, p.link.RoundTrip())
			loss = max(loss, p.link.Loss())
		}
	}
	return roundTrip, loss
}

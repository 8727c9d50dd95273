package room

import (
	"time"

	"tumbledown/netplay/internal/play"
	"tumbledown/netplay/internal/wire"
	"tumbledown/sim/action"
	"tumbledown/sim/snapshot"
	"tumbledown/sim/world"
)

// Resume returns a room that goes on from where another ended, with one of its guests as the host.
// The others' seats wait for them.
func Resume(handover play.Handover, hooks play.Hooks, scene *play.Scene) *Room {
	r := newRoom(handover.Roster.Capacity, hooks, scene, handover.Access)
	r.identity = handover.Identity
	r.access.Signature = r.identity.Sign(r.access.Signed())
	r.guestsEdit = handover.Roster.GuestsEdit
	r.recorded = handover.Level
	var oldHost *seat
	for _, who := range handover.Roster.Seats {
		s := r.addSeat(who)
		if who.Host {
			oldHost = s
			r.formerHost = who.ID
		}
		s.Host = who.Player == handover.Player
		s.Successor = false
		s.Away = !s.Host && !s.Bot
		s.kept = true
	}
	r.host = r.seats[handover.Player]
	segment := handover.Level.Segment()
	segment.Snapshot = snapshot.Append(nil, handover.Frame)
	r.begin(handover.Level, handover.Frame, segment)
	if handover.HostQuit && oldHost != nil && oldHost != r.host {
		r.freeSeat(oldHost, "quit")
	}
	return r
}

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
	roster := wire.Roster{Capacity: r.capacity, GuestsEdit: r.guestsEdit}
	for s := range r.seated {
		who := s.Seat
		who.Successor = s == r.successor && s.peer != nil
		if who.Successor {
			roster.Successor = r.successorAt
		}
		roster.Seats = append(roster.Seats, who)
	}
	return roster
}

// watchSuccessor keeps the same one for as long as it is heard from, so that everyone knows of it in good time.
func (r *Room) watchSuccessor() {
	if r.host == nil {
		return
	}
	if s := r.successor; s == nil || s.peer == nil || s.peer.link.Silence(r.now) >= 2*awayAfter {
		r.chooseSuccessor()
	}
	if s := r.successor; s != nil && s.peer != nil && s.peer.address() != r.successorAt {
		r.successorAt = s.peer.address()
		r.newRoster = true
	}
}

func (r *Room) chooseSuccessor() {
	for s := range r.seated {
		if s.peer != nil && !s.Away && s.peer.hello.CanHost {
			r.successor = s
			r.newRoster = true
			return
		}
	}
}

func (r *Room) sendRoster() {
	roster := r.Roster()
	message := wire.Encode(&roster)
	for p := range r.admitted {
		p.link.Send(message)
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

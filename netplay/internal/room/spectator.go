package room

import (
	"cmp"
	"slices"

	"tumbledown/netplay/internal/wire"
)

// audience is what a room knows of its spectators, beside their connections.
type audience struct {
	heard       bool
	newAudience bool
}

// spectators yields the peers that have been let in with no seat.
func (r *Room) spectators(yield func(*Peer) bool) {
	for _, p := range r.peers {
		if p.spectator != nil && !yield(p) {
			return
		}
	}
}

func (r *Room) findSpectator(number int) *Peer {
	for p := range r.spectators {
		if p.spectator.Player == number {
			return p
		}
	}
	return nil
}

// spectate lets the peer in with no seat, or says why not.
func (p *Peer) spectate() (refusal wire.Reason, admitted bool) {
	r := p.room
	if slices.Contains(r.access.Banned, p.id) {
		return wire.Removed, false
	}
	who := speaker{}
	for other := range r.spectators {
		if other.id == p.id && other.hello.Instance == p.hello.Instance {
			who = *other.spectator
			p.uninvited = other.uninvited && p.conn.Secret() != r.Secret()
			other.dismiss(wire.Replaced)
		}
	}
	if who.Player == 0 {
		if p.conn.Secret() != r.Secret() {
			return wire.OldInvite, false
		}
		number := wire.MaxSeats
		for r.findSpectator(number) != nil {
			number++
		}
		if number >= wire.MaxSeats+r.capacity.Spectators {
			return wire.FullOfSpectators, false
		}
		who = r.newSpeaker(wire.Seat{Player: number, Name: cmp.Or(p.hello.Name, "Spectator"), ID: p.id})
	}
	p.spectator = &who
	r.newAudience = r.newAudience || r.heard
	r.hooks.Log.Info("spectator connected", "name", who.Name, "address", p.address())
	return 0, true
}

func (p *Peer) stopSpectating() {
	if r := p.room; p.spectator != nil {
		p.spectator = nil
		r.newAudience = r.newAudience || r.heard
	}
}

// answerTakeSeat seats a spectator if it can. One that follows the game already needs no new snapshot.
func (p *Peer) answerTakeSeat() {
	if p.uninvited {
		p.dismiss(wire.OldInvite)
		return
	}
	if _, seated := p.takeSeat(); seated && p.following() {
		p.room.startPlaying(p.seat)
	}
	p.welcome()
}

// removeSpectator sends one away for good, and changes the invite. The others stay.
func (r *Room) removeSpectator(p *Peer) {
	r.hooks.Log.Info("spectator removed", "name", p.spectator.Name)
	r.ban(p.id)
	p.dismiss(wire.Removed)
	r.changeSecret()
}

// HearSpectators says whether their voices and their chat are passed on.
func (r *Room) HearSpectators(heard bool) {
	r.heard = heard
	r.newAudience = true
}

// Audience returns who is watching.
func (r *Room) Audience() wire.Audience {
	a := wire.Audience{Heard: r.heard}
	for p := range r.spectators {
		a.Spectators = append(a.Spectators,
			wire.Spectator{Number: p.spectator.Player, Name: p.spectator.Name, ID: p.id})
	}
	return a
}

// publicAudience is what guests are told of it.
func (r *Room) publicAudience() *wire.Audience {
	if !r.heard {
		return &wire.Audience{}
	}
	return new(r.Audience())
}

func (r *Room) sendAudience() {
	message := wire.Encode(r.publicAudience())
	for p := range r.admitted {
		p.link.Send(message)
	}
	r.newAudience = false
}

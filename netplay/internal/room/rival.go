package room

import (
	"time"

	"tumbledown/netplay/internal/play"
	"tumbledown/netplay/internal/relay"
	"tumbledown/netplay/internal/wire"
)

const (
	relayedAfter = 5 * time.Second     // it was last registered, a room no longer counts on its relay
	makeWayFor   = 2 * relay.LostAfter // which is enough even if its goodbye to the relay is lost
)

// registration is how a room is at its host's relay.
type registration struct {
	relayed      bool
	registeredAt time.Time
	taken        bool      // another host has the room there
	recalledAt   time.Time // when a rival last asked for it, and was believed
}

// NoteRelay takes how the room of each secret is at the host's relay. Call it before each [Room.Update].
func (r *Room) NoteRelay(stateOf func(secret string) relay.State, now time.Time) {
	first := stateOf(r.access.Secrets[0]) // Successors ask for this one, so no other says who hosts.
	present := stateOf(r.Secret())
	r.taken = first == relay.Hosted || first == relay.Displaced
	// The first guest may come before the relay's answer.
	if first == relay.Registered || present == relay.Registered || r.registeredAt.IsZero() {
		r.registeredAt = now
	}
	relayed := now.Sub(r.registeredAt) < relayedAfter
	if relayed != r.relayed {
		r.relayed = relayed
		r.newRoster = true
	}
	if r.withholds() && (present == relay.Registered || now.Sub(r.secretMadeAt) > withholdFor) {
		r.publishAccess()
	}
}

// claim returns how the room stands against a rival, and how many people it has lost.
func (r *Room) claim() (claim wire.Claim, lost int) {
	claim = wire.Claim{Term: r.term.Number, Player: r.host.Player}
	for s := range r.seated {
		if s == r.host || r.hears(s) {
			claim.People++
		} else if !s.Bot {
			lost++
		}
	}
	return claim, lost
}

// meetRival takes the hello of another host, and reports whether that is to be this room's guest.
// By way of a relay, a host may meet itself.
func (r *Room) meetRival(p *Peer) (prevails bool) {
	if r.host == nil || p.hello.Instance == r.host.Instance {
		return false
	}
	ours, lost := r.claim()
	if p.hello.Claim != wire.Recall {
		return ours.Outranks(p.hello.Claim)
	}
	if !r.relayed || ours.People > lost {
		return false
	}
	for s := range r.seated {
		if s.ID == p.id && !r.hears(s) && r.takesWordOf(s, lost) {
			r.recalledAt = r.now
		}
	}
	return false
}

// takesWordOf reports whether a lost player is believed to host: the former host is, and another if not lost alone.
func (r *Room) takesWordOf(s *seat, lost int) bool { return lost > 1 || s == r.absentHost }

// makesWay reports whether the room lets go at the relay, so that a rival can have the room there.
func (r *Room) makesWay() bool { return !r.recalledAt.IsZero() && r.now.Sub(r.recalledAt) < makeWayFor }

// Rival returns where the game may have another host, if anywhere. Its host is to ask to be a guest there, and on
// being let in, to call [Room.GiveWay] if [Room.GivesWayTo] says so.
//
// Any guest can fall silent and host, and can win the room at a relay that has just restarted. So a room gives way only
// once it has lost half its people, and never on the word of one guest alone. A room that has kept most of them asks
// for its place at the relay back.
func (r *Room) Rival() play.Rival {
	if r.closed || r.host == nil {
		return play.Rival{}
	}
	claim, lost := r.claim()
	outnumbered := claim.People <= lost
	first, s := r.access.Secrets[0], r.suspect
	rival := play.Rival{
		Secrets: [2]string{first, first}, Term: r.term, Name: r.host.Name, Instance: r.host.Instance, Level: r.level,
	}
	switch {
	case r.makesWay(), r.taken && outnumbered && !r.gathering():
		rival.Claim = wire.Surrender
	case lost == 0 || r.gathering():
		return play.Rival{}
	case r.taken:
		rival.Claim = wire.Recall
	case outnumbered && r.takesWordOf(s, lost) && r.canSeek(s):
		rival.Address = s.address
		rival.Secrets[1] = r.Secret()
		rival.Claim = claim
	default:
		return play.Rival{}
	}
	return rival
}

// canSeek reports whether a player is lost, and could be found if they hosted.
func (r *Room) canSeek(s *seat) bool {
	return s != nil && r.seats[s.Player] == s && !r.hears(s) && s.address != ""
}

// GivesWayTo reports whether the host is to be the guest of a rival who has let it in.
func (r *Room) GivesWayTo(rival play.Rival) bool {
	return rival != play.Rival{} && rival == r.Rival() && rival.Claim != wire.Recall
}

// GiveWay closes the room, and sends its guests to the rival. Go on calling [Room.Update] until [Room.Drained].
func (r *Room) GiveWay(rival play.Rival) {
	r.movedTo = rival.Address
	r.Close(wire.Moved)
}

package room

import (
	"time"

	"tumbledown/netplay/internal/play"
	"tumbledown/netplay/internal/relay"
	"tumbledown/netplay/internal/wire"
	"tumbledown/sim/snapshot"
	"tumbledown/sim/world"
)

const (
	lostAfter    = 2 * time.Second // of silence, a guest may have turned to another host
	gatherFor    = 120             // ticks after a takeover, in which the others are on their way
	relayedAfter = 5 * time.Second // it was last registered, a room no longer counts on its relay
)

// succession is what a room knows of the hosts before and after its own.
type succession struct {
	term       wire.Term
	formerHost wire.ID
	gatherTo   world.Tick // in the first epoch of a room that was taken over
	successor  *seat
	suspect    *seat  // the last player who was lost while they could host
	movedTo    string // the address of the host that it gave way to

	relayed      bool
	registeredAt time.Time
	taken        string // the newest secret whose room another host has at the relay
}

// Resume returns a room that goes on from where another ended, with one of its guests as the host.
// The others' seats wait for them, and keep their buttons down meanwhile, so that nobody drops what they carry.
func Resume(handover play.Handover, hooks play.Hooks, scene *play.Scene, now time.Time) *Room {
	r := newRoom(handover.Roster.Capacity, hooks, scene, handover.Access)
	r.now = now
	r.due = now.Add(wire.TickLength)
	r.identity = handover.Identity
	r.access.Signature = r.identity.Sign(r.access.Signed())
	r.guestsEdit = handover.Roster.GuestsEdit
	r.recorded = handover.Level
	r.term.Number = handover.Term.Number + 1
	r.gatherTo = handover.Frame.Tick + gatherFor
	for _, who := range handover.Roster.Seats {
		s := r.addSeat(who)
		s.Host = who.Player == handover.Player
		s.Successor = false
		s.Away = !s.Host && (who.Away || who.Host)
		s.kept = true
		if who.Host && !s.Host {
			s.address = handover.HostAddress
			r.suspect = s
			r.formerHost = who.ID
		}
	}
	r.host = r.seats[handover.Player]
	segment := handover.Level.Segment()
	segment.Snapshot = snapshot.Append(nil, handover.Frame)
	r.begin(handover.Level, handover.Frame, segment)
	for s := range r.seated {
		s.latch.Hold(handover.Inputs[s.Player], 0)
		s.lastInput = r.frame.Tick
	}
	if handover.HostQuit && r.suspect != nil {
		r.freeSeat(r.suspect, "quit")
	}
	for _, text := range handover.Chat {
		r.relay(&r.host.speaker, text)
	}
	return r
}

func (r *Room) gathering() bool { return r.epoch == 1 && r.frame.Tick < r.gatherTo }

// awaits reports whether a seat's player is taken to be on their way from the last host, rather than away.
func (r *Room) awaits(s *seat) bool { return r.gathering() && !s.Away }

func (r *Room) hears(s *seat) bool { return s.peer != nil && s.peer.link.Silence(r.now) < lostAfter }

// watchSuccessor keeps the same one for as long as it is heard from, so that everyone knows of it in good time.
func (r *Room) watchSuccessor() {
	if r.host == nil {
		return
	}
	if s := r.successor; s == nil || !r.hears(s) {
		if s != nil && r.seats[s.Player] == s {
			r.suspect = s
		}
		r.chooseSuccessor()
	}
	for s := range r.seated {
		if s.peer != nil && play.AddressOf(s.peer.conn) != s.address {
			s.address = play.AddressOf(s.peer.conn)
			r.newRoster = true
		}
	}
}

// followers returns where the others will come to the successor from.
func (r *Room) followers() (addresses []string) {
	for s := range r.seated {
		if s != r.successor && s.peer != nil && s.address != "" && !r.relayed {
			addresses = append(addresses, s.address)
		}
	}
	return addresses
}

func (r *Room) chooseSuccessor() {
	for s := range r.seated {
		if r.hears(s) && s.peer.following() && !s.Away && s.peer.hello.CanHost {
			r.successor = s
			r.newRoster = true
			return
		}
	}
}

// NoteRelay takes how the room of each secret is at the host's relay. Call it before each [Room.Update].
func (r *Room) NoteRelay(stateOf func(secret string) relay.State, now time.Time) {
	r.taken = ""
	for _, secret := range r.access.Secrets {
		switch stateOf(secret) {
		case relay.Hosted, relay.Displaced:
			r.taken = secret
		case relay.Registered:
			r.registeredAt = now
		}
	}
	if r.registeredAt.IsZero() { // The first guest may come before the relay's answer.
		r.registeredAt = now
	}
	relayed := now.Sub(r.registeredAt) < relayedAfter
	if relayed != r.relayed {
		r.relayed = relayed
		r.newRoster = true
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

// prevails reports whether another host is to be this room's guest. By way of a relay, a host may meet itself.
func (r *Room) prevails(hello *wire.Hello) bool {
	if r.host == nil || hello.Instance == r.host.Instance {
		return false
	}
	ours, _ := r.claim()
	return ours.Outranks(hello.Claim)
}

// Rival returns where the game may have another host, if anywhere. Its host is to ask to be a guest there, and on
// being let in, to call [Room.GiveWay].
//
// The relay's word on the present invite is final. On anything less, a room asks only once it has lost half its
// people: else one guest could take the game from the rest, by falling silent and hosting.
func (r *Room) Rival() play.Rival {
	if r.closed || r.host == nil {
		return play.Rival{}
	}
	claim, lost := r.claim()
	outnumbered := claim.People <= max(lost, 1) && !r.gathering()
	rival := play.Rival{Term: r.term, Name: r.host.Name, Instance: r.host.Instance, Level: r.level}
	switch s := r.suspect; {
	case r.taken == r.Secret(), r.taken != "" && outnumbered:
		rival.Secrets = [2]string{r.taken, r.taken}
		rival.Claim = wire.Claim{People: 1, Player: wire.MaxSeats} // It is outranked by any.
	case outnumbered && s != nil && r.seats[s.Player] == s && !r.hears(s) && s.address != "":
		rival.Address = s.address
		rival.Secrets = [2]string{r.access.Secrets[0], r.Secret()}
		rival.Claim = claim
	default:
		return play.Rival{}
	}
	return rival
}

// GiveWay closes the room, and sends its guests to the rival. Go on calling [Room.Update] until [Room.Drained].
func (r *Room) GiveWay(rival play.Rival) {
	r.movedTo = rival.Address
	r.Close(wire.Moved)
}

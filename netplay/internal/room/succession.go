package room

import (
	"time"

	"tumbledown/netplay/internal/play"
	"tumbledown/netplay/internal/wire"
	"tumbledown/sim/snapshot"
	"tumbledown/sim/world"
)

const (
	lostAfter = 2 * time.Second // of silence, a guest may have turned to another host
	gatherFor = 120             // ticks after a takeover, in which the others are on their way
)

// succession is what a room knows of the hosts before and after its own.
type succession struct {
	term       wire.Term
	formerHost wire.ID
	gatherTo   world.Tick // in the first epoch of a room that was taken over
	successor  *seat
	suspect    *seat  // the last player who was lost while they could host
	absentHost *seat  // the former host's, until they are a guest here
	movedTo    string // the address of the host that it gave way to
}

// Resume returns a room that goes on from where another ended, with one of its guests as the host.
// The others' seats wait for them, and keep their buttons down meanwhile, so that nobody drops what they carry.
func Resume(handover play.Handover, hooks play.Hooks, scene *play.Scene, now time.Time) *Room {
	r := newRoom(handover.Roster.Capacity, hooks, scene, handover.Access)
	r.now = now
	r.due = now.Add(wire.TickLength)
	r.identity = handover.Identity
	r.access.Signature = r.identity.Sign(r.access.Signed())
	r.publishAccess()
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
			r.absentHost = s
			r.formerHost = who.ID
		}
	}
	r.host = r.seats[handover.Player]
	segment := handover.Level.Segment()
	segment.Snapshot = snapshot.Append(nil, handover.Frame)
	unseen := scene.Events // of the last ticks, which came with the goodbye
	r.begin(handover.Level, handover.Frame, segment)
	scene.Events = unseen
	for number := range world.MaxPlayers {
		// The last host had no tick left in which to take it away.
		if number >= len(r.seats) || r.seats[number] == nil {
			r.leave(number)
		}
	}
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

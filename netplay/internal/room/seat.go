package room

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"golang.org/x/time/rate"

	"tumbledown/netplay/internal/play"
	"tumbledown/netplay/internal/wire"
	"tumbledown/sim/action"
	"tumbledown/sim/world"
)

const (
	inputWindow = 256             // ticks ahead for which input is kept
	repeatFor   = 60              // ticks in which a missing input is taken to be the last; then all is released
	awayAfter   = time.Second     // of silence
	keepFor     = 2 * time.Minute // a seat whose player has dropped
)

// seat is a player's place, which outlasts their connections.
type seat struct {
	speaker
	peer    *Peer
	leftAt  time.Time // when it last lost its peer; zero if it has never had one in this room
	kept    bool      // it waits for a player who has dropped, as it does once it has had an avatar
	address string    // of its last connection, where its player would also host; "" if that came by a relay

	latch     play.InputLatch
	queue     [inputWindow]queued // by tick
	lastInput world.Tick          // the last tick that got one from the player
	edited    uint32
	edits     *rate.Limiter
}

type queued struct {
	tick  world.Tick
	input action.State
}

func (r *Room) seated(yield func(*seat) bool) {
	for _, s := range r.seats {
		if s != nil && !yield(s) {
			return
		}
	}
}

func (r *Room) addSeat(who wire.Seat) *seat {
	s := &seat{speaker: r.newSpeaker(who), edits: rate.NewLimiter(120, 240)}
	s.rename(who.Name)
	r.seats[who.Player] = s
	r.newRoster = true
	return s
}

func (s *seat) rename(name string) { s.Name = cmp.Or(name, "Player "+strconv.Itoa(s.Player+1)) }

// findSeat returns the seat that a player has already, or a new one. If they get none, it says why.
func (r *Room) findSeat(id wire.ID, instance uint64, secret string) (*seat, wire.Reason) {
	var idle *seat
	for s := range r.seated {
		switch {
		case s == r.host || s.Bot || s.ID != id:
		case s.Instance == instance:
			r.counters.Rejoins++
			return s, 0
		case s.peer == nil || s.peer.link.Silence(r.now) > awayAfter:
			idle = s
		}
	}
	switch {
	case slices.Contains(r.access.Banned, id):
		return nil, wire.Removed
	case idle != nil: // The player's game was started again.
		idle.Instance = instance
		idle.edited = 0
		idle.chat.taken = 0
		idle.chat.serial = r.serial
		r.counters.Rejoins++
		return idle, 0
	case secret != r.Secret():
		return nil, wire.OldInvite
	}
	number := r.freeNumber()
	if number < 0 {
		number = r.unseatBot()
	}
	if number < 0 {
		return nil, wire.Full
	}
	r.counters.Joins++
	return r.addSeat(wire.Seat{Player: number, ID: id, Instance: instance}), 0
}

// freeNumber returns that of the first free seat, or −1.
func (r *Room) freeNumber() int {
	for number, s := range r.seats {
		if s == nil && !r.willHaveAvatar(number) {
			return number
		}
	}
	return -1
}

// willHaveAvatar reports whether a player has one after the next tick's commands.
// A script's players have one, and no seat.
func (r *Room) willHaveAvatar(number int) bool {
	for _, command := range slices.Backward(r.commands) {
		if command.Kind != world.Set && command.Player == number {
			return command.Kind == world.Join
		}
	}
	return r.frame.Avatar(number) != 0
}

// join has the next tick give a player an avatar, unless they will have one.
func (r *Room) join(number int) {
	if !r.willHaveAvatar(number) {
		r.commands = append(r.commands, world.Command{Kind: world.Join, Player: number})
	}
}

// leave has the next tick take a player's avatar, if they would have one.
func (r *Room) leave(number int) {
	if r.willHaveAvatar(number) {
		r.commands = append(r.commands, world.Command{Kind: world.Leave, Player: number})
	}
}

// watchSeats marks the seats whose players are away, and frees those that have waited long enough.
func (r *Room) watchSeats() {
	for s := range r.seated {
		if s == r.host || s.Bot {
			continue
		}
		away := s.peer == nil || !s.peer.following() || s.peer.link.Silence(r.now) > awayAfter
		if away != s.Away && !r.awaits(s) {
			s.Away = away
			r.newRoster = true
		}
		switch {
		case s.peer != nil:
		case s.leftAt.IsZero():
			s.leftAt = r.now
		case !s.kept || r.now.Sub(s.leftAt) > keepFor:
			r.freeSeat(s, "did not come back")
		}
	}
}

func (r *Room) freeSeat(s *seat, why string) {
	r.hooks.Log.Info("player left", "player", s.Player, "name", s.Name, "why", why)
	r.leave(s.Player)
	r.seats[s.Player] = nil
	r.newRoster = true
}

func (s *seat) forgetInputs() {
	s.queue = [inputWindow]queued{}
	s.lastInput = 0
	s.latch.Release()
}

// take returns the seat's input for a tick.
func (s *seat) take(tick world.Tick) action.State {
	if q := &s.queue[tick%inputWindow]; q.tick == tick {
		s.latch.Hold(q.input, 0)
		s.lastInput = tick
	} else if !s.Host && tick-s.lastInput > repeatFor {
		s.latch.Release()
	}
	return s.latch.Take()
}

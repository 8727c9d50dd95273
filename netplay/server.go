package netplay

import (
	"cmp"
	"context"
	"log/slog"
	"net/netip"
	"slices"
	"strconv"
	"sync"
	"time"

	"tumbledown/netplay/internal/play"
	"tumbledown/netplay/internal/room"
	"tumbledown/netplay/internal/transport"
	"tumbledown/netplay/internal/wire"
	"tumbledown/sim/world"
)

// ServerOptions says how to serve. All but Listen may be left out.
type ServerOptions struct {
	Listen     string // HOST:PORT; an empty HOST is every interface, and port 0 picks one
	Advertise  Advertiser
	Relay      string // HOST:PORT of a relay at which to register every room
	Rooms      int    // at least 1
	Seats      int    // in each room; 0 is [MaxSeats]
	AllowEdits bool
	// HearSpectators passes on their voices and their chat.
	HearSpectators bool
	// Secret gives each room, by its number, the same secret at every start. It must be as hard to guess as those.
	Secret string
	Log    *slog.Logger
	NewBot func() Bot // makes each room the bot that stands in for its players while they are away
	// These are as in [Options], for each room. Rooms count from 0, and call them at the same time.
	Stepping func(room int, input *world.Input)
	Verified func(room int, tick Tick) error
}

// Server is rooms on one socket, with no player of its own. A room stands still while it is empty.
// Rooms share only the level, which never changes, and a fault in one ends that one alone.
type Server struct {
	rooms    []*serverRoom
	listener *listener
	meter    transport.Meter
	stop     context.CancelFunc

	lock sync.Mutex
	keys []transport.Key // by room. It is replaced, and never changed.
}

type serverRoom struct {
	driver
	room   *room.Room
	invite Invite
	fault  error
}

// Serve starts a server.
func Serve(level *Level, options ServerOptions) (*Server, error) {
	if err := level.loaded.Prepare(); err != nil {
		return nil, err
	}
	s := &Server{}
	for number := range max(options.Rooms, 1) {
		s.rooms = append(s.rooms, newServerRoom(level, number, options))
		s.keys = append(s.keys, s.rooms[number].invite.key())
	}
	accept := func(conn *transport.Conn) {
		number, _ := strconv.Atoi(conn.Key().Room) // The key is one of the server's own.
		r := s.rooms[number-1]
		r.serve(conn, func() *room.Room { return r.room })
	}
	allKeys := func() []transport.Key {
		s.lock.Lock()
		defer s.lock.Unlock()
		return s.keys
	}
	listener, err := listen(options.Listen, listenOptions{
		advertise: options.Advertise, relay: options.Relay, keys: allKeys, accept: accept,
		meter: &s.meter, log: logOrDiscard(options.Log),
	})
	if err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancel(context.Background())
	s.listener = listener
	s.stop = stop
	for _, r := range s.rooms {
		r.invite = listener.invite(r.invite)
		go r.runClock(ctx)
	}
	return s, nil
}

func newServerRoom(level *Level, number int, options ServerOptions) *serverRoom {
	r := &serverRoom{invite: Invite{Room: strconv.Itoa(number + 1)}}
	r.log = logOrDiscard(options.Log).With("room", r.invite.Room)
	hooks := play.Hooks{Work: r.work, Log: r.log}
	if options.NewBot != nil {
		hooks.Bot = options.NewBot()
	}
	if options.Stepping != nil {
		hooks.Stepping = func(input *world.Input) { options.Stepping(number, input) }
	}
	if options.Verified != nil {
		hooks.Verified = func(tick Tick) error { return options.Verified(number, tick) }
	}
	r.room = room.New(level.loaded, capacity(options.Seats), hooks)
	if options.Secret != "" {
		r.room.KeepSecret(wire.SecretOf(transport.Key{Room: r.invite.Room, Secret: options.Secret}.Derive("invite")))
	}
	r.invite.Secret = r.room.Secret()
	r.room.AllowEdits(options.AllowEdits)
	r.room.HearSpectators(options.HearSpectators)
	r.update = func(now time.Time) time.Time {
		r.room.Update(now)
		return r.room.Due()
	}
	r.fail = func(fault error) {
		r.fault = cmp.Or(r.fault, fault)
		r.room.Close(wire.Failed)
	}
	return r
}

// RoomStatus is how a room is, and what it has done so far.
type RoomStatus struct {
	Invite     Invite
	Players    []Player
	Spectators []Spectator
	Tick       world.Tick
	Err        error // what ended it

	Joins, Rejoins, Desyncs int
	LateInputs              int // that came after their tick was confirmed
	Dropped                 int // packets and messages that were malformed, repeated or not allowed
}

// Occupied reports whether a game goes on in it: a seat is taken, or is kept for a player who has dropped.
func (r *RoomStatus) Occupied() bool { return r.Err == nil && len(r.Players) > 0 }

// CloseEmpty closes each room that has no player, so that no game begins. It returns how many are left open.
func (s *Server) CloseEmpty() (open int) {
	for _, r := range s.rooms {
		r.do(func(time.Time) {
			if len(r.room.Roster().Seats) == 0 {
				r.room.Close(wire.Closed)
			} else if cmp.Or(r.room.Err(), r.fault) == nil {
				open++
			}
		})
	}
	return open
}

// Reopen starts a room afresh with a new invite, and sends its spectators away. It does nothing to one that has a
// player or has ended. Rooms count from 0.
func (s *Server) Reopen(number int) (invite Invite, reopened bool) {
	r := s.rooms[number]
	r.do(func(time.Time) {
		reopened = r.room.Reopen()
		r.invite.Secret = r.room.Secret()
		invite = r.invite
	})
	s.lock.Lock()
	defer s.lock.Unlock()
	s.keys = slices.Clone(s.keys)
	s.keys[number] = invite.key()
	return invite, reopened
}

// Rooms returns how each room is.
func (s *Server) Rooms() []RoomStatus {
	all := make([]RoomStatus, len(s.rooms))
	for i, r := range s.rooms {
		r.do(func(time.Time) {
			c := r.room.Counters()
			all[i] = RoomStatus{
				Invite: r.invite, Players: playersOf(r.room.Roster(), r.room.Pings()),
				Spectators: spectatorsOf(r.room.Audience()),
				Tick:       r.room.Frame().Tick, Err: cmp.Or(r.room.Err(), r.fault),
				Joins: c.Joins, Rejoins: c.Rejoins, Desyncs: c.Desyncs, LateInputs: c.LateInputs, Dropped: c.Dropped,
			}
		})
	}
	return all
}

// ChangeLevel starts another level of the same game in a room, which counts from 0. Its players come along.
func (s *Server) ChangeLevel(number int, level *Level) error {
	if err := level.loaded.Prepare(); err != nil {
		return err
	}
	r := s.rooms[number]
	r.do(func(time.Time) { r.room.ChangeLevel(level.loaded) })
	return nil
}

// Listening returns the socket's address.
func (s *Server) Listening() netip.AddrPort { return transport.AddrPort(s.listener.Addr()) }

// Traffic returns the bytes of UDP payload that the socket has sent and received,
// and the datagrams that it dropped before they reached a room.
func (s *Server) Traffic() (sent, received, dropped int64) {
	return s.meter.Up.Load(), s.meter.Down.Load(), s.meter.Dropped.Load()
}

// Close tells every player that the game has ended, waits up to half a second for them to hear, and stops.
func (s *Server) Close() {
	var closing sync.WaitGroup
	for _, r := range s.rooms {
		closing.Go(func() {
			r.do(func(time.Time) { r.room.Close(wire.Closed) })
			r.linger(r.room.Drained)
		})
	}
	closing.Wait()
	s.stop()
	s.listener.Close()
}

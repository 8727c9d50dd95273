package netplay

import (
	"cmp"
	"net/netip"
	"time"

	"tumbledown/netplay/internal/client"
	"tumbledown/netplay/internal/transport"
	"tumbledown/netplay/internal/wire"
	"tumbledown/sim/world"
)

// Phase is what a session is doing.
type Phase = client.Phase

// The phases. A host is only ever Playing or Ended.
const (
	Connecting   = client.Connecting
	Downloading  = client.Downloading
	Loading      = client.Loading
	Playing      = client.Playing
	Reconnecting = client.Reconnecting
	HostGone     = client.HostGone // and no other has taken over yet
	Ended        = client.Ended
)

// Status is what to tell a player.
type Status struct {
	Phase       Phase
	Message     string // about any phase but Playing; it may hold players' names
	Err         error  // why it has Ended, unless by [Session.Close]
	Done, Total int64  // bytes, while Downloading
	Report      string // about the last desync
	ReportFile  string // the last that was saved
	HostChange  string // about the last change of host

	Player  int // −1 until the room gives a number, and for a spectator
	Players []Player
	Seats   int

	Spectating      bool
	Spectators      []Spectator // A guest is told of them only while they are heard.
	SpectatorsHeard bool

	Hosting             bool // the room is in this process, as it is alone
	Online, Paused      bool
	MayEdit, GuestsEdit bool
	CanTakeOver         bool // The host may have gone, and the player is to be asked: see [Session.TakeOver].

	Invite    Invite         // while Online; [Session.Remove] changes it, for guests too
	Listening netip.AddrPort // while Online and Hosting
	// RelayErr is why the invite's relay does not lead to this host, if it has one. It does not for the first moment.
	RelayErr error
}

// Player is somebody in a room.
type Player struct {
	Number int
	// ID follows from [Options.Identity], so it is the same under any name and in any game.
	// It is public: it gives nothing of the identity away, and no other guest can claim it.
	ID              string
	Name            string // one line, of up to 24 letters
	Host, Successor bool
	Away            bool // still loading, or dropped; the seat is kept
	Bot             bool // it has no ID
	Ping            time.Duration
}

func playersOf(roster wire.Roster, pings wire.Pings) (players []Player) {
	for _, seat := range roster.Seats {
		player := Player{
			Number: seat.Player, Name: seat.Name, Bot: seat.Bot,
			Host: seat.Host, Successor: seat.Successor, Away: seat.Away, Ping: pings.Of(seat.Player),
		}
		if !seat.Bot {
			player.ID = seat.ID.String()
		}
		players = append(players, player)
	}
	return players
}

// Status returns what to tell the player.
func (s *Session) Status() (status Status) {
	s.do(func(time.Time) {
		c := s.machineStatus()
		status = Status{
			Phase: c.Phase, Message: c.Message, Err: c.Err, Done: c.Done, Total: c.Total,
			Report: c.Report, ReportFile: c.ReportFile, HostChange: cmp.Or(c.HostChange, s.hostChange),
			Player: c.Player, Players: playersOf(c.Roster, c.Pings), Hosting: s.room != nil,
			Online: s.online(), Paused: s.paused,
			MayEdit: s.room != nil || c.Roster.GuestsEdit, GuestsEdit: c.Roster.GuestsEdit,
			CanTakeOver: s.client != nil && s.client.CanTakeOver(),
		}
		status.Seats = c.Roster.Capacity.Seats
		status.Spectating = c.Spectating
		status.Spectators = spectatorsOf(c.Audience)
		status.SpectatorsHeard = c.Audience.Heard
		status.MayEdit = status.MayEdit && !c.Spectating
		if s.online() {
			status.Invite = s.invite
			status.Invite.Secret = s.machine().Secret()
		}
		if s.listener != nil && s.room != nil {
			status.Listening = transport.AddrPort(s.listener.Addr())
			status.RelayErr = s.listener.registration.trouble(status.Invite.key())
		}
	})
	return status
}

func (s *Session) machineStatus() client.Status {
	if s.client != nil {
		return s.client.Status()
	}
	status := client.Status{
		Phase: Playing, Err: cmp.Or(s.room.Err(), s.fault), Player: s.room.Player(),
		Roster: s.room.Roster(), Pings: s.room.Pings(), Audience: s.room.Audience(),
	}
	if status.Err != nil {
		status.Phase = Ended
		status.Message = status.Err.Error()
	} else if s.closed {
		status.Phase = Ended
	}
	return status
}

// Stats is how a session's network has been. All after Depth are totals since it began.
type Stats struct {
	Ping    time.Duration // a host has that of its worst guest
	Loss    float32       // the share of the recent packets to it that did not come
	Depth   int           // ticks that were simulated again in the last tick
	Relayed bool          // a guest's path goes through a relay

	VerifiedTick                    world.Tick
	BytesUp, BytesDown, JoinBytes   int64 // of UDP payload; JoinBytes came down before its first frame
	JoinTime, Stalled, LongestStall time.Duration
	Rollbacks, MaxRollback          int
	ChecksumsCompared, Desyncs      int
	Reconnects, Dropped             int
	HostChanges                     int
}

// Stats returns how the network has been.
func (s *Session) Stats() (stats Stats) {
	s.do(func(time.Time) {
		c := s.past
		if s.client != nil {
			c = s.client.Stats()
		}
		stats = Stats{
			BytesUp: s.meter.Up.Load(), BytesDown: s.meter.Down.Load(), JoinBytes: s.dialer.joinBytes,
			JoinTime: c.JoinTime, Stalled: c.Stalled, LongestStall: c.LongestStall,
			Rollbacks: c.Rollbacks, MaxRollback: c.MaxRollback,
			ChecksumsCompared: c.ChecksumsCompared, Desyncs: c.Desyncs, Reconnects: c.Reconnects,
			HostChanges: c.HostChanges, Dropped: c.Dropped + int(s.meter.Dropped.Load()),
		}
		if s.client != nil {
			stats.Ping, stats.Loss = s.client.Link()
			stats.Depth = c.Depth
			stats.Relayed = s.dialer.relayed()
			stats.VerifiedTick = s.client.VerifiedTick()
			return
		}
		stats.Ping, stats.Loss = s.room.Worst()
		stats.VerifiedTick = s.room.Frame().Tick
		stats.Desyncs += s.room.Counters().Desyncs
		stats.Dropped += s.room.Counters().Dropped
	})
	return stats
}

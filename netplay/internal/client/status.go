package client

import (
	"time"

	"tumbledown/netplay/internal/wire"
	"tumbledown/sim/world"
)

// Phase is what a session is doing.
type Phase uint8

// The phases.
const (
	Connecting Phase = iota
	Downloading
	Loading
	Playing
	Reconnecting
	HostGone
	Ended
)

func (p Phase) String() string {
	return [...]string{"connecting", "downloading", "loading", "playing", "reconnecting", "host gone", "ended"}[p]
}

// Status is what to tell the player.
type Status struct {
	Phase       Phase
	Message     string
	Err         error
	Done, Total int64
	Player      int
	WantsSeat   bool // [Client.TakeSeat] has had no answer yet
	Spectating  bool // a room has let it in with no seat
	Roster      wire.Roster
	Audience    wire.Audience
	Pings       wire.Pings
	Report      string
	ReportFile  string
	HostChange  string // about the last
}

// Status returns what to tell the player.
func (c *Client) Status() Status {
	s := Status{
		Err: c.err, Player: c.player, WantsSeat: c.wantsSeat, Roster: c.roster, Pings: c.pings,
		Report: c.report, ReportFile: c.reportFile, HostChange: c.hostChange,
	}
	s.Spectating = c.admitted && c.player == wire.NoPlayer
	s.Audience = c.audience
	switch d := c.download; {
	case c.ended:
		s.Phase = Ended
		if c.err != nil {
			s.Message = c.err.Error()
		}
	case c.coasting():
		s.Phase = Playing
	case c.hostGone():
		s.Phase = HostGone
		s.Message = c.explainHostGone()
	case !c.admitted:
		s.Phase = Connecting
		s.Message = "Connecting to " + c.address + "..."
	case c.silence() > warnAfter || !c.connection.welcomed || !c.connected():
		s.Phase = Reconnecting
		s.Message = "The connection is lost. Reconnecting..."
	case c.playing():
		s.Phase = Playing
	case d != nil && len(d.missing) > 0:
		s.Phase = Downloading
		s.Message = "Downloading the level..."
		s.Done, s.Total = c.progress()
	default:
		s.Phase = Loading
		s.Message = "Loading the level..."
	}
	return s
}

// Stats returns what the client has been through. A stall that goes on counts up to the last update.
func (c *Client) Stats() Stats {
	const noticeable = 3 * wire.TickLength
	s := c.stats
	if stall := c.now.Sub(c.advancedAt); stall > noticeable && !c.advancedAt.IsZero() && !c.ended {
		s.Stalled += stall - wire.TickLength
		s.LongestStall = max(s.LongestStall, stall-wire.TickLength)
	}
	return s
}

// Link returns the round trip, and the share of the room's packets that are lost.
func (c *Client) Link() (roundTrip time.Duration, loss float32) {
	if c.connection == nil {
		return 0, 0
	}
	return c.connection.link.RoundTrip(), c.connection.link.Loss()
}

// Player returns the player's number, or [wire.NoPlayer] for a spectator and before the room has given one.
func (c *Client) Player() int { return c.player }

// VerifiedTick returns the last tick that has been verified.
func (c *Client) VerifiedTick() world.Tick {
	if c.game == nil {
		return 0
	}
	return c.game.verified.Tick
}

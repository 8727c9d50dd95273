package client

import (
	"errors"
	"time"

	"tumbledown/netplay/internal/wire"
	"tumbledown/sim/world"
)

// feed is the ticks that the room has confirmed in one epoch, on one connection.
type feed struct {
	epoch  wire.Epoch
	first  world.Tick // of ticks[0]
	ticks  []confirmed
	inputs wire.Inputs // of the newest
	clock  clock
}

type confirmed struct {
	input    world.Input
	checksum *wire.Checksum
	edited   uint32 // the client's edits up to this one are in by now
}

func (f *feed) newest() world.Tick { return f.first + world.Tick(len(f.ticks)) - 1 }

func (f *feed) at(tick world.Tick) *confirmed { return &f.ticks[tick-f.first] }

// forget drops the ticks before one.
func (f *feed) forget(before world.Tick) {
	if before > f.first {
		f.ticks = f.ticks[before-f.first:]
		f.first = before
	}
}

// handler is a client as its link sees it.
type handler struct{ *Client }

func (c handler) Unreliable(packet []byte) {
	switch speaker, voice, ok := wire.DecodeVoice(packet); {
	case !ok:
		c.stats.Dropped++
	case c.hooks.Hear != nil && !c.ended && !c.scouting():
		c.hooks.Hear(speaker, voice)
	}
}

func (c handler) Blob(header, body []byte) {
	switch m, _ := wire.Decode(header); m := m.(type) {
	case *wire.File:
		c.takeFile(m, body)
	case *wire.Snapshot:
		c.snapshot = packedSnapshot{Snapshot: *m, packed: body}
		c.restore()
	default:
		c.stats.Dropped++
	}
}

func (c handler) Message(bytes []byte) {
	if c.ended {
		return
	}
	if m, err := wire.Decode(bytes); err != nil || !c.handle(m) {
		c.stats.Dropped++
	}
}

// handle acts on a message, and reports whether it was one that the room may send.
func (c *Client) handle(m wire.Message) bool {
	switch m := m.(type) {
	case *wire.End:
		c.end(m)
	case *wire.Welcome:
		return c.welcome(m)
	case *wire.Access:
		c.access = *m
	default:
		return !c.scouting() && c.handleNews(m)
	}
	return true
}

// handleNews is handle for what a room tells those who are in it.
func (c *Client) handleNews(m wire.Message) bool {
	switch m := m.(type) {
	case *wire.Roster:
		c.roster = *m
		c.tellOfNewHost()
	case *wire.Audience:
		c.audience = *m
	case *wire.Pings:
		c.pings = *m
	case *wire.Chatted:
		c.forgetChat(m.Number)
	case *wire.Said:
		c.read(m)
	case *wire.Level:
		c.feed = nil
		c.fetch(m)
	case *wire.Begin:
		if !c.connection.welcomed || c.download == nil {
			return false
		}
		c.feed = &feed{epoch: m.Epoch, first: m.Tick, ticks: []confirmed{{}}}
		m.Inputs.Apply(&c.feed.inputs)
	default:
		return c.feed != nil && c.follow(m)
	}
	return true
}

// welcome takes the answer to the hello, and after that, to a request for a seat.
func (c *Client) welcome(m *wire.Welcome) bool {
	if c.connection.welcomed {
		if !c.wantsSeat {
			return false
		}
		c.wantsSeat = false
	} else {
		c.enter(m.Term)
	}
	if c.ended {
		return true
	}
	c.admitted = true
	c.player = m.Player
	if m.Player == wire.NoPlayer {
		return true
	}
	c.options.Hello.Spectate = false // Its next connection is to come back to this seat.
	c.lastEdit = max(c.lastEdit, m.Edited)
	c.forgetEdits(m.Edited)
	if c.playing() {
		c.game.player = m.Player
		c.feed.clock.leadBy(c.lead())
	}
	return true
}

// lead returns how long before a tick's confirmation arrives its input must leave. A spectator sends none.
func (c *Client) lead() time.Duration {
	if c.player == wire.NoPlayer {
		return 0
	}
	return c.connection.link.RoundTrip()
}

func (c *Client) follow(m wire.Message) bool {
	const longestLag = 5 * 60 * 60 // ticks
	f := c.feed
	switch m := m.(type) {
	case *wire.Tick:
		m.Deltas.Apply(&f.inputs)
		f.ticks = append(f.ticks, confirmed{input: world.Input{Players: f.inputs, Commands: m.Commands}})
		f.clock.observeTick(f.newest(), c.now, c.lead())
		if len(f.ticks) > longestLag {
			c.Fail(errors.New("this machine has fallen five minutes behind the game"))
		}
	case *wire.Checksum:
		f.at(f.newest()).checksum = m
	case *wire.Edited:
		f.at(f.newest()).edited = m.Number
		if c.playing() && c.game.verified.Tick == f.newest() {
			c.forgetEdits(m.Number)
		}
	case *wire.Timing:
		f.clock.observeTiming(m)
	default:
		return false
	}
	return true
}

package client

import (
	"cmp"
	"time"

	"tumbledown/netplay/internal/link"
	"tumbledown/netplay/internal/play"
	"tumbledown/netplay/internal/wire"
)

// turnEvery is how long each guest leaves those before them in line to take over.
const turnEvery = 2 * time.Second

// succession is what a client knows of its host's going, and of the next one's coming.
type succession struct {
	term        wire.Term
	hostAddress string
	wokeAt      time.Time // when this machine last went on after a stall of its own

	hostQuit, hostFailed bool
	quitAt               time.Time // when a room last sent it on to another
	witnessed            bool      // another guest has come, having lost the host too

	newHost    bool   // it has had no frame of this host's yet
	cause      string // of the change of host, until the roster names the new one
	hostChange string
	stepDown   func() bool // a scout's
}

// successor returns who is to host if the host goes, or nil.
func (c *Client) successor() *wire.Seat {
	return c.seat(func(s *wire.Seat) bool { return s.Successor && (s.Player != c.player || c.game != nil) })
}

// place returns how many are to try before this client takes over, or −1 if it never does.
// A relay gives a room to only one, so with a relay all are in line.
func (c *Client) place() int {
	own := c.seat(func(s *wire.Seat) bool { return s.Player == c.player && !s.Host })
	switch {
	case c.ended || own == nil || c.game == nil || c.seat(isHost) == nil:
		return -1
	case own.Successor:
		return 0
	case !c.AsksRelay() || !c.options.Hello.CanHost:
		return -1
	}
	place := 1
	for _, s := range c.roster.Seats {
		if s.Player < c.player && !s.Host && !s.Successor && !s.Bot && !s.Away {
			place++
		}
	}
	return place
}

func (c *Client) outlivesHost() bool {
	return c.seat(isHost) != nil && c.successor() != nil || c.place() >= 0
}

// silent reports whether the room has said nothing for too long. After a stall here, its packets may only be unread.
func (c *Client) silent() bool { return c.silence() > redialAfter && c.now.Sub(c.wokeAt) > warnAfter/4 }

func (c *Client) hostGone() bool {
	return !c.ended && c.outlivesHost() && (c.hostQuit || c.silence() > askAfter)
}

// outlive reports whether the game goes on after a room's last message.
func (c *Client) outlive(m *wire.End) bool {
	switch {
	case m.Reason == wire.Moved && c.admitted:
		c.address = cmp.Or(c.locate(m.Address), c.address)
		for i := range c.roster.Seats {
			c.roster.Seats[i].Successor = false
		}
	case m.Reason != wire.Closed && m.Reason != wire.Failed || !c.outlivesHost():
		return false
	case c.connection.welcomed: // Else the roster may be too old to act on at once.
		c.hostQuit = true
		c.hostFailed = m.Reason == wire.Failed
		c.quitAt = c.now
	}
	return true
}

// AsksRelay reports whether it is to ask the relay for the room while it stands by. A relay that did not hear the host
// anyway would grant that at once, and lead the client's own dials back to itself.
func (c *Client) AsksRelay() bool { return c.options.Hello.Relayed && c.roster.Relayed }

// StandsBy reports whether the client is to listen for guests.
func (c *Client) StandsBy() bool {
	place := c.place()
	turn := time.Duration(place) * turnEvery
	switch {
	case place < 0:
		return false
	case c.hostQuit:
		return c.now.Sub(c.quitAt) >= turn
	}
	others := c.seat(func(s *wire.Seat) bool { return s.Player != c.player && !s.Host && !s.Bot }) != nil
	return (c.AsksRelay() || others) && c.silent() && c.silence() > redialAfter+turn
}

// StandbySecrets returns those that it stands by with. All who are in line ask a relay for the same one, the first.
func (c *Client) StandbySecrets() []string {
	if c.AsksRelay() {
		return c.access.Secrets[:1]
	}
	return c.access.Secrets
}

// KnownByPort reports whether the others will look for this client at the port of its connection.
// That must then be closed before it can stand by.
func (c *Client) KnownByPort() bool { return c.place() == 0 && c.roster.Successor != "" }

// Punches reports whether to dial an address from the port of its last connection too, which must then be closed.
// That is the port which the successor's router lets in. It waits until the connection can be of no more use.
func (c *Client) Punches(address string) bool {
	return address == c.locate(c.roster.Successor) && (c.hostQuit || c.silence() > goneAfter)
}

// Overhear takes a packet from somebody who has connected to it while it stands by.
func (c *Client) Overhear(packet []byte, now time.Time) {
	unanswered := link.New(func([]byte) {}, link.Options{MaxMessage: wire.MaxToRoom}, now)
	_ = unanswered.Receive(packet, now, witness{c}) // They send it again until a room has it.
}

// witness is a client as the link of such a guest sees it.
type witness struct{ *Client }

func (witness) Blob(_, _ []byte)  {}
func (witness) Unreliable([]byte) {}

// Message passes over a hello with a claim: that is the host itself, who is looking for this client.
func (c witness) Message(bytes []byte) {
	m, _ := wire.Decode(bytes)
	if hello, isHello := m.(*wire.Hello); isHello && hello.Claim == (wire.Claim{}) && c.StandsBy() {
		c.witnessed = true
	}
}

// TakesOver reports whether it is to host now, unasked. Granted says whether the relay has given it the room.
// Alone, it cannot tell the host's crash from an outage of its own.
func (c *Client) TakesOver(granted bool) bool {
	return c.StandsBy() && (c.hostQuit && c.place() == 0 || c.witnessed || granted && c.AsksRelay())
}

// CanTakeOver reports whether its player may choose to host, though nobody else is known to have lost the host.
func (c *Client) CanTakeOver() bool { return c.hostGone() && c.place() == 0 }

// Handover ends the client, and returns what a room needs to go on from all that was confirmed.
// Call it only if [Client.TakesOver] or [Client.CanTakeOver].
func (c *Client) Handover() play.Handover {
	g := c.game
	for g.desynced == nil && g.verified.Tick < g.feed.newest() {
		c.verify()
	}
	handover := play.Handover{
		Level: g.level, Frame: g.verified.Clone(), Inputs: g.confirmed, Roster: c.roster, Access: c.access,
		Term: c.term, Identity: c.options.Identity, Player: c.player,
		HostQuit: c.hostQuit, HostAddress: c.hostAddress,
	}
	handover.Inputs[c.player] = c.latch.Take()
	c.leaveChat()
	for _, line := range c.chat.waiting {
		handover.Chat = append(handover.Chat, line.Text)
	}
	c.stats.HostChanges++
	c.tell(c.fate() + " You are the host now.")
	c.Disconnect()
	c.Leave()
	return handover
}

// enter takes a connection's first welcome, which may be another host's.
func (c *Client) enter(term wire.Term) {
	n := c.connection
	if c.stepDown != nil && !c.stepDown() {
		c.Disconnect()
		c.Leave()
		return
	}
	if term != c.term && (c.admitted || c.stepDown != nil) {
		c.changeHost()
	}
	n.welcomed = true
	c.options.Hello.Claim = wire.Claim{}
	c.stepDown = nil
	c.term = term
	c.address = n.address
	c.hostAddress = play.AddressOf(n.conn)
	c.hostQuit = false
	c.witnessed = false
}

func (c *Client) changeHost() {
	c.edits = nil // Some may have landed, and the new host cannot know which.
	c.leaveChat()
	if c.download != nil {
		c.download.partial = partial{} // Another machine may compress it differently.
	}
	if len(c.connection.access.Banned) > 0 {
		c.send(&c.connection.access)
	}
	switch {
	case c.stepDown != nil:
		c.cause = "You were cut off, and the game went on elsewhere."
	case c.seat(isHost) != nil:
		c.cause = c.fate()
	default: // A server has started again.
		return
	}
	c.stats.HostChanges++
	c.newHost = true
	c.roster.Successor = ""
	for i := range c.roster.Seats {
		c.roster.Seats[i].Successor = false
	}
}

package client

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"time"

	"tumbledown/netplay/internal/link"
	"tumbledown/netplay/internal/play"
	"tumbledown/netplay/internal/wire"
)

// What a client does when it has heard nothing for so long.
const (
	warnAfter   = time.Second     // it tells its player
	redialAfter = 2 * time.Second // it tries a new connection, beside the old
	goneAfter   = 8 * time.Second // it turns to the successor, or if it never got in, gives up
	giveUpAfter = 2 * time.Minute // as the room does on its seat
)

// ErrRefused is how a dial fails when a server answers, but knows no such room and secret.
var ErrRefused = errors.New(
	"the server refused this invite: its secret is wrong or cut short, or its game has ended. Ask for a new one")

// ErrFull is why a client ends that wanted a seat, and found none free.
var ErrFull = errors.New("the room is full")

func (c *Client) silence() time.Duration {
	if c.connection == nil {
		return c.now.Sub(c.began)
	}
	return c.connection.link.Silence(c.now)
}

// successor returns who is to host if the host goes, or nil.
func (c *Client) successor() *wire.Seat {
	return c.seat(func(s *wire.Seat) bool { return s.Successor && (s.Player != c.player || c.game != nil) })
}

func (c *Client) seat(is func(*wire.Seat) bool) *wire.Seat {
	for i := range c.roster.Seats {
		if is(&c.roster.Seats[i]) {
			return &c.roster.Seats[i]
		}
	}
	return nil
}

func (c *Client) hostGone() bool {
	return !c.ended && c.successor() != nil && (c.hostQuit || c.silence() > goneAfter)
}

// CanTakeOver reports whether the host has gone, and this client is its successor.
func (c *Client) CanTakeOver() bool { return c.hostGone() && c.successor().Player == c.player }

// Dials returns the addresses that the client wants a connection to. Keep trying each for as long as it is listed.
func (c *Client) Dials() (addresses []string) {
	if c.ended {
		return nil
	}
	if !c.hostQuit && (!c.connected() || c.silence() > redialAfter) {
		addresses = append(addresses, c.address)
	}
	if !c.hostGone() || c.CanTakeOver() {
		return addresses
	}
	successor, err := netip.ParseAddrPort(c.roster.Successor)
	if err != nil {
		return addresses
	}
	if host, _, err := net.SplitHostPort(c.address); err == nil && successor.Addr().IsLoopback() {
		// The successor is on the host's machine.
		return append(addresses, net.JoinHostPort(host, strconv.Itoa(int(successor.Port()))))
	}
	return append(addresses, successor.String())
}

// Secret returns that of the room's invite, as far as the client knows.
func (c *Client) Secret() string { return c.access.Secret() }

// Secrets returns what to dial with: each is for when the one before it is refused.
// A successor who was away may not know the newest, but everyone knows the first.
func (c *Client) Secrets() []string { return slices.Compact([]string{c.Secret(), c.access.Secrets[0]}) }

// DialFailed takes the news that an address cannot lead to the room, however often it is tried.
func (c *Client) DialFailed(err error) {
	if c.connection == nil || errors.Is(err, ErrRefused) && c.successor() == nil && c.silence() > redialAfter {
		c.Fail(err)
	}
}

// NoteDialError takes a failure that is worth another try. If the room is never reached, it is given as the cause.
func (c *Client) NoteDialError(cause error) { c.dialError = cause }

// Connect takes a new connection. It returns what to hand its packets to, or nil if it is no longer wanted.
func (c *Client) Connect(conn play.Conn, address string, now time.Time) *Connection {
	c.now = now
	if len(c.Dials()) == 0 {
		conn.Close()
		return nil
	}
	c.Disconnect()
	if c.connection != nil {
		c.stats.Reconnects++
	}
	newHost := address != c.address || c.hostQuit
	c.keepPartial()
	if newHost {
		c.edits = nil // Some may have landed, and the new host cannot know which.
	}
	if newHost && c.download != nil {
		c.download.partial = partial{} // Another machine may compress it differently.
	}
	limits := link.Options{MaxMessage: wire.MaxToClient, MaxBlob: wire.MaxPacked}
	c.connection = &Connection{client: c, conn: conn, link: link.New(conn.Send, limits, now)}
	c.address = address
	c.hostQuit = false
	c.feed = nil
	c.snapshot = packedSnapshot{}
	c.sentEdit = 0
	hello := c.options.Hello
	hello.Signature = c.options.Identity.Sign(conn.Binding())
	if d := c.download; d != nil {
		d.asking = false
		if d.level != nil {
			hello.Has = d.hash
		}
	}
	c.send(&hello)
	if c.wantsSeat {
		c.send(&wire.TakeSeat{})
	}
	c.resendChat(newHost)
	if newHost && len(c.access.Banned) > 0 {
		c.send(&c.access)
	}
	c.connection.link.Flush(now)
	return c.connection
}

func (c *Client) watchConnection() {
	const ackFor = 100 * time.Millisecond // so that the room has the acknowledgement of its End
	if n := c.connection; c.connected() && !n.endedAt.IsZero() && c.now.Sub(n.endedAt) > ackFor {
		c.Disconnect()
	}
	switch silence := c.silence(); {
	case c.connected() && c.connection.link.Broken():
		c.Fail(errors.New("the server sent a message past the limit"))
	case c.connected() && c.connection.link.Blocked():
		c.Fail(fmt.Errorf("the way to %s drops packets of %d bytes, and the game cannot use smaller ones: "+
			"try another network, or without a VPN", c.address, link.ShortDatagram))
	case !c.admitted && c.now.Sub(c.began) > goneAfter && (c.connection == nil || silence > warnAfter):
		c.Fail(cmp.Or(c.dialError, fmt.Errorf("no answer from %s: "+
			"check the address, that the game is still hosted, and that its UDP port is open", c.address)))
	case silence <= giveUpAfter || c.CanTakeOver():
	case c.hostGone():
		c.Fail(fmt.Errorf("the host has gone, and %s's game cannot be reached: ask them for the new invite",
			c.successor().Name))
	default:
		c.Fail(fmt.Errorf("the connection to %s is lost", c.address))
	}
}

// end takes the room's last message.
func (c *Client) end(m *wire.End) {
	c.connection.endedAt = c.now
	roomEnded := m.Reason == wire.Closed || m.Reason == wire.Failed
	if roomEnded && c.successor() != nil && c.seat(isHost) != nil {
		c.hostQuit = true
		c.hostFailed = m.Reason == wire.Failed
		return
	}
	if m.Reason == wire.Full {
		holds := fmt.Sprint(m.Seats, " players")
		if m.Seats == 1 {
			holds = "one player"
		}
		c.Fail(fmt.Errorf("%w: it holds %s", ErrFull, holds))
		return
	}
	ours, theirs := c.options.Hello.Build, m.Build
	c.Fail(errors.New([...]string{
		wire.OtherBuild: fmt.Sprintf("the host has another build of the game (%s), and yours is %s: you need the same",
			describe(theirs), describe(ours)),
		wire.FullOfSpectators: "the room takes no more spectators",
		wire.Removed:          "the host has removed you from this game",
		wire.Replaced:         "you have joined this game again from somewhere else",
		wire.Closed:           "the host has ended the game",
		wire.OldInvite:        "the host has changed the invite: ask for the new one",
		wire.Failed:           "the game has ended by a fault on the host",
	}[m.Reason]))
}

func isHost(s *wire.Seat) bool { return s.Host }

func describe(b wire.Build) string {
	return fmt.Sprintf("simulation %d, schema %08x, protocol %d", b.Simulation, uint32(b.Schema), b.Protocol)
}

// Handover verifies all that was confirmed, and returns what a room needs to go on from there.
// Call it only if [Client.CanTakeOver].
func (c *Client) Handover() play.Handover {
	for g := c.game; g.desynced == nil && g.verified.Tick < g.feed.newest(); {
		c.verify()
	}
	return play.Handover{
		Level: c.game.level, Frame: c.game.verified.Clone(), Roster: c.roster, Access: c.access,
		Identity: c.options.Identity, Player: c.player, HostQuit: c.hostQuit,
	}
}

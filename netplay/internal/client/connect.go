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
	warnAfter   = time.Second             // it tells its player
	redialAfter = 1500 * time.Millisecond // it tries a new connection, beside the old, and turns to the successor
	// it says that the host may have gone, and a successor asks whether to take over
	askAfter    = 4 * time.Second
	goneAfter   = 8 * time.Second // it gives up, if it never got in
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

func (c *Client) seat(is func(*wire.Seat) bool) *wire.Seat {
	for i := range c.roster.Seats {
		if is(&c.roster.Seats[i]) {
			return &c.roster.Seats[i]
		}
	}
	return nil
}

// Dials returns the addresses that the client wants a connection to. Keep trying each for as long as it is listed.
func (c *Client) Dials() (addresses []string) {
	if c.ended || c.connected() && c.connection.endedAt.IsZero() && !c.silent() {
		return nil
	}
	if !c.hostQuit || c.options.Hello.Relayed {
		addresses = append(addresses, c.address)
	}
	if successor := c.successor(); successor != nil && successor.Player != c.player {
		if address := c.locate(c.roster.Successor); address != "" {
			addresses = append(addresses, address)
		}
	}
	return addresses
}

// locate returns where to dial somebody whom the host knows by an address, or "" if that is none.
func (c *Client) locate(known string) string {
	address, err := netip.ParseAddrPort(known)
	if err != nil || address.Addr().IsMulticast() || address.Addr().IsUnspecified() {
		return ""
	}
	if host, _, err := net.SplitHostPort(c.address); err == nil && address.Addr().IsLoopback() {
		return net.JoinHostPort(host, strconv.Itoa(int(address.Port()))) // They are on the host's machine.
	}
	return address.String()
}

// Secret returns that of the room's invite, as far as the client knows.
func (c *Client) Secret() string { return c.access.Secret() }

// Secrets returns what to dial with: each is for when the one before it is refused.
// A successor who was away may not know the newest, but everyone knows the first.
func (c *Client) Secrets() []string { return slices.Compact([]string{c.Secret(), c.access.Secrets[0]}) }

// DialFailed takes the news that an address cannot lead to the room, however often it is tried.
func (c *Client) DialFailed(err error) {
	if c.connection == nil || errors.Is(err, ErrRefused) && !c.outlivesHost() && c.silence() > redialAfter {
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
	c.keepPartial()
	limits := link.Options{MaxMessage: wire.MaxToClient, MaxBlob: wire.MaxPacked}
	c.connection = &Connection{
		client: c, conn: conn, address: address, access: c.access, link: link.New(conn.Send, limits, now),
	}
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
	case silence <= giveUpAfter || c.CanTakeOver() && !c.options.Unattended:
	case c.hostGone() && c.successor() != nil && !c.CanTakeOver():
		c.Fail(fmt.Errorf("the host has gone, and %s's game cannot be reached: ask them for the new invite",
			c.successor().Name))
	default:
		c.Fail(fmt.Errorf("the connection to %s is lost", c.address))
	}
}

// end takes the room's last message.
func (c *Client) end(m *wire.End) {
	c.connection.endedAt = c.now
	if c.outlive(m) {
		return
	}
	if m.Reason == wire.Full {
		holds := fmt.Sprint(m.Seats, " players")
		if m.Seats == 1 {
			holds = "1 player"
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
		wire.Rivalled:         "the game has another host",
		wire.Moved:            "the game has another host now: ask them for the invite",
	}[m.Reason]))
}

func isHost(s *wire.Seat) bool { return s.Host }

func describe(b wire.Build) string {
	return fmt.Sprintf("simulation %d, schema %08x, protocol %d", b.Simulation, uint32(b.Schema), b.Protocol)
}

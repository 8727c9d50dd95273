// Package client is a guest's side of the protocol: it fetches the level, verifies the ticks that the room confirms,
// and predicts those that it has not. It is a state machine that is handed packets and the time, by one goroutine at a
// time. It imports content, link, play and wire, and no feature.
package client

import (
	"errors"
	"slices"
	"time"

	"tumbledown/assets"
	"tumbledown/netplay/internal/content"
	"tumbledown/netplay/internal/link"
	"tumbledown/netplay/internal/play"
	"tumbledown/netplay/internal/wire"
	"tumbledown/sim/action"
	"tumbledown/sim/world"
)

// Options says who the client is and where it goes.
type Options struct {
	Address  string
	Secret   string
	Identity wire.Identity
	Hello    wire.Hello // but for Build, Signature and Has
	Game     *assets.Game
	Cache    content.Cache
	Reports  string // a folder, or empty

	Unattended bool // nobody would answer if it asked whether to take over
}

// Stats is what a client has been through.
type Stats struct {
	JoinTime, Stalled, LongestStall time.Duration
	Depth, Rollbacks, MaxRollback   int
	ChecksumsCompared, Desyncs      int
	Reconnects, Dropped             int
	HostChanges                     int
}

// Client is one guest.
type Client struct {
	options Options
	hooks   play.Hooks
	scene   *play.Scene
	now     time.Time
	began   time.Time
	due     time.Time // of the next update

	connection *Connection // the latest, even when it is silent or over; nil before the first
	address    string      // of the room that was last reached
	dialError  error       // why there may be no answer
	ended      bool
	err        error
	succession

	admitted  bool // a room has welcomed it
	player    int  // or wire.NoPlayer
	wantsSeat bool // it is a spectator who has asked for one
	roster    wire.Roster
	audience  wire.Audience
	access    wire.Access
	pings     wire.Pings
	download  *download
	recorded  *content.Level // of the last segment that Verified was given
	feed      *feed          // nil until the room begins one
	snapshot  packedSnapshot
	game      *game // nil until the first snapshot; it stays, to be shown, while the next is awaited

	latch      play.InputLatch
	delay      world.Tick
	edits      []wire.Edit // that no verified tick has answered
	lastEdit   uint32
	sentEdit   uint32
	chat       chat
	advancedAt time.Time // when the scene last moved on
	report     string
	reportFile string
	stats      Stats
}

// New returns a client that is not yet connected: see [Client.Dials].
func New(options Options, hooks play.Hooks, scene *play.Scene, now time.Time) *Client {
	options.Hello.Build = content.BuildOf(options.Game)
	return &Client{
		options: options, hooks: hooks, scene: scene, now: now, began: now, due: now,
		address: options.Address, access: wire.Access{Secrets: []string{options.Secret}}, player: wire.NoPlayer,
	}
}

// Due returns when [Client.Update] is next needed.
func (c *Client) Due() time.Time { return c.due }

// Update runs the ticks that are due, and sends what follows from them.
func (c *Client) Update(now time.Time) {
	c.now = now
	if now.Before(c.due) {
		return
	}
	if now.Sub(c.due) > warnAfter/2 {
		c.wokeAt = now
	}
	c.watchConnection()
	c.restore()
	switch {
	case c.playing():
		c.advance()
	case c.coasting():
		c.coast()
	default:
		c.due = now.Add(wire.TickLength)
	}
	if c.connected() {
		c.sendEdits()
		c.sendChat()
		c.connection.link.Flush(now)
	}
}

func (c *Client) playing() bool {
	return !c.ended && c.game != nil && c.game.feed == c.feed && c.connected()
}

// TakeSeat asks for a seat for a spectator. Once [Status] no longer says WantsSeat, it has one, or none was free.
func (c *Client) TakeSeat() {
	if c.options.Hello.Spectate && !c.wantsSeat {
		c.wantsSeat = true
		c.send(&wire.TakeSeat{})
	}
}

func (c *Client) mayTalk() bool { return c.player != wire.NoPlayer || c.audience.Heard }

// Hold sets the player's input.
func (c *Client) Hold(input action.State, tapped action.Buttons) { c.latch.Hold(input, tapped) }

// SetDelay sets by how many ticks the player's own input is shown late, which makes as many fewer to predict.
func (c *Client) SetDelay(ticks int) { c.delay = world.Tick(ticks) }

// Say sends a voice packet.
func (c *Client) Say(packet []byte, now time.Time) {
	c.now = now
	if c.playing() && c.mayTalk() && len(packet) <= wire.MaxVoice {
		c.connection.link.SendUnreliable(packet)
	}
}

// MayEdit says why an edit would not be sent, if so.
func (c *Client) MayEdit(path, value string) error {
	const mostWaiting = 1024
	switch {
	case c.options.Hello.Spectate:
		return errors.New("a spectator may not edit")
	case !c.roster.GuestsEdit:
		return errors.New("only the host may edit, unless the host allows others")
	case len(path)+len(value) > wire.MaxEdit:
		return errors.New("a guest's edit is at most 8 KiB")
	case len(c.edits) >= mostWaiting:
		return errors.New("too many edits are waiting for the host")
	}
	return nil
}

// Edit asks the room for a command.
func (c *Client) Edit(path, value string) {
	if last := len(c.edits) - 1; last >= 0 && c.edits[last].Path == path && c.edits[last].Number > c.sentEdit {
		c.edits = c.edits[:last] // A drag is one edit a tick.
	}
	c.lastEdit++
	c.edits = append(c.edits, wire.Edit{Number: c.lastEdit, Path: path, Value: value})
}

// Waiting returns the edits that the scene does not show yet.
func (c *Client) Waiting() (commands []world.Command) {
	for _, edit := range c.edits {
		commands = append(commands, world.Command{Kind: world.Set, Path: edit.Path, Value: edit.Value})
	}
	return commands
}

func (c *Client) sendEdits() {
	for i := range c.edits {
		if c.playing() && c.edits[i].Number > c.sentEdit {
			c.sentEdit = c.edits[i].Number
			c.send(&c.edits[i])
		}
	}
}

func (c *Client) forgetEdits(upTo uint32) {
	c.edits = slices.DeleteFunc(c.edits, func(edit wire.Edit) bool { return edit.Number <= upTo })
}

func (c *Client) send(m wire.Message) {
	if c.connected() {
		c.connection.link.Send(wire.Encode(m))
	}
}

// Leave gives up the seat, if it has one.
// Go on calling [Client.Update] until [Client.Drained], so that the room hears.
func (c *Client) Leave() { c.Fail(nil) }

// Fail is [Client.Leave] for a cause, unless it has ended already.
func (c *Client) Fail(err error) {
	if !c.ended {
		c.send(&wire.Bye{})
		c.stats = c.Stats()
		c.ended = true
		c.err = err
	}
}

// Drained reports whether the room has acknowledged all that was sent, or never will.
func (c *Client) Drained() bool { return !c.connected() || c.connection.link.Backlog() == 0 }

// Connection is one of the connections that a client makes in its life.
type Connection struct {
	client   *Client
	conn     play.Conn
	address  string
	access   wire.Access // that the client came with
	link     *link.Link
	chatted  uint32 // the number of the last line that it has carried
	welcomed bool
	over     bool
	endedAt  time.Time // when the room said End
}

// Receive takes a packet.
func (n *Connection) Receive(packet []byte, now time.Time) {
	n.client.now = now
	if !n.over && n.link.Receive(packet, now, handler{n.client}) != nil {
		n.client.stats.Dropped++
	}
}

func (c *Client) connected() bool { return c.connection != nil && !c.connection.over }

// Disconnect closes the connection, if there is one, without telling the room.
func (c *Client) Disconnect() {
	if c.connected() {
		c.connection.over = true
		c.connection.conn.Close()
	}
}

package room

import (
	"slices"
	"time"

	"golang.org/x/time/rate"

	"tumbledown/netplay/internal/link"
	"tumbledown/netplay/internal/play"
	"tumbledown/netplay/internal/wire"
)

const (
	maxBacklog = wire.MaxToClient // bytes
	dropAfter  = 10 * time.Second // of silence, or with no hello
	lingerFor  = 2 * time.Second  // to say why it is sent away
)

// Peer is one connection to a room. It may hold a seat. One that holds none is a spectator: it follows the game, but
// is not in the roster, has no avatar, may not play or edit, and is heard only if the host allows it.
type Peer struct {
	room  *Room
	conn  play.Conn
	link  *link.Link
	hello *wire.Hello
	id    wire.ID
	seat  *seat // or nil
	stage stage
	since time.Time // when it connected, or was dismissed

	spectator *speaker // or nil
	uninvited bool     // it has watched since before a player's removal, and is not given the new invite

	wanted    bool         // it has asked for files in this epoch
	snapshot  *wire.Resync // that it is owed
	snapshots *rate.Limiter
	inputs    inputs
	edited    uint32 // as it was last told
}

type stage uint8

const (
	greeting  stage = iota
	fetching        // the level
	waiting         // for its turn to be sent a snapshot
	following       // the ticks
	dismissed
	gone
)

// Connect takes a new connection. Hand its packets to [Peer.Receive].
func (r *Room) Connect(conn play.Conn, now time.Time) *Peer {
	p := &Peer{room: r, conn: conn, since: now, snapshots: rate.NewLimiter(1, 4)}
	p.link = link.New(conn.Send, link.Options{MaxMessage: wire.MaxToRoom, Coalesce: true}, now)
	r.now = now
	const passing = 32 // connections that are on their way in or out
	if len(r.peers) >= r.capacity.Seats+r.capacity.Spectators+passing {
		p.stage = gone
		r.counters.Dropped++
		conn.Close()
		return p
	}
	r.peers = append(r.peers, p)
	if r.closed {
		p.dismiss(r.closeReason)
	}
	return p
}

// Receive takes a packet.
func (p *Peer) Receive(packet []byte, now time.Time) {
	p.room.now = now
	if p.stage != gone && p.link.Receive(packet, now, handler{p}) != nil {
		p.room.counters.Dropped++
	}
}

func (p *Peer) address() string     { return p.conn.RemoteAddr().String() }
func (p *Peer) following() bool     { return p.stage == following }
func (p *Peer) send(m wire.Message) { p.link.Send(wire.Encode(m)) }

// admitted yields the peers that have been welcomed and not sent away, with a seat or without.
func (r *Room) admitted(yield func(*Peer) bool) {
	for _, p := range r.peers {
		if p.stage > greeting && p.stage < dismissed && !yield(p) {
			return
		}
	}
}

// handler is a peer as its link sees it.
type handler struct{ *Peer }

func (handler) Blob(_, _ []byte) {}

func (p handler) Unreliable(packet []byte) {
	if !p.following() || !p.mayTalk() || !p.room.forward(p.speaker(), packet) {
		p.room.counters.Dropped++
	}
}

func (p handler) Message(bytes []byte) {
	if p.stage >= dismissed {
		return
	}
	if m, err := wire.Decode(bytes); err != nil || !p.handle(m) {
		p.room.counters.Dropped++
	}
}

// handle acts on a message, and reports whether it was one that the client may send.
func (p *Peer) handle(m wire.Message) bool {
	if hello, isHello := m.(*wire.Hello); isHello || p.stage == greeting {
		return isHello && p.stage == greeting && p.greet(hello)
	}
	return p.handleAfterHello(m)
}

func (p *Peer) handleAfterHello(m wire.Message) bool {
	switch m := m.(type) {
	case *wire.Input:
		return p.seat != nil && p.takeInput(m)
	case *wire.Started:
		p.inputs = inputs{epoch: m.Epoch}
	case *wire.Edit:
		return p.seat != nil && p.takeEdit(m)
	case *wire.Chat:
		return p.takeChat(m)
	case *wire.TakeSeat:
		if p.seat != nil {
			return false
		}
		p.answerTakeSeat()
	case *wire.Want:
		return m.Epoch != p.room.epoch || p.sendFiles(m.Files, m.From)
	case *wire.Ready:
		return m.Epoch != p.room.epoch || p.ready()
	case *wire.Resync:
		return m.Epoch != p.room.epoch || p.resync(m)
	case *wire.Access:
		return p.room.catchUp(m)
	case *wire.Bye:
		if p.seat != nil {
			p.room.freeSeat(p.seat, "quit")
		}
		p.dismiss(wire.Closed)
	default:
		return false
	}
	return true
}

// dismiss tells a client why it is sent away. Its seat stays, unless that has been freed.
func (p *Peer) dismiss(reason wire.Reason) {
	if p.stage < dismissed {
		p.link.DropBlobs()
		p.send(&wire.End{
			Reason: reason, Build: p.room.level.Build, Seats: p.room.capacity.Seats, Address: p.room.movedTo,
		})
		p.stage = dismissed
		p.since = p.room.now
		p.unseat()
	}
}

func (p *Peer) unseat() {
	p.stopSpectating()
	if s := p.seat; s != nil {
		s.peer = nil
		s.leftAt = p.room.now
		p.seat = nil
		p.room.newRoster = true
	}
}

// flush sends what is due, but nothing shortly before a drop:
// a client that heard it would stop dialling, and wait on a dead connection.
func (p *Peer) flush() {
	const silentAfter = dropAfter - 2*time.Second // which leaves time for the answer to its last packet
	if now := p.room.now; p.stage == dismissed || p.link.Silence(now) < silentAfter {
		p.link.Flush(now)
	}
}

func (p *Peer) over() bool {
	switch age := p.room.now.Sub(p.since); p.stage {
	case greeting:
		return age > dropAfter || p.link.Broken()
	case dismissed:
		return age > lingerFor || p.link.Backlog() == 0
	}
	return p.link.Silence(p.room.now) > dropAfter || p.link.Backlog() > maxBacklog || p.link.Broken()
}

// dropPeers closes the connections that are over.
func (r *Room) dropPeers() {
	r.peers = slices.DeleteFunc(r.peers, func(p *Peer) bool {
		if !p.over() {
			return false
		}
		if p.seat != nil {
			r.hooks.Log.Info("player dropped", "player", p.seat.Player, "name", p.seat.Name)
		}
		p.unseat()
		p.stage = gone
		p.conn.Close()
		return true
	})
}

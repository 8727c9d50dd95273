// Package room is the server's side of the protocol: it owns the clock, confirms each tick's inputs, and simulates
// the verified frame. It is a state machine that is handed packets and the time, by one goroutine at a time.
// It imports content, link, play, relay and wire, and no feature.
package room

import (
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"tumbledown/netplay/internal/content"
	"tumbledown/netplay/internal/play"
	"tumbledown/netplay/internal/wire"
	"tumbledown/sim/replay"
	"tumbledown/sim/world"
)

const (
	checksumEvery = 30 // ticks
	timingEvery   = 6
	pingsEvery    = 120
)

// Room is a match, its seats, and the connections that follow it.
type Room struct {
	hooks play.Hooks
	now   time.Time
	due   time.Time // of the next tick; zero until the clock starts

	level    *content.Level
	epoch    wire.Epoch
	frame    *world.Frame
	inputs   wire.Inputs     // that made frame
	commands []world.Command // for the next tick
	segment  *replay.Segment // that Verified has not been given yet
	recorded *content.Level  // of the last that it has
	// checkpoints are the last frames whose checksums were sent, for a client whose own differs to compare with.
	checkpoints [3]*world.Frame

	capacity     wire.Capacity
	seats        []*seat // by player number; nil if free
	host         *seat   // the player in this process; nil in a dedicated server
	scene        *play.Scene
	identity     wire.Identity // the host's
	access       wire.Access
	told         wire.Access // as the guests have it
	secretMadeAt time.Time
	guestsEdit   bool
	newRoster    bool
	peers        []*Peer
	lines        []wire.Said // the last of the chat
	serial       uint32      // of the newest
	succession
	registration

	// A connection's own limit on snapshots starts afresh with each new one, so these hold for all together.
	playerSnapshots, spectatorSnapshots *rate.Limiter

	audience

	closed      bool
	closeReason wire.Reason
	err         error
	counters    Counters
}

// Counters is what a room has done so far.
type Counters struct {
	Joins, Rejoins, Desyncs, LateInputs, Dropped int
}

func newRoom(capacity wire.Capacity, hooks play.Hooks, scene *play.Scene, access wire.Access) *Room {
	return &Room{
		capacity: capacity, seats: make([]*seat, capacity.Seats), hooks: hooks, scene: scene, access: access,
		told:               access,
		succession:         succession{term: wire.Term{Room: rand.Uint64()}},
		playerSnapshots:    rate.NewLimiter(8, 2*capacity.Seats),
		spectatorSnapshots: rate.NewLimiter(2, 4),
	}
}

// New returns a room with nobody in it.
func New(level *content.Level, capacity wire.Capacity, hooks play.Hooks) *Room {
	r := newRoom(capacity, hooks, nil, wire.Access{Secrets: []string{wire.NewSecret()}})
	r.ChangeLevel(level)
	return r
}

// Host is a player in the room's own process.
type Host struct {
	Name     string
	Identity wire.Identity
	Scene    *play.Scene // in which the room shows them the game
}

// NewHosted returns a room in which a host is player 0.
func NewHosted(level *content.Level, capacity wire.Capacity, hooks play.Hooks, host Host) *Room {
	r := newRoom(capacity, hooks, host.Scene, wire.Access{Secrets: []string{wire.NewSecret()}})
	r.identity = host.Identity
	r.host = r.addSeat(wire.Seat{Name: host.Name, ID: host.Identity.ID(), Host: true})
	r.ChangeLevel(level)
	return r
}

// ChangeLevel starts a level from tick 0, or starts the same one again. Everyone keeps their seat.
func (r *Room) ChangeLevel(level *content.Level) {
	r.commands = nil
	segment, f := level.Segment(), level.Start()
	if r.host != nil && r.host.Player == 0 {
		_ = f.Apply(world.Command{Kind: world.Join}) // There is always a player 0.
		segment.Players = 1
	}
	r.begin(level, f, segment)
}

func (r *Room) begin(level *content.Level, f *world.Frame, segment *replay.Segment) {
	r.level = level
	r.frame = f
	r.segment = segment
	r.inputs = wire.Inputs{}
	r.epoch++
	clear(r.checkpoints[:])
	if r.scene != nil {
		r.scene.Start(level, f)
	}
	for s := range r.seated {
		s.forgetInputs()
		if s == r.host || s.Bot { // A guest joins once they follow the game.
			r.join(s.Player)
		}
	}
	for p := range r.admitted {
		p.offerLevel()
	}
}

// KeepSecret gives a room that nobody has joined yet the secret that it had in an earlier run.
func (r *Room) KeepSecret(secret string) {
	r.access.Secrets = []string{secret}
	r.publishAccess()
}

// Reopen makes an empty room as good as new, with another secret. It reports whether the room was empty.
func (r *Room) Reopen() bool {
	if r.closed || r.occupied() {
		return false
	}
	for _, p := range r.peers {
		p.dismiss(wire.OldInvite)
	}
	r.KeepSecret(wire.NewSecret())
	r.ChangeLevel(r.level)
	return true
}

// Level returns the level that is being played.
func (r *Room) Level() *content.Level { return r.level }

// Frame returns the last tick.
func (r *Room) Frame() *world.Frame { return r.frame }

// Counters returns what the room has done so far.
func (r *Room) Counters() Counters { return r.counters }

// Due returns when [Room.Update] is next needed.
func (r *Room) Due() time.Time { return r.due }

// Err returns what a hook failed with. That closed the room.
func (r *Room) Err() error { return r.err }

// StopClock stops the clock, which starts afresh at the next [Room.Update].
func (r *Room) StopClock() { r.due = time.Time{} }

// Update runs the ticks that are due, and sends what follows from them. An empty room stands still.
func (r *Room) Update(now time.Time) {
	// After a long stall the game loses time, rather than stall again to catch up.
	longestCatchUp := time.Second / 4
	if len(r.peers) > 0 {
		longestCatchUp = time.Second / 2
	}
	r.now = now
	if r.due.IsZero() {
		r.due = now.Add(wire.TickLength)
	}
	r.Announce()
	if now.Before(r.due) {
		return
	}
	if now.Sub(r.due) > longestCatchUp {
		r.due = now.Add(-longestCatchUp)
	}
	r.dropPeers()
	if !r.closed {
		r.watchSeats()
		r.sendSnapshots()
	}
	for ; !now.Before(r.due); r.due = r.due.Add(wire.TickLength) {
		if !r.closed && (r.occupied() || slices.ContainsFunc(r.peers, (*Peer).following)) {
			r.Step()
		}
	}
	r.watchSuccessor()
	if r.newRoster {
		r.sendRoster()
	}
	if r.newAudience {
		r.sendAudience()
	}
	for _, p := range r.peers {
		p.flush()
	}
}

// occupied reports whether the room has a player, or a command that no tick has taken, such as the last one's Leave.
func (r *Room) occupied() bool {
	return slices.ContainsFunc(r.seats, func(s *seat) bool { return s != nil }) || len(r.commands) > 0
}

// Announce gives the Verified hook the first frame of an epoch, unless it has had it.
func (r *Room) Announce() {
	if segment := r.segment; segment != nil && !r.closed {
		segment.SameLevel = r.recorded == r.level
		r.segment = nil
		r.recorded = r.level
		r.report(play.Tick{
			Frame: r.frame, Segment: segment, Level: r.level.Assets, Start: r.level.Start(),
			NewHost: r.term.Number > 0 && r.epoch == 1,
		})
	}
}

func (r *Room) report(tick play.Tick) {
	if r.hooks.Verified != nil {
		r.fail(r.hooks.Verified(tick))
	}
}

func (r *Room) fail(err error) {
	if err == nil || r.closed {
		return
	}
	r.err = err
	if errors.Is(err, play.ErrQuit) {
		r.Close(wire.Closed)
		return
	}
	r.hooks.Log.Error("fault", "cause", err)
	r.Close(wire.Failed)
}

// Step runs one tick, whatever the time.
func (r *Room) Step() {
	r.Announce()
	input := world.Input{Commands: r.commands}
	for s := range r.seated {
		input.Players[s.Player] = r.inputOf(s)
	}
	r.commands = nil
	if r.host != nil && r.hooks.Pilot != nil && !r.closed {
		r.fail(r.hooks.Pilot(r.frame, r.host.Player, &input))
		for i, command := range input.Commands {
			input.Commands[i].Value = r.level.Assets.Alias(command.Value)
		}
	}
	if r.closed {
		return
	}
	if r.scene != nil {
		r.scene.Previous.CopyFrom(r.frame)
	}
	r.hooks.BeforeStep(&input)
	refused := r.frame.Step(&input)
	if r.scene != nil {
		r.scene.Events = append(r.scene.Events, r.frame.Events()...)
		r.scene.Changed()
	}
	r.confirm(&input)
	r.report(play.Tick{Frame: r.frame, Input: &input, Refused: refused})
}

// confirm tells the guests of the tick that has just been run.
func (r *Room) confirm(input *world.Input) {
	deltas := wire.AllBetween(&r.inputs, &input.Players)
	r.inputs = input.Players
	if !slices.ContainsFunc(r.peers, (*Peer).following) {
		return
	}
	messages := [][]byte{wire.Encode(&wire.Tick{Deltas: deltas, Commands: input.Commands})}
	if r.frame.Tick%checksumEvery == 0 {
		messages = append(messages, wire.Encode(&wire.Checksum{Sum: r.frame.Checksum()}))
		kept := &r.checkpoints[int(r.frame.Tick/checksumEvery)%len(r.checkpoints)]
		if *kept == nil {
			*kept = world.NewFrame(r.frame.Library())
		}
		(*kept).CopyFrom(r.frame)
	}
	if r.frame.Tick%pingsEvery == 0 {
		pings := r.Pings()
		messages = append(messages, wire.Encode(&pings))
	}
	for _, p := range r.peers {
		if p.following() {
			p.confirm(messages)
		}
	}
}

// Close sends everyone away. Go on calling [Room.Update] until [Room.Drained], so that they hear why.
func (r *Room) Close(reason wire.Reason) {
	if !r.closed {
		r.closed = true
		r.closeReason = reason
		if r.withholds() {
			r.publishAccess()
		}
		r.watchSuccessor()
		r.sendRoster() // All must agree on the successor.
	}
	for _, p := range r.peers {
		p.dismiss(r.closeReason)
	}
}

// Closed reports whether it has sent everyone away.
func (r *Room) Closed() bool { return r.closed }

// Drained reports whether nobody is connected.
func (r *Room) Drained() bool { return len(r.peers) == 0 }

// Package play has what a room and a client have in common: the hooks and connections that they are handed,
// and the scene in which they show the game. It imports assets, content, wire and sim's core.
package play

import (
	"log/slog"
	"net"

	"tumbledown/assets"
	"tumbledown/netplay/internal/content"
	"tumbledown/netplay/internal/wire"
	"tumbledown/sim/action"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/replay"
	"tumbledown/sim/world"
)

// Hooks is how a room or a client reaches its owner. Only Work and Log must be set.
type Hooks struct {
	// Work runs a slow job beside the game, and later calls what that returns, in turn with every other call.
	Work     func(job func() (done func()))
	Pilot    func(f *world.Frame, player int, input *world.Input) error
	Bot      Bot
	Stepping func(*world.Input)
	Verified func(Tick) error
	Hear     func(speaker int, packet []byte)
	Read     func(*wire.Said)
	Log      *slog.Logger
}

// Bot returns a player's input for the tick that follows f, or reports that no bot plays in that frame's level.
// A room asks it for each bot's seat, and for each player who is away.
type Bot func(f *world.Frame, player int) (input action.State, plays bool)

// BeforeStep gives an input to the Stepping hook, if there is one.
func (h *Hooks) BeforeStep(input *world.Input) {
	if h.Stepping != nil {
		h.Stepping(input)
	}
}

// Tell logs a line of chat, and gives it to the Read hook, if there is one.
func (h *Hooks) Tell(line *wire.Said) {
	h.Log.Info("chat", "player", line.Player, "name", line.Name, "text", line.Text)
	if h.Read != nil {
		h.Read(line)
	}
}

// Tick is a verified frame, and how it came about.
type Tick struct {
	Frame *world.Frame
	// Segment is set when the frame does not follow from the last: at the start, after a restart
	// or a change of level, and on a guest after each snapshot. Then there is no Input.
	Segment *replay.Segment
	Level   *assets.Level // set with Segment
	Start   *world.Frame  // set with Segment: the level as loaded, which the hook may keep
	NewHost bool          // set with Segment: the game goes on under another host, perhaps from some seconds earlier
	Input   *world.Input
	Refused []world.Refusal
}

// Correction is how far a body jumped when a guess turned out wrong. Drawn at its position
// plus Shift, and at Turn times its orientation, it would be where it would have been.
type Correction struct {
	Entity ecs.Entity
	Shift  geom.Vec3
	Turn   geom.Quat
}

// Scene is what there is to draw. The owner empties Events and Corrections as it takes them.
type Scene struct {
	Level           *content.Level
	Previous, Frame *world.Frame // nil before the first
	Epoch           int          // counts the times that Frame did not follow from the last
	Changes         int          // counts the times that anything changed
	Events          []world.Event
	Corrections     map[ecs.Entity]Correction
}

// Start shows a frame that does not follow from the last.
func (s *Scene) Start(level *content.Level, f *world.Frame) {
	*s = Scene{
		Level: level, Previous: f.Clone(), Frame: f, Epoch: s.Epoch + 1, Changes: s.Changes + 1,
		Corrections: map[ecs.Entity]Correction{},
	}
}

// Changed notes a change, and forgets the oldest events if nobody takes them.
func (s *Scene) Changed() {
	const most = 1024
	s.Changes++
	if len(s.Events) > 2*most {
		s.Events = s.Events[:copy(s.Events, s.Events[len(s.Events)-most:])]
	}
}

// Conn is a connection that carries packets.
type Conn interface {
	// Send must not block, or keep the packet.
	Send(packet []byte)
	// Binding is the same at both ends, and differs on every other connection.
	Binding() []byte
	// Secret is that of the invite by which it was made.
	Secret() string
	// RemoteAddr is where packets are sent at present.
	RemoteAddr() net.Addr
	Close()
}

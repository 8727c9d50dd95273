package world

import (
	"errors"
	"fmt"

	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
)

// CommandKind says what a [Command] does.
type CommandKind uint8

// The kinds of command.
const (
	Join CommandKind = iota
	Leave
	Set
)

// Command is a join, a leave or an edit. As part of the input, it is rolled back and recorded like any other.
type Command struct {
	Kind        CommandKind
	Player      int    // who joins or leaves
	Path, Value string // what to set, such as "crate.body.mass", and the JSON to set it to
}

// Refusal is why one of a tick's commands changed nothing.
type Refusal struct {
	Command int // its index
	Cause   error
}

// The signals for players who come and go, by number. Joining twice, or leaving twice, must do nothing.
var (
	Joining = newVitalSignal[int]()
	Leaving = newVitalSignal[int]()
)

// EditRequest is a [Set] command on its way to package edit, which answers in Err.
type EditRequest struct {
	Path, Value string
	Err         error
}

var errNoEdits = errors.New("this game has no system that takes edits")

// Edit is what an edit did to an entity, for systems that must keep other entities in step with it.
type Edit struct {
	Entity  ecs.Entity
	Moved   geom.Vec3 // the change in its position
	Speeded geom.Vec3 // the change in its velocity
	Turned  bool
}

// The signals of an edit.
var (
	// Editing asks for one.
	Editing = newVitalSignal[*EditRequest]()
	// Edited is raised after one has changed an entity.
	Edited = newVitalSignal[Edit]()
)

// Rewound is raised on a frame of the past, before a game goes on from there.
var Rewound = newVitalSignal[struct{}]()

// Apply carries out a command at once. [Frame.Step] calls it; call it yourself only to set up tick 0.
func (f *Frame) Apply(command Command) error {
	switch {
	case command.Kind == Set:
		request := EditRequest{command.Path, command.Value, errNoEdits}
		Editing.Raise(f, &request)
		return request.Err
	case command.Player < 0 || command.Player >= MaxPlayers:
		return fmt.Errorf("there is no player %d: a match has room for %d", command.Player, MaxPlayers)
	case command.Kind == Join && f.Avatar(command.Player) != 0: // A handler could not tell them from a newcomer.
	case command.Kind == Join:
		Joining.Raise(f, command.Player)
	case command.Kind == Leave:
		Leaving.Raise(f, command.Player)
	default:
		return fmt.Errorf("there is no command of kind %d", command.Kind)
	}
	return nil
}

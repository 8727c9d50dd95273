package world

import (
	"fmt"

	"tumbledown/sim/action"
)

// MaxPlayers is how many players a match has room for.
const MaxPlayers = 16

// Input is all that reaches the simulation from outside in one tick.
type Input struct {
	Players  Players
	Commands []Command
}

// Players is every player's input, by number.
type Players [MaxPlayers]action.State

// The buttons that have had their bits from the first. A feature gets one of its own from [action.NewButton].
const (
	Jump action.Buttons = 1 << iota
	Sprint
	Grab
	Kick
)

// Input returns a player's input for the tick being stepped. Between steps, and while a level loads, it is zero.
func (f *Frame) Input(player int) action.State {
	if f.input == nil {
		return action.State{}
	}
	return f.input.Players[player]
}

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

// Apply carries out a command at once. [Frame.Step] calls it; call it yourself only to set up tick 0.
func (f *Frame) Apply(command Command) error {
	switch {
	case command.Kind == Set:
		return f.edit(command.Path, command.Value)
	case command.Player < 0 || command.Player >= MaxPlayers:
		return fmt.Errorf("there is no player %d: a match has room for %d", command.Player, MaxPlayers)
	case command.Kind == Join:
		Joining.Raise(f, command.Player)
	case command.Kind == Leave:
		Leaving.Raise(f, command.Player)
	default:
		return fmt.Errorf("there is no command of kind %d", command.Kind)
	}
	return nil
}

package world

import (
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

package world

import (
	"fmt"

	"tumbledown/sim/geom"
)

// MaxPlayers is how many players a match has room for.
const MaxPlayers = 16

// Input is all that reaches the simulation from outside in one tick.
type Input struct {
	Players  [MaxPlayers]PlayerInput
	Commands []Command
}

// PlayerInput is one player's hands. It holds only integers, so it is the same wherever it travels.
type PlayerInput struct {
	Right, Forward int8  // the move, in 127ths
	Yaw, Pitch     int16 // the look, in 65536ths of a turn
	Looks          bool  // false leaves the look as it is
	Buttons        Buttons
}

// Buttons is a set of buttons.
type Buttons uint8

// The buttons.
const (
	Jump Buttons = 1 << iota
	Sprint
	Grab
	Kick
)

const moveSteps, stepsPerDegree = 127, 65536.0 / 360

// SetMove sets the move, relative to the yaw. One longer than 1 is shortened.
func (p *PlayerInput) SetMove(right, forward float32) {
	move := geom.V(right, 0, forward).Limit(1).Scale(moveSteps)
	p.Right, p.Forward = int8(geom.Round(move.X)), int8(geom.Round(move.Z))
}

// Move returns the move in the space of a character: X is to its right and −Z ahead. Its length is at most 1.
func (p PlayerInput) Move() geom.Vec3 {
	return geom.V(float32(p.Right)/moveSteps, 0, float32(-int(p.Forward))/moveSteps).Limit(1)
}

// SetLook sets the look, in degrees. Yaw wraps, and pitch stops at straight up or down.
func (p *PlayerInput) SetLook(yaw, pitch float32) {
	p.Yaw = int16(geom.Round(yaw * stepsPerDegree))
	p.Pitch = int16(geom.Round(geom.Clamp(pitch, -90, 90) * stepsPerDegree))
	p.Looks = true
}

// Look returns the look, in degrees.
func (p PlayerInput) Look() (yaw, pitch float32) {
	const degreesPerStep = 1 / stepsPerDegree
	return float32(float32(p.Yaw) * degreesPerStep), float32(float32(p.Pitch) * degreesPerStep)
}

// Input returns a player's input for the tick being stepped. Between steps, and while a level loads, it is zero.
func (f *Frame) Input(player int) PlayerInput {
	if f.input == nil {
		return PlayerInput{}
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

// Obey carries out a command at once. [Frame.Step] calls it; call it yourself only to set up tick 0.
func (f *Frame) Obey(command Command) error {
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

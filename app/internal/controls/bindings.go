package controls

import (
	"fmt"
	"slices"
	"strings"
)

// Action is something that can be bound.
type Action uint8

// The actions.
const (
	Forward Action = iota
	Back
	Left
	Right
	Jump
	Sprint
	Grab
	Kick
	Talk
	Mute
	Inspector
	Network
	Pause
	Step
	// Menu is always Esc and Start, so that no binding can shut a player out of the settings.
	Menu
)

var actionNames = [Menu]string{
	"forward", "back", "left", "right", "jump", "sprint", "grab", "kick", "talk",
	"mute", "inspector", "network", "pause", "step",
}

// MarshalText returns its name in a file.
func (a Action) MarshalText() ([]byte, error) { return []byte(actionNames[a]), nil }

// UnmarshalText reads a name in any letter case.
func (a *Action) UnmarshalText(text []byte) error {
	index := slices.Index(actionNames[:], spelled(string(text)))
	if index < 0 {
		return fmt.Errorf("%q is no action; they are %s", text, strings.Join(actionNames[:], ", "))
	}
	*a = Action(index)
	return nil
}

// Actions is a set.
type Actions uint16

// Has reports whether the set holds an action.
func (s Actions) Has(a Action) bool { return s&(1<<a) != 0 }

// Bindings gives each action its inputs.
type Bindings map[Action][]Input

// DefaultBindings returns those of a first start.
func DefaultBindings() Bindings {
	const right, left, down, up, f1, f3, shift, rightShift = 262, 263, 264, 265, 290, 292, 340, 344
	return Bindings{
		Forward: {'W', up}, Back: {'S', down}, Left: {'A', left}, Right: {'D', right},
		Jump: {' ', PadA}, Sprint: {shift, rightShift, PadLeftStick},
		Grab: {MouseLeft, 'E', PadLeftTrigger}, Kick: {MouseLeft + 1, 'F', PadRightTrigger},
		Talk: {'V', PadLeftBumper}, Mute: {'M', PadY},
		Inspector: {f1}, Network: {f3}, Pause: {'P'}, Step: {'.'},
	}
}

// Slot is a place in an action's row of bindings.
type Slot uint8

// The slots.
const (
	FirstKey Slot = iota // or a button of the mouse
	SecondKey
	PadButton
)

func (b Bindings) index(a Action, slot Slot) int {
	skip := slot == SecondKey
	for i, input := range b[a] {
		if input.OnPad() == (slot == PadButton) {
			if !skip {
				return i
			}
			skip = false
		}
	}
	return -1
}

// At returns the input in a slot, or zero.
func (b Bindings) At(a Action, slot Slot) Input {
	if i := b.index(a, slot); i >= 0 {
		return b[a][i]
	}
	return 0
}

// Bind puts an input in a slot, or with zero empties that. An action that
// had the input gets the slot's old one, so that a swap leaves nothing unbound.
func (b Bindings) Bind(a Action, slot Slot, input Input) {
	at, old := b.index(a, slot), b.At(a, slot)
	for _, inputs := range b {
		if i := slices.Index(inputs, input); i >= 0 {
			inputs[i] = old
		}
	}
	if at >= 0 {
		b[a][at] = input
	} else {
		b[a] = append(b[a], input)
	}
	for action, inputs := range b {
		b[action] = slices.DeleteFunc(inputs, func(i Input) bool { return i == 0 })
	}
}

func (b Bindings) actionsOf(input Input) (actions Actions) {
	if input == Escape || input == PadStart {
		return 1 << Menu
	}
	for action, inputs := range b {
		if slices.Contains(inputs, input) {
			actions |= 1 << action
		}
	}
	return actions
}

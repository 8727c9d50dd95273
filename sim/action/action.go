// Package action is what a player can do, and what they are doing in one tick.
//
// A feature declares the [Action]s that it reads. Scripts, replays, the wire, the page of key bindings and the hints
// all follow from that list. The package imports only geom.
package action

import (
	"math"
	"slices"
	"strings"
	"sync/atomic"
)

// Action is a button, or one direction of an axis.
type Action struct {
	Name string // in scripts and in the settings, such as "jump"
	Help string // as the page of key bindings shows it, such as "Jump"
	Keys string // the default bindings, as the settings spell them, with spaces between: "space pad_a"

	Button   Buttons
	Axis     Axis // if it is no button
	Negative bool // it pushes its axis toward −1
}

// Buttons is a set of buttons.
type Buttons uint32

// FirstFree is the first button that [NewButton] gives. Those before it are constants of package world.
const FirstFree Buttons = 1 << 4

// Axis is an input that goes from −1 to 1, such as a pair of keys.
type Axis uint8

// The axes of the move, which the left stick drives too.
const (
	Right Axis = 1 + iota
	Forward
)

// MoreAxes is how many axes there can be beside the move's, and LastAxis the last of those.
const (
	MoreAxes = 4
	LastAxis = Forward + MoreAxes
)

var buttonsMade, axesMade atomic.Int32

// NewButton returns a button that no other feature has. Call it once, for a variable of a package.
func NewButton() Buttons {
	button := FirstFree << (buttonsMade.Add(1) - 1)
	if button == 0 {
		panic("action: a program has at most 32 buttons")
	}
	return button
}

// NewAxis is [NewButton] for an axis.
func NewAxis() Axis {
	made := axesMade.Add(1)
	if made > MoreAxes {
		panic("action: a program has at most 4 axes beside the move")
	}
	return Forward + Axis(made)
}

// List is the actions of a game.
type List []Action

// Find returns the action that has a name, in any letter case.
func (l List) Find(name string) (Action, bool) {
	index := slices.IndexFunc(l, func(a Action) bool { return strings.EqualFold(a.Name, name) })
	if index < 0 {
		return Action{}, false
	}
	return l[index], true
}

// Limit returns the nearest state that a player could bring about with these actions.
func (l List) Limit(s State) State {
	const straightUp = 1 << 14
	limited := State{Yaw: s.Yaw, Pitch: max(-straightUp, min(s.Pitch, straightUp)), Looks: s.Looks}
	limited.Hat = min(s.Hat, MostHats)
	for _, a := range l {
		limited.Buttons |= s.Buttons & a.Button
		if a.Axis != 0 {
			*limited.Steps(a.Axis) = max(*s.Steps(a.Axis), -math.MaxInt8)
		}
	}
	return limited
}

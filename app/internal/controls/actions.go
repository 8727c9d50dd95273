package controls

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tumbledown/sim/action"
)

// Commands is a set of the things that a player asks of the program, and not of their avatar.
type Commands uint8

// The commands.
const (
	Talk Commands = 1 << iota
	Mute
	Chat
	Inspector
	Network
	Pause
	Step
	// Menu is always Esc and Start, so that no binding can shut a player out of the settings.
	Menu
)

// Has reports whether the set holds any of some commands.
func (s Commands) Has(commands Commands) bool { return s&commands != 0 }

// Action is something that can be bound: an action of the game, or a command.
type Action struct {
	action.Action
	Command Commands

	setting  Name
	defaults []Input
}

var commands = []Action{
	{Command: Talk, Action: action.Action{Name: "talk", Help: "Push to talk", Keys: "v pad_lb"}},
	{Command: Mute, Action: action.Action{Name: "mute", Help: "Mute the microphone", Keys: "m pad_y"}},
	{Command: Chat, Action: action.Action{Name: "chat", Help: "Chat", Keys: "t enter pad_back"}},
	{Command: Inspector, Action: action.Action{Name: "inspector", Help: "Tinker with the world", Keys: "f1"}},
	{Command: Network, Action: action.Action{Name: "network", Help: "Connection details", Keys: "f3"}},
	{Command: Pause, Action: action.Action{Name: "pause", Help: "Freeze time", Keys: "p"}},
	{Command: Step, Action: action.Action{Name: "step", Help: "Nudge frozen time on", Keys: "."}},
}

// Moves reports whether it is a direction of the move, which the left stick drives too.
func (a *Action) Moves() bool { return a.Axis == action.Right || a.Axis == action.Forward }

// bindable returns a game's axes, then its buttons in the order that they were made, and then the commands.
func bindable(game action.List) ([]Action, error) {
	var all []Action
	for _, a := range game {
		all = append(all, Action{Action: a})
	}
	slices.SortStableFunc(all, func(a, b Action) int { return cmp.Compare(a.Button, b.Button) })
	all = append(all, commands...)
	for i := range all {
		a := &all[i]
		a.setting = Name(strings.ToLower(a.Name))
		if a.Command == 0 && isCommand(a.Name) {
			a.setting = "game." + a.setting // Programs share the settings, so a command keeps its name there.
		}
		for key := range strings.FieldsSeq(a.Keys) {
			var input Input
			if err := input.UnmarshalText([]byte(key)); err != nil {
				return nil, fmt.Errorf("the keys of the action %q: %w", a.Name, err)
			}
			a.defaults = append(a.defaults, input)
		}
	}
	return all, nil
}

func isCommand(name string) bool {
	return slices.ContainsFunc(commands, func(c Action) bool { return strings.EqualFold(c.Name, name) })
}

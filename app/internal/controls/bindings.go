package controls

import (
	"maps"
	"slices"
	"strings"

	"tumbledown/sim/action"
)

// Name is an action's name in the settings.
type Name string

// UnmarshalText reads a name in any letter case.
func (n *Name) UnmarshalText(text []byte) error {
	*n = Name(strings.ToLower(string(text)))
	return nil
}

// Bindings is the inputs that a player has chosen. An action that is left out has its defaults. Every program that
// extends the game shares the settings, so some of the names may mean nothing to this one.
type Bindings map[Name][]Input

// Slot is a place in an action's row of bindings.
type Slot uint8

// The slots.
const (
	FirstKey Slot = iota // or a button of the mouse
	SecondKey
	PadButton
)

// in returns the slot's index among an action's inputs, or -1.
func (s Slot) in(inputs []Input) int {
	skip := s == SecondKey
	for i, input := range inputs {
		if input.OnPad() == (s == PadButton) {
			if !skip {
				return i
			}
			skip = false
		}
	}
	return -1
}

// Keymap is what each input does in one game: the player's bindings, over the defaults of its actions.
type Keymap struct {
	Actions []Action // in the order that a player is shown them

	settings *Settings
}

// NewKeymap returns the keymap of a game's actions, which follows some settings as they change.
func NewKeymap(game action.List, settings *Settings) (*Keymap, error) {
	actions, err := bindable(game)
	if err != nil {
		return nil, err
	}
	return &Keymap{actions, settings}, nil
}

// Find returns the action that has a name, in any letter case, or one that is bound to nothing.
func (k *Keymap) Find(name string) *Action {
	for i := range k.Actions {
		if strings.EqualFold(k.Actions[i].Name, name) {
			return &k.Actions[i]
		}
	}
	return &Action{}
}

// inputs returns what an action is bound to. Do not change the list.
func (k *Keymap) inputs(a *Action) []Input {
	if inputs, chosen := k.settings.Bindings[a.setting]; chosen {
		return inputs
	}
	if slices.ContainsFunc(a.defaults, k.chosen) {
		return slices.DeleteFunc(slices.Clone(a.defaults), k.chosen)
	}
	return a.defaults
}

// chosen reports whether the player has bound an input to an action of this game, which then wins over any default.
func (k *Keymap) chosen(input Input) bool {
	for i := range k.Actions {
		if slices.Contains(k.settings.Bindings[k.Actions[i].setting], input) {
			return true
		}
	}
	return false
}

// At returns the input in a slot, or zero.
func (k *Keymap) At(a *Action, slot Slot) Input {
	inputs := k.inputs(a)
	if i := slot.in(inputs); i >= 0 {
		return inputs[i]
	}
	return 0
}

// Bind puts an input in a slot, or with zero empties that. An action that
// had the input gets the slot's old one, so that a swap leaves nothing unbound.
func (k *Keymap) Bind(a *Action, slot Slot, input Input) {
	old := k.At(a, slot)
	changed := Bindings{}
	for i := range k.Actions {
		other := &k.Actions[i]
		inputs := slices.Clone(k.inputs(other))
		place := slot.in(inputs)
		had := slices.Index(inputs, input)
		if had >= 0 {
			inputs[had] = old
		}
		switch {
		case other == a && place >= 0:
			inputs[place] = input
		case other == a:
			inputs = append(inputs, input)
		case had < 0:
			continue
		}
		changed[other.setting] = slices.DeleteFunc(inputs, func(i Input) bool { return i == 0 })
	}
	if k.settings.Bindings == nil {
		k.settings.Bindings = Bindings{}
	}
	maps.Copy(k.settings.Bindings, changed)
}

// Reset gives every action of this game its defaults again.
func (k *Keymap) Reset() {
	for i := range k.Actions {
		delete(k.settings.Bindings, k.Actions[i].setting)
	}
}

// Effect is all that some inputs are bound to.
type Effect struct {
	Commands           Commands
	Buttons            action.Buttons
	positive, negative [action.LastAxis + 1]bool // the ways in which each axis is pushed
}

// Effect returns what an input is bound to.
func (k *Keymap) Effect(input Input) (effect Effect) {
	k.addEffect(&effect, input)
	return effect
}

func (k *Keymap) addEffect(effect *Effect, input Input) {
	if input == Escape || input == PadStart {
		effect.Commands |= Menu
		return
	}
	for i := range k.Actions {
		a := &k.Actions[i]
		if !slices.Contains(k.inputs(a), input) {
			continue
		}
		effect.Commands |= a.Command
		effect.Buttons |= a.Button
		if a.Axis != 0 && a.Negative {
			effect.negative[a.Axis] = true
		} else if a.Axis != 0 {
			effect.positive[a.Axis] = true
		}
	}
}

// along returns −1, 0 or 1.
func (e *Effect) along(axis action.Axis) (value float32) {
	if e.positive[axis] {
		value++
	}
	if e.negative[axis] {
		value--
	}
	return value
}

// Package controls turns keys, mouse and gamepad into what a player means by them, as the player has bound them.
// It knows nothing of the window, and imports only sim.
package controls

import (
	"fmt"
	"slices"
	"strings"
)

// Input is a key, or a button of the mouse or the gamepad. A key's number is GLFW's,
// which stands for a place on the keyboard, so W A S D lie together in every layout.
type Input int

// The inputs that the program knows by name. Zero is none.
const (
	Escape Input = 256

	MouseLeft Input = 400 // GLFW's eight buttons follow in its order.
)

// The gamepad's buttons, in GLFW's order, and its triggers.
const (
	PadA Input = 500 + iota
	PadB
	PadX
	PadY
	PadLeftBumper
	PadRightBumper
	PadBack
	PadStart
	PadGuide
	PadLeftStick
	PadRightStick
	PadUp
	PadRight
	PadDown
	PadLeft
	PadLeftTrigger
	PadRightTrigger
)

// OnPad reports whether it is the gamepad's.
func (i Input) OnPad() bool { return i >= PadA }

// WorksMenus reports whether the menus have a use for it, whatever it is bound to.
func (i Input) WorksMenus() bool {
	const end, keypadEnter = 269, 335
	return i >= Escape && i <= end || i >= MouseLeft && i <= MouseLeft+2 || i >= PadUp && i <= PadLeft ||
		slices.Contains([]Input{' ', keypadEnter, PadA, PadB, PadLeftBumper, PadRightBumper, PadStart}, i)
}

// labels are those of a US keyboard.
var labels = func() map[Input]string {
	all := map[Input]string{0: "", ' ': "Space", 161: "World 1", 162: "World 2"}
	for _, key := range `',-./0123456789;=ABCDEFGHIJKLMNOPQRSTUVWXYZ[\]` + "`" {
		all[Input(key)] = string(key)
	}
	for n := range Input(25) {
		all[290+n] = fmt.Sprint("F", int(n+1))
	}
	for n := range Input(10) {
		all[320+n] = fmt.Sprint("Keypad ", int(n))
	}
	for first, run := range map[Input]string{
		Escape:    "Esc,Enter,Tab,Backspace,Insert,Delete,Right,Left,Down,Up,Page Up,Page Down,Home,End",
		280:       "Caps Lock,Scroll Lock,Num Lock,Print Screen,Pause",
		330:       "Keypad .,Keypad /,Keypad *,Keypad -,Keypad +,Keypad Enter,Keypad =",
		340:       "Shift,Ctrl,Alt,Super,Right Shift,Right Ctrl,Right Alt,Right Super,Menu",
		MouseLeft: "Left click,Right click,Middle click,Mouse 4,Mouse 5,Mouse 6,Mouse 7,Mouse 8",
		PadA:      "A,B,X,Y,LB,RB,Back,Start,Guide,L3,R3,D-pad up,D-pad right,D-pad down,D-pad left,LT,RT",
	} {
		for n, label := range strings.Split(run, ",") {
			all[first+Input(n)] = label
		}
	}
	return all
}()

// Known reports whether it has a name, and so can be bound.
func (i Input) Known() bool { return labels[i] != "" }

// Label returns what to call it on the screen.
func (i Input) Label() string { return labels[i] }

// String returns its name in a file, such as "w", "left_click" or "pad_a".
func (i Input) String() string {
	if i.OnPad() {
		return "pad_" + strings.TrimPrefix(spelled(labels[i]), "d-pad_")
	}
	return spelled(labels[i])
}

func spelled(text string) string { return strings.ReplaceAll(strings.ToLower(text), " ", "_") }

// MarshalText is [Input.String].
func (i Input) MarshalText() ([]byte, error) { return []byte(i.String()), nil }

// UnmarshalText reads a name in any letter case.
func (i *Input) UnmarshalText(text []byte) error {
	for input := range labels {
		if input.String() == spelled(string(text)) {
			*i = input
			return nil
		}
	}
	return fmt.Errorf(`%q is no key or button; write them like "w", "space", "left_click" or "pad_a"`, text)
}

package controls

import (
	"tumbledown/sim/action"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// Settings is what a player chooses.
type Settings struct {
	Mouse    float32  `json:"mouse_sensitivity"` // 1 is a tenth of a degree for each count
	Stick    float32  `json:"stick_sensitivity"` // 1 is 200° a second at full lean
	Inverted bool     `json:"inverted"`
	Bindings Bindings `json:"bindings"`
}

// Defaults returns the settings of a first start.
func Defaults() Settings { return Settings{Mouse: 1, Stick: 1, Bindings: DefaultBindings()} }

// Pad is a gamepad at one moment.
type Pad struct {
	Down       [PadRightTrigger - PadA + 1]bool
	Move, Look geom.Vec3 // the sticks, from −1 to 1; Y grows downward
}

// Hands is what the player did since the reader was last asked.
type Hands struct {
	Right, Forward float32 // the move
	Yaw, Pitch     float32 // how far the look turned, in degrees
	Down           Actions
	Pressed        Actions // those that went down, even if they are up again
	First          Input   // that went down, whether it is bound or not
}

// Buttons returns those of a set that are the avatar's.
func (s Actions) Buttons() (buttons action.Buttons) {
	for i, button := range [...]action.Buttons{world.Jump, world.Sprint, world.Grab, world.Kick} {
		if s.Has(Jump + Action(i)) {
			buttons |= button
		}
	}
	return buttons
}

// Reader gathers events until they are taken.
type Reader struct {
	settings *Settings
	down     map[Input]bool
	pad      Pad
	onPad    bool
	gathered Hands
}

// NewReader returns a reader that follows some settings as they change.
func NewReader(settings *Settings) *Reader {
	return &Reader{settings: settings, down: map[Input]bool{}}
}

// ActionsOf returns what an input is bound to.
func (r *Reader) ActionsOf(input Input) Actions { return r.settings.Bindings.actionsOf(input) }

// Press takes an input going down.
func (r *Reader) Press(input Input) {
	r.down[input] = true
	r.onPad = input.OnPad()
	r.gathered.Pressed |= r.settings.Bindings.actionsOf(input)
	if r.gathered.First == 0 && input.Known() {
		r.gathered.First = input
	}
}

// Repeat takes a key's own repeating, which only steps.
func (r *Reader) Repeat(input Input) {
	r.gathered.Pressed |= r.settings.Bindings.actionsOf(input) & (1 << Step)
}

// Release takes an input coming up.
func (r *Reader) Release(input Input) { delete(r.down, input) }

// Forget has what is down count for nothing until it is pressed again,
// so that the button that closes a menu is no jump.
func (r *Reader) Forget() { clear(r.down) }

// MoveMouse takes some counts. Y grows downward.
func (r *Reader) MoveMouse(x, y float32) {
	const degreesPerCount = 0.1
	r.turn(geom.V(x, y, 0).Scale(degreesPerCount * r.settings.Mouse))
}

func (r *Reader) turn(by geom.Vec3) {
	if r.settings.Inverted {
		by.Y = -by.Y
	}
	r.gathered.Yaw = r.gathered.Yaw - by.X
	r.gathered.Pitch = r.gathered.Pitch - by.Y
}

// SetPad takes the gamepad as it is now.
func (r *Reader) SetPad(pad Pad) {
	for i, down := range pad.Down {
		if input := PadA + Input(i); !down {
			r.Release(input)
		} else if !r.pad.Down[i] {
			r.Press(input)
		}
	}
	r.pad = Pad{pad.Down, firm(pad.Move), firm(pad.Look)}
	r.onPad = r.onPad || r.pad.Move != geom.Vec3{} || r.pad.Look != geom.Vec3{}
}

// firm takes the slack around a stick's middle out of its lean.
func firm(lean geom.Vec3) geom.Vec3 {
	const slack = 0.18
	return lean.Unit().Scale(geom.Clamp((lean.Length()-slack)/(1-slack), 0, 1))
}

// OnPad reports whether the gamepad was used last, so that prompts should name its buttons.
func (r *Reader) OnPad() bool { return r.onPad }

// Take returns what the player has done since the last call, which was some seconds ago.
func (r *Reader) Take(seconds float32) Hands {
	const degreesPerSecond = 200
	// squared, for fine aim near the middle
	r.turn(r.pad.Look.Scale(r.pad.Look.Length() * degreesPerSecond * r.settings.Stick * seconds))
	hands := r.gathered
	r.gathered = Hands{}
	for input := range r.down {
		hands.Down |= r.settings.Bindings.actionsOf(input)
	}
	along := func(a Action) float32 { return float32(hands.Down >> a & 1) }
	hands.Right = along(Right) - along(Left) + r.pad.Move.X
	hands.Forward = along(Forward) - along(Back) - r.pad.Move.Y
	return hands
}

package controls

import (
	"tumbledown/sim/action"
	"tumbledown/sim/geom"
)

// Settings is what a player chooses.
type Settings struct {
	Mouse    float32  `json:"mouse_sensitivity"` // 1 is a tenth of a degree for each count
	Stick    float32  `json:"stick_sensitivity"` // 1 is 200° a second at full lean
	Inverted bool     `json:"inverted"`
	Bindings Bindings `json:"bindings"`
}

// Defaults returns the settings of a first start.
func Defaults() Settings { return Settings{Mouse: 1, Stick: 1, Bindings: Bindings{}} }

// Pad is a gamepad at one moment.
type Pad struct {
	Down       [PadRightTrigger - PadA + 1]bool
	Move, Look geom.Vec3 // the sticks, from −1 to 1; Y grows downward
}

// State is what the player did since the reader was last asked.
type State struct {
	Avatar     action.State   // the axes and the buttons that are down, with no look
	Tapped     action.Buttons // those that went down, even if they are up again
	Yaw, Pitch float32        // how far the look turned, in degrees
	Down       Commands
	Pressed    Commands // as Tapped
	First      Input    // that went down, whether it is bound or not
}

// Reader gathers events until they are taken.
type Reader struct {
	*Keymap
	down     map[Input]bool
	pad      Pad
	onPad    bool
	gathered State
}

// NewReader returns a reader with nothing down.
func NewReader(keymap *Keymap) *Reader { return &Reader{Keymap: keymap, down: map[Input]bool{}} }

// Press takes an input going down.
func (r *Reader) Press(input Input) {
	r.down[input] = true
	r.onPad = input.OnPad()
	effect := r.Effect(input)
	r.gathered.Pressed |= effect.Commands
	r.gathered.Tapped |= effect.Buttons
	if r.gathered.First == 0 && input.Known() {
		r.gathered.First = input
	}
}

// Repeat takes a key's own repeating, which only steps.
func (r *Reader) Repeat(input Input) { r.gathered.Pressed |= r.Effect(input).Commands & Step }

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
	r.gathered.Yaw -= by.X
	r.gathered.Pitch -= by.Y
}

// SetPad takes the gamepad as it is now.
func (r *Reader) SetPad(pad Pad) {
	for i, down := range pad.Down {
		input := PadA + Input(i)
		if !down {
			r.Release(input)
		} else if !r.pad.Down[i] {
			r.Press(input)
		}
	}
	r.pad = Pad{pad.Down, withoutDeadZone(pad.Move), withoutDeadZone(pad.Look)}
	r.onPad = r.onPad || r.pad.Move != geom.Vec3{} || r.pad.Look != geom.Vec3{}
}

// withoutDeadZone takes the slack around a stick's middle out of its lean.
func withoutDeadZone(lean geom.Vec3) geom.Vec3 {
	const slack = 0.18
	return lean.Unit().Scale(geom.Clamp((lean.Length()-slack)/(1-slack), 0, 1))
}

// OnPad reports whether the gamepad was used last, so that prompts should name its buttons.
func (r *Reader) OnPad() bool { return r.onPad }

// Take returns what the player has done since the last call, which was some seconds ago.
func (r *Reader) Take(seconds float32) State {
	const degreesPerSecond = 200
	// squared, for fine aim near the middle
	r.turn(r.pad.Look.Scale(r.pad.Look.Length() * degreesPerSecond * r.settings.Stick * seconds))
	state := r.gathered
	r.gathered = State{}
	var down Effect
	for input := range r.down {
		r.addEffect(&down, input)
	}
	state.Down = down.Commands
	state.Avatar.Buttons = down.Buttons
	state.Avatar.SetMove(down.along(action.Right)+r.pad.Move.X, down.along(action.Forward)-r.pad.Move.Y)
	for axis := action.Forward + 1; axis <= action.LastAxis; axis++ {
		state.Avatar.SetAxis(axis, down.along(axis))
	}
	return state
}

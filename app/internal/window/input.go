//go:build cgo

package window

import (
	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/glfw/v3.3/glfw"

	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// Action is a key that works the program, and not the avatar.
type Action uint8

// The actions.
const (
	ToggleInspector Action = 1 << iota
	TogglePause
	StepOnce
	ToggleMute
	ToggleSoundPanel
)

var (
	keyActions   = map[glfw.Key]Action{glfw.KeyF1: ToggleInspector, glfw.KeyP: TogglePause, glfw.KeyPeriod: StepOnce, glfw.KeyM: ToggleMute, glfw.KeyF2: ToggleSoundPanel}
	keyButtons   = map[glfw.Key]world.Buttons{glfw.KeySpace: world.Jump, glfw.KeyLeftShift: world.Sprint, glfw.KeyRightShift: world.Sprint, glfw.KeyE: world.Grab, glfw.KeyF: world.Kick}
	mouseButtons = map[glfw.MouseButton]world.Buttons{glfw.MouseButtonLeft: world.Grab, glfw.MouseButtonRight: world.Kick}
	keyMoves     = map[glfw.Key][2]float32{
		glfw.KeyW: {0, 1}, glfw.KeyA: {-1, 0}, glfw.KeyS: {0, -1}, glfw.KeyD: {1, 0},
		glfw.KeyUp: {0, 1}, glfw.KeyLeft: {-1, 0}, glfw.KeyDown: {0, -1}, glfw.KeyRight: {1, 0},
	}
)

// Hands is what the player did during one drawn frame.
type Hands struct {
	Right, Forward float32       // the move
	Yaw, Pitch     float32       // how far the look turned, in degrees
	Down           world.Buttons // the buttons that are down now
	Tapped         world.Buttons // those that went down, even if they are up again
	Actions        Action
	Talk           bool // the push-to-talk key is down
}

type input struct {
	window     *glfw.Window
	captured   bool
	keys       map[glfw.Key]bool
	mouseDown  world.Buttons
	cursor     [2]float64
	cursorSeen bool // since the capture, which moves it
	gathered   Hands
}

func (in *input) listen(window *glfw.Window) {
	in.window, in.keys = window, map[glfw.Key]bool{}
	window.SetKeyCallback(in.onKey)
	window.SetMouseButtonCallback(in.onMouseButton)
	window.SetCursorPosCallback(in.onCursor)
	window.SetFocusCallback(func(_ *glfw.Window, focused bool) {
		if !focused {
			in.capture(false)
		}
	})
}

func (in *input) onKey(_ *glfw.Window, key glfw.Key, _ int, action glfw.Action, mods glfw.ModifierKey) {
	switch {
	case action == glfw.Release:
		delete(in.keys, key)
	case key == glfw.KeyEscape:
		in.capture(false)
	case imgui.CurrentIO().WantTextInput() && key != glfw.KeyF1:
	case key == glfw.KeyQ && mods&(glfw.ModControl|glfw.ModSuper) != 0:
		in.window.SetShouldClose(true)
	case action == glfw.Repeat:
		in.gathered.Actions |= keyActions[key] & StepOnce
	default:
		in.keys[key] = true
		in.gathered.Tapped |= keyButtons[key]
		in.gathered.Actions |= keyActions[key]
	}
}

func (in *input) onMouseButton(_ *glfw.Window, button glfw.MouseButton, action glfw.Action, _ glfw.ModifierKey) {
	switch {
	case action == glfw.Release:
		in.mouseDown &^= mouseButtons[button]
	case in.captured:
		in.mouseDown |= mouseButtons[button]
		in.gathered.Tapped |= mouseButtons[button]
	case !imgui.CurrentIO().WantCaptureMouse(): // This click only takes the mouse back.
		in.capture(true)
	}
}

func (in *input) onCursor(_ *glfw.Window, x, y float64) {
	const degreesPerCount = 0.1
	if in.captured && in.cursorSeen {
		in.gathered.Yaw -= float32((x - in.cursor[0]) * degreesPerCount)
		in.gathered.Pitch -= float32((y - in.cursor[1]) * degreesPerCount)
	}
	in.cursor, in.cursorSeen = [2]float64{x, y}, true
}

func (in *input) capture(captured bool) {
	in.captured, in.cursorSeen = captured, false
	mode := glfw.CursorNormal
	if captured {
		mode = glfw.CursorDisabled
	}
	in.window.SetInputMode(glfw.CursorMode, mode)
	if glfw.RawMouseMotionSupported() {
		in.window.SetInputMode(glfw.RawMouseMotion, glfw.True)
	}
}

// shield keeps the hidden cursor from working the inspector while it turns the look.
func (in *input) shield() {
	const blind = imgui.ConfigFlagsNoMouse | imgui.ConfigFlagsNoMouseCursorChange
	flags := imgui.CurrentIO().ConfigFlags() &^ blind
	if in.captured {
		flags |= blind
	}
	imgui.CurrentIO().SetConfigFlags(flags)
}

// Captured reports whether the mouse turns the look.
func (w *Window) Captured() bool { return w.input.captured }

// Capture takes the mouse for the look, or frees it.
func (w *Window) Capture(captured bool) { w.input.capture(captured) }

// Hands returns what the player has done since the last call, which was some seconds ago.
func (w *Window) Hands(seconds float32) Hands {
	in := &w.input
	hands := in.gathered
	in.gathered, hands.Down, hands.Talk = Hands{}, in.mouseDown, in.keys[glfw.KeyV]
	for key := range in.keys {
		hands.Down |= keyButtons[key]
		hands.Right, hands.Forward = hands.Right+keyMoves[key][0], hands.Forward+keyMoves[key][1]
	}
	for pad := glfw.Joystick1; pad <= glfw.JoystickLast && in.window.GetAttrib(glfw.Focused) == glfw.True; pad++ {
		if pad.IsGamepad() {
			hands.addGamepad(pad.GetGamepadState(), seconds)
		}
	}
	return hands
}

func (h *Hands) addGamepad(pad *glfw.GamepadState, seconds float32) {
	const degreesPerSecond = 200
	if pad == nil { // It was unplugged this very moment.
		return
	}
	move, turn := stick(pad.Axes[glfw.AxisLeftX], pad.Axes[glfw.AxisLeftY]), stick(pad.Axes[glfw.AxisRightX], pad.Axes[glfw.AxisRightY])
	turn = turn.Scale(turn.Length() * degreesPerSecond * seconds) // squared, for fine aim near the middle
	h.Right, h.Forward, h.Yaw, h.Pitch = h.Right+move.X, h.Forward-move.Y, h.Yaw-turn.X, h.Pitch-turn.Y
	h.Talk = h.Talk || pad.Buttons[glfw.ButtonLeftBumper] == glfw.Press
	for button, down := range map[world.Buttons]bool{
		world.Jump:   pad.Buttons[glfw.ButtonA] == glfw.Press,
		world.Sprint: pad.Buttons[glfw.ButtonLeftThumb] == glfw.Press,
		world.Grab:   pad.Axes[glfw.AxisLeftTrigger] > 0, // Triggers rest at −1.
		world.Kick:   pad.Axes[glfw.AxisRightTrigger] > 0,
	} {
		if down {
			h.Down |= button
		}
	}
}

// stick returns a stick's lean with the slack around its middle taken out. Y grows downward.
func stick(x, y float32) geom.Vec3 {
	const slack = 0.18
	lean := geom.V(x, y, 0)
	return lean.Unit().Scale(geom.Clamp((lean.Length()-slack)/(1-slack), 0, 1))
}

//go:build cgo

package window

import (
	"cmp"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/glfw/v3.3/glfw"

	"tumbledown/app/internal/controls"
)

// Mode says who has the mouse, the keys and the gamepad.
type Mode uint8

// The modes.
const (
	Tools   Mode = iota // The mouse works the panels. Keys reach the game unless they are being typed.
	Playing             // The mouse is hidden, and turns the look.
	Menus               // Keys and gamepad move through ImGui's widgets too.
	Binding             // ImGui is told of nothing, so that any input can be asked for.
)

// Happened is what came from the system, other than input, during one drawn frame.
type Happened struct {
	Dropped   []string // files, onto the window
	Clicked   bool     // a free mouse, beside every panel
	LostFocus bool
	Close     bool // was asked for
}

type input struct {
	reader     *controls.Reader
	mode       Mode
	cursor     [2]float64
	cursorSeen bool // since the capture, which moves it
	unfocused  bool
	happened   Happened
}

func (in *input) listen(window *glfw.Window) {
	window.SetKeyCallback(in.onKey)
	window.SetMouseButtonCallback(in.onMouseButton)
	window.SetCursorPosCallback(in.onCursor)
	window.SetFocusCallback(func(_ *glfw.Window, focused bool) { in.unfocused, in.happened.LostFocus = !focused, !focused })
	window.SetDropCallback(func(_ *glfw.Window, files []string) { in.happened.Dropped = append(in.happened.Dropped, files...) })
	window.SetCloseCallback(func(*glfw.Window) { in.happened.Close = true })
}

func (in *input) onKey(_ *glfw.Window, key glfw.Key, code int, action glfw.Action, mods glfw.ModifierKey) {
	switch typed := imgui.CurrentIO().WantTextInput() && (key < glfw.KeyF1 || key > glfw.KeyF25); {
	case action == glfw.Release:
		in.reader.Release(controls.Input(key))
	case typed:
	case isQuit(key, code, mods) && !in.reader.Bound(controls.Input(key)):
		in.happened.Close = true
	case action == glfw.Repeat:
		in.reader.Repeat(controls.Input(key))
	default:
		in.reader.Press(controls.Input(key))
	}
}

// isQuit is Ctrl+Q, or Cmd+Q. Windows reports AltGr as Ctrl and Alt, and AltGr+Q is a German keyboard's @.
func isQuit(key glfw.Key, code int, mods glfw.ModifierKey) bool {
	return mods&(glfw.ModControl|glfw.ModSuper) != 0 && mods&glfw.ModAlt == 0 && glfw.GetKeyName(key, code) == "q"
}

func (in *input) onMouseButton(_ *glfw.Window, button glfw.MouseButton, action glfw.Action, _ glfw.ModifierKey) {
	switch input := controls.MouseLeft + controls.Input(button); {
	case action == glfw.Release:
		in.reader.Release(input)
	case in.mode == Playing || in.mode == Binding:
		in.reader.Press(input)
	case !imgui.CurrentIO().WantCaptureMouse():
		in.happened.Clicked = true
	}
}

func (in *input) onCursor(_ *glfw.Window, x, y float64) {
	if in.mode == Playing && in.cursorSeen {
		in.reader.MoveMouse(float32(x-in.cursor[0]), float32(y-in.cursor[1]))
	}
	in.cursor, in.cursorSeen = [2]float64{x, y}, true
}

// configure tells ImGui what it may use.
func (in *input) configure() {
	const blind = imgui.ConfigFlagsNoMouse | imgui.ConfigFlagsNoMouseCursorChange
	const navigating = imgui.ConfigFlagsNavEnableKeyboard | imgui.ConfigFlagsNavEnableGamepad
	io := imgui.CurrentIO()
	io.SetConfigFlags(io.ConfigFlags()&^(blind|navigating) | [...]imgui.ConfigFlags{Playing: blind, Menus: navigating, Binding: blind}[in.mode])
	io.SetConfigNavCursorVisibleAlways(in.mode == Menus)
}

// Mode returns who has the input.
func (w *Window) Mode() Mode { return w.input.mode }

// SetMode hands the input over.
func (w *Window) SetMode(mode Mode) {
	in := &w.input
	if mode == in.mode {
		return
	}
	if mode >= Menus || in.mode >= Menus {
		in.reader.Forget()
	}
	in.mode, in.cursorSeen = mode, false
	if mode != Playing {
		w.glfw.SetInputMode(glfw.CursorMode, glfw.CursorNormal)
		return
	}
	w.glfw.SetInputMode(glfw.CursorMode, glfw.CursorDisabled)
	if glfw.RawMouseMotionSupported() {
		w.glfw.SetInputMode(glfw.RawMouseMotion, glfw.True)
	}
}

// Label returns what to call an input. A key has the letter that is on it in the player's layout.
func Label(input controls.Input) string {
	if input > ' ' && input < controls.Escape {
		return cmp.Or(strings.ToUpper(glfw.GetKeyName(glfw.Key(input), 0)), input.Label())
	}
	return input.Label()
}

//go:build cgo

package window

import (
	"math"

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

// Happened is what came from the system, other than input, in one step.
type Happened struct {
	Dropped   []string // files, onto the window
	Clicked   bool     // a free mouse, beside every panel
	LostFocus bool
	Close     bool // was asked for
}

// input queues GLFW's events as they come. What each means is decided when it is delivered.
type input struct {
	queue
	reader     *controls.Reader
	mode       Mode
	pressedAs  map[glfw.Key]imgui.Key // since the layout may change while a key is down
	cursor     [2]float64
	cursorSeen bool // since the capture, which moves it
	unfocused  bool
	happened   Happened
}

func (in *input) listen(window *glfw.Window) {
	window.SetKeyCallback(in.onKey)
	window.SetMouseButtonCallback(in.onMouseButton)
	window.SetCursorPosCallback(in.onCursor)
	window.SetCursorEnterCallback(in.onCursorEnter)
	window.SetFocusCallback(in.onFocus)
	window.SetCharCallback(func(_ *glfw.Window, letter rune) {
		in.add(text, func() { imgui.CurrentIO().AddInputCharacter(uint32(letter)) })
	})
	window.SetScrollCallback(func(_ *glfw.Window, x, y float64) {
		in.add(scroll, func() { imgui.CurrentIO().AddMouseWheelEvent(float32(x), float32(y)) })
	})
	window.SetDropCallback(func(_ *glfw.Window, files []string) {
		in.add(decisive, func() { in.happened.Dropped = files })
	})
	window.SetCloseCallback(func(*glfw.Window) {
		in.add(decisive, func() { in.happened.Close = true })
	})
	in.findCursor(window)
}

func (in *input) onKey(window *glfw.Window, place glfw.Key, _ int, action glfw.Action, mods glfw.ModifierKey) {
	kind := passive
	if action == glfw.Press {
		kind = decisive
		in.pressedAs[place] = imguiKey(place)
	}
	key := in.pressedAs[place]
	mods = modifiersAfter(window, place, mods)
	in.add(kind, func() {
		tellModifiers(mods)
		if key != imgui.KeyNone && action != glfw.Repeat {
			imgui.CurrentIO().AddKeyEvent(key, action == glfw.Press)
		}
		in.readKey(place, key, action, mods)
	})
}

func (in *input) readKey(place glfw.Key, key imgui.Key, action glfw.Action, mods glfw.ModifierKey) {
	input := controls.Input(place)
	bound := in.reader.Effect(input)
	typed := imgui.CurrentIO().WantTextInput() && (place < glfw.KeyF1 || place > glfw.KeyF25)
	// Windows reports AltGr as Ctrl and Alt, and AltGr+Q is a German keyboard's @.
	shortcut := mods&(glfw.ModControl|glfw.ModSuper) != 0 && mods&glfw.ModAlt == 0 && key != imgui.KeyNone
	switch {
	case action == glfw.Release:
		in.reader.Release(input)
	case typed:
	case action == glfw.Repeat:
		in.reader.Repeat(input)
	case shortcut && key == imgui.KeyQ && (bound == controls.Effect{} || in.mode != Playing):
		in.happened.Close = true
	case shortcut && bound.Commands.Has(controls.Talk|controls.Mute) && in.mode != Playing:
		// Ctrl+V pastes, and must not open the microphone.
	default:
		in.reader.Press(input)
	}
}

func (in *input) onMouseButton(_ *glfw.Window, button glfw.MouseButton, action glfw.Action, mods glfw.ModifierKey) {
	in.add(decisive, func() {
		tellModifiers(mods)
		if button < glfw.MouseButton(imgui.MouseButtonCOUNT) {
			imgui.CurrentIO().AddMouseButtonEvent(int32(button), action == glfw.Press)
		}
		switch input := controls.MouseLeft + controls.Input(button); {
		case action == glfw.Release:
			in.reader.Release(input)
		case in.mode == Playing || in.mode == Binding || !input.WorksMenus():
			in.reader.Press(input)
		case !imgui.CurrentIO().WantCaptureMouse():
			in.happened.Clicked = true
		}
	})
}

func (in *input) onCursor(_ *glfw.Window, x, y float64) {
	switch right, down := float32(x-in.cursor[0]), float32(y-in.cursor[1]); {
	case in.mode != Playing:
		in.add(passive, func() { imgui.CurrentIO().AddMousePosEvent(float32(x), float32(y)) })
	case in.cursorSeen:
		in.add(passive, func() {
			if in.mode == Playing {
				in.reader.MoveMouse(right, down)
			}
		})
	}
	in.cursor = [2]float64{x, y}
	in.cursorSeen = true
}

func (in *input) onCursorEnter(window *glfw.Window, entered bool) {
	if !entered {
		in.add(passive, func() {
			if !imgui.IsAnyMouseDown() { // A drag goes on outside the window.
				imgui.CurrentIO().AddMousePosEvent(-math.MaxFloat32, -math.MaxFloat32)
			}
		})
	} else if in.mode != Playing {
		in.onCursor(window, in.cursor[0], in.cursor[1])
	}
}

// findCursor tells ImGui where a free mouse is, before that has moved.
func (in *input) findCursor(window *glfw.Window) {
	x, y := window.GetCursorPos()
	in.cursor = [2]float64{x, y}
	imgui.CurrentIO().AddMousePosEvent(float32(x), float32(y))
}

func (in *input) onFocus(_ *glfw.Window, focused bool) {
	in.unfocused = !focused
	in.add(decisive, func() {
		imgui.CurrentIO().AddFocusEvent(focused)
		in.happened.LostFocus = in.unfocused // It may be back already.
	})
}

// configure tells ImGui what it may use.
func (in *input) configure() {
	const blind = imgui.ConfigFlagsNoMouse | imgui.ConfigFlagsNoMouseCursorChange
	const navigating = imgui.ConfigFlagsNavEnableKeyboard | imgui.ConfigFlagsNavEnableGamepad
	io := imgui.CurrentIO()
	io.SetConfigFlags(io.ConfigFlags()&^(blind|navigating) | [...]imgui.ConfigFlags{Playing: blind,
		Menus: navigating, Binding: blind}[in.mode])
	io.SetConfigNavCursorVisibleAlways(in.mode == Menus)
}

// Poll takes in the events that have come since the last drawn frame. [Window.Step] hands them on.
func (w *Window) Poll() {
	glfw.PollEvents()
	glfw.PollEvents() // Xlib does not look for new events while it holds old ones.
	w.pollPads()
}

// Step hands the next few events to the reader and to ImGui, and returns what else happened. It has one press at most.
// While more are waiting, call it again after an ImGui frame, which need not be drawn.
func (w *Window) Step() (happened Happened, more bool) {
	in := &w.input
	in.happened = Happened{}
	in.step()
	return in.happened, len(in.events) > 0
}

// Consume keeps this step's press from ImGui.
func (w *Window) Consume() { imgui.CurrentIO().ClearEventsQueue() }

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
	captured := in.mode == Playing
	in.mode = mode
	in.cursorSeen = false
	switch {
	case mode == Playing:
		w.glfw.SetInputMode(glfw.CursorMode, glfw.CursorDisabled)
		if glfw.RawMouseMotionSupported() {
			w.glfw.SetInputMode(glfw.RawMouseMotion, glfw.True)
		}
	case captured:
		w.glfw.SetInputMode(glfw.CursorMode, glfw.CursorNormal)
		in.findCursor(w.glfw)
	}
}

//go:build cgo

package window

import (
	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/glfw/v3.3/glfw"

	"tumbledown/app/internal/controls"
	"tumbledown/app/internal/window/paddb"
	"tumbledown/sim/geom"
)

// pollPads queues a change of the gamepads. GLFW has no events for them, and tells only how they are now.
func (w *Window) pollPads() {
	w.mapPads()
	var pad controls.Pad
	if !w.input.unfocused {
		pad = readPads()
	}
	if pad == w.pad {
		return
	}
	kind := passive
	if pad.Down != w.pad.Down {
		kind = decisive
	}
	w.pad = pad
	w.input.add(kind, func() {
		w.input.reader.SetPad(pad)
		tellImGui(&pad)
	})
}

// mapPads looks up each joystick that has been plugged in.
func (w *Window) mapPads() {
	for joystick := glfw.Joystick1; joystick <= glfw.JoystickLast && len(w.Mappings) > 0; joystick++ {
		if !joystick.Present() || joystick.GetGUID() == w.guids[joystick] {
			continue
		}
		w.guids[joystick] = joystick.GetGUID()
		hats := len(joystick.GetHats())
		glfw.UpdateGamepadMappings(w.Mappings.Find(paddb.Device{
			GUID: w.guids[joystick], Axes: len(joystick.GetAxes()), Hats: hats, Mapped: joystick.IsGamepad(),
			Buttons: len(joystick.GetButtons()) - 4*hats, // GLFW lists each hat as four more.
		}))
	}
}

// readPads returns all gamepads as one, so that whichever is picked up works.
func readPads() (all controls.Pad) {
	for joystick := glfw.Joystick1; joystick <= glfw.JoystickLast; joystick++ {
		if !joystick.IsGamepad() {
			continue
		}
		pad := joystick.GetGamepadState()
		if pad == nil { // It was unplugged this very moment.
			continue
		}
		for i, state := range pad.Buttons {
			all.Down[i] = all.Down[i] || state == glfw.Press
		}
		for i, pulled := range pad.Axes[glfw.AxisLeftTrigger:] { // Triggers rest at −1.
			trigger := &all.Down[int(controls.PadLeftTrigger-controls.PadA)+i]
			*trigger = *trigger || pulled > 0
		}
		all.Move = farther(all.Move, geom.V(pad.Axes[glfw.AxisLeftX], pad.Axes[glfw.AxisLeftY], 0))
		all.Look = farther(all.Look, geom.V(pad.Axes[glfw.AxisRightX], pad.Axes[glfw.AxisRightY], 0))
	}
	return all
}

func farther(a, b geom.Vec3) geom.Vec3 {
	if b.Length() > a.Length() {
		return b
	}
	return a
}

// tellImGui hands it a gamepad. Its own backend reads only the first joystick,
// which is often something else, and does not move the focus by the stick.
func tellImGui(pad *controls.Pad) {
	const lean = 0.6
	io := imgui.CurrentIO()
	for _, button := range [...]struct {
		key    imgui.Key
		input  controls.Input
		leaned bool
	}{
		{imgui.KeyGamepadFaceDown, controls.PadA, false},
		{imgui.KeyGamepadFaceRight, controls.PadB, false},
		{imgui.KeyGamepadL1, controls.PadLeftBumper, false},
		{imgui.KeyGamepadR1, controls.PadRightBumper, false},
		{imgui.KeyGamepadDpadUp, controls.PadUp, pad.Move.Y < -lean},
		{imgui.KeyGamepadDpadDown, controls.PadDown, pad.Move.Y > lean},
		{imgui.KeyGamepadDpadLeft, controls.PadLeft, pad.Move.X < -lean},
		{imgui.KeyGamepadDpadRight, controls.PadRight, pad.Move.X > lean},
	} {
		io.AddKeyEvent(button.key, pad.Down[button.input-controls.PadA] || button.leaned)
	}
}

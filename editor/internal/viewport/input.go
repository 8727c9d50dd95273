package viewport

import (
	"slices"
	"strings"

	"tumbledown/sim/geom"
)

// Input is the mouse and the keyboard in one drawn frame. A test can fill it in, with no window.
type Input struct {
	Seconds  float32 // since the last frame
	FontSize float32 // by which handles are sized

	Corner, Size Point // of the picture: the part of the window that the panels leave

	Mouse, Motion       Point
	Wheel               float32 // notches
	Left, Right, Middle Button
	InWindow            bool // Mouse is known
	Captured            bool // the mouse turns a player's look
	OverPanel           bool

	Keys                    []Key // that went down, or repeated
	Ctrl, Shift, Alt, Super bool
	Typing                  bool // a text box has the keys

	Fly       geom.Vec3 // where the flying keys point: right, up and back
	FlyTapped bool      // one of them has just gone down
	FlyKeys   string    // what is written on them
}

// Button is one of the mouse's.
type Button struct {
	Down, Pressed, Released, DoubleClicked bool
	Travel                                 float32 // the furthest that the mouse has been from where it was pressed
}

// Key is a key by what is written on it, such as "Z", "F5" or "PageUp".
type Key struct {
	Name   string
	Repeat bool
}

// Dragged reports whether the mouse has moved too far since the press for that to be a click.
func (b Button) Dragged() bool {
	const slack = 4
	return b.Travel >= slack
}

// OverWorld reports whether the mouse is free, and on no panel.
func (in *Input) OverWorld() bool { return in.InWindow && !in.OverPanel && !in.Captured }

// Clicked reports whether a button was let go over the world without a drag.
func (in *Input) Clicked(b Button) bool { return in.OverWorld() && b.Released && !b.Dragged() }

// Pressed reports whether a key went down outside a text box, with any modifiers.
func (in *Input) Pressed(name string) bool {
	return !in.Typing && slices.Contains(in.Keys, Key{Name: name})
}

// Repeated is [Input.Pressed], and is true again and again while the key is held.
func (in *Input) Repeated(name string) bool {
	return in.Pressed(name) || !in.Typing && slices.Contains(in.Keys, Key{name, true})
}

// Shortcut reports whether a shortcut was pressed with exactly its modifiers.
// It is spelt as in the menus: "Ctrl+Y / Ctrl+Shift+Z".
func (in *Input) Shortcut(keys string, repeats bool) bool {
	if len(in.Keys) == 0 || in.Alt || in.Super {
		return false
	}
	for chord := range strings.SplitSeq(keys, " / ") {
		chord, ctrl := strings.CutPrefix(chord, "Ctrl+")
		name, shift := strings.CutPrefix(chord, "Shift+")
		if ctrl == in.Ctrl && shift == in.Shift && (in.Pressed(name) || repeats && in.Repeated(name)) {
			return true
		}
	}
	return false
}

// Lens returns the lens of the camera that takes the picture.
func (in *Input) Lens(camera geom.Pose, fieldOfView float32) Lens {
	return Lens{Pose: camera, FieldOfView: fieldOfView, Corner: in.Corner, Size: in.Size}
}

// AnyButtonDown reports whether the mouse may be dragging something.
func (in *Input) AnyButtonDown() bool { return in.Left.Down || in.Right.Down || in.Middle.Down }

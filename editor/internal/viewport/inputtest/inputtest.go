// Package inputtest works the mouse and keys for tests that have no window. It imports viewport.
package inputtest

import (
	"math"
	"strings"

	"tumbledown/editor/internal/viewport"
)

// User makes the input of one drawn frame after another.
type User struct {
	Input viewport.Input

	draw      func(viewport.Input)
	pressedAt viewport.Point
}

// New returns a user with the mouse in the middle of a window, which draws a frame for each thing that they do.
func New(draw func(viewport.Input)) *User {
	return &User{draw: draw, Input: viewport.Input{
		Seconds: 1.0 / 60, Size: viewport.Point{X: 1600, Y: 1000}, FontSize: 16,
		Mouse: viewport.Point{X: 800, Y: 500}, InWindow: true, FlyKeys: "W A S D Q E",
	}}
}

func (u *User) buttons() []*viewport.Button {
	return []*viewport.Button{&u.Input.Left, &u.Input.Right, &u.Input.Middle}
}

// Idle draws a frame, and then forgets what lasts only for one.
func (u *User) Idle() {
	u.draw(u.Input)
	u.Input.Keys = nil
	u.Input.Motion = viewport.Point{}
	u.Input.Wheel = 0
	for _, b := range u.buttons() {
		*b = viewport.Button{Down: b.Down, Travel: b.Travel}
	}
}

// Press presses shortcuts, such as "Ctrl+A Delete", each in a frame of its own.
func (u *User) Press(shortcuts string) {
	for chord := range strings.FieldsSeq(shortcuts) {
		chord, u.Input.Ctrl = strings.CutPrefix(chord, "Ctrl+")
		chord, u.Input.Shift = strings.CutPrefix(chord, "Shift+")
		u.Input.Keys = []viewport.Key{{Name: chord}}
		u.Idle()
	}
	u.Input.Ctrl = false
	u.Input.Shift = false
}

// Move takes the mouse to a place.
func (u *User) Move(to viewport.Point) {
	u.Input.Motion = viewport.Point{X: to.X - u.Input.Mouse.X, Y: to.Y - u.Input.Mouse.Y}
	u.Input.Mouse = to
	travel := float32(math.Hypot(float64(to.X-u.pressedAt.X), float64(to.Y-u.pressedAt.Y)))
	for _, b := range u.buttons() {
		if b.Down {
			b.Travel = max(b.Travel, travel)
		}
	}
	u.Idle()
}

// Scroll turns the wheel.
func (u *User) Scroll(notches float32) {
	u.Input.Wheel = notches
	u.Idle()
}

// Down presses one of the buttons of [User.Input].
func (u *User) Down(b *viewport.Button) {
	*b = viewport.Button{Down: true, Pressed: true, DoubleClicked: b.DoubleClicked}
	u.pressedAt = u.Input.Mouse
	u.Idle()
}

// Up lets one go.
func (u *User) Up(b *viewport.Button) {
	*b = viewport.Button{Released: true, Travel: b.Travel}
	u.Idle()
}

// Click clicks the left button at a place.
func (u *User) Click(at viewport.Point) {
	u.Move(at)
	u.Down(&u.Input.Left)
	u.Up(&u.Input.Left)
}

// Drag drags with a button from one place to another, by way of the middle.
func (u *User) Drag(b *viewport.Button, from, to viewport.Point) {
	u.Move(from)
	u.Down(b)
	u.Move(viewport.Point{X: (from.X + to.X) / 2, Y: (from.Y + to.Y) / 2})
	u.Move(to)
	u.Up(b)
}

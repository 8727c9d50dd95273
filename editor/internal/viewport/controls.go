//go:build cgo

package viewport

import (
	"cmp"
	"math"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/internal/ui"
	"tumbledown/sim/geom"
)

// Help says how the camera is worked.
const Help = "Right button: look, and fly with W A S D Q E (Shift is faster, and the wheel sets the speed). " +
	"Middle button: pan. Alt+left button: orbit. Wheel: zoom."

// Screen returns the lens of a camera that fills the window.
func Screen(camera geom.Pose, fieldOfView float32) Lens {
	return Lens{Pose: camera, FieldOfView: fieldOfView, Size: Point(imgui.CurrentIO().DisplaySize())}
}

// Lens returns the camera's lens.
func (c *Camera) Lens() Lens { return Screen(c.Pose(), FieldOfView) }

// Hovered reports whether the mouse is over the world, and not over a panel or turning a player's look.
func Hovered() bool {
	io := imgui.CurrentIO()
	return imgui.IsMousePosValid() && !io.WantCaptureMouse() && io.ConfigFlags()&imgui.ConfigFlagsNoMouse == 0
}

// MouseRay returns the ray under the mouse.
func (l Lens) MouseRay() Ray { return l.Ray(Point(imgui.MousePos())) }

// Clicked reports whether a button was pressed and let go over the world without a drag.
func Clicked(button imgui.MouseButton) bool {
	const slack = 4
	return Hovered() && imgui.IsMouseReleased(button) &&
		imgui.CurrentIO().MouseDragMaxDistanceSqr()[button] < slack*slack
}

// Steer handles the mouse and keys for a drawn frame of some seconds. It reports whether they are working
// the camera, in which case a click or a letter means nothing else.
func (c *Camera) Steer(seconds float32) (busy bool) { return c.SteerIn(c.Lens(), seconds) }

// SteerIn is [Camera.Steer] for a camera whose picture was drawn through a lens.
func (c *Camera) SteerIn(lens Lens, seconds float32) (busy bool) {
	const degreesPerPixel = 0.2
	io, was := imgui.CurrentIO(), c.drag
	c.updateDrag()
	move, wheel := io.MouseDelta(), io.MouseWheel()
	if was == resting { // The move that led up to the press is no part of the drag.
		move = imgui.Vec2{}
	}
	switch {
	case c.drag == flying:
		c.Turn(-move.X*degreesPerPixel, -move.Y*degreesPerPixel)
		c.fly(seconds, wheel)
	case c.drag == orbiting:
		c.Orbit(-move.X*degreesPerPixel, -move.Y*degreesPerPixel)
	case c.drag == panning:
		c.Position = c.Pose().Apply(geom.V(-move.X, move.Y, 0).Scale(lens.Pixel(c.Pivot())))
	case wheel != 0 && Hovered():
		c.Zoom(lens.MouseRay().Along, wheel)
		return true
	}
	return c.drag != resting || was != resting
}

func (c *Camera) updateDrag() {
	buttons := [...]imgui.MouseButton{
		flying: imgui.MouseButtonRight, panning: imgui.MouseButtonMiddle, orbiting: imgui.MouseButtonLeft,
	}
	if c.drag != resting {
		if !imgui.IsMouseDown(buttons[c.drag]) {
			c.drag = resting
		}
		return
	}
	for _, drag := range [...]drag{flying, panning, orbiting} {
		if Hovered() && imgui.IsMouseClickedBool(buttons[drag]) && (drag != orbiting || imgui.CurrentIO().KeyAlt()) {
			c.drag = drag
		}
	}
}

// fly goes by where the keys are, so that they lie together in every layout.
func (c *Camera) fly(seconds, wheel float32) {
	axis := func(less, more imgui.Key) (lean float32) {
		for sign, letter := range map[float32]imgui.Key{-1: less, 1: more} {
			if key := ui.LetterKeyAt(letter); imgui.IsKeyDown(key) {
				lean += sign
				if imgui.IsKeyPressedBoolV(key, false) { // A tap within a slow frame is given no time.
					seconds = max(seconds, 1.0/60)
				}
			}
		}
		return lean
	}
	c.speed = geom.Clamp(cmp.Or(c.speed, 8)*float32(math.Pow(1.25, float64(wheel))), 0.25, 200)
	way := c.Pose().Orientation.Rotate(geom.V(axis(imgui.KeyA, imgui.KeyD), 0, axis(imgui.KeyW, imgui.KeyS)))
	way = way.Add(geom.Up(axis(imgui.KeyQ, imgui.KeyE)))
	if imgui.CurrentIO().KeyShift() {
		seconds *= 3
	}
	c.Position = c.Position.AddScaled(way.Limit(1), c.speed*seconds)
}

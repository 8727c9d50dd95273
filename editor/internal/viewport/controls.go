package viewport

import (
	"cmp"
	"math"

	"tumbledown/sim/geom"
)

// CameraHelp says how the free camera is worked, on this keyboard.
func (in *Input) CameraHelp() string {
	return "Right button: look, and fly with " + in.FlyKeys + " (Shift is faster, and the wheel sets the speed). " +
		"Middle button: pan. Alt+left button: orbit. Wheel: zoom."
}

// Steer moves a camera whose picture was drawn through a lens. It reports whether the input is working the camera,
// in which case a click or a letter means nothing else.
func (c *Camera) Steer(in *Input, lens Lens) (busy bool) {
	const degreesPerPixel = 0.2
	was := c.drag
	c.drag = was.next(in)
	move := in.Motion
	if was == resting { // The move that led up to the press is no part of the drag.
		move = Point{}
	}
	switch {
	case c.drag == flying:
		c.Turn(-move.X*degreesPerPixel, -move.Y*degreesPerPixel)
		c.fly(in)
	case c.drag == orbiting:
		c.Orbit(-move.X*degreesPerPixel, -move.Y*degreesPerPixel)
	case c.drag == panning:
		c.Position = c.Pose().Apply(geom.V(-move.X, move.Y, 0).Scale(lens.Pixel(c.Pivot())))
	case in.Wheel != 0 && in.OverWorld():
		c.Zoom(lens.Ray(in.Mouse).Along, in.Wheel)
		return true
	}
	return c.drag != resting || was != resting
}

func (d drag) next(in *Input) drag {
	buttons := [...]Button{flying: in.Right, panning: in.Middle, orbiting: in.Left}
	switch {
	case buttons[d].Down:
		return d
	case d != resting || !in.OverWorld():
		return resting
	case in.Left.Pressed && in.Alt:
		return orbiting
	case in.Middle.Pressed:
		return panning
	case in.Right.Pressed:
		return flying
	}
	return resting
}

func (c *Camera) fly(in *Input) {
	seconds := in.Seconds
	if in.FlyTapped { // A tap within a slow frame is given no time.
		seconds = max(seconds, 1.0/60)
	}
	if in.Shift {
		seconds *= 3
	}
	c.speed = geom.Clamp(cmp.Or(c.speed, 8)*float32(math.Pow(1.25, float64(in.Wheel))), 0.25, 200)
	way := c.Pose().Orientation.Rotate(in.Fly.Flat()).Add(geom.Up(in.Fly.Y))
	c.Position = c.Position.AddScaled(way.Limit(1), c.speed*seconds)
}

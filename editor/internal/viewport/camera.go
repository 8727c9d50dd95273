package viewport

import (
	"cmp"
	"math"

	"tumbledown/sim/geom"
)

// Camera is a free camera that never rolls. Its zero value stands at the origin and faces −Z.
type Camera struct {
	Position   geom.Vec3
	Yaw, Pitch float32 // degrees

	reach float32 // m to the point ahead that it orbits, and by which it pans and zooms; zero is the default
	speed float32 // m/s in flight; zero is the default
	drag  drag
}

// drag is what the mouse is doing to the camera.
type drag uint8

const (
	resting drag = iota
	flying
	panning
	orbiting
)

// Flying reports whether the right button is down, so that the letter keys move the camera and are no shortcuts.
func (c *Camera) Flying() bool { return c.drag == flying }

// Pose returns where it is and how it is turned.
func (c *Camera) Pose() geom.Pose {
	return geom.Pose{Position: c.Position, Orientation: geom.Euler(geom.V(c.Pitch, c.Yaw, 0).Scale(geom.Degree))}
}

// Place puts it where another camera is.
func (c *Camera) Place(pose geom.Pose) {
	yaw, pitch := geom.YawPitch(pose.Orientation.Forward())
	c.Position = pose.Position
	c.Yaw = yaw / geom.Degree
	c.Pitch = pitch / geom.Degree
}

func (c *Camera) distance() float32 { return cmp.Or(c.reach, 8) }

// Pivot returns the point that it orbits.
func (c *Camera) Pivot() geom.Vec3 { return c.Pose().Apply(geom.V(0, 0, -c.distance())) }

// Frame moves it, without turning, to where a box fills the picture.
func (c *Camera) Frame(box geom.Box) {
	c.reach = max(1.3*box.Size().Length(), 2)
	c.Position = box.Center().AddScaled(c.Pose().Orientation.Forward(), -c.reach)
}

// Turn turns it where it stands, by some degrees.
func (c *Camera) Turn(yaw, pitch float32) {
	c.Yaw += yaw
	c.Pitch = geom.Clamp(c.Pitch+pitch, -89.9, 89.9)
}

// Orbit turns it about its pivot, by some degrees.
func (c *Camera) Orbit(yaw, pitch float32) {
	pivot := c.Pivot()
	c.Turn(yaw, pitch)
	c.Position = c.Position.Add(pivot.Sub(c.Pivot()))
}

// Zoom moves it along a direction by notches of the wheel, more finely as it nears its pivot.
func (c *Camera) Zoom(along geom.Vec3, notches float32) {
	const nearest, furthest = 1, 2000 // m; nearer than that, it pushes the pivot ahead
	left := c.distance() * float32(math.Pow(0.82, float64(notches)))
	c.Position = c.Position.AddScaled(along, c.distance()-left)
	c.reach = geom.Clamp(left, nearest, furthest)
}

// Package viewport is the world under the panels: the input, a free camera, the ray under the mouse, picking,
// and lines and labels drawn in the world's space. Places on the screen are in ImGui's units.
// It imports sim, and never ImGui.
package viewport

import (
	"math"

	"tumbledown/sim/geom"
)

// FieldOfView is the free camera's, in vertical degrees.
const FieldOfView = 65

const nearPlane = 0.06 // m

// Point is a place on the screen, from its top left corner.
type Point struct{ X, Y float32 }

// Lens is a camera with its screen. It looks along its own −Z.
type Lens struct {
	geom.Pose
	FieldOfView  float32 // vertical, degrees
	Corner, Size Point   // of the picture
}

// Ray starts at a point, and goes along a direction of length 1.
type Ray struct{ From, Along geom.Vec3 }

func (l Lens) middle() Point { return Point{l.Corner.X + l.Size.X/2, l.Corner.Y + l.Size.Y/2} }

// focalLength is how far ahead, in the screen's units, the screen stands.
func (l Lens) focalLength() float32 {
	return l.Size.Y / 2 / float32(math.Tan(float64(l.FieldOfView*geom.Degree/2)))
}

// Ray returns the ray through a place on the screen.
func (l Lens) Ray(at Point) Ray {
	return Ray{l.Position, l.Orientation.Rotate(geom.V(at.X-l.middle().X, l.middle().Y-at.Y, -l.focalLength()).Unit())}
}

// Project returns where a point is on the screen, and whether it is in front of the camera.
func (l Lens) Project(point geom.Vec3) (Point, bool) {
	seen := l.Unapply(point)
	return l.flatten(seen), seen.Z <= -nearPlane
}

func (l Lens) flatten(seen geom.Vec3) Point {
	scale := l.focalLength() / max(-seen.Z, nearPlane)
	return Point{l.middle().X + seen.X*scale, l.middle().Y - seen.Y*scale}
}

// ProjectLine returns the part of a line that is in front of the camera, if any is.
func (l Lens) ProjectLine(from, to geom.Vec3) (a, b Point, visible bool) {
	from, to = l.Unapply(from), l.Unapply(to)
	if from.Z > to.Z {
		from, to = to, from
	}
	if from.Z > -nearPlane {
		return a, b, false
	}
	if to.Z > -nearPlane {
		to = from.Lerp(to, (-nearPlane-from.Z)/(to.Z-from.Z))
	}
	return l.flatten(from), l.flatten(to), true
}

// Pixel returns how many metres one unit of the screen covers at a point, for marks that keep their size.
func (l Lens) Pixel(at geom.Vec3) float32 { return max(-l.Unapply(at).Z, nearPlane) / l.focalLength() }

// At returns the point at a distance.
func (r Ray) At(distance float32) geom.Vec3 { return r.From.AddScaled(r.Along, distance) }

// Plane returns where the ray meets the plane through a point, if it does.
func (r Ray) Plane(point, normal geom.Vec3) (geom.Vec3, bool) {
	distance := point.Sub(r.From).Dot(normal) / r.Along.Dot(normal)
	return r.At(distance), geom.Finite(distance) && distance > 0
}

// AlongAxis returns how far along a line the point is that the ray passes nearest.
func (r Ray) AlongAxis(from, axis geom.Vec3) float32 {
	lean := axis.Dot(r.Along)
	offset := from.Sub(r.From)
	return (lean*offset.Dot(r.Along) - offset.Dot(axis)) / max(1-lean*lean, 0.02)
}

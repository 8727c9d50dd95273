package canvas

import (
	"image/color"

	"tumbledown/sim/geom"
)

// Lens is a canvas that can find the world's points.
type Lens struct {
	Canvas
	camera geom.Pose
	zoom   float32 // units of the canvas for a metre, at a metre away
}

const nearest = 0.1 // m before the camera

// Through returns the canvas as a camera sees the world on it. The field of view is vertical, in degrees.
func (c Canvas) Through(camera geom.Pose, fieldOfView float32) Lens {
	sin, cos := geom.SinCos(fieldOfView * geom.Degree / 2)
	return Lens{c, camera, c.Height / 2 * cos / sin}
}

// flatten takes a point in the camera's space.
func (l Lens) flatten(seen geom.Vec3) Point {
	return Point{l.Width/2 - seen.X/seen.Z*l.zoom, l.Height/2 + seen.Y/seen.Z*l.zoom}
}

// Project returns where a point of the world is on the canvas, and whether it is before the camera.
func (l Lens) Project(point geom.Vec3) (at Point, ahead bool) {
	seen := l.camera.Unapply(point)
	return l.flatten(seen), seen.Z < -nearest
}

// OnScreen is [Lens.Project], but reports whether the point is within the picture.
func (l Lens) OnScreen(point geom.Vec3) (at Point, shown bool) {
	at, _ = l.Project(point)
	return at, l.Faces(point) && at.Y > 0 && at.Y < l.Height
}

// Faces reports whether a point is ahead and between the picture's sides, however high or low.
func (l Lens) Faces(point geom.Vec3) bool {
	at, ahead := l.Project(point)
	return ahead && at.X > 0 && at.X < l.Width
}

// PointAt draws an arrowhead down at a point, or if that is off the screen, its bearing.
func (l Lens) PointAt(point geom.Vec3, tone color.NRGBA) {
	if at, shown := l.OnScreen(point); shown {
		l.Arrowhead(at, Point{0, 1}, tone)
	} else {
		l.Bearing(point, tone)
	}
}

// Bearing draws an arrowhead on a ring about the crosshair, on which up is ahead.
func (l Lens) Bearing(point geom.Vec3, tone color.NRGBA) {
	const radius = 150
	way := l.camera.Orientation.Heading().Unrotate(point.Sub(l.camera.Position)).Flat().Unit()
	l.Arrowhead(Point{l.Width/2 + radius*way.X, l.Height/2 + radius*way.Z}, Point{way.X, way.Z}, tone)
}

// WorldLine draws the part of a line that is before the camera, with a dark edge.
func (l Lens) WorldLine(from, to geom.Vec3, tone color.NRGBA) {
	a, b := l.camera.Unapply(from), l.camera.Unapply(to)
	if a.Z > b.Z {
		a, b = b, a
	}
	if a.Z >= -nearest {
		return
	}
	if b.Z > -nearest {
		b = a.Lerp(b, (-nearest-a.Z)/(b.Z-a.Z))
	}
	l.painter.Line(l.flatten(a), l.flatten(b), 5, l.Faded(0.6).fade(Ink))
	l.painter.Line(l.flatten(a), l.flatten(b), 2.5, l.fade(tone))
}

// WorldDot draws a dot at a point, if that is before the camera.
func (l Lens) WorldDot(point geom.Vec3, tone color.NRGBA) {
	if at, ahead := l.Project(point); ahead {
		l.Disc(at.X, at.Y, 5, tone)
	}
}

//go:build cgo

package hud

import (
	"image/color"

	"tumbledown/sim/geom"
)

// lens finds the world's points on a canvas.
type lens struct {
	canvas
	camera geom.Pose
	zoom   float32 // units of the canvas for a metre, at a metre away
}

const nearest = 0.1 // m before the camera

func newLens(c canvas, camera geom.Pose, fieldOfView float32) lens {
	sin, cos := geom.SinCos(fieldOfView * geom.Degree / 2)
	return lens{c, camera, c.height / 2 * cos / sin}
}

func (l lens) flatten(seen geom.Vec3) (x, y float32) {
	return l.width/2 - seen.X/seen.Z*l.zoom, l.height/2 + seen.Y/seen.Z*l.zoom
}

func (l lens) find(point geom.Vec3) (x, y float32, ahead bool) {
	seen := l.camera.Unapply(point)
	x, y = l.flatten(seen)
	return x, y, seen.Z < -nearest
}

func (l lens) findOnScreen(point geom.Vec3) (x, y float32, shown bool) {
	x, y, ahead := l.find(point)
	return x, y, ahead && x > 0 && x < l.width && y > 0 && y < l.height
}

// faces reports whether a point is ahead and between the screen's sides, however high or low.
func (l lens) faces(point geom.Vec3) bool {
	x, _, ahead := l.find(point)
	return ahead && x > 0 && x < l.width
}

// point draws an arrowhead down at a point, or if that is off the screen, its bearing.
func (l lens) point(at geom.Vec3, tone color.NRGBA) {
	x, y, shown := l.findOnScreen(at)
	if !shown {
		l.bearing(at, tone)
		return
	}
	l.arrowhead(x, y, 0, 1, tone)
}

// bearing draws an arrowhead on a ring about the crosshair, on which up is ahead.
func (l lens) bearing(point geom.Vec3, tone color.NRGBA) {
	const radius = 150
	way := l.camera.Orientation.Heading().Unrotate(point.Sub(l.camera.Position)).Flat().Unit()
	l.arrowhead(l.width/2+radius*way.X, l.height/2+radius*way.Z, way.X, way.Z, tone)
}

// line draws the part of a line that is before the camera.
func (l lens) line(from, to geom.Vec3, tone color.NRGBA) {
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
	l.list.AddLineV(l.pixel(l.flatten(a)), l.pixel(l.flatten(b)), l.faded(0.6).pack(ink), 5*l.scale)
	l.list.AddLineV(l.pixel(l.flatten(a)), l.pixel(l.flatten(b)), l.pack(tone), 2.5*l.scale)
}

func (l lens) dot(point geom.Vec3, tone color.NRGBA) {
	if x, y, ahead := l.find(point); ahead {
		l.disc(x, y, 5, tone)
	}
}

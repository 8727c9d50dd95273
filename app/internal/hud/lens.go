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
	l.list.AddLineV(l.point(l.flatten(a)), l.point(l.flatten(b)), l.faded(0.6).pack(ink), 5*l.scale)
	l.list.AddLineV(l.point(l.flatten(a)), l.point(l.flatten(b)), l.pack(tone), 2.5*l.scale)
}

func (l lens) dot(point geom.Vec3, tone color.NRGBA) {
	if x, y, ahead := l.find(point); ahead {
		l.list.AddCircleFilled(l.point(x, y), 5*l.scale, l.pack(tone))
	}
}

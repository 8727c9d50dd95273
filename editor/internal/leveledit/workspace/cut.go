package workspace

import (
	"tumbledown/editor/internal/leveledit"
	"tumbledown/sim/geom"
)

// aimCut shows the doorway or pit that a click would cut out of the box under the mouse.
func (w *Workspace) aimCut() {
	if !w.input.OverWorld() || w.Camera.Flying() {
		return
	}
	face, found := w.Level.FaceAt(w.ray())
	if !found {
		if w.pressed() {
			w.Toasts.Tell("Only a box can be cut, and only one with no body, scale or model.")
		}
		return
	}
	from := w.snap().On(face.Point, face.Normal)
	w.showHole(face.Opening(from))
	if w.pressed() {
		w.gesture = w.drawHole(face, from)
	}
}

func (w *Workspace) drawHole(face leveledit.Face, from geom.Vec3) gesture {
	hole := face.Opening(from)
	return func() bool {
		point, found := w.ray().Plane(face.Space.Apply(from), face.Space.Orientation.Rotate(face.Normal))
		if found && w.input.Left.Dragged() {
			hole = face.Through(from, w.snap().On(face.Space.Unapply(point), face.Normal))
		}
		w.showHole(hole)
		if !w.input.Left.Down {
			w.Toasts.Warn(w.Level.Cut(hole))
		}
		return w.input.Left.Down
	}
}

func (w *Workspace) showHole(hole leveledit.Hole) {
	pose, size := hole.Space.Mul(geom.At(hole.Bounds.Center())), hole.Bounds.Size()
	pen := w.Sketch.Bold(BrokenColor)
	pen.Box(pose, size)
	pen.Label(pose.Position, Number(size.X)+" × "+Number(size.Y)+" × "+Metres(size.Z))
}

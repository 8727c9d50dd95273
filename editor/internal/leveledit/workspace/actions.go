package workspace

import (
	"math"

	"tumbledown/editor/internal/leveledit"
	"tumbledown/sim/geom"
)

func (w *Workspace) rename() {
	w.show(PropertiesPanel)
	w.ui.FocusName()
}

func (w *Workspace) copy() { w.ui.SetClipboard(w.Level.CopySelection()) }

func (w *Workspace) cut() {
	w.copy()
	w.Level.DeleteSelection()
}

func (w *Workspace) pasteInPlace() { w.Toasts.Warn(w.Level.Paste(w.ui.Clipboard(), nil, 0)) }

// paste puts the clipboard on the surface under the mouse, or else where it was copied from.
func (w *Workspace) paste() {
	var at *geom.Vec3
	if hit, found := w.Level.Surface(w.ray(), nil); found && w.input.OverWorld() {
		at = &hit.Position
	}
	w.Toasts.Warn(w.Level.Paste(w.ui.Clipboard(), at, w.Grid))
}

// duplicate puts the copies beside the selection, to the right as it is seen, so that a wall or a floor goes on.
func (w *Workspace) duplicate() {
	offset := w.beside()
	if !w.Toasts.Warn(w.Level.Duplicate()) {
		w.Toasts.Warn(w.Level.Transform("Duplicate", w.Level.DragStart(), leveledit.Shift(offset)))
	}
}

// beside returns the move that takes the selection to the right by its own width.
func (w *Workspace) beside() geom.Vec3 {
	right := w.seen(geom.V(1, 0, 0))
	width := geom.Abs(w.Level.SolidBounds(w.Level.Selection).Size().Dot(right))
	if w.Edges && w.Level.IsBuilding(w.Level.Selection) {
		return right.Scale(max(leveledit.Grid(0.001).Round(width), 0.01))
	}
	return right.Scale(max(w.Grid.Round(width), w.step()))
}

// seen returns the world's axis that is nearest to a direction as the camera sees it.
func (w *Workspace) seen(way geom.Vec3) geom.Vec3 {
	yaw := leveledit.Grid(90).Round(w.Camera.Yaw)
	return leveledit.Grid(1).Snap(geom.AxisAngle(geom.Up(1), yaw*geom.Degree).Rotate(way))
}

// nudge moves the selection a step in a direction as the camera sees it, or with Shift by a piece of the kit.
func (w *Workspace) nudge(way geom.Vec3) {
	const kitSize = 4 // m
	distance := w.step()
	if w.input.Shift {
		distance = kitSize
	}
	w.Toasts.Warn(w.Level.Nudge("Move", leveledit.Shift(w.seen(way).Scale(distance))))
}

func (w *Workspace) turn(degrees float32) {
	if w.Tool == PlaceTool {
		w.yaw = leveledit.Grid(0.1).Round(float32(math.Mod(float64(w.yaw+degrees), 360)))
	} else if w.hasSelection() {
		change := leveledit.Turn(w.Level.Pivot(w.Grid).Position, geom.Up(1), degrees)
		w.Toasts.Warn(w.Level.Nudge("Turn", change))
	}
}

func (w *Workspace) frameSelection() {
	ids := w.Level.Selection
	if len(ids) == 0 {
		for _, entry := range w.Level.Entries() {
			ids = append(ids, entry.ID)
		}
	}
	w.Camera.Frame(w.Level.BoundsOf(ids).Pad(1))
}

func (w *Workspace) lookDown() {
	w.Camera.Orbit(leveledit.Grid(90).Round(w.Camera.Yaw)-w.Camera.Yaw, -180)
}

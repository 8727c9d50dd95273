package workspace

import (
	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/editor/internal/leveledit"
	"tumbledown/editor/internal/viewport"
	"tumbledown/sim/geom"
)

// AxisColors are those of X, Y and Z.
var AxisColors = [...]viewport.Color{{1, 0.3, 0.3, 1}, {0.4, 0.95, 0.3, 1}, {0.3, 0.6, 1, 1}}

// Gizmo is the handles that move, turn or scale the selection.
type Gizmo struct {
	Tool             Tool
	View, Projection mgl32.Mat4
	Matrix           mgl32.Mat4 // of the pivot
	Step             float32    // that it snaps to: metres, degrees or a factor
	Enabled          bool
}

func matrixOf(pose geom.Pose) mgl32.Mat4 {
	column := func(v geom.Vec3, w float32) mgl32.Vec4 { return mgl32.Vec4{v.X, v.Y, v.Z, w} }
	turn := pose.Orientation.Matrix()
	return mgl32.Mat4FromCols(column(turn.X, 0), column(turn.Y, 0), column(turn.Z, 0), column(pose.Position, 1))
}

// manipulate shows a gizmo from the camera as it is now, with the step of the moment.
func (w *Workspace) manipulate(g *Gizmo) (hovered, dragged bool) {
	lens := w.lens()
	g.View = matrixOf(lens.Pose).Inv()
	g.Projection = mgl32.Perspective(lens.FieldOfView*geom.Degree, lens.Size.X/max(lens.Size.Y, 1), 0.1, 2000)
	steps := [...]float32{MoveTool: float32(w.Grid), TurnTool: w.Angle, ScaleTool: 0.125}
	if w.snap() == 0 {
		steps = [...]float32{MoveTool: 0.01, TurnTool: 0.1, ScaleTool: 0.01}
	}
	g.Step = steps[g.Tool]
	return w.ui.Manipulate(g)
}

// offerHandles draws what the selection can be dragged by, and reports whether the mouse is on that.
func (w *Workspace) offerHandles() (hovered bool) {
	if w.Level.DragStart().Empty() {
		return false
	}
	size, isBlock := w.Level.BlockSize(w.Level.Selection[0])
	if isBlock && len(w.Level.Selection) == 1 && w.Tool == ScaleTool {
		return w.offerFaces(size)
	}
	pivot := w.Level.Pivot(w.Grid)
	if !w.LocalAxes && w.Tool != ScaleTool {
		pivot.Orientation = geom.NoTurn()
	}
	if w.Camera.Pose().Unapply(pivot.Position).Z > -0.3 {
		return false
	}
	gizmo := &Gizmo{Tool: w.Tool, Matrix: matrixOf(pivot), Enabled: !w.input.Alt} // Alt is the camera's.
	hovered, dragged := w.manipulate(gizmo)
	if !dragged {
		return hovered
	}
	// With Shift a drag makes a copy, but a click adds what is behind the handle to the selection.
	var start leveledit.DragStart
	if !w.input.Shift {
		start = w.startDrag()
	}
	w.gesture = func() bool {
		_, dragged := w.manipulate(gizmo)
		if start.Empty() && !w.input.Left.Dragged() {
			if hit, found := w.Level.Pick(w.ray()); !dragged && found && !w.Level.Entry(hit.ID).Locked {
				w.Level.Toggle(hit.ID)
			}
			return dragged
		}
		if start.Empty() {
			start = w.startDrag()
		}
		change := gizmo.changeFrom(pivot)
		if w.Toasts.Warn(w.Level.Transform(gizmo.Tool.String(), start, change)) ||
			gizmo.Tool == MoveTool && w.Toasts.Warn(w.Level.SnapToEdges(w.edgeReach(), change.Move)) {
			w.ui.ReleaseGizmo()
			return false
		}
		return dragged
	}
	return true
}

// changeFrom takes from the matrix only what the tool changes, so that the noise in the rest is left out.
func (g *Gizmo) changeFrom(pivot geom.Pose) leveledit.Change {
	const millimetre = leveledit.Grid(0.001)
	column := func(i int) geom.Vec3 { return geom.V(g.Matrix[4*i], g.Matrix[4*i+1], g.Matrix[4*i+2]) }
	axes := geom.Mat3{X: column(0), Y: column(1), Z: column(2)}
	change := leveledit.Shift(geom.Vec3{})
	change.Pivot = pivot
	switch turn := axes.Rotation().Mul(pivot.Orientation.Inverse()); {
	case g.Tool == MoveTool:
		change.Move = millimetre.Snap(column(3).Sub(pivot.Position))
	case g.Tool == ScaleTool:
		change.Scale = millimetre.Snap(geom.V(axes.X.Length(), axes.Y.Length(), axes.Z.Length()))
	case turn.Turn().Length() > 0.02*geom.Degree:
		change.Turn = turn
	}
	return change
}

// offerFaces draws a square on each face of a block, by which that face alone is moved.
func (w *Workspace) offerFaces(size geom.Vec3) (hovered bool) {
	lens := w.lens()
	pose := w.Primary().Place.Pose()
	half := 0.4 * w.input.FontSize
	for _, axis := range [...]geom.Vec3{{Y: 1}, {X: 1}, {X: -1}, {Z: 1}, {Z: -1}, {Y: -1}} {
		middle := pose.Apply(axis.Mul(size).Scale(0.5))
		at, visible := lens.Project(middle)
		if !visible {
			continue
		}
		color := AxisColors[int(axis.Abs().Dot(geom.V(0, 1, 2)))]
		away := max(geom.Abs(at.X-w.input.Mouse.X), geom.Abs(at.Y-w.input.Mouse.Y))
		if !hovered && w.input.OverWorld() && away < 1.6*half {
			hovered = true
			color = SelectedColor
			if w.pressed() {
				w.gesture = w.pullFace(pose, size, axis)
			}
		} else if pose.Orientation.Rotate(axis).Dot(middle.Sub(lens.Position)) > 0 {
			color = color.Faded(0.5)
		}
		w.Sketch.Rects = append(w.Sketch.Rects, viewport.Rect{
			Min: viewport.Point{X: at.X - half, Y: at.Y - half}, Max: viewport.Point{X: at.X + half, Y: at.Y + half},
			Fill: color,
		})
	}
	return hovered
}

func (w *Workspace) pullFace(pose geom.Pose, size, axis geom.Vec3) gesture {
	middle := pose.Apply(axis.Mul(size).Scale(0.5))
	out := pose.Orientation.Rotate(axis)
	length := size.Dot(axis.Abs())
	start := w.Level.DragStart()
	taken := w.ray().AlongAxis(middle, out)
	return func() bool {
		grown := length + w.snap().Round(w.ray().AlongAxis(middle, out)-taken)
		if grown < 0.01 {
			grown = min(length, max(float32(w.snap()), 0.05))
		}
		change := leveledit.Shift(geom.Vec3{})
		change.Pivot = geom.Pose{Position: middle.AddScaled(out, -length), Orientation: pose.Orientation}
		change.Scale = change.Scale.AddScaled(axis.Abs(), grown/length-1)
		w.Sketch.Bold(SelectedColor).Label(middle.AddScaled(out, grown-length), Metres(grown))
		return !w.Toasts.Warn(w.Level.Transform("Resize", start, change)) && w.input.Left.Down
	}
}

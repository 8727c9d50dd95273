//go:build cgo

package panels

import (
	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/AllenDang/cimgui-go/imguizmo"
	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/editor/internal/leveledit"
	"tumbledown/editor/internal/viewport"
	"tumbledown/sim/geom"
)

var axisColors = [...]viewport.Color{{1, 0.3, 0.3, 1}, {0.4, 0.95, 0.3, 1}, {0.3, 0.6, 1, 1}}

// beginGizmo starts a frame of ImGuizmo, whose state is global.
func beginGizmo() {
	size := imgui.CurrentIO().DisplaySize()
	imguizmo.BeginFrame()
	imguizmo.SetRect(0, 0, size.X, size.Y)
	imguizmo.SetGizmoSizeClipSpace(10 * imgui.FontSize() / max(size.X, 1)) // five letters high, in any window
	imguizmo.AllowAxisFlip(false)
	colors := imguizmo.GetStyle().Colors()
	for axis, c := range axisColors {
		colors[imguizmo.DIRECTIONX+imguizmo.COLOR(axis)] = c.Vec4()
		colors[imguizmo.PLANEX+imguizmo.COLOR(axis)] = c.Faded(0.4).Vec4()
	}
	imguizmo.GetStyle().SetColors(&colors)
}

// releaseGizmo ends its drag.
func releaseGizmo() {
	imguizmo.Enable(false)
	imguizmo.Enable(true)
}

func vec(v geom.Vec3) mgl32.Vec3 { return mgl32.Vec3{v.X, v.Y, v.Z} }

func matrixOf(pose geom.Pose) mgl32.Mat4 {
	turn := pose.Orientation.Matrix()
	return mgl32.Mat4FromCols(vec(turn.X).Vec4(0), vec(turn.Y).Vec4(0), vec(turn.Z).Vec4(0), vec(pose.Position).Vec4(1))
}

// manipulate draws the tool's gizmo at a matrix, and returns that as the mouse has changed it.
func (s *Window) manipulate(matrix mgl32.Mat4) mgl32.Mat4 {
	lens := s.camera.Lens()
	view := matrixOf(lens.Pose).Inv()
	projection := mgl32.Perspective(lens.FieldOfView*geom.Degree, lens.Size.X/max(lens.Size.Y, 1), 0.1, 2000)
	operations := [...]imguizmo.OPERATION{
		moveTool: imguizmo.TRANSLATE, turnTool: imguizmo.ROTATE &^ imguizmo.ROTATESCREEN, scaleTool: imguizmo.SCALE,
	}
	step := [...]float32{moveTool: float32(s.grid), turnTool: s.angle, scaleTool: 0.125}[s.tool]
	if s.snap() == 0 {
		step = [...]float32{moveTool: 0.01, turnTool: 0.1, scaleTool: 0.01}[s.tool]
	}
	steps := [3]float32{step, step, step}
	imguizmo.ManipulateV(&view[0], &projection[0], operations[s.tool],
		imguizmo.LOCAL, &matrix[0], nil, &steps[0], nil, nil)
	return matrix
}

// offerHandles draws what the selection can be dragged by, and reports whether the mouse is on that.
func (s *Window) offerHandles() (over bool) {
	if s.ed.DragStart().Empty() {
		return false
	}
	if size, isBlock := s.ed.BlockSize(s.ed.Selection[0]); isBlock && len(s.ed.Selection) == 1 && s.tool == scaleTool {
		return s.offerFaces(size)
	}
	pivot := s.ed.Pivot(s.grid)
	if !s.local && s.tool != scaleTool {
		pivot.Orientation = geom.NoTurn()
	}
	if s.camera.Pose().Unapply(pivot.Position).Z > -0.3 {
		return false
	}
	imguizmo.Enable(!imgui.CurrentIO().KeyAlt()) // That is the camera's.
	matrix := s.manipulate(matrixOf(pivot))
	if !imguizmo.IsUsing() {
		return imguizmo.IsOver()
	}
	origin := s.origin()
	s.gesture = func() bool {
		matrix = s.manipulate(matrix)
		if s.Warn(s.ed.Transform(toolList[s.tool].name, origin, s.changeTo(pivot, matrix))) {
			releaseGizmo()
		}
		return imguizmo.IsUsing()
	}
	return true
}

// changeTo takes from the gizmo's matrix only what the tool changes, so that the noise in the rest is left out.
func (s *Window) changeTo(pivot geom.Pose, matrix mgl32.Mat4) leveledit.Change {
	column := func(i int) geom.Vec3 { return geom.V(matrix[4*i], matrix[4*i+1], matrix[4*i+2]) }
	change := leveledit.Shift(geom.Vec3{})
	change.Pivot = pivot
	switch turn := (geom.Mat3{X: column(0), Y: column(1), Z: column(2)}).Rotation().Mul(pivot.Orientation.Inverse()); {
	case s.tool == moveTool:
		change.Move = leveledit.Grid(0.001).Snap(column(3).Sub(pivot.Position))
	case s.tool == scaleTool:
		change.Scale = leveledit.Grid(0.001).Snap(geom.V(column(0).Length(), column(1).Length(), column(2).Length()))
	case turn.Turn().Length() > 0.02*geom.Degree:
		change.Turn = turn
	}
	return change
}

// offerFaces draws a square on each face of a block, by which that face alone is moved.
func (s *Window) offerFaces(size geom.Vec3) (over bool) {
	lens := s.camera.Lens()
	pose := s.primary().Place.Pose()
	half := 0.4 * imgui.FontSize()
	for _, axis := range [...]geom.Vec3{{Y: 1}, {X: 1}, {X: -1}, {Z: 1}, {Z: -1}, {Y: -1}} {
		middle, out := pose.Apply(axis.Mul(size).Scale(0.5)), pose.Orientation.Rotate(axis)
		at, visible := lens.Project(middle)
		if !visible {
			continue
		}
		color := axisColors[int(axis.Abs().Dot(geom.V(0, 1, 2)))]
		if !over && viewport.Hovered() && max(geom.Abs(at.X-mouse().X), geom.Abs(at.Y-mouse().Y)) < 1.6*half {
			over, color = true, selectedColor
			if pressed() {
				s.gesture = s.pullFace(pose, size, axis)
			}
		} else if out.Dot(middle.Sub(lens.Position)) > 0 {
			color = color.Faded(0.5)
		}
		corner := imgui.Vec2{X: half, Y: half}
		imgui.BackgroundDrawList().AddRectFilled(imgui.Vec2(at).Sub(corner), imgui.Vec2(at).Add(corner), color.Packed())
	}
	return over
}

func (s *Window) pullFace(pose geom.Pose, size, axis geom.Vec3) gesture {
	middle := pose.Apply(axis.Mul(size).Scale(0.5))
	out := pose.Orientation.Rotate(axis)
	length := size.Dot(axis.Abs())
	origin, taken := s.ed.DragStart(), alongAxis(s.ray(), middle, out)
	return func() bool {
		grown := length + s.snap().Round(alongAxis(s.ray(), middle, out)-taken)
		if grown < 0.01 {
			grown = min(length, max(float32(s.snap()), 0.05))
		}
		change := leveledit.Shift(geom.Vec3{})
		change.Pivot = geom.Pose{Position: middle.AddScaled(out, -length), Orientation: pose.Orientation}
		change.Scale = change.Scale.AddScaled(axis.Abs(), grown/length-1)
		s.sketch.Bold(selectedColor).Label(middle.AddScaled(out, grown-length), metres(grown))
		return !s.Warn(s.ed.Transform("Resize", origin, change)) && held()
	}
}

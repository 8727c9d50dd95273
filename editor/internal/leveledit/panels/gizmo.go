//go:build cgo

package panels

import (
	"image"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/AllenDang/cimgui-go/imguizmo"

	"tumbledown/editor/internal/leveledit/workspace"
	"tumbledown/editor/internal/panel"
)

var operations = [...]imguizmo.OPERATION{
	workspace.MoveTool:  imguizmo.TRANSLATE,
	workspace.TurnTool:  imguizmo.ROTATE &^ imguizmo.ROTATESCREEN,
	workspace.ScaleTool: imguizmo.SCALE,
}

// beginGizmo starts a frame of ImGuizmo, whose state is global.
func beginGizmo(area image.Rectangle) {
	corner, size := panel.Bounds(area)
	imguizmo.BeginFrame()
	imguizmo.SetRect(corner.X, corner.Y, size.X, size.Y)
	imguizmo.SetGizmoSizeClipSpace(10 * imgui.FontSize() / max(size.X, 1)) // five letters high, in any window
	imguizmo.AllowAxisFlip(false)
	colors := imguizmo.GetStyle().Colors()
	for axis, c := range workspace.AxisColors {
		colors[imguizmo.DIRECTIONX+imguizmo.COLOR(axis)] = panel.Vec4(c)
		colors[imguizmo.PLANEX+imguizmo.COLOR(axis)] = panel.Vec4(c.Faded(0.4))
	}
	imguizmo.GetStyle().SetColors(&colors)
}

// Manipulate draws a gizmo, and lets the mouse change its matrix.
func (w *Window) Manipulate(g *workspace.Gizmo) (hovered, dragged bool) {
	steps := [3]float32{g.Step, g.Step, g.Step}
	imguizmo.Enable(g.Enabled)
	imguizmo.ManipulateV(&g.View[0], &g.Projection[0], operations[g.Tool], imguizmo.LOCAL, &g.Matrix[0],
		nil, &steps[0], nil, nil)
	hovered, dragged = imguizmo.IsOver(), imguizmo.IsUsing()
	overPanel := imgui.IsWindowHoveredV(imgui.HoveredFlagsAnyWindow) || imgui.IsAnyItemActive() || panel.PopupOpen()
	if hovered && !dragged && !overPanel {
		imgui.SetNextFrameWantCaptureMouse(false) // ImGuizmo has claimed it, but the camera needs the other buttons.
	}
	return hovered, dragged
}

// ReleaseGizmo ends its drag.
func (w *Window) ReleaseGizmo() {
	imguizmo.Enable(false)
	imguizmo.Enable(true)
}

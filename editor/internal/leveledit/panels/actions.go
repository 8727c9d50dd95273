//go:build cgo

package panels

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/editor/internal/leveledit"
	"tumbledown/editor/internal/viewport"
	"tumbledown/sim/geom"
)

func (s *Window) rename() {
	s.show(propertiesPanel)
	s.properties.name.box.Focus()
}

func (s *Window) copy() { imgui.SetClipboardText(s.ed.CopySelection()) }

// paste puts the clipboard on the surface under the mouse, or else where it was copied from.
func (s *Window) paste() {
	var at *geom.Vec3
	if hit, found := s.ed.Surface(s.camera.Lens().MouseRay(), nil); found && viewport.Hovered() {
		at = &hit.Position
	}
	s.Warn(s.ed.Paste(imgui.ClipboardText(), at, s.grid))
}

// duplicate puts the copies beside the selection, to the right as it is seen, so that a wall or a floor goes on.
func (s *Window) duplicate() {
	right := s.seen(geom.V(1, 0, 0))
	width := max(s.grid.Round(geom.Abs(s.ed.SolidBounds(s.ed.Selection).Size().Dot(right))), s.step())
	if !s.Warn(s.ed.Duplicate()) {
		s.Warn(s.ed.Transform("Duplicate", s.ed.DragStart(), leveledit.Shift(right.Scale(width))))
	}
}

// seen returns the world's axis that is nearest to a direction as the camera sees it.
func (s *Window) seen(way geom.Vec3) geom.Vec3 {
	return leveledit.Grid(1).Snap(geom.AxisAngle(geom.Up(1), leveledit.Grid(90).Round(s.camera.Yaw)*geom.Degree).
		Rotate(way))
}

func (s *Window) turn(degrees float32) {
	if s.tool == placeTool {
		s.yaw = leveledit.Grid(0.1).Round(float32(math.Mod(float64(s.yaw+degrees), 360)))
	} else if s.hasSelection() {
		change := leveledit.Shift(geom.Vec3{})
		change.Pivot = s.ed.Pivot(s.grid)
		change.Turn = geom.AxisAngle(geom.Up(1), degrees*geom.Degree)
		s.Warn(s.ed.Nudge("Turn", change))
	}
}

func (s *Window) frameSelection() {
	ids := s.ed.Selection
	if len(ids) == 0 {
		for _, entry := range s.ed.Entries() {
			ids = append(ids, entry.ID)
		}
	}
	s.camera.Frame(s.ed.BoundsOf(ids).Pad(1))
}

//go:build cgo

package panels

import (
	"tumbledown/editor/internal/leveledit"
	"tumbledown/editor/internal/panel"
	"tumbledown/editor/internal/viewport"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// aimBlock shows the corner that a box or ramp would start from: on the surface under the mouse,
// or over the void at the last one's level.
func (s *Window) aimBlock() {
	if !viewport.Hovered() || s.camera.Flying() {
		return
	}
	hit, found := s.ed.Surface(s.ray(), nil)
	corner := s.snap().Snap(hit.Position)
	if found && hit.Normal.Y > 0.99 {
		s.level = leveledit.Grid(0.001).Round(hit.Position.Y)
		corner.Y = s.level
	} else if !found {
		corner, found = s.ray().Plane(geom.Up(s.level), geom.Up(1))
		if !found || corner.Distance(s.camera.Position) > 500 {
			return
		}
		corner = s.snap().On(corner, geom.Up(1))
	}
	s.drawGrid(corner)
	s.sketch.Bold(selectedColor).Label(corner, coordinates(corner))
	if pressed() {
		s.gesture = s.drawFootprint(corner)
	}
}

func (s *Window) drawFootprint(from geom.Vec3) gesture {
	to := from
	return func() bool {
		if point, found := s.ray().Plane(from, geom.Up(1)); found && point.Distance(from) < 1000 {
			to = s.snap().On(point, geom.Up(1))
		}
		s.drawGrid(to)
		s.showBlock(from, to, 0)
		if !held() && to != from {
			s.gesture = s.raise(from, to)
		}
		return held() || to != from
	}
}

// raise gives a footprint its height. Until the mouse moves, that is the last block's.
func (s *Window) raise(from, to geom.Vec3) gesture {
	height, start := s.height, mouse()
	taken, moved := alongAxis(s.ray(), to, geom.Up(1)), false
	return func() bool {
		moved = moved || geom.Abs(mouse().Y-start.Y) > 4
		if moved {
			rise := alongAxis(s.ray(), to, geom.Up(1)) - taken
			if s.camera.Pitch < -70 { // From above, up cannot be pointed at.
				rise = (start.Y - mouse().Y) * s.camera.Lens().Pixel(to)
			}
			height = s.snap().Round(rise)
			if height == 0 {
				height = max(float32(s.snap()), 0.05)
			}
		}
		bounds := s.showBlock(from, to, height)
		if !pressed() && !panel.Entered() {
			return true
		}
		s.height = height
		s.Warn(s.ed.Block(s.shape(), bounds, to.Sub(from), s.material))
		return false
	}
}

func (s *Window) shape() world.Shape {
	if s.tool == rampTool {
		return world.Ramp
	}
	return world.Box
}

// showBlock outlines the block between two corners, and returns its bounds. One with no width is a wall.
func (s *Window) showBlock(from, to geom.Vec3, height float32) geom.Box {
	const wall = 0.5 // m
	bounds := geom.Box{Min: from, Max: from}.Include(to.Add(geom.Up(height)))
	if from.X == to.X {
		bounds.Max.X += wall
	}
	if from.Z == to.Z {
		bounds.Max.Z += wall
	}
	place, size := leveledit.BlockPlace(s.shape(), bounds, to.Sub(from))
	pen, extent := s.sketch.Bold(selectedColor), bounds.Size()
	if s.shape() == world.Ramp && height != 0 {
		pen.Ramp(place.Pose(), size)
	} else {
		pen.Box(place.Pose(), size)
	}
	pen.Label(to.Add(geom.Up(height)), number(extent.X)+" × "+number(height)+" × "+metres(extent.Z))
	return bounds
}

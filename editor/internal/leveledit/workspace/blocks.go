package workspace

import (
	"tumbledown/editor/internal/leveledit"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// aimBlock shows the corner that a box or ramp would start from: on the surface under the mouse,
// or over the void at the last one's level.
func (w *Workspace) aimBlock() {
	if !w.input.OverWorld() || w.Camera.Flying() {
		return
	}
	hit, found := w.Level.Surface(w.ray(), nil)
	corner := w.snap().Snap(hit.Position)
	if found && hit.Normal.Y > 0.99 {
		w.level = leveledit.Grid(0.001).Round(hit.Position.Y)
		corner.Y = w.level
	} else if !found {
		corner, found = w.ray().Plane(geom.Up(w.level), geom.Up(1))
		if !found || corner.Distance(w.Camera.Position) > 500 {
			return
		}
		corner = w.snap().On(corner, geom.Up(1))
	}
	w.drawGrid(corner)
	w.Sketch.Bold(SelectedColor).Label(corner, coordinates(corner))
	if w.pressed() {
		w.gesture = w.drawFootprint(corner)
	}
}

func (w *Workspace) drawFootprint(from geom.Vec3) gesture {
	to := from
	return func() bool {
		if point, found := w.ray().Plane(from, geom.Up(1)); found && point.Distance(from) < 1000 {
			to = w.snap().On(point, geom.Up(1))
		}
		w.drawGrid(to)
		w.showBlock(from, to, 0)
		if !w.input.Left.Down && to != from {
			w.gesture = w.raise(from, to)
		}
		return w.input.Left.Down || to != from
	}
}

// raise gives a footprint its height. Until the mouse moves, that is the last block'w.
func (w *Workspace) raise(from, to geom.Vec3) gesture {
	height := w.height
	start := w.input.Mouse
	taken := w.ray().AlongAxis(to, geom.Up(1))
	moved := false
	return func() bool {
		moved = moved || geom.Abs(w.input.Mouse.Y-start.Y) > 4
		if moved {
			rise := w.ray().AlongAxis(to, geom.Up(1)) - taken
			if w.Camera.Pitch < -70 { // From above, up cannot be pointed at.
				rise = (start.Y - w.input.Mouse.Y) * w.lens().Pixel(to)
			}
			height = w.snap().Round(rise)
			if height == 0 {
				height = max(float32(w.snap()), 0.05)
			}
		}
		bounds := w.showBlock(from, to, height)
		if !w.pressed() && !w.input.Pressed("Enter") {
			return true
		}
		w.height = height
		w.Toasts.Warn(w.Level.Block(w.shape(), bounds, to.Sub(from), w.Material))
		return false
	}
}

func (w *Workspace) shape() world.Shape {
	if w.Tool == RampTool {
		return world.Ramp
	}
	return world.Box
}

// showBlock outlines the block between two corners, and returns its bounds. One with no width is a wall.
func (w *Workspace) showBlock(from, to geom.Vec3, height float32) geom.Box {
	const wall = 0.5 // m
	bounds := geom.Box{Min: from, Max: from}.Include(to.Add(geom.Up(height)))
	if from.X == to.X {
		bounds.Max.X += wall
	}
	if from.Z == to.Z {
		bounds.Max.Z += wall
	}
	place, size := leveledit.BlockPlace(w.shape(), bounds, to.Sub(from))
	pen := w.Sketch.Bold(SelectedColor)
	extent := bounds.Size()
	if w.shape() == world.Ramp && height != 0 {
		pen.Ramp(place.Pose(), size)
	} else {
		pen.Box(place.Pose(), size)
	}
	pen.Label(to.Add(geom.Up(height)), Number(extent.X)+" × "+Number(height)+" × "+Metres(extent.Z))
	return bounds
}

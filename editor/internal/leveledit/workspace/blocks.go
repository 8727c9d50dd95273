package workspace

import (
	"tumbledown/editor/internal/leveledit"
	"tumbledown/editor/internal/viewport"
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
	switch wall := w.Level.Bounds(hit.ID); {
	case found && w.Tool == RoomTool && leveledit.IsWall(wall): // The room is to be beside it.
		corner.Y = leveledit.Grid(0.001).Round(wall.Min.Y)
	case found && hit.Normal.Y > 0.99:
		corner.Y = leveledit.Grid(0.001).Round(hit.Position.Y)
	case !found:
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
		drop := geom.Up(w.dropOfWall(from, to))
		w.drawGrid(to.Sub(drop))
		w.showBlock(from.Sub(drop), to.Sub(drop), 0)
		if !w.input.Left.Down && to != from {
			w.gesture = w.raise(from.Sub(drop), to.Sub(drop))
		}
		return w.input.Left.Down || to != from
	}
}

// dropOfWall returns how far below its start a wall stands. From above, a wall that goes on from a door or from another
// wall can only be begun on top of that, and is meant for the floor along it.
func (w *Workspace) dropOfWall(from, to geom.Vec3) float32 {
	const thickest = 1 // m
	if size := to.Sub(from).Abs(); w.Tool != BoxTool || w.Camera.Pitch >= -70 || min(size.X, size.Z) > thickest {
		return 0
	}
	var drop float32
	for _, share := range [...]float32{0.5, 0.9} {
		above := from.Lerp(to, share).Add(geom.Up(0.01))
		if hit, found := w.Level.Surface(viewport.Ray{From: above, Along: geom.Up(-1)}, nil); found {
			drop = max(drop, leveledit.Grid(0.001).Round(from.Y-hit.Position.Y))
		}
	}
	return drop
}

// raise gives a footprint its height. Until the mouse moves, that is the last one's.
func (w *Workspace) raise(from, to geom.Vec3) gesture {
	last := &w.height
	if w.Tool == RoomTool {
		last = &w.roomHeight
	}
	height := *last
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
		*last = height
		w.level = from.Y
		w.Toasts.Warn(w.build(bounds, w.climb(from, to, height)))
		return false
	}
}

// climb returns the way in which a ramp or stairs rise. Stairs that are drawn downward begin at the top.
func (w *Workspace) climb(from, to geom.Vec3, height float32) geom.Vec3 {
	if w.Tool == StairsTool && height < 0 {
		return from.Sub(to)
	}
	return to.Sub(from)
}

func (w *Workspace) build(bounds geom.Box, toward geom.Vec3) error {
	switch w.Tool {
	case RoomTool:
		return w.Level.Room(bounds, w.Ceiling, w.Finish)
	case StairsTool:
		return w.Level.Stairs(bounds, toward, w.Finish)
	}
	return w.Level.Block(w.shape(), bounds, toward, w.Finish)
}

func (w *Workspace) shape() world.Shape {
	if w.Tool == RampTool {
		return world.Ramp
	}
	return world.Box
}

// showBlock outlines the block between two corners, and returns its bounds.
// One with no width is a wall, or else stairs or a corridor as wide as a doorway.
func (w *Workspace) showBlock(from, to geom.Vec3, height float32) geom.Box {
	const wall = leveledit.WallThickness
	bounds := geom.Box{Min: from, Max: from}.Include(to.Add(geom.Up(height)))
	line := geom.Box{Max: geom.V(wall, 0, wall)}
	if w.Tool == StairsTool || w.Tool == RoomTool {
		line = geom.Box{}.Pad(1)
	}
	if from.X == to.X {
		bounds.Min.X += line.Min.X
		bounds.Max.X += line.Max.X
	}
	if from.Z == to.Z {
		bounds.Min.Z += line.Min.Z
		bounds.Max.Z += line.Max.Z
	}
	if w.Tool == RoomTool && w.edgeReach() > 0 {
		bounds = w.Level.FitRoom(bounds)
	}
	place, size := leveledit.BlockPlace(w.shape(), bounds, w.climb(from, to, height))
	pen := w.Sketch.Bold(SelectedColor)
	extent := bounds.Size()
	switch {
	case w.Tool == RampTool && height != 0:
		pen.Ramp(place.Pose(), size)
	case w.Tool == StairsTool:
		for _, step := range leveledit.Steps(bounds, w.climb(from, to, height)) {
			pen.Box(geom.At(step.Center()), step.Size())
		}
	case w.Tool == RoomTool:
		pen.Box(place.Pose(), size)
		w.Sketch.Pen(SelectedColor).Box(place.Pose(), size.Add(geom.V(2*wall, 0, 2*wall)))
	default:
		pen.Box(place.Pose(), size)
	}
	pen.Label(to.Add(geom.Up(height)), Number(extent.X)+" × "+Number(height)+" × "+Metres(extent.Z))
	return bounds
}

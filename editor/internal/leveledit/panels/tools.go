//go:build cgo

package panels

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/editor/internal/leveledit"
	"tumbledown/editor/internal/viewport"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// tool is what the left button does in the world.
type tool uint8

const (
	moveTool tool = iota
	turnTool
	scaleTool
	boxTool
	rampTool
	jointTool
	linkTool
	placeTool
)

const selectingHint = "Click to select, and with Shift to add. Drag what is selected to move it, and with Shift to copy it. Drag elsewhere to select many."

var toolList = [...]struct{ name, key, hint string }{
	moveTool: {"Move", "W", selectingHint},
	turnTool: {"Turn", "E", selectingHint},
	scaleTool: {
		"Scale", "R", "Drag a square to move one face of a box or a ramp. Anything else stretches by its gizmo.",
	},
	boxTool:   {"Box", "B", "Drag out its footprint, move up or down for its height, and click. A line gives a wall."},
	rampTool:  {"Ramp", "N", "Drag from its low end to its high end, move up for its height, and click."},
	jointTool: {"Joint", "J", "Click the thing that is to move, where the joint is, and then what holds it."},
	linkTool:  {"Link", "L", "Click a lock, and then its door, or the one key that is to fit it."},
	placeTool: {"Place", "", "Click to place it. T turns it a quarter, and Shift+T a step. Esc ends."},
}

var grids = []leveledit.Grid{0.125, 0.25, 0.5, 1, 2, 4}

type tools struct {
	tool    tool
	gesture gesture // nil between them

	grid    leveledit.Grid
	angle   float32 // degrees
	snaps   bool    // to those two
	surface bool    // what is dragged keeps to the surface under it
	local   bool    // the gizmo's axes are the selection's own

	item     leveledit.Item
	yaw      float32 // of that
	material world.Material
	height   float32 // of the last block
	level    float32 // that it stood on
	joint    world.JointType
}

func defaultTools() tools { return tools{grid: 0.5, angle: 15, snaps: true, surface: true, height: 1} }

// gesture is a piece of work with the mouse that lasts over frames. It reports whether it goes on.
type gesture func() (goesOn bool)

// snap returns the grid of the moment: holding Ctrl switches it the other way.
func (t *tools) snap() leveledit.Grid {
	if t.snaps == imgui.CurrentIO().KeyCtrl() {
		return 0
	}
	return t.grid
}

func (t *tools) step() float32 {
	if t.snaps {
		return float32(t.grid)
	}
	return 0.05
}

func (s *Window) use(t tool) {
	s.ed.HideGhost()
	s.tool = t
	s.gesture = nil
}

func (s *Window) take(item leveledit.Item) {
	s.use(placeTool)
	s.item = item
	s.yaw = 0
	s.ed.Selection = nil
}

// escape backs out one level: of a gesture, of a tool, of the selection.
func (s *Window) escape() {
	switch {
	case s.gesture != nil:
		s.gesture = nil
		releaseGizmo()
		s.ed.Cancel()
	case s.tool > scaleTool:
		s.use(moveTool)
	default:
		s.ed.Selection = nil
	}
}

func pressed() bool {
	return viewport.Hovered() && imgui.IsMouseClickedBool(imgui.MouseButtonLeft) && !imgui.CurrentIO().KeyAlt()
}

func held() bool { return imgui.IsMouseDown(imgui.MouseButtonLeft) }

func mouse() viewport.Point { return viewport.Point(imgui.MousePos()) }

func (s *Window) ray() viewport.Ray { return s.camera.Lens().MouseRay() }

// work gives the mouse to the gesture that is under way, or else to the tool.
func (s *Window) work() {
	beginGizmo()
	if s.gesture != nil {
		if !s.gesture() {
			s.gesture = nil
			s.ed.EndDrag()
		}
		return
	}
	switch s.tool {
	case boxTool, rampTool:
		s.aimBlock()
	case jointTool, linkTool:
		s.aimConnection()
	case placeTool:
		s.place()
	default:
		if !s.offerHandles() {
			s.offerSelection()
		}
	}
}

func (s *Window) place() {
	if !s.browser.overWorld() || s.camera.Flying() {
		s.ed.HideGhost()
		return
	}
	place, found := s.ed.Hover(s.item, s.ray(), s.yaw, s.snap())
	if !found {
		return
	}
	s.drawGrid(place.Position)
	s.sketch.Bold(selectedColor).Label(place.Position, coordinates(place.Position))
	s.sketch.Bold(selectedColor).Arrow(place.Position, place.Pose().Apply(geom.V(0, 0, -1)))
	if pressed() {
		s.ed.Place(s.item, place)
	} else if s.browser.carried && !held() {
		s.ed.Place(s.item, place)
		s.use(moveTool)
	}
}

// alongAxis returns how far along a line the point is that a ray passes nearest.
func alongAxis(ray viewport.Ray, from, axis geom.Vec3) float32 {
	lean, offset := axis.Dot(ray.Along), from.Sub(ray.From)
	return (lean*offset.Dot(ray.Along) - offset.Dot(axis)) / max(1-lean*lean, 0.02)
}

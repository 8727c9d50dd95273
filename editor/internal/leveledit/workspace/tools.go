package workspace

import (
	"tumbledown/editor/internal/leveledit"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// Tool is what the left button does in the world.
type Tool uint8

// The tools. All but the last have a button on the toolbar.
const (
	MoveTool Tool = iota
	TurnTool
	ScaleTool
	BoxTool
	RampTool
	RoomTool
	StairsTool
	HoleTool
	JointTool
	LinkTool
	PlaceTool
)

const selectingHint = "Click to select, and with Shift to add. " +
	"Drag what is selected to move it, and with Shift to copy it. Drag elsewhere to select many."

var toolList = [...]struct{ name, key, hint string }{
	MoveTool: {"Move", "W", selectingHint},
	TurnTool: {"Turn", "E", selectingHint},
	ScaleTool: {
		"Scale", "R", "Drag a square to move one face of a box or a ramp. Anything else stretches by its gizmo.",
	},
	BoxTool:  {"Box", "B", "Drag out its footprint, move up or down for its height, and click. A line gives a wall."},
	RampTool: {"Ramp", "N", "Drag from its low end to its high end, move up for its height, and click."},
	RoomTool: {
		"Room", "O", "Drag out its floor, move up for its height, and click. It shares the walls that are there.",
	},
	StairsTool: {"Stairs", "I", "Drag from the first step to the last, move up or down for the height, and click."},
	HoleTool:   {"Hole", "C", "Click a box for a doorway or a pit, or drag out a hole of any size on it."},
	JointTool:  {"Joint", "J", "Click the thing that is to move, where the joint is, and then what holds it."},
	LinkTool:   {"Link", "L", "Click a source and then a receiver for a wire, or a lock and then its door or its key."},
	PlaceTool:  {"Place", "", "Click to place it. T turns it a quarter, and Shift+T a step. Esc ends."},
}

func (t Tool) String() string { return toolList[t].name }

// Key returns its shortcut.
func (t Tool) Key() string { return toolList[t].key }

// Hint says how it is used.
func (t Tool) Hint() string { return toolList[t].hint }

// The steps that can be snapped to.
var (
	Grids  = []leveledit.Grid{0.125, 0.25, 0.5, 1, 2, 4}
	Angles = []float32{1, 5, 15, 30, 45, 90} // degrees
)

// Tools is the toolbar's settings, and what the tool is in the middle of.
type Tools struct {
	Tool      Tool
	Grid      leveledit.Grid
	Angle     float32 // degrees
	Snap      bool    // to those two
	OnSurface bool    // what is dragged keeps to the surface under it
	LocalAxes bool    // the gizmo's axes are the selection's own
	Item      leveledit.Item
	Edges     bool // a piece that is placed or dragged keeps to the edges of its neighbours
	Finish    leveledit.Finish
	Ceiling   bool // of a room
	Joint     world.JointType

	gesture gesture // nil between them
	yaw     float32 // of the item
	height  float32 // of the last block
	level   float32 // that it stood on

	roomHeight float32 // of the last room
}

func defaultTools() Tools {
	return Tools{
		Grid: 0.5, Angle: 15, Snap: true, OnSurface: true, Edges: true,
		Finish: leveledit.Finish{Color: leveledit.White}, height: 1, roomHeight: 4,
	}
}

// gesture is a piece of work with the mouse that lasts over frames. It reports whether it goes on.
type gesture func() (goesOn bool)

// snap returns the grid of the moment: holding Ctrl switches it the other way.
func (w *Workspace) snap() leveledit.Grid {
	if w.Snap == w.input.Ctrl {
		return 0
	}
	return w.Grid
}

// edgeReach returns from how many metres an edge draws a piece to it: from the nearest line of the grid.
func (w *Workspace) edgeReach() float32 {
	if !w.Edges || w.input.Ctrl {
		return 0
	}
	return max(float32(w.snap())/2, 0.2)
}

// step returns the metres that a key moves the selection by.
func (w *Workspace) step() float32 {
	if w.Snap {
		return float32(w.Grid)
	}
	return 0.05
}

// Use changes the tool.
func (w *Workspace) Use(t Tool) {
	w.Level.HideGhost()
	w.Tool = t
	w.gesture = nil
}

// Take starts placing an item.
func (w *Workspace) Take(item leveledit.Item) {
	w.Use(PlaceTool)
	w.Item = item
	w.yaw = 0
	w.Level.Selection = nil
}

// escape backs out one level: of a gesture, of a tool, of the selection.
func (w *Workspace) escape() {
	switch {
	case w.gesture != nil:
		w.gesture = nil
		w.ui.ReleaseGizmo()
		w.Level.Cancel()
	case w.Tool > ScaleTool:
		w.Use(MoveTool)
	default:
		w.Level.Selection = nil
	}
}

// pressed reports whether the left button has just gone down for the tool.
func (w *Workspace) pressed() bool {
	return w.input.OverWorld() && w.input.Left.Pressed && !w.input.Alt
}

// handleMouse gives the mouse to the gesture that is under way, or else to the tool.
func (w *Workspace) handleMouse() {
	if w.gesture != nil {
		if !w.gesture() {
			w.gesture = nil
			w.Level.EndDrag()
		}
		return
	}
	switch w.Tool {
	case BoxTool, RampTool, RoomTool, StairsTool:
		w.aimBlock()
	case HoleTool:
		w.aimCut()
	case JointTool, LinkTool:
		w.aimConnection()
	case PlaceTool:
		w.place()
	default:
		if !w.offerHandles() {
			w.offerSelection()
		}
	}
}

func (w *Workspace) place() {
	if !w.input.OverWorld() && !w.focus.DraggingItem || w.Camera.Flying() {
		w.Level.HideGhost()
		return
	}
	place, found := w.Level.Hover(w.Item, w.ray(), w.yaw, w.snap())
	if !found {
		return
	}
	place = w.Level.SnapGhost(place, w.edgeReach())
	w.drawGrid(place.Position)
	w.Sketch.Bold(SelectedColor).Label(place.Position, coordinates(place.Position))
	w.Sketch.Bold(SelectedColor).Arrow(place.Position, place.Pose().Apply(geom.V(0, 0, -1)))
	if w.pressed() {
		w.Level.Place(w.Item, place)
	} else if w.focus.DraggingItem && !w.input.Left.Down {
		w.Level.Place(w.Item, place)
		w.Use(MoveTool)
	}
}

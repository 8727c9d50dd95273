// Package debugdraw is how a feature shows the inspector and the level editor what the picture does not:
// its ranges, paths and states. It imports only sim, so a feature that uses it needs no window.
package debugdraw

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// Overlay is one switch in the inspector's list of overlays.
type Overlay struct {
	Name, Help string

	// Draw is called while the switch is on, and while any entity is selected.
	Draw func(*Canvas)
	// Status says in a few words what an entity is doing, and returns "" for one that is not the feature's.
	// It may be nil. The inspector lists entities that have a status near the top.
	Status func(*world.Frame, ecs.Entity) string
}

// Canvas is one frame, as an overlay draws over it.
type Canvas struct {
	Painter
	Frame    *world.Frame
	Eye      geom.Vec3
	Selected ecs.Entity
	On       bool // the overlay's switch
}

// Shows reports whether to draw an entity: every one while the overlay is on, and else the selection alone.
func (c *Canvas) Shows(e ecs.Entity) bool { return c.On || c.IsSelected(e) }

// IsSelected reports whether an entity is the selected one, or below it.
func (c *Canvas) IsSelected(e ecs.Entity) bool {
	for node := world.Nodes.Get(c.Frame, e); node != nil && e != c.Selected; node = world.Nodes.Get(c.Frame, e) {
		e = node.Parent
	}
	return e != 0 && e == c.Selected
}

// Painter is the inspector's side of a canvas.
type Painter interface {
	// Pen draws thin lines that walls hide, and Bold thick ones that show through walls.
	Pen(Color) Pen
	Bold(Color) Pen
	// Route draws what [world.Frame.Route] found on the way to a goal.
	Route(corners []geom.Vec3, reached bool, goal geom.Vec3)
}

// Pen draws in the world's space, in one colour.
type Pen interface {
	Line(from, to geom.Vec3)
	Arrow(from, to geom.Vec3)
	Path(points ...geom.Vec3)
	Circle(center, axis geom.Vec3, radius float32)
	Box(pose geom.Pose, size geom.Vec3)
	// Label draws a dot, and beside it a text that may be empty.
	Label(at geom.Vec3, text string)
}

// Color is sRGB and opacity.
type Color [4]float32

// Faded returns c with a share of its opacity.
func (c Color) Faded(share float32) Color { return Color{c[0], c[1], c[2], c[3] * share} }

// The inspector's colours.
var (
	Green  = Color{0.35, 0.95, 0.45, 1}
	Red    = Color{1, 0.35, 0.3, 1}
	Gold   = Color{1, 0.79, 0.33, 1}
	Blue   = Color{0.4, 0.85, 1, 1}
	Violet = Color{0.85, 0.55, 1, 1}
	White  = Color{1, 1, 1, 1}
	Grey   = Color{0.62, 0.66, 0.78, 1}
)

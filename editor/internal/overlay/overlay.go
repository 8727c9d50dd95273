// Package overlay draws what the simulation knows and the picture does not show: colliders, contacts, islands,
// joints, paths and the like. It only reads frames, and draws into a sketch. It imports sim and viewport.
package overlay

import (
	"tumbledown/editor/internal/viewport"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// Canvas is one frame, as it is to be drawn over.
type Canvas struct {
	*viewport.Sketch
	Shapes   *viewport.Shapes
	Frame    *world.Frame
	Eye      geom.Vec3
	Inside   ecs.Entity // the avatar that the camera is in, or zero
	Selected ecs.Entity
}

// Overlay is one thing to show. It is drawn for the selected entity even while it is off.
type Overlay struct {
	Name, Help string
	On         bool

	draw func(c *Canvas, on bool)
}

// All returns every overlay, off.
func All() []Overlay {
	return []Overlay{
		{
			Name: "Colliders", Help: "Static ones are green, kinematic blue, dynamic gold, and triggers violet.",
			draw: colliders,
		},
		{
			Name: "Contacts",
			Help: "Each patch, with its normal as long as its force is great. One that is only near is grey.",
			draw: contacts,
		},
		{
			Name: "Islands and sleep", Help: "Bodies that are solved together share a colour. Sleepers are grey.",
			draw: islands,
		},
		{
			Name: "Joints", Help: "Anchors, axes, cones and limits. A joint that is pulled apart turns red.",
			draw: joints,
		},
		{
			Name: "Agents' paths", Help: "The way to each one's destination, which is red if it cannot be reached.",
			draw: agents,
		},
		{Name: "Enemy", Help: "Its state, its ranges, and whom it can see from its home.", draw: enemies},
		{Name: "Safe spots", Help: "Where each thing comes back after a fall.", draw: safeSpots},
		{Name: "Pad arcs", Help: "The flight from each jump pad.", draw: arcs},
	}
}

// Draw draws some overlays.
func (c *Canvas) Draw(overlays []Overlay) {
	for _, o := range overlays {
		if o.On || c.Selected != 0 {
			o.draw(c, o.On)
		}
	}
}

// chosen reports whether an entity is the selected one, or below it.
func (c *Canvas) chosen(e ecs.Entity) bool {
	for node := world.Nodes.Get(c.Frame, e); node != nil && e != c.Selected; node = world.Nodes.Get(c.Frame, e) {
		e = node.Parent
	}
	return e != 0 && e == c.Selected
}

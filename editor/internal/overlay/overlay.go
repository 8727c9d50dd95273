// Package overlay draws what the simulation knows and the picture does not show: colliders, contacts, islands and
// joints, and then whatever the features add. It only reads frames, and draws into a sketch.
// It imports sim but no feature, debugdraw and viewport.
package overlay

import (
	"tumbledown/editor/debugdraw"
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

	draw   func(c *Canvas, on bool)
	status func(*world.Frame, ecs.Entity) string // or nil
}

// All returns the overlays of the physics and the wires, and then the features'. All but the wires are off.
func All(features []debugdraw.Overlay) []Overlay {
	all := []Overlay{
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
		{Name: "Wires", Help: "From each source to its receivers. One that is on glows.", On: true, draw: wires},
	}
	for _, o := range features {
		draw := func(c *Canvas, on bool) {
			o.Draw(&debugdraw.Canvas{Painter: painter{c}, Frame: c.Frame, Eye: c.Eye, Selected: c.Selected, On: on})
		}
		all = append(all, Overlay{Name: o.Name, Help: o.Help, draw: draw, status: o.Status})
	}
	return all
}

// Status returns what a feature says that an entity is doing, such as "chase player0 · 1.5 s", or "".
func Status(overlays []Overlay, f *world.Frame, e ecs.Entity) string {
	for _, o := range overlays {
		if o.status == nil {
			continue
		}
		if text := o.status(f, e); text != "" {
			return text
		}
	}
	return ""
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
	return (&debugdraw.Canvas{Frame: c.Frame, Selected: c.Selected}).IsSelected(e)
}

// painter lends a canvas to a feature.
type painter struct{ *Canvas }

func (p painter) Pen(color debugdraw.Color) debugdraw.Pen  { return p.Sketch.Pen(color) }
func (p painter) Bold(color debugdraw.Color) debugdraw.Pen { return p.Sketch.Bold(color) }

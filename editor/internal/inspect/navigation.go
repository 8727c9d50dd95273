package inspect

import (
	"fmt"
	"slices"

	"tumbledown/editor/internal/overlay"
	"tumbledown/editor/internal/property"
	"tumbledown/editor/internal/viewport"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/nav"
)

const lastStage = -1

// Navigation is the state of the navmesh's panel.
type Navigation struct {
	Pinned bool // the navmesh shows even while its panel does not
	Stage  int  // of the bake

	visible bool // its panel is, in this frame
	baker   overlay.Baker
	ends    []geom.Vec3 // of the test path
}

// StageOf returns the chosen stage of a bake that has worked.
func (n *Navigation) StageOf(bake overlay.Bake) nav.Stage {
	return bake.Stages[(n.Stage+len(bake.Stages))%len(bake.Stages)]
}

// ShowNavmesh draws the navmesh in this frame. It returns the last bake, and whether a newer one is on its way.
func (in *Inspector) ShowNavmesh() (bake overlay.Bake, baking bool) {
	in.Navigation.visible = true
	return in.Navigation.baker.Bake(in.Frame)
}

// Agents returns the entities that walk on the navmesh. A game without that component has none.
func (in *Inspector) Agents() []ecs.Entity {
	if kind := property.Kind(in.Frame, "agent"); kind != nil {
		return slices.Collect(in.Frame.Stores().With(kind))
	}
	return nil
}

// Describe returns an entity's name, and what it is doing if a feature says so.
func (in *Inspector) Describe(e ecs.Entity) string {
	if status := overlay.Status(in.Overlays, in.Frame, e); status != "" {
		return in.Frame.Name(e) + ": " + status
	}
	return in.Frame.Name(e)
}

// StartTestPath takes the next two clicks for the ends of a path.
func (in *Inspector) StartTestPath() {
	n := &in.Navigation
	n.ends = nil
	in.awaitClick("Click where the path starts.", func(from viewport.Hit) {
		n.ends = []geom.Vec3{from.Position}
		in.awaitClick("Click where it ends.", func(to viewport.Hit) { n.ends = append(n.ends, to.Position) })
	})
}

// HasTestPath reports whether either end has been clicked.
func (in *Inspector) HasTestPath() bool { return len(in.Navigation.ends) > 0 }

// ClearTestPath forgets its ends.
func (in *Inspector) ClearTestPath() {
	in.Navigation.ends = nil
	in.pointer.tool = nil
}

// TestPath says how long it is, or nothing while it lacks an end. The level must have a navmesh.
func (in *Inspector) TestPath() string {
	if ends := in.Navigation.ends; len(ends) == 2 {
		return describePath(in.Frame.Route(ends[0], ends[1]))
	}
	return ""
}

func describePath(corners []geom.Vec3, reached bool) string {
	var length float32
	for i := 1; i < len(corners); i++ {
		length += corners[i].Distance(corners[i-1])
	}
	switch {
	case len(corners) == 0:
		return "The start is off the navmesh."
	case !reached:
		return fmt.Sprintf("It cannot be reached. The nearest is %.1f m along.", length)
	}
	return fmt.Sprintf("%.1f m, with %d corners on the way.", length, max(0, len(corners)-2))
}

func (in *Inspector) drawNavmesh(canvas *overlay.Canvas) {
	n := &in.Navigation
	shown := n.Pinned || n.visible
	n.visible = false
	if !shown {
		return
	}
	bake, _ := n.baker.Bake(in.Frame)
	if bake.Mesh == nil {
		return
	}
	canvas.Stage(n.StageOf(bake))
	ends := n.ends
	// The path follows the mouse until the second click.
	if len(ends) == 1 && in.pointer.tool != nil && in.input.OverWorld() {
		if hit, found := in.pointedAt(); found {
			ends = []geom.Vec3{ends[0], hit.Position}
		}
	}
	if len(ends) == 2 {
		corners, reached := in.Frame.Route(ends[0], ends[1])
		canvas.Route(corners, reached, ends[1])
		canvas.Bold(viewport.White).Label(ends[1], describePath(corners, reached))
	}
}

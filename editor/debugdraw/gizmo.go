package debugdraw

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// Gizmo shows in the level editor what a component will do in play.
type Gizmo struct {
	Kind   ecs.Kind
	Always bool // and not only while its entity is selected
	Draw   func(GizmoCanvas)
}

// GizmoCanvas is one entity that has a gizmo's component.
type GizmoCanvas struct {
	Pen, Thin Pen          // the first is bold while the entity is selected
	Frame     *world.Frame // which has no physics, and has never been stepped
	Entity    ecs.Entity
	Bounds    geom.Box // of all that was placed with it
}

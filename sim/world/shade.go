package world

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
)

// Shade is a box that daylight does not reach, so that only lights show what is in it. Only the view reads it.
type Shade struct {
	Size     geom.Vec3 `default:"[4,4,4]" valid:"0.001 to 20000" unit:"m" help:"Its full extents, around the entity's origin."`
	Darkness float32   `default:"0.98" valid:"0 to 1" range:"0 to 1" help:"The share of the sun, ambient light and fog that it takes away."`
	Edge     float32   `default:"0.7" valid:"0.001 to 10000" range:"0.1 to 5" unit:"m" help:"How far in from its faces it is darkest."`
}

// Shades is the component for a [Shade].
var Shades = ecs.NewComponent[Shade]("shade", "Keeps daylight out of a box.")

// Occluders marks a box collider that nothing is seen through, so that what lies behind it need not be drawn.
var Occluders = ecs.NewComponent[struct{}]("occluder", "Its box collider hides what is behind it, which makes drawing faster.")

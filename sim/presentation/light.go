package presentation

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// Light is a point or spot light.
type Light struct {
	Color     world.Color `default:"[1,0.8,0.55]" valid:"0 to 1" unit:"sRGB" help:"Its colour."`
	Intensity float32     `default:"10" valid:"0 up" range:"0 to 50" help:"Its brightness."`
	Range     float32     `default:"10" valid:"0.001 up" range:"0 to 40" unit:"m" help:"How far it reaches."`
	Offset    geom.Vec3   `unit:"m" help:"Where it is, in the entity's space."`
	Flicker   float32     `valid:"0 to 1" range:"0 to 1" help:"How much it wavers, like a flame."`
	When      ecs.Entity  `help:"A source. It shines only while that is on."`

	Direction  geom.Vec3 `help:"A spot's axis, in the entity's space. Left out, it shines every way."`
	InnerAngle float32   `default:"30" valid:"0 to 180" range:"0 to 90" unit:"°" help:"A spot is full within this angle of its axis."`
	OuterAngle float32   `default:"45" valid:"0 to 180" range:"0 to 90" unit:"°" help:"A spot is dark past this angle."`
}

// Lights is the component for a [Light].
var Lights = ecs.NewComponent[Light]("light", "Lights what is around it.")

// Shade is a box that daylight does not reach, so that only lights show what is in it.
type Shade struct {
	Size     geom.Vec3 `default:"[4,4,4]" valid:"0.001 to 20000" unit:"m" help:"Its full extents, around the entity's origin."`
	Darkness float32   `default:"0.98" valid:"0 to 1" range:"0 to 1" help:"The share of the sun, ambient light and fog that it takes away."`
	Edge     float32   `default:"0.7" valid:"0.001 to 10000" range:"0.1 to 5" unit:"m" help:"How far in from its faces it is darkest."`
}

// Shades is the component for a [Shade].
var Shades = ecs.NewComponent[Shade]("shade", "Keeps daylight out of a box.")

// Occluders marks a box collider that nothing is seen through, so that what lies behind it need not be drawn.
var Occluders = ecs.NewComponent[struct{}]("occluder",
	"Its box collider hides what is behind it, which makes drawing faster.")

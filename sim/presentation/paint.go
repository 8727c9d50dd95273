package presentation

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/world"
)

// Paint colours a collider that is drawn as its shape.
type Paint struct {
	Color world.Color `default:"[0.9,0.45,0.3]" valid:"0 to 1" unit:"sRGB" help:"It multiplies the material's own colour."`
}

// Paints is the component for a [Paint].
var Paints = ecs.NewComponent[Paint]("paint", "Colours a collider that has no model.")

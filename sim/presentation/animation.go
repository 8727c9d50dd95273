package presentation

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/world"
)

// Animation picks what a model plays. Colliders stay at rest.
type Animation struct {
	Clip  world.Text `help:"The name of one of the model's animations. Left out, all that can play together do."`
	Speed float32    `default:"1" valid:"-100 to 100" range:"-2 to 4" help:"Multiplies the playback speed. 0 holds the first pose."`
}

// Animations is the component for an [Animation].
var Animations = ecs.NewComponent[Animation]("animation",
	"Picks the animation that its model loops, and those of the entities below it.")

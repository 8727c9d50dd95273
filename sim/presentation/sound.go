package presentation

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/world"
)

// Sound gives an entity recordings of its own.
type Sound struct {
	Impact world.Clip `help:"Played when it hits something, in place of its material's sound."`
	Loop   world.Clip `help:"Played all the time."`
	Volume float32    `default:"1" valid:"0 to 4" range:"0 to 2" help:"Multiplies the volume of the impact and the loop."`
	Pitch  float32    `default:"1" valid:"0.25 to 4" range:"0.5 to 2" help:"Multiplies the playback speed of the impact and the loop."`
	Range  float32    `default:"20" valid:"0.1 to 10000" range:"1 to 60" unit:"m" help:"How far the loop is heard."`
	When   ecs.Entity `help:"A source. The loop plays only while that is on."`
}

// Sounds is the component for a [Sound].
var Sounds = ecs.NewComponent[Sound]("sound",
	"Gives it sounds of its own: built-in ones by name, or WAV files by path.")

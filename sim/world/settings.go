package world

import "tumbledown/sim/geom"

// Color is red, green and blue in sRGB, each from 0 to 1.
type Color [3]float32

// Settings is what holds for a whole level. It is the config named "settings".
type Settings struct {
	Gravity   geom.Vec3 `default:"[0,-9.81,0]" valid:"-1000 to 1000" unit:"m/s²" help:"What pulls on every body."`
	FallY     float32   `default:"-20" valid:"-10000 to 10000" range:"-100 to 0" unit:"m" help:"A body below this height has fallen off the map."`
	Avatar    Prefab    `default:"player" help:"The prefab that a joining player gets, or a rigged model for them to wear."`
	Sleep     bool      `default:"true" help:"Whether bodies at rest stop being simulated."`
	Objective Text      `help:"What the players are told to do."`
	Sun       Sun       `help:"The light that casts shadows."`
	Ambient   Color     `default:"[0.45,0.5,0.62]" valid:"0 to 1" unit:"sRGB" help:"The light in the shade."`
	Sky       Color     `default:"[0.4,0.52,0.75]" valid:"0 to 1" unit:"sRGB" help:"The colour overhead."`
	Fog       Fog       `help:"What hides the distance."`
}

// Sun is a level's directional light.
type Sun struct {
	Direction geom.Vec3 `default:"[-0.5,-0.7,-0.4]" help:"The way that its light travels."`
	Color     Color     `default:"[1,0.92,0.8]" valid:"0 to 1" unit:"sRGB" help:"Its colour."`
	Intensity float32   `default:"2.5" valid:"0 up" range:"0 to 10" help:"Its brightness."`
}

// Fog is a level's haze.
type Fog struct {
	Color   Color   `default:"[0.62,0.66,0.78]" valid:"0 to 1" unit:"sRGB" help:"Its colour, which is also the horizon's."`
	Density float32 `default:"0.008" valid:"0 up" range:"0 to 0.1" unit:"1/m" help:"How fast it thickens with distance."`
}

// LevelSettings is the type of config that holds the [Settings].
var LevelSettings = NewConfigs[Settings]("settings", "What holds for the whole level.")

// Settings returns the level's settings.
func (f *Frame) Settings() *Settings {
	return LevelSettings.component.Get(f.configs, f.library.settings)
}

// Package presentation has the components that say how a level looks and sounds. They are in the frame so that they
// can be authored, edited and replayed, but no system reads them. It imports world.
package presentation

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/world"
)

// System brings them to a game.
var System = world.System{
	Name: "presentation", Help: "Holds lights, sounds, signs and animations, which only the view reads.",
	AlwaysOn:   true,
	Components: []ecs.Kind{Lights, Shades, Occluders, Sounds, Animations, Signs, Paints},
	Configs:    []world.ConfigKind{VoiceOcclusions},
	Checks:     []world.Check{VoiceOcclusions.Rule(checkVoiceOcclusion), {Kind: Signs, Test: checkSign}},
}

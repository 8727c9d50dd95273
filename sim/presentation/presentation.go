// Package presentation has the components that say how a level looks and sounds. They are in the frame so that they
// can be authored, edited and replayed, but they change nothing in the game, except that a ragdoll is fitted to its
// character. It imports world and humanoid.
package presentation

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/world"
)

// System brings them to a game.
var System = world.System{
	Name: "presentation", Help: "Holds lights, sounds, signs, animations and characters, which the view draws.",
	AlwaysOn:   true,
	Components: []ecs.Kind{Lights, Shades, Occluders, Sounds, Animations, Signs, Paints, Characters},
	Configs:    []world.ConfigKind{VoiceOcclusions},
	Checks: []world.Check{
		VoiceOcclusions.Rule(checkVoiceOcclusion), {Kind: Signs, Test: checkSign},
		{Kind: Characters, Test: checkCharacter},
	},
}

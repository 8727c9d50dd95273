package grab

import "tumbledown/sim/world"

// presets are the configs of the built-in monsters. An imp holds its loot over its head.
var presets = []world.Preset{
	{Name: "ogre_grab"},
	{Name: "imp_grab", JSON: `{"hold_distance": 0.1, "hold_drop": 0.1, "leash_slack": 2, "drop_speed": 8}`},
}

package ragdoll

import "tumbledown/sim/world"

// presets are the configs of the built-in monsters.
var presets = []world.Preset{
	{Name: "enemy_ragdoll", JSON: `{"prefab": "enemy_ragdoll", "down_time": 5}`},
	{
		Name: "ogre_ragdoll",
		JSON: `{"prefab": "ogre_ragdoll", "down_time": 6, "wake_time": 10, "knockdown_momentum": 150}`,
	},
	{Name: "imp_ragdoll", JSON: `{"prefab": "imp_ragdoll", "down_time": 4, "wake_time": 8, "impact_speed": 6}`},
	{Name: "stilt_knight_ragdoll", JSON: `{"prefab": "stilt_knight_ragdoll", "down_time": 12, "wake_time": 16,
		"knockdown_momentum": 100000}`},
}

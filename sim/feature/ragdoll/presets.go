package ragdoll

import "tumbledown/sim/world"

// presets are the configs of the built-in monsters.
var presets = []world.Preset{
	{Name: "enemy_ragdoll", JSON: `{"prefab": "enemy_ragdoll", "down_time": 5}`},
	{Name: "ogre_ragdoll", JSON: `{"prefab": "ogre_ragdoll", "down_time": 6}`},
	{Name: "imp_ragdoll", JSON: `{"prefab": "imp_ragdoll", "down_time": 4}`},
	{Name: "stilt_knight_ragdoll", JSON: `{"prefab": "stilt_knight_ragdoll", "down_time": 12}`},
}

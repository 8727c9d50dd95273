package assets

import (
	"tumbledown/assets/gltf"
	"tumbledown/sim/level"
)

// BuiltInScene reads a built-in prefab that is first spawned in play. Any goroutine may call it. The prefab does not
// become one of the level's files, which a guest or a replay may have been given already.
func (l *Level) BuiltInScene(name string) (*level.Scene, error) {
	spare := l.Game.FromText("", nil)
	spare.prefabs = l.prefabs
	scene, err := spare.Scene(name)
	if err == nil {
		gltf.Keep(l, name, gltf.Of(spare, name))
	}
	return scene, err
}

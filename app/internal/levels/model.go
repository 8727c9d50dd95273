package levels

import (
	"encoding/json"
	"fmt"
	"path/filepath"

	"tumbledown/assets"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/geom"
	"tumbledown/sim/level"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// Open is [assets.Game.Open], but a model that is no level by itself gets a floor, and a spawn point that faces it.
func Open(game *assets.Game, name string) (*assets.Level, error) {
	alone, err := game.Open(name)
	if err != nil || !level.IsModel(name) {
		return alone, err
	}
	f, err := alone.Load(0)
	if err != nil {
		return nil, err
	}
	box := solidBounds(f)
	if player.SpawnPoints.Len(f) > 0 || hasGround(f, box) {
		return alone, nil
	}
	const margin, distance, fall = 10, 3, 20 // m
	middle, size := box.Center(), box.Size()
	prefab, _ := json.Marshal(filepath.Base(name)) // A string cannot fail.
	placed := game.FromText(name, fmt.Appendf(nil, `{"settings": {"fall_y": %g}, "entities": [{"prefab": %s},
		{"position": [%g, %g, %g], "components": {"collider": {"size": [%g, 1, %g]}}},
		{"prefab": "spawn", "position": [%g, %g, %g]}]}`,
		box.Min.Y-fall, prefab, middle.X, box.Min.Y-0.5, middle.Z, size.X+2*margin, size.Z+2*margin,
		middle.X, box.Min.Y, box.Max.Z+distance))
	placed.Name = alone.Name
	return placed, nil
}

// solidBounds returns the box around the origin and every collider.
func solidBounds(f *world.Frame) (box geom.Box) {
	for e := range world.Colliders.All(f) {
		geometry, pose, _ := f.Geometry(e) // It has loaded.
		box = box.Union(geometry.Bounds(f.Pose(e).Mul(pose)))
	}
	return box
}

// hasGround reports whether a model is wide enough to walk about in, and has something to stand on at its origin.
func hasGround(f *world.Frame, box geom.Box) bool {
	const narrowest, knee = 8, 0.5 // m
	dynamic := func(body physics.BodyID) bool { return f.Physics.Motion(body) == physics.Dynamic }
	_, found := f.Physics.Ray(geom.Up(knee), geom.Up(box.Min.Y-2*knee), physics.Filter{Skip: dynamic})
	return found && min(box.Size().X, box.Size().Z) >= narrowest
}

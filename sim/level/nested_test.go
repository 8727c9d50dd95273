package level_test

import (
	"strings"
	"testing"

	"tumbledown/assets"
	"tumbledown/sim"
	"tumbledown/sim/geom"
	"tumbledown/tests/simtest"
)

func TestPrefabsHoldInstancesOfOthers(t *testing.T) {
	g := simtest.Level(t, folder(t, "level.json", entities(
		`{"name": "a", "prefab": "kit/room.gltf", "position": [10, 0, 0],
			"nodes": {"trap/ball": {"components": {"body": {"linear_drag": 3}}}}}`),
		"kit/room.gltf", gltf("0", `{"name": "room", "children": [1, 2, 3, 4]}`,
			`{"name": "trap", "translation": [0, 9, 0],
				"extras": {"prefab": "wrecking_ball", "nodes": {"ball": {"components": {"body": {"mass": 77}}}}}}`,
			`{"name": "gate", "extras": {"prefab": "door"}}`,
			`{"name": "latch", "extras": {"prefab": "lock", "components": {"lock": {"door": "gate"}}}}`,
			`{"name": "rock", "translation": [0, 0, 5], "extras": {"prefab": "pyramid.gltf"}}`),
		"kit/pyramid.gltf", gltf("0", `{"mesh": 0}`)), 0)
	g.Wait(1)
	g.WantAt("a/trap/ball", geom.V(10, 5, 0), 0.05)
	g.WantAt("a/rock", geom.V(10, 0, 5), 0)
	wantShown(t, g.Frame(), "a/trap/ball", `"mass":77`, `"linear_drag":3`, `"to":"a/trap/`)
	wantShown(t, g.Frame(), "a/latch", `"door":"a/gate"`)
	wantShown(t, g.Frame(), "a/rock", `"shape":"mesh"`)
}

func TestAPrefabCannotHoldItself(t *testing.T) {
	l, err := assets.Open(folder(t,
		"p.gltf", gltf("0", `{"children": [1]}`, `{"name": "inner", "extras": {"prefab": "p.gltf"}}`)))
	if err == nil {
		_, err = sim.Load(l.File, l, 0)
	}
	if err == nil ||
		!strings.Contains(err.Error(), `p.gltf:3: prefab: the prefab "p.gltf" is its own base, or holds itself`) {
		t.Errorf("got %v", err)
	}
}

func TestARampRisesTowardMinusZ(t *testing.T) {
	g := simtest.Level(t, folder(t, "level.json", entities(
		`{"position": [0, -0.5, 0], "components": {"collider": {"size": [20, 1, 20]}}}`,
		`{"position": [0, 1, 0], "scale": [1, 1, 2], "components": {"collider": {"shape": "ramp", "size": [4, 2, 4]}}}`,
		`{"name": "crate", "prefab": "crate", "position": [0, 1.6, -2], "rotation": [14, 0, 0]}`)), 0)
	g.Wait(1)
	g.WantAt("crate", geom.V(0, 1.5, -2), 0.05)
	if corners, reached := g.Frame().Path(geom.V(0, 0, 6), geom.V(0, 1.75, -3)); !reached ||
		corners[len(corners)-1].Y < 1.6 {
		t.Errorf("the path up it is %v", corners)
	}
}

func TestASpawnedPrefabOfOneBodyIsThatBody(t *testing.T) {
	g := simtest.Level(t, folder(t, "level.json", entities(
		`{"position": [5, 0, 0], "components": {"spawner": {"prefab": "guard.gltf"}}}`),
		"guard.gltf", gltf("0", `{"name": "guard", "children": [1], "extras": {"format": 1}}`,
			`{"name": "ogre", "translation": [0, 2, 0], "extras": {"prefab": "ogre"}}`)), 0)
	g.Step(1)
	g.WantAt("guard.gltf", geom.V(5, 2, 0), 0.05)
	wantShown(t, g.Frame(), "guard.gltf", `"mass":160`, `"monster"`)
}

func TestAProblemOfABuiltInPrefabInsideTheAuthorsIsPlacedInTheLevel(t *testing.T) {
	l, err := simtest.Tumbledown().Open(folder(t, "level.json", entities(`{"prefab": "p.gltf"}`),
		"p.gltf", gltf("0", `{"children": [1]}`, `{"name": "latch", "extras": {"prefab": "lock"}}`)))
	if err == nil {
		err = l.Check()
	}
	if err == nil || !strings.Contains(err.Error(), "level.json:") {
		t.Errorf("got %v", err)
	}
}

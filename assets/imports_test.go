package assets_test

import (
	"os"
	"path/filepath"
	"testing"

	"tumbledown/sim/geom"
	"tumbledown/sim/presentation"
	"tumbledown/tests/simtest"
)

func modelFile(t *testing.T, members string) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "model.gltf")
	if err := os.WriteFile(file, []byte(`{"asset": {"version": "2.0"}, `+members+`}`), 0o666); err != nil {
		t.Fatal(err)
	}
	return file
}

func withModel(t *testing.T, members string) *simtest.Game {
	t.Helper()
	return simtest.Arena(t).Entry(`{"name": "it", "prefab": %q, "position": [0, 3, 0]}`, modelFile(t, members))
}

func TestAGLTFBodyComesToRestOnItsOwnShape(t *testing.T) {
	for shape, height := range map[string]float32{
		`"box", "box": {"size": [2, 1, 2]}`:                                            0.5,
		`"sphere", "sphere": {"radius": 0.3}`:                                          0.3,
		`"cylinder", "cylinder": {"height": 0.4, "radiusTop": 0.5, "radiusBottom": 1}`: 0.2,
		`"capsule", "capsule": {"height": 0.5, "radiusTop": 0.4, "radiusBottom": 0.4}`: 0.65,
	} {
		g := withModel(t, `"extensions": {"KHR_implicit_shapes": {"shapes": [{"type": `+shape+`}]}},
			"nodes": [{"extensions": {"KHR_physics_rigid_bodies": {"motion": {"mass": 7},
				"collider": {"geometry": {"shape": 0}}}}}]`)
		g.Wait(1.2)
		g.WantAt("it", geom.Up(height), 0.02)
		g.WantNear("its mass", g.Frame().Physics.Mass(g.Frame().Body(g.Entity("it"))), 7, 1e-4)
	}
}

func TestAGLTFSpotBecomesALight(t *testing.T) {
	g := withModel(t,
		`"nodes": [{"extensions": {"KHR_lights_punctual": {"light": 0}}}],
			"extensions": {"KHR_lights_punctual": {"lights": [
		{"type": "spot", "color": [1, 0.2140411, 0], "intensity": 31.41593, "range": 5,
			"spot": {"outerConeAngle": 0.5235988}}]}}`)
	light := presentation.Lights.Get(g.Frame(), g.Entity("it"))
	g.WantVec("its colour", geom.V(light.Color[0], light.Color[1], light.Color[2]), geom.V(1, 0.5, 0), 1e-3)
	g.WantVec("its intensity, range and angle", geom.V(light.Intensity, light.Range, light.OuterAngle),
		geom.V(10, 5, 30), 1e-3)
	g.WantVec("its axis", light.Direction, geom.V(0, 0, -1), 0)
}

// The file is what examples/blender/swing.py exports.
func TestAPrefabFromBlenderPlays(t *testing.T) {
	file, err := filepath.Abs("../examples/blender/swing.glb")
	if err != nil {
		t.Fatal(err)
	}
	g := simtest.Arena(t).Player(0, simtest.At(0, 1.3)).Entry(`{"name": "swing", "prefab": %q}`, file)
	g.Wait(0.5)
	g.WantAt("swing/sack", geom.Up(1.2), 0.02)
	g.Aim(0, "swing/sack")
	g.Kick(0)
	g.Until("the sack swings away", 2, func() bool { return g.Position("swing/sack").Z < -0.8 })
	g.WantNear("its distance from the beam", g.Position("swing/sack").Distance(geom.Up(3)), 1.8, 0.03)
}

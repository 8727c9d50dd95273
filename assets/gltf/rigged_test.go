package gltf_test

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/assets/gltf"
)

// rigged returns a file with a skin, a morph target, a light, a body and one channel, whose keys are at 0 and 2 s.
func rigged(path, interpolation string, values ...float32) string {
	kind := map[string]string{"rotation": "VEC4", "weights": "SCALAR"}[path]
	width := map[string]int{"rotation": 4, "weights": 1}[path]
	if kind == "" {
		kind, width = "VEC3", 3
	}
	numbers := append([]float32{0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 2}, values...)
	data, _ := binary.Append(nil, binary.LittleEndian, numbers)
	return fmt.Sprintf(`{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1]}],
"nodes": [{"mesh": 0, "skin": 0}, {"extensions": {"KHR_lights_punctual": {"light": 0},
  "KHR_physics_rigid_bodies": {"motion": {"mass": 2}, "collider": {"geometry": {"shape": 0}, "physicsMaterial": 0}}}}],
"extensions": {"KHR_lights_punctual": {"lights": [{"type": "spot", "spot": {}}]},
  "KHR_implicit_shapes": {"shapes": [{"type": "box", "box": {"size": [1, 2, 3]}}]},
    "KHR_physics_rigid_bodies": {"physicsMaterials": [{}]}},
"skins": [{"joints": [1]}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0, "WEIGHTS_0": 1, "JOINTS_0": 2},
  "targets": [{"POSITION": 0}]}]}],
"animations": [{"channels": [{"sampler": 0, "target": {"node": 0, "path": %q}}], "samplers": [{"input": 3,
  "output": 4, "interpolation": %q}]}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
  {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 3, "type": "VEC4"}, {"componentType": 5121,
    "count": 3, "type": "VEC4"},
  {"bufferView": 0, "byteOffset": 84, "componentType": 5126, "count": 2, "type": "SCALAR"},
  {"bufferView": 0, "byteOffset": 92, "componentType": 5126, "count": %d, "type": %q}],
"bufferViews": [{"buffer": 0, "byteLength": %[5]d}], "buffers": [{"byteLength": %[5]d,
  "uri": "data:application/gltf-buffer;base64,%s"}]}`,
		path, interpolation, len(values)/width, kind, len(data), base64.StdEncoding.EncodeToString(data))
}

func TestAClipGoesBetweenItsKeysAndLoops(t *testing.T) {
	const half = math.Sqrt2 / 2
	sin, cos := math.Sincos(math.Pi / 8)
	for name, c := range map[string]struct {
		file   string
		tip    mgl32.Vec3 // where (1, 0, 0) is, a quarter of the way through
		weight float32
	}{
		"linear": {rigged("translation", "LINEAR", 0, 0, 0, 0, 8, 0), mgl32.Vec3{1, 2, 0}, 0},
		"step":   {rigged("scale", "STEP", 3, 3, 3, 5, 5, 5), mgl32.Vec3{3, 0, 0}, 0},
		"the short way": {
			rigged("rotation", "LINEAR", 0, 0, 0, 1, 0, 0, -half, -half), mgl32.Vec3{float32(cos), float32(sin), 0}, 0,
		},
		"cubic": {rigged("weights", "CUBICSPLINE", 9, 0, 0, 12, 8, 9), mgl32.Vec3{1, 0, 0}, 0.125}, // t³
	} {
		m, err := load(c.file)
		if err != nil {
			t.Fatal(name, err)
		}
		pose := m.NewPose()
		pose.Play(m.Together(), 4.5)
		tip := mgl32.TransformCoordinate(mgl32.Vec3{1, 0, 0}, pose.World[0])
		if tip.Sub(c.tip).Len() > 1e-5 || mgl32.Abs(pose.Weights[0][0]-c.weight) > 1e-5 {
			t.Errorf("%s: got %v and a weight of %v, want %v and %v", name, tip, pose.Weights[0], c.tip, c.weight)
		}
	}
}

func TestAFaultInARigALightOrABodyIsNamed(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{`"joints": [1]`, `"joints": [7]`, "nodes[7] does not exist"},
		{`"light": 0`, `"light": 1`, "lights[1] does not exist"},
		{`"type": "box"`, `"type": "torus"`, `want box, sphere, capsule, cylinder or plane, got "torus"`},
		{`"output": 4`, `"output": 0`, "accessors[0] has 9 numbers, and 2 keys need 6"},
		{`"byteOffset": 84`, `"byteOffset": 12`, "the time of key 1, 0 s, is before"},
	} {
		_, err := load(strings.Replace(rigged("scale", "LINEAR", 1, 1, 1, 2, 2, 2), c.old, c.new, 1))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("with %s: got %v, want %q", c.new, err, c.want)
		}
	}
}

// use does with a model all that the game does.
func use(m *gltf.Model) {
	pose := m.NewPose()
	pose.Play(m.Together(), 0.7)
	for _, n := range m.Nodes {
		if n.Skin != nil {
			pose.AppendJoints(nil, n.Skin)
		}
	}
}

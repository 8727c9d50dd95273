package assets_test

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/assets/gltf"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

const threePlaces = `"extensions": {"EXT_mesh_gpu_instancing": {"attributes": {
	"TRANSLATION": 1, "ROTATION": 2, "SCALE": 3, "_ID": 4}}}`

// instanced returns the members of a model. Its mesh is a level triangle 1 up, which reaches 1 toward +X and +Z,
// and whose morph target doubles it. threePlaces puts it at X = −4, at X = 0 turned to the left, and at X = 4
// mirrored and twice as high.
func instanced(nodes string) string {
	data, _ := binary.Append(nil, binary.LittleEndian, []float32{
		0, 1, 0, 0, 1, 1, 1, 1, 0, -4, 0, 0, 0, 0, 0, 4, 0, 0, 1, 1, 1, 1, 1, 1, -1, 2, 1,
	})
	data, _ = binary.Append(data, binary.LittleEndian, []int8{0, 0, 0, 127, 0, 90, 0, 90, 0, 0, 0, -128})
	return `"extensionsRequired": ["EXT_mesh_gpu_instancing"], "nodes": [` + nodes + `],
		"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "targets": [{"POSITION": 0}]}]}],
		"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
			{"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 3, "type": "VEC3"},
			{"bufferView": 0, "byteOffset": 108, "componentType": 5120, "normalized": true, "count": 3, "type": "VEC4"},
			{"bufferView": 0, "byteOffset": 72, "componentType": 5126, "count": 3, "type": "VEC3"},
			{"componentType": 5121, "count": 3, "type": "SCALAR"},
				{"componentType": 5126, "count": 1000001, "type": "VEC3"}],
		"bufferViews": [{"buffer": 0, "byteLength": 120}],
		"buffers": [{"byteLength": 120, "uri": "data:;base64,` + base64.StdEncoding.EncodeToString(data) + `"}]`
}

// heights returns those of the ground at some places, and 0 where it is the floor.
func heights(f *world.Frame, places ...geom.Vec3) (all []string) {
	for _, place := range places {
		hit, _ := f.Physics.Ray(place.Add(geom.Up(20)), geom.Up(-30), physics.Filter{})
		all = append(all, fmt.Sprintf("%.1f", geom.Abs(hit.Position.Y)))
	}
	return all
}

func TestEachInstanceIsSolidAndIsDrawnWhereItStands(t *testing.T) {
	places := []geom.Vec3{{X: -3.8, Z: 0.2}, {X: 0.2, Z: -0.2}, {X: 3.8, Z: 0.2}, {X: 0.2, Z: 0.2}}
	const node = `"mesh": 0, ` + threePlaces
	for nodes, want := range map[string]string{
		`{` + node + `}`: "4.0 4.0 5.0 0.0",
		`{` + node + `, "translation": [0, 1, 0], "scale": [1, 3, 1]}`:               "7.0 7.0 10.0 0.0",
		`{` + node + `, "weights": [1]}`:                                             "5.0 5.0 7.0 0.0",
		`{` + node + `, "children": [1]}, {"mesh": 0, "translation": [0, 5, 0]}`:     "4.0 4.0 5.0 9.0",
		`{` + node + `}, {"extras": {"components": {"light": {}}}}`:                  "4.0 4.0 5.0 0.0",
		`{` + node + `, "extras": {"components": {"collider": null}}}`:               "0.0 0.0 0.0 0.0",
		`{` + node + `, "extras": {"components": {"body": {"kinematic": true}}}}`:    "4.0 4.0 5.0 0.0",
		`{"children": [1], "scale": [1, 2, 1], ` + threePlaces + `}, {` + node + `}`: "5.0 5.0 7.0 0.0",
	} {
		g := withModel(t, instanced(nodes))
		got := strings.Join(heights(g.Frame(), places...), " ")
		g.Want(got == want, "%s is %s high, want %s", nodes, got, want)
		for e, node := range world.Nodes.All(g.Frame()) {
			if node.Model == 0 {
				continue
			}
			// The view draws a model that can move by its pose, and any other by its parts.
			for _, part := range g.Frame().Library().Model(node.Model).Parts {
				pose := gltf.Of(g.Assets(), part.File).NewPose()
				morphed := mgl32.Vec3{0, 1 + pose.Weights[part.Index][0], 0}
				corner := mgl32.TransformCoordinate(morphed, pose.World[part.Index])
				posed := part.Scene.Apply(geom.V(corner[0], corner[1], corner[2]))
				g.WantVec(fmt.Sprint(e, " in ", nodes), posed, part.Transform.Apply(part.Triangles.Vertices[0]), 1e-5)
			}
		}
	}
}

func TestWrongInstancesAreRefusedWithTheirCause(t *testing.T) {
	const in = "model.gltf: nodes[0]: EXT_mesh_gpu_instancing: "
	for attributes, want := range map[string]string{
		`"TRANSLATION": 9`:             in + `"TRANSLATION": accessors[9] does not exist`,
		`"TRANSLATION": 1, "SCALE": 5`: in + `"SCALE" has 1000001 elements and "TRANSLATION" 3`,
		`"ROTATION": 1`:                in + "ROTATION: accessors[1]: want type VEC4",
		`"TRANSLATION": 5`:             in + "the model is past the limit of 1 million instances",
	} {
		node := `{"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {` + attributes + `}}}}`
		if err := withModel(t, instanced(node)).Load(); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s gave %v\nwant %s", attributes, err, want)
		}
	}
}

func TestInstancesCountAgainstTheLimitsOfAModelAndALevel(t *testing.T) {
	lawn := func(instances, corners int) string {
		return fmt.Sprintf(`"nodes": [{"mesh": 0,
			"extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"_ID": 1}}}}],
			"meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}], "accessors": [
			{"componentType": 5126, "count": %d, "type": "VEC3"},
				{"componentType": 5121, "count": %d, "type": "SCALAR"}]`,
			corners, instances)
	}
	if err := withModel(t, lawn(500_001, 30)).Load(); !strings.Contains(fmt.Sprint(err), "5 million triangles") {
		t.Errorf("too many triangles gave %v", err)
	}
	g, file := simtest.Void(t), modelFile(t, lawn(10_000, 3))
	for range 500 {
		g.Entry(`{"prefab": %q}`, file)
	}
	if err := g.Load(); !strings.Contains(fmt.Sprint(err), "at most 5000000 nodes") {
		t.Errorf("too many instances gave %v", err)
	}
}

package level_test

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tumbledown/assets"
	"tumbledown/sim"
	"tumbledown/sim/geom"
	"tumbledown/tests/simtest"
)

// gltf returns a file whose nodes begin on its second line. Its mesh 0 is a pyramid, 1 high, on
// a base of 2 × 2. Its mesh 1 is only that base.
func gltf(tops string, nodes ...string) string {
	data, _ := binary.Append(nil, binary.LittleEndian, []float32{-1, 0, -1, 1, 0, -1, 1, 0, 1, -1, 0, 1, 0, 1, 0})
	data = append(data, 0, 1, 2, 0, 2, 3, 0, 4, 1, 1, 4, 2, 2, 4, 3, 3, 4, 0)
	return fmt.Sprintf(`{"asset": {"version": "2.0"}, "scenes": [{"nodes": [%s]}], "nodes": [
%s],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]},
	{"primitives": [{"attributes": {"POSITION": 0}, "indices": 2}]}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 5, "type": "VEC3"},
  {"bufferView": 1, "componentType": 5121, "count": 18, "type": "SCALAR"},
  	{"bufferView": 1, "componentType": 5121, "count": 6, "type": "SCALAR"}],
"bufferViews": [{"buffer": 0, "byteLength": 60}, {"buffer": 0, "byteOffset": 60, "byteLength": 18}],
"buffers": [{"byteLength": 78, "uri": "data:application/octet-stream;base64,%s"}]}`,
		tops, strings.Join(nodes, ",\n"), base64.StdEncoding.EncodeToString(data))
}

// folder writes files, given as name and text, and returns the path of the first.
func folder(tb testing.TB, files ...string) string {
	tb.Helper()
	root := tb.TempDir()
	for i := 0; i < len(files); i += 2 {
		name := filepath.Join(root, files[i])
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			tb.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(files[i+1]), 0o644); err != nil {
			tb.Fatal(err)
		}
	}
	return filepath.Join(root, files[0])
}

func TestAPlainModelIsStaticUnlessItIsGivenABody(t *testing.T) {
	g := simtest.Level(t, folder(t, "level.json", entities(
		`{"name": "floor", "prefab": "my models\\slab.gltf", "position": [0, 1, 0], "scale": [10, 1, -10]}`,
		`{"name": "prop", "prefab": "my models/pyramid.gltf", "position": [8, 4, 8], "components": {"body": {}}}`),
		"my models/slab.gltf", gltf("0", `{"mesh": 1, "translation": [0, 2, 0]}`),
		"my models/pyramid.gltf", gltf("0", `{"mesh": 0}`)), 0)
	g.Wait(2)
	g.WantAt("floor", geom.Up(1), 0)
	g.WantAt("prop", geom.V(8, 3, 8), 0.01)
	wantShown(t, g.Frame(), "floor", `"shape":"mesh"`)
	wantShown(t, g.Frame(), "prop", `"shape":"hull"`, `"mass":666.6`)
}

func TestNodesBecomeEntitiesAndChildCollidersJoinTheBodyAbove(t *testing.T) {
	g := simtest.Level(t,
		folder(t, "level.json",
			entities(`{"name": "rig", "prefab": "rig.gltf", "position": [0, 10, 0], "rotation": [0, 90, 0]}`),
			"rig.gltf", gltf("0, 1",
				`{"name": "mount", "mesh": 0}`,
				`{"name": "arm", "translation": [0, -1, 0], "children": [2, 3], "extras": {"components":
					"{\"body\": {\"linear_drag\": 3}, \"joints\": [{\"type\": \"character\", \"to\": \"mount\"}]}"}}`,
				`{"name": "weight", "translation": [2, 0, 0],
					"extras": {"colour": "red", "components": {"collider": {"shape": "sphere"}}}}`,
				`{"name": "paint", "mesh": 0}`)), 0)
	g.WantAt("rig/weight", geom.V(0, 9, -2), 1e-5)
	g.Want(!g.Exists("rig/paint"), "a mesh on a body is an entity of its own")
	g.Wait(8)
	g.WantAt("rig/mount", geom.Up(10), 0)
	g.WantAt("rig/weight", geom.Up(7), 0.05) // The weight is all of the arm's mass, so it hangs straight down.
	wantShown(t, g.Frame(), "rig/arm", `no "collider"`)
}

func TestAVariantMergesOverItsBase(t *testing.T) {
	g := simtest.Level(t, folder(t, "level.json", entities(`{"name": "a", "prefab": "kit/anvil.gltf"}`),
		"kit/anvil.gltf", gltf("0", `{"extras": {"base": "heavy.gltf", "components": {"grabbable": null}}}`),
		"kit/heavy.gltf", gltf("0", `{"extras": {"base": "crate", "components": {"body": {"mass": 300}}}}`)), 0)
	wantShown(t, g.Frame(), "a", `"mass":300`, `"size":[0.8,0.8,0.8]`, `no "grabbable"`)
}

func TestABadPrefabIsRefusedWithItsOwnFileAndLine(t *testing.T) {
	extras := func(members string) string { return gltf("0", `{"extras": {`+members+`}}`) }
	const unknown = `{"extras": {"components": {"x": {}}}}`
	for _, c := range []struct{ model, want string }{
		{
			gltf("0, 1", `{}`, `{"name": "n", "extras": {"components": {"body": {"mas": 1}}}}`),
			`p.gltf:3: unknown body key "mas"; the nearest is "mass" (entity "p/n")`,
		},
		{extras(`"components": "{\"body\": }"`), `p.gltf:2: not valid JSON`},
		{gltf("0", `{"mesh": 1, "extras": {"components": {"body": {}}}}`), `flat`},
		{extras(`"base": "p.gltf"`), `is its own base`},
		{gltf("0", `{"mesh": 7}`), `p.gltf: `},
		{gltf("1, 0", unknown, unknown), `p.gltf:3: unknown component "x"`},
		{
			extras(`"components": "{\n\n\"body\": {\"kinematic\": True}}"`),
			`p.gltf:2: not valid JSON: True is not in double quotes`,
		},
		{extras(`"components": "{'body': {}}"`), `p.gltf:2: not valid JSON: ' cannot quote text`},
		{extras(`"components": "\"body\": {}"`), `p.gltf:2: not valid JSON: keys and their values need { } round them`},
		{extras(`"components": "` + strings.Repeat("[", 65) + `"`), `p.gltf:2: JSON is nested more than 64 deep`},
		{extras(`"Component": "{}"`), `p.gltf:2: the custom property "Component" must be spelled "components"`},
		{extras(`"format": 2, "components": "new"`), `p.gltf:2: this prefab is in format 2`},
		{"{\n\"asset\": 3}", `p.gltf:2: `},
	} {
		opened, err := assets.Open(folder(t, "level.json", entities(`{"prefab": "p.gltf"}`), "p.gltf", c.model))
		if err == nil {
			_, err = sim.Load(opened.File, opened, 0)
		}
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("gave %v\nwant %s", err, c.want)
		}
	}
}

func TestAModelThatIsOpenedAloneIsNamedInItsProblems(t *testing.T) {
	opened, err := assets.Open(folder(t,
		"p.gltf", gltf("0", `{"translation": [20000, 0, 0], "extras": {"components": {}}}`)))
	if err == nil {
		_, err = sim.Load(opened.File, opened, 0)
	}
	if want := `p.gltf: its position is past the limit of 10 km from the origin (entity "p")`; fmt.Sprint(err) != want {
		t.Errorf("gave %v\nwant %s", err, want)
	}
}

func TestExtrasThatSayNothingToTheGameLeaveAModelPlain(t *testing.T) {
	for _, extras := range []string{`{"components": ""}`, `{"format": "fbx", "component": 3}`, `"text"`} {
		g := simtest.Level(t,
			folder(t, "level.json", entities(`{"prefab": "p.gltf"}`),
				"p.gltf", gltf("0", `{"mesh": 0, "extras": `+extras+`}`)), 0)
		wantShown(t, g.Frame(), "p", `"shape":"mesh"`)
	}
}

func TestAPathMatchesInAnyLetterCaseAndWithAccentsComposedOrNot(t *testing.T) {
	g := simtest.Level(t,
		folder(t, "level.json", entities(`{"name": "a", "prefab": ".\\MINA MOD\u00c8LES\\Sten.GLTF"}`),
			"mina mode\u0300les/sten.gltf", gltf("0", `{"mesh": 0}`)), 0)
	wantShown(t, g.Frame(), "a", `"shape":"mesh"`)

	level := folder(t, "level.json", entities(`{"prefab": "ab.gltf"}`), "Ab.gltf", "", "aB.gltf", "")
	if _, err := os.Stat(filepath.Join(filepath.Dir(level), "ab.gltf")); err == nil {
		t.Skip("this file system holds no two names that differ by case alone")
	}
	opened, err := assets.Open(level)
	if err == nil {
		_, err = sim.Load(opened.File, opened, 0)
	}
	if want := `"ab.gltf" may mean "Ab.gltf" or "aB.gltf"`; !strings.Contains(fmt.Sprint(err), want) {
		t.Errorf("gave %v\nwant %s", err, want)
	}
}

func TestADoorOfAnyModelStaysSolidOnceItIsUnlocked(t *testing.T) {
	for mesh, shape := range []string{"hull", "box"} {
		g := simtest.Level(t, folder(t, "level.json", entities(
			`{"position": [0, -0.5, 0], "components": {"collider": {"size": [20, 1, 20]}}}`,
			`{"name": "gate", "prefab": "gate.gltf", "position": [0, 2, 0], "scale": [2, 1, 2],
				"components": {"body": {"kinematic": true}}}`,
			`{"position": [5, 0.5, 0], "components": {"collider": {"trigger": true}, "lock": {"door": "gate"}}}`,
			`{"prefab": "crate", "position": [5, 0, 0], "components": {"key": {}}}`),
			"gate.gltf", gltf("0", fmt.Sprintf(`{"mesh": %d}`, mesh))), 0)
		wantShown(t, g.Frame(), "gate", `"shape":"mesh"`)
		g.Wait(2)
		wantShown(t, g.Frame(), "gate", `"shape":"`+shape+`"`, `"kinematic":false`)
		g.WantAt("gate", geom.Vec3{}, 0.03)
	}
}

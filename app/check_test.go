package app

import (
	"fmt"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestCheckSaysWhatAModelHasThatIsNotRead(t *testing.T) {
	const text = `{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1]}], "extensionsUsed": [],
		"nodes": [{"mesh": 0, "extensions": {}}, {"extensions": {"KHR_physics_rigid_bodies": {
			"motion": {"mass": 1}, "collider": {"physicsMaterial": 0, "geometry": {"shape": 0}}}}},
			{"mesh": 1, "children": [3]}, {"mesh": 1}],
		"extensions": {"KHR_implicit_shapes": {"shapes": [{"type": "sphere"}, {"type": "plane"}]},
			"KHR_physics_rigid_bodies": {"physicsMaterials": [{"restitution": 0}]}},
		"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]},
			{"primitives": [{"attributes": {"POSITION": 0}, "mode": 5, "targets": [{"POSITION": 0}]}], "weights": [0]}],
		"materials": [{"name": "paint"}], "animations": [],
		"accessors": [{"bufferView": 0, "componentType": 5121, "count": 4, "type": "VEC3"},
			{"componentType": 5126, "count": 1, "type": "SCALAR"}, {"componentType": 5126, "count": 1, "type": "VEC3"}],
		"bufferViews": [{"buffer": 0, "byteLength": 12}],
			"buffers": [{"byteLength": 12, "uri": "data:;base64,AAAAAQAAAAEAAAAB"}]}`
	onNode := func(extension string) []string {
		return []string{`"extensions": {}`, `"extensions": {` + extension + `}`}
	}
	after := func(old, more string) []string { return []string{old, old + ", " + more} }
	used := func(name string) []string { return []string{`Used": []`, `Used": ["` + name + `"]`} }
	moving := func(target string) []string {
		return []string{`"animations": []`, `"animations": [{"samplers": [{"input": 1, "output": 2}],
			"channels": [{"sampler": 0, "target": {` + target + `}}]}]`}
	}
	pointer := func(to string) []string {
		return moving(`"path": "pointer", "extensions": {"KHR_animation_pointer": {"pointer": "` + to + `"}}`)
	}
	const body = "nodes[1]: KHR_physics_rigid_bodies: "
	for _, c := range []struct {
		change           []string
		problem, warning string
	}{
		{change: nil},
		{
			change:  after(`"mass": 1}`, `"joint": {"connectedNode": 0, "joint": 0}`),
			problem: body + "joint: physicsJoints[0] does not exist",
		},
		{
			change:  after(`"physicsMaterial": 0`, `"collisionFilter": 0`),
			problem: body + "collider: collisionFilters[0] does not exist",
		},
		{change: after(`"mass": 1`, `"centerOfMass": [0, 1, 0]`), problem: body + "centerOfMass"},
		{change: after(`"mass": 1`, `"inertiaDiagonal": [0, 1, 0]`), problem: body + "inertiaDiagonal"},
		{change: after(`"mass": 1`, `"centerOfMass": [0, 1, 0], "isKinematic": true`), warning: body + "centerOfMass"},
		{change: after(`"restitution": 0`, `"staticFriction": 0.9`), warning: body + "staticFriction"},
		{change: after(`"restitution": 0`, `"frictionCombine": "minimum"`), warning: body + "frictionCombine"},
		{change: after(`"restitution": 0`, `"restitutionCombine": "average"`), warning: body + "restitutionCombine"},
		{change: after(`"restitution": 0`, `"staticFriction": 0.6, "restitutionCombine": "maximum"`)},
		{change: after(`{"shape": 0}}}}`, `"scale": [1, 2, 1]`), warning: body + "a sphere or capsule stays round"},
		{change: []string{`"shape": 0`, `"shape": 1`}, warning: body + "a plane with no size"},
		{change: []string{`"shape": 0`, `"node": 3`}, warning: body + "the mesh of a dynamic body"},
		{change: []string{`"shape": 0`, `"node": 2, "convexHull": true`}, problem: body + "the children"},
		{change: []string{`"shape": 0`, `"mesh": 1, "convexHull": true`, `"weights": [0]`, `"weights": [1]`},
			problem: body + "a geometry"},
		{change: moving(`"node": 1, "path": "translation"`), problem: body + "an animation does not move a collider"},
		{change: moving(`"node": 0, "path": "translation"`)},
		{change: pointer("/nodes/0/translation"), problem: "animations[0]: channels[0]: KHR_animation_pointer"},
		{change: pointer("/materials/0/emissiveFactor")},
		{change: onNode(`"OMI_physics_body": {}`), problem: `nodes[0]: "OMI_physics_body" is not read, so its physics`},
		{change: used("MSFT_rigid_bodies"), problem: `extensionsUsed: "MSFT_rigid_bodies" is not read`},
		{change: onNode(`"KHR_node_visibility": {"visible": false}`),
			problem: "nodes[0]: KHR_node_visibility is not read"},
		{change: append(onNode(`"KHR_node_visibility": {}`), used("KHR_node_visibility")...)},
		{change: onNode(`"MSFT_lod": {"ids": [3]}`), warning: "nodes[0]: MSFT_lod is not read"},
		{change: onNode(`"KHR_node_selectability": {}, "EXT_lights_ies": {}, "KHR_xmp_json_ld": {}`)},
		{change: after(`"material": 0`, `"extensions": {"ACME_bend": {}}`),
			problem: `meshes[0]: primitives[0]: "ACME_bend"`},
		{change: after(`"material": 0`, `"extensions": {"KHR_materials_variants": {}}`)},
		{change: append(after(`"paint"`, `"extensions": {"ACME_fur": {}}`), used("ACME_fur")...)},
		{change: after(`"material": 0`, `"mode": 1`), warning: "meshes[0]: primitives[0]: points and lines"},
	} {
		model := write(t, "a.gltf", strings.NewReplacer(c.change...).Replace(text))
		level := write(t, "level.json", fmt.Sprintf(`{"entities": [{"prefab": %q}]}`, model))
		succeed(t, "sim", level, "--ticks", "1")
		o := tumbledown(t, "check", "--json", model)
		got := parse[struct{ Problems, Warnings []string }](t, o.stdout)
		says := func(lines []string, want string) bool {
			if want == "" {
				return lines == nil
			}
			return len(lines) == 1 && strings.HasPrefix(lines[0], model+": "+want)
		}
		if !says(got.Problems, c.problem) || !says(got.Warnings, c.warning) || (o.status == 0) != (c.problem == "") {
			t.Errorf("with %q, got %+v", c.change, o)
		}
		plain := tumbledown(t, "check", level)
		if plain.status != o.status || !strings.Contains(plain.stderr, c.problem+c.warning) {
			t.Errorf("with %q in a level, got %+v", c.change, plain)
		}
	}
}

func TestCheckKeepsAProblemWholeWhateverItsFileIsNamed(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a file cannot have such a name")
	}
	level := write(t, "a:1: \"b\"\nc.json", `{"entities": [{"prefab": "crat"},`+"\n"+`{"position": 1}]}`)
	got := parse[struct{ Problems []string }](t, tumbledown(t, "check", "--json", level).stdout).Problems
	if want := []string{level + ":1: unknown prefab", level + `:2: "position" must`}; !slices.EqualFunc(got, want,
		strings.HasPrefix) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestALevelAPrefabAndAScriptReadTheSameHoweverTheyAreTyped(t *testing.T) {
	const prefab = `{"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
		"nodes": [{"extras": {"components": {"collider": {"shape": "sphere"}, "body": {"mass": 3}}}}]}`
	const script = `{"tick": 1, "set": "ball.body.velocity", "value": [1, 0, 0]}` + "\n"
	run := func(retype func(string) string) outcome {
		model := write(t, "ball.gltf", retype(prefab))
		level := retype(`{"entities":` + "\n" + `[{"name": "ball", "prefab": MODEL}]}`)
		level = write(t, "level.json", strings.Replace(level, "MODEL", strconv.Quote(model), 1))
		return tumbledown(t, "sim", level, "--ticks", "3", "--script", write(t, "script.jsonl", retype(script)))
	}
	want := run(strings.Clone)
	for name, retype := range map[string]func(string) string{
		"a byte order mark": func(text string) string { return "\ufeff" + text },
		"CRLF":              strings.NewReplacer("\n", "\r\n").Replace,
		"comments":          func(text string) string { return strings.ReplaceAll(text, "{", `{/*]"*/`) + "// end" },
		"trailing commas":   strings.NewReplacer("}", ",}", "]", ",]").Replace,
		"whole numbers":     strings.NewReplacer(": 0,", ": 0.0,", ": 1,", ": 1e0,").Replace,
		"capitals": func(text string) string {
			return regexp.MustCompile(`"\w+":`).ReplaceAllStringFunc(text, strings.ToUpper)
		},
	} {
		if got := run(retype); got != want || got.status != 0 {
			t.Errorf("with %s, got %+v, want %+v", name, got, want)
		}
	}
}

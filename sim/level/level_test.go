package level_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"tumbledown/assets"
	"tumbledown/sim"
	"tumbledown/sim/geom"
	"tumbledown/sim/inspect"
	"tumbledown/sim/level"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

func load(text string) (*world.Frame, error) {
	opened := assets.FromText("my.json", []byte(text))
	return sim.Load(opened.File, opened, 0)
}

func entities(entries ...string) string {
	return "{\"entities\": [\n" + strings.Join(entries, ",\n") + "\n]}"
}

func wantShown(t *testing.T, f *world.Frame, name string, parts ...string) {
	t.Helper()
	if f.Find(name) == 0 {
		t.Fatal(f.Unknown(name))
	}
	shown, _ := json.Marshal(inspect.Components(f, f.Find(name)))
	for _, part := range parts {
		if absent, negated := strings.CutPrefix(part, "no "); strings.Contains(string(shown), absent) == negated {
			t.Errorf("%s should have %s, and has %s", name, part, shown)
		}
	}
}

func TestComponentsMergeOverThePrefabsKeyByKey(t *testing.T) {
	f, err := load(entities(
		`{"name": "heavy", "prefab": "crate", "components": {"body": {"mass": 40}}}`,
		`{"name": "fixed", "prefab": "crate", "components": {"body": null, "grabbable": null}}`,
		`{"name": "rag", "prefab": "ragdoll", "nodes": {"head": {"components": {"body": {"mass": 9}}}}}`,
		`{"name": "plain", "components": {"collider": {"size": [1, 2, 3]}, "body": {}}}`))
	if err != nil {
		t.Fatal(err)
	}
	wantShown(t, f, "heavy", `"mass":40`, `"size":[0.8,0.8,0.8]`, `"grabbable":{}`)
	wantShown(t, f, "fixed", `"collider"`, `no "body"`, `no "grabbable"`)
	wantShown(t, f, "rag/head", `"mass":9`, `"to":"rag/chest"`)
	wantShown(t, f, "plain", `"mass":3000`, `"friction":0.6`)
}

func TestANameThatIsLeftOutIsMadeFromThePrefabs(t *testing.T) {
	f, err := load(entities(`{"prefab": "crate"}`, `{"prefab": "crate"}`, `{"prefab": "barrel", "name": "crate2"}`,
		`{}`, `{"prefab": "player"}`, `{"prefab": "player"}`))
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for e := range f.Stores().All() {
		names = append(names, f.Name(e))
	}
	if got, want := strings.Join(names, " "), "crate crate3 crate2 entity player player16"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAConfigStartsAsItsBase(t *testing.T) {
	f, err := load(`{"configs": {"slower": {"base": "slow", "jump_height": 0.5},
		"slow": {"base": "movement", "walk_speed": 1}, "Movement": {"sprint_speed": 9}},
		"entities": [{"name": "d", "prefab": "dummy", "components": {"movement": {"config": "slower"}}}]}`)
	if err != nil {
		t.Fatal(err)
	}
	wantShown(t, f, "d", `"config":"slower"`)
	config, _ := f.InspectConfig("slower")
	if got, _ := json.Marshal(config); !strings.HasPrefix(string(got),
		`{"walk_speed":1,"sprint_speed":9,"acceleration":40,"air_acceleration":10,"jump_height":0.5,`) {
		t.Errorf("slower is %s", got)
	}
}

func TestRotationAndScaleReachTheCollider(t *testing.T) {
	// A plank that is 1 × 2 × 6 once scaled. Z puts its height along X, and X then stands its length up.
	g := simtest.Void(t).Entry(`{"rotation": [90, 0, 90], "scale": [1, 2, 3],
		"components": {"collider": {"size": [1, 1, 2], "offset": [0, 0, -1]}}}`).
		Ball("ball", geom.V(0.9, 7, 0), 0.1, `"body": {}`)
	g.Wait(2)
	g.WantAt("ball", geom.V(0.9, 6.1, 0), 0.01)
}

func TestAsPeopleTypeItGivesTheSameLevel(t *testing.T) {
	clean, err := load(`{"settings":{"fall_y":-5},` +
		`"entities":[{"name":"a","prefab":"crate","components":{"collider":{"shape":"sphere"}}}]}`)
	if err != nil {
		t.Fatal(err)
	}
	typed, err := load("// mine\r\n{\"Settings\": {\"FALL_Y\": -5.0,},\r\n/* [[[ \" */ " +
		"\"ENTITIES\": [{\"Name\": \"a\", \"prefab\": \"Crate\",\r\n" +
		"\"components\": {\"Collider\": {\"shape\": \"SPHERE\"}},},],} // the end")
	if err != nil || typed.Checksum() != clean.Checksum() {
		t.Errorf("it differs (%v)", err)
	}
}

func TestABadLevelIsRefusedWithLineAndCause(t *testing.T) {
	body := func(joint string) string {
		return entities(`{"name": "other"}`,
			`{"name": "a", "components": {"collider": {}, "body": {}, "joints": [`+joint+`]}}`)
	}
	for _, c := range []struct{ text, want string }{
		{``, `my.json:1: not valid JSON`},
		{"{\n\"entities\": [\n{} {}]}", `my.json:3: not valid JSON`},
		{"// only\n", `my.json:1: not valid JSON: there is nothing in it`},
		{"{\n\"name\": \"a\"\n\n", `my.json:2: not valid JSON: it ends before every bracket`},
		{"{\n\"name\": “a”}", `my.json:2: not valid JSON: “ cannot quote text; use the straight double quote`},
		{"{\n\"name\": \"a,\n\"format\": 1}", `my.json:2: not valid JSON: a text has no closing quote`},
		{"{\nname: 1}", `my.json:2: not valid JSON: name is not in double quotes`},
		{"{\n\"format\": .5}", `my.json:2: not valid JSON: .5 is no number`},
		{"{\n# mine\n}", `my.json:2: not valid JSON: a comment starts with //`},
		{"{\n\u00a0}", `my.json:2: not valid JSON: the invisible character U+00A0 stands in column 1`},
		{"{\n// caf\xe9\n}", `my.json:2: this text is not UTF-8`},
		{"{\"configs\": {\n\"caf\xe9\": {\"base\": \"mud\"}}}", `my.json:2: this text is not UTF-8`},
		{"{\x00}\x00", `my.json:1: this text is not UTF-8`},
		{entities(`{"prefab": "models\cave.glb"}`),
			`my.json:2: not valid JSON: in "models\cave.glb" a backslash starts an escape`},
		{entities(`{"prefab": "models\tree.glb"}`), `my.json:2: in "models\tree.glb" a backslash starts an escape`},
		{`[]`, `my.json:1: this must be an object`},
		{`{"format": 2, "news": 1}`, `in format 2, and this build reads up to format 1`},
		{`{"entites": []}`, `unknown key "entites"; the nearest is "entities"`},
		{`{"entities": {}}`, `"entities" must be a list`},
		{`{"settings": {"gravity": 9.81}}`, `"gravity" must be a list of 3 numbers, not 9.81`},
		{`{"settings": {"avatar": "crate"}}`, `needs a "player" component`},
		{`{"settings": {"avatar": null}}`, `"avatar" must be text`},
		{`{"configs": {"movment": {}}}`, `unknown config "movment"; the nearest is "movement"`},
		{`{"configs": {"a": {"base": "b"}, "b": {"base": "a"}}}`, `go round in a circle`},
		{`{"configs": {"movement": null}}`, `"movement" must be an object`},
		{`{"configs": {"ragdoll": {"prefab": "crate"}}}`, `a ragdoll's prefab needs`},
		{`{"configs": {"systems": {"movemnt": false}}}`, `the nearest is "movement"`},
		{entities(`{}`, `{"prefab": "crat"}`), `my.json:3: unknown prefab "crat"; the nearest is "crate"`},
		{entities(`{"prefab": "gone.glb"}`), `my.json:2: gone.glb: no such file`},
		{entities(`{"name": "a"}`, `{"name": "a"}`), `my.json:3: another entity has this name (entity "a")`},
		{entities(`{"position": [0, 10001, 0]}`), `10 km from the origin`},
		{entities(`{"scale": [1, 0, 1]}`), `"scale" must be three numbers from 0.0001`},
		{entities(`{"name": "a", "components": {"colider": {}}}`),
			`my.json:2: unknown component "colider"; the nearest is "collider" (entity "a")`},
		{entities(`{"components": {"collider": {"size": [1, -1, 1]}}}`),
			`"size" must be numbers from 0.001 to 20000, not [1, -1, 1]`},
		{entities(`{"components": {"collider": {"shape": "sphere", "radius": 0}}}`), `"radius" must be from 0.001`},
		{entities(`{"components": {"collider": {"shape": "capsule", "radius": 1, "height": 1}}}`),
			`at least twice its radius`},
		{entities(`{"components": {"collider": {"shape": "hull"}}}`), `this entity has none`},
		{entities(`{"components": {"body": {"mass": 0}}}`), `"mass" must be from 0.001`},
		{entities(`{"components": {"ragdoll_owner": {}}}`), `unknown component "ragdoll_owner"`},
		{entities(`{"components": {"body": {}, "movement": {}}}`), `movement: it needs a "controls" component too`},
		{entities(`{"prefab": "dummy", "components": {"movement": {"config": "grab"}}}`), `"grab" is a grab config`},
		{entities(`{"prefab": "barrel", "components": {"collider": {"shape": "mesh"}}}`),
			`cannot have the shape "mesh"; use "hull"`},
		{entities(`{"prefab": "ragdoll", "nodes": {"hed": {}}}`), `the nearest is "head"`},
		{body(`{"type": "hinge", "to": "a"}`), `my.json:3: joints: joint 0: it joins a body to itself (entity "a")`},
		{body(`{"type": "hinge", "to": "othr"}`), `unknown entity "othr"; the nearest is "other"`},
		{body(`{"type": "hinge", "to": "other"}`), `"other" has no body or collider to join`},
		{body(`{"type": "hinge", "axis": [0, 0, 0]}`), `"axis" has no direction`},
		{body(`{"type": "hinge", "limits": [10, -10]}`), `in that order`},
		{body(`{"type": "distance", "limits": [-1, 1]}`), `cannot be negative`},
		{body(`{}`), `it needs a "type"`},
	} {
		if _, err := load(c.text); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.90q\n gave %v\n want %s", c.text, err, c.want)
		}
	}
}

func TestEveryProblemIsReportedAtOnce(t *testing.T) {
	_, err := load(entities(
		`{"name": "a", "prefab": "crat"}`,
		`{"components": {"body": {"mass": -1}}}`,
		`{"components": {"collider": {"shape": "hull"}, "lock": {"door": "a"}}}`))
	lines := strings.Split(fmt.Sprint(err), "\n")
	for i, line := range lines {
		if len(lines) != 3 || !strings.HasPrefix(line, fmt.Sprintf("my.json:%d: ", i+2)) {
			t.Fatalf("want one problem on each of three lines, got\n%v", err)
		}
	}
}

func TestCheckFindsMistakesThatStillLoad(t *testing.T) {
	const floor = `{"name": "floor", "position": [0, -0.5, 0], "components": {"collider": {"size": [20, 1, 20]}}}`
	const wall = `{"name": "wall", "position": [5, 2, 0], "components": {"collider": {"size": [2, 4, 2]}}}`
	const roof = `{"name": "roof", "position": [-5, 4, 0], "components": {"collider": {"size": [6, 0.2, 20]}}}`
	const pad = `"components": {"collider": {"trigger": true}, "jump_pad": {"apex": 5, "distance": 6}}`
	for entry, want := range map[string]string{
		`{"prefab": "spawn"}`:                                        ``,
		`{"prefab": "enemy"}`:                                        ``,
		`{` + pad + `}`:                                              ``,
		`{"prefab": "spawn", "position": [5, 0, 0]}`:                 `my.json:5: spawn_point: it is inside "wall"`,
		`{"prefab": "spawn", "position": [15, 0, 0]}`:                `my.json:5: spawn_point: it is over nothing`,
		`{"prefab": "enemy", "position": [15, 0, 0]}`:                `my.json:5: agent: it is off the navmesh`,
		`{"prefab": "enemy", "position": [5, 0, 0]}`:                 `it is off the navmesh`,
		`{"components": {"collider": {}, "lock": {}}}`:               `my.json:5: lock: it has no door`,
		`{"components": {"collider": {}, "lock": {"door": "wall"}}}`: `"wall", has no kinematic body`,
		`{"position": [-5, 0, 0], ` + pad +
			`}`: `my.json:5: jump_pad: its arc cannot be: a player would hit "roof"`,
		`{"components": {"jump_pad": {"apex": 0.01, "distance": 900}}}`: `its arc cannot be: ` +
			`it needs more than the greatest speed`,
	} {
		opened := assets.FromText("my.json", []byte(entities(floor, wall, roof, entry)))
		if _, err := sim.Load(opened.File, opened, 1); err != nil {
			t.Errorf("%s does not load: %v", entry, err)
		}
		if _, err := level.Check(sim.NewGame(), opened.File, opened); (err == nil) != (want == "") ||
			!strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s\n gave %v\n want %s", entry, err, want)
		}
	}
}

func TestTheBuiltInLevelsAreClean(t *testing.T) {
	for _, name := range simtest.Tumbledown().Levels() {
		opened, err := assets.Open(name)
		if err == nil {
			_, err = level.Check(sim.NewGame(), opened.File, opened)
		}
		if err != nil {
			t.Error(err)
		}
	}
}

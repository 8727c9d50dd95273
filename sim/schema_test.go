package sim_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/tailscale/hujson"

	"tumbledown/assets"
	"tumbledown/sim"
	"tumbledown/sim/ecs"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

func levelSchema(t *testing.T, extensions ...world.System) []byte {
	t.Helper()
	text, err := sim.JSONSchema(sim.NewGame(extensions...), assets.FromText("", nil))
	if err != nil {
		t.Fatal(err)
	}
	return append(text, '\n')
}

// validator is another implementation's verdict on a level. Compiling also checks the schema against its draft.
func validator(t *testing.T, extensions ...world.System) func(level []byte) error {
	t.Helper()
	compiler := jsonschema.NewCompiler()
	parsed, err := jsonschema.UnmarshalJSON(bytes.NewReader(levelSchema(t, extensions...)))
	if err == nil {
		err = compiler.AddResource("level", parsed)
	}
	if err != nil {
		t.Fatal(err)
	}
	schema, err := compiler.Compile("level")
	if err != nil {
		t.Fatal(err)
	}
	return func(level []byte) error {
		plain, err := hujson.Standardize(slices.Clone(level))
		if err != nil {
			t.Fatal(err)
		}
		parsed, _ := jsonschema.UnmarshalJSON(bytes.NewReader(plain)) // It is JSON by now.
		return schema.Validate(parsed)
	}
}

func TestThePublishedSchemaIsCurrent(t *testing.T) {
	wantGenerated(t, "../docs/level.schema.json", levelSchema(t))
}

func TestTheSchemaPassesEveryBuiltInLevel(t *testing.T) {
	validate := validator(t)
	for _, name := range simtest.Tumbledown().Levels() {
		level, err := assets.Open(name)
		if err == nil {
			err = validate(level.Text)
		}
		if err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestTheSchemaAgreesWithTheLoader(t *testing.T) {
	type balloon struct {
		Lift float32 `valid:"0 to 100"`
	}
	extension := world.System{Name: "balloon", Components: []ecs.Kind{ecs.NewComponent[balloon]("balloon", "")}}
	validate := validator(t, extension)
	crate := func(components string) string {
		return `"entities": [{"prefab": "crate", "components": {` + components + `}}]`
	}
	ball := func(keys string) string {
		return `"entities": [{"prefab": "wrecking_ball", "nodes": {"ball": {` + keys + `}}}]`
	}
	good := []string{
		`"$schema": "level.schema.json", "name": "Yard"`,
		`"settings": {"fall_y": -3}`,
		`"configs": {"systems": {"enemy": false, "balloon": false}}`,
		`"configs": {"tar": {"base": "mud", "speed": 1}, "pitch": {"base": "tar"}}`,
		`"entities": [{"editor": {"hidden": true}}]`,
		ball(`"components": {"joints": {"0": {"swing": 9}}}`),
		crate(`"grabbable": null, "body": {"mass": null}`),
		crate(`"collider": {"shape": "sphere"}`),
		crate(`"joints": [{"type": "hinge"}]`),
		crate(`"balloon": {"lift": 100}`),
	}
	bad := []string{
		`"entites": []`,
		`"settings": {"gravity": -9}`,
		`"configs": {"movement": {"walk": 1}}`,
		`"configs": {"tar": {"base": "mud", "walk_speed": 1}}`,
		`"entities": [{"position": [1, 2]}]`,
		ball(`"body": {}`),
		crate(`"body": {"mass": -1}`),
		crate(`"collider": {"shape": "ball"}`),
		crate(`"joints": [{"type": "weld"}]`),
		crate(`"launched": {}`),
		crate(`"joints": {"x": {}}`),
		`"entities": [{"prefab": "kcc_player", "components": {"kcc": {"processors": [null]}}}]`,
		`"format": 2`,
		crate(`"balloon": {"lift": 101}`),
	}
	for _, text := range slices.Concat(good, bad) {
		level := assets.FromText("level.json", []byte("{"+text+"}"))
		_, refused := sim.Load(level.File, level, 0, extension)
		if invalid, want := validate(level.Text), slices.Contains(good, text); (refused == nil) != want ||
			(invalid == nil) != want {
			t.Errorf("%s\nthe loader says: %v\nthe schema says: %v", text, refused, invalid)
		}
	}
}

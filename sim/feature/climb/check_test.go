package climb_test

import (
	"slices"
	"strings"
	"testing"

	"tumbledown/tests/simtest"
)

func TestCheckSaysWhatACragLacks(t *testing.T) {
	for _, c := range []struct{ without, with, want string }{
		{"", "", ""},
		{`"place"`, "", `add a "bucket_place"`},
		{`"den0"`, `{"position": [0, 0, 0], "components": {"den": {"holds": 0}}}`, ""},
		{`"den`, "", "its dens hold 0 kg, and a full party may need 1893"},
		{`"stash0"`, "", "its stashes hold 480 kg, and a full party may need 582"},
		{"", `{"prefab": "bucket_place"}`, "the bucket would be inside"},
		{"", `{"prefab": "den", "position": [30, 0, 0]}`, "it must stand on the floor"},
		{"", `{"prefab": "floor", "position": [30, 0, 0]}, {"prefab": "den", "position": [30, 0, 0]}`,
			"nobody can walk"},
		{"", `{"prefab": "crag_lift", "position": [0, 0, -16]}`, "a crag has one lift"},
		{"", `{"prefab": "stash", "components": {"stash": {"prefab": "pillar"}}}`, `"pillar" needs a body`},
		{"", `{"prefab": "stash", "components": {"stash": {"prefab": "wrecking_ball"}}}`, "must be one thing"},
		{`"lift"`, "", `no "crag_lift"`},
	} {
		entities := slices.DeleteFunc(cragEntities(ogres), func(entity string) bool {
			return c.without != "" && strings.HasPrefix(entity, `{"name": `+c.without)
		})
		err := simtest.Tumbledown().FromText("my.json", []byte(`{"configs": {"navmesh": {"cell_size": 0.4}}, `+
			`"entities": [`+strings.Join(append(entities, c.with), ",\n")+`]}`)).Check()
		if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("without %s and with %s, check says %v; want %q", c.without, c.with, err, c.want)
		}
	}
}

func TestEveryBuiltInCragHasWhatACragNeeds(t *testing.T) {
	game := simtest.Tumbledown()
	level, err := game.Open("climb")
	if err == nil {
		err = level.Check()
	}
	if err != nil || len(game.Crags()) != 10 {
		t.Errorf("of the crags %v: %v", game.Crags(), err)
	}
}

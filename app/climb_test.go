package app

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

// ledge returns a small crag. One that is light needs no weight, so a bot rides up at once.
func ledge(name, climb string) string {
	return fmt.Sprintf(`{"name": %q, "configs": {"navmesh": {"cell_size": 0.5}, "climb": {%s}}, "entities": [
		{"prefab": "crag_lift", "position": [0, 0, 6], "components": {"crag": {"monsters": ["imp"]}}},
		{"components": {"slab": {}, "collider": {"size": [8, 1, 8], "offset": [0, -0.5, 0]}}},
		{"prefab": "bucket_place", "position": [0, 0, -4]},
		{"prefab": "den", "position": [-3, 0, -3], "components": {"den": {"holds": 2000}}},
		{"prefab": "stash", "position": [0, 0, -1], "components": {"stash": {"holds": 2000}}}]}`, name, climb)
}

func TestAClimbOfOnesOwnCragsIsWonAndReplays(t *testing.T) {
	const light = `"base_weight": 10, "crag_weight": 0, "prop_share": 2, "monster_share": 0, "ride_time": 1`
	folder := writeAll(t, map[string]string{
		"a.json": ledge("First", light), "B.JSON": ledge("Second", light), "notes.txt": "no level"})
	replay := filepath.Join(t.TempDir(), "climb.replay")
	lines := succeed(t, "sim", "climb", "--seed", "7", "--crags", folder, "--players", "1", "--bots", "1",
		"--skill", "team", "--ticks", "100000", "--record", replay)
	last, all := lines[len(lines)-1], strings.Join(lines, "\n")
	if !strings.HasSuffix(last, `"climb":{"seed":7,"crag":6,"ropes":3,"gold":0,"result":"won"}}`) ||
		strings.Count(all, `"lift_rose"`) != 6 || !strings.Contains(all, "First") || !strings.Contains(all, "Second") {
		t.Errorf("it ends with %s, after the levels %q", last, levelChanges(t, lines))
	}
	if verified := succeed(t, "replay", replay, "--verify"); verified[0] != last {
		t.Errorf("its replay ends with %s", verified[0])
	}
}

func TestSimStopsWhenAClimbIsLost(t *testing.T) {
	folder := writeAll(t, map[string]string{"a.json": ledge("Brief", `"calm_time": 1, "slabs": 1, "slab_time": 1`)})
	for ticks, want := range map[string]string{"60": `"result":null}}`, "600": `"result":"lost"}}`} {
		lines := succeed(t, "sim", "climb", "--crags", folder, "--players", "1", "--ticks", ticks, "--rollback", "3")
		if last := lines[len(lines)-1]; !strings.HasSuffix(last, want) || parse[line](t, last).Tick > 121 {
			t.Errorf("%s ticks end with %s", ticks, last)
		}
	}
}

func TestAWrongClimbIsRefusedWithItsCause(t *testing.T) {
	bare := writeAll(t, map[string]string{"a.json": `{"entities": [{"prefab": "floor"}]}`})
	lacking := writeAll(t, map[string]string{"a.json": strings.Replace(ledge("", ""), "2000", "100", 1)})
	for want, args := range map[string][]string{
		"--tier must be from 1 to 5":       {"climb", "--tier", "6"},
		"are for the level climb":          {"hall", "--seed", "1"},
		"wander, kick or team":             {"hall", "--bots", "1", "--skill", "best"},
		"there is no such folder":          {"climb", "--crags", filepath.Join(bare, "none")},
		"there is no level in this":        {"climb", "--crags", t.TempDir()},
		"a.json: this level is no crag":    {"climb", "--crags", bare},
		"a.json:2: crag: the crag has too": {"climb", "--crags", lacking},
	} {
		if got := tumbledown(t, append([]string{"sim"}, args...)...); got.status == 0 ||
			!strings.Contains(got.stderr, want) {
			t.Errorf("%v gives %+v; want %q", args, got, want)
		}
	}
}

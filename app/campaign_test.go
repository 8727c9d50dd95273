package app

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tumbledown/internal/safefile"
	"tumbledown/tests/testenv"
)

// room returns a level whose players are at its exit as soon as its timer runs out, in its sixth tick.
func room(keys, next, more string) string {
	return fmt.Sprintf(`{%s "entities": [{"prefab": "floor_medium"}, {"prefab": "spawn"}, %s
		{"name": "timer", "components": {"logic": {"delay": 0.07}}},
		{"components": {"collider": {"trigger": true, "size": [9, 4, 9]},
			"goal": {"when": "timer", "players": "all", "next": %q}}}]}`, keys, more, next)
}

func writeAll(t *testing.T, files map[string]string) (folder string) {
	t.Helper()
	folder = t.TempDir()
	for name, text := range files {
		testenv.Must(t, safefile.Write(filepath.Join(folder, name), []byte(text)))
	}
	return folder
}

func levelChanges(t *testing.T, lines []string) (changes []string) {
	t.Helper()
	for _, text := range lines {
		if l := parse[struct {
			Tick        int
			Event, Text string
		}](t, text); l.Event == "level_changed" {
			changes = append(changes, fmt.Sprint(l.Tick, " ", l.Text))
		}
	}
	return changes
}

func TestALoopOfLevelsPlaysPacksAndReplaysWithAllItsFiles(t *testing.T) {
	const thing = `{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
		"nodes": [{"extras": {"components": {"collider": {}, "body": {"mass": 7}}}}]}`
	folder := writeAll(t, map[string]string{
		"first.json": room("", "deep/second.json", ""),
		"deep/second.json": room(`"name": "The Deep", "configs": {"more": {"base": "grab"}},`, "../first.json",
			`{"name": "thing", "prefab": "thing.gltf", "position": [3, 1, 0]},`),
		"deep/thing.gltf": thing,
	})
	first, out := filepath.Join(folder, "first.json"), t.TempDir()
	pack, replay := filepath.Join(out, "all.tumble"), filepath.Join(out, "all.replay")
	play := func(level string, more ...string) []string {
		return succeed(t,
			append([]string{"sim", level, "--ticks", "20", "--players", "2", "--watch", "thing"}, more...)...)
	}
	want := play(first, "--rollback", "8", "--record", replay)
	if got := levelChanges(t, want); !slices.Equal(got, []string{"6 The Deep", "12 first", "18 The Deep"}) {
		t.Errorf("the changes of level are %q", got)
	}
	if last := parse[line](t, want[len(want)-2]); last.Tick != 20 || last.Components.Body.Mass != 7 {
		t.Errorf("it ends with %s", want[len(want)-2])
	}
	succeed(t, "check", first)
	succeed(t, "pack", first, "-o", pack)
	testenv.Must(t, os.RemoveAll(folder))
	if got := play(pack); !slices.Equal(got, want) {
		t.Errorf("the pack plays as %q, want %q", got, want)
	}
	succeed(t, "replay", replay, "--verify")

	outer := filepath.Join(out, "outer.json")
	testenv.Must(t, safefile.Write(outer, []byte(room("", "all.tumble", ""))))
	succeed(t, "pack", outer, "-o", outer+".tumble")
	if got := levelChanges(t, play(outer+".tumble")); !slices.Equal(got, []string{"6 all", "12 The Deep", "18 all"}) {
		t.Errorf("by way of a pack, the changes of level are %q", got)
	}
}

func TestAGoalLeadsToABuiltInLevel(t *testing.T) {
	lines := succeed(t, "sim", write(t, "a.json", room("", "sandbox", "")), "--ticks", "9", "--players", "1")
	if got := levelChanges(t, lines); !slices.Equal(got, []string{"6 Sandbox"}) {
		t.Errorf("the changes of level are %q", got)
	}
}

func TestCheckFollowsNextToWhatIsMissingOrWrong(t *testing.T) {
	files := map[string]string{
		"a.json": room("", "b.json", ""), "b.json": room("", "gone.json", ""),
		"c.json": room("", "d.json", ""), "d.json": room("", "c.json", `{"components": {"switch": {}}},`),
	}
	for i := range 102 {
		files[fmt.Sprint(i, ".json")] = fmt.Sprintf(
			`{"entities": [{"components": {"collider": {}, "goal": {"next": "%d.json"}}}]}`, (i+1)%102)
	}
	folder := writeAll(t, files)
	for level, want := range map[string][]string{
		"a.json": {"b.json:4", "there is no level", "gone.json"},
		"c.json": {"d.json:1", "nothing can turn it on"},
		"0.json": {"100.json:1", "at most 100"},
	} {
		o := tumbledown(t, "check", filepath.Join(folder, level))
		if o.status != 1 ||
			slices.ContainsFunc(want, func(part string) bool { return !strings.Contains(o.stderr, part) }) {
			t.Errorf("%s: got %+v, want %q", level, o, want)
		}
	}
}

package app

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"tumbledown/sim/replay"
	"tumbledown/tests/testenv"
)

// outcome is what a command line did.
type outcome struct {
	status         int
	stdout, stderr string
}

func tumbledown(t *testing.T, args ...string) outcome {
	t.Helper()
	var stdout, stderr bytes.Buffer
	status := run(t.Context(), args, &stdout, &stderr)
	return outcome{status, stdout.String(), stderr.String()}
}

func succeed(t *testing.T, args ...string) []string {
	t.Helper()
	o := tumbledown(t, args...)
	if o.status != 0 {
		t.Fatalf("%v: exit %d: %s", args, o.status, o.stderr)
	}
	return strings.Split(strings.TrimSpace(o.stdout), "\n")
}

// line is any line of sim's output.
type line struct {
	Tick                 int
	Event, Entity, Other string
	Position             [3]float64
	Components           struct {
		Controls     struct{ Yaw, Pitch float64 }
		Grabber      struct{ Held string }
		Body         struct{ Mass float64 }
		RagdollOwner *struct{} `json:"ragdoll_owner"`
	}
	ObjectiveComplete bool `json:"objective_complete"`
}

func parse[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v: %s", err, text)
	}
	return value
}

func write(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func wantInOrder(t *testing.T, got []string, want ...string) {
	t.Helper()
	rest := got
	for _, item := range want {
		index := slices.Index(rest, item)
		if index < 0 {
			t.Fatalf("want %q in that order, got %q", want, got)
		}
		rest = rest[index+1:]
	}
}

var winningEvents = []string{
	"attack_hit player0 enemy", "grabbed player0 enemy", "dropped player0 enemy",
	"attack_hit player0 enemy", "game_over enemy ",
}

func TestAScriptThrowsTheMonsterOffTheMap(t *testing.T) {
	var events []string
	var last line
	for _, text := range succeed(t,
		"sim", "hall", "--players", "1", "--script", "testdata/win.jsonl", "--rollback", "7") {
		last = parse[line](t, text)
		events = append(events, last.Event+" "+last.Entity+" "+last.Other)
	}
	wantInOrder(t, events, winningEvents...)
	if last.Tick != 600 || !last.ObjectiveComplete {
		t.Errorf("the last line is %+v", last)
	}
}

const drop = `{"settings": {"gravity": [0, 0, 0], "fall_y": -1.5},
	"entities": [{"name": "50%d <é>", "components": {"collider": {}, "body": {"velocity": [0, -60, 0],
	  "angular_velocity": [0, 0, 0]}}}]}`

func TestWatchPrintsEveryNthTickAndThenThatItIsGone(t *testing.T) {
	lines := succeed(t, "sim", write(t, "drop.json", drop), "--watch", "50%d <é>", "--every", "2", "--ticks", "3")
	for i, want := range []string{
		`{"tick":0,"entity":"50%d <é>","position":[0,0,0],"orientation":[0,0,0,1],"velocity":[0,-60,0],` +
			`"angular_velocity":[0,0,0],"asleep":false,"components":{"body":{"mass":500,`,
		`{"tick":2,"entity":"50%d <é>","gone":true}`,
		`{"tick":3,"checksum":"`,
	} {
		if len(lines) != 3 || !strings.HasPrefix(lines[i], want) {
			t.Fatalf("line %d should begin %s:\n%s", i, want, strings.Join(lines, "\n"))
		}
	}
}

func TestALevelMayHaveAByteOrderMarkAndAnyLineEnds(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(drop)
	want := succeed(t, "sim", write(t, "plain.json", drop), "--ticks", "1")
	for _, text := range []string{"\ufeff" + drop, utf16, "// old Mac\r" + drop} {
		if got := succeed(t, "sim", write(t, "marked.json", text), "--ticks", "1"); !slices.Equal(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestFailuresHaveTheirStatusAndCause(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	level := write(t, "bad.json", "{\n\"entities\": 3}")
	script := write(t, "bad.jsonl", "\n{\"tick\": 1, \"jion\": 0}")
	for _, c := range []struct {
		status int
		args   string
		says   string
	}{
		{1, "sim " + level, level + `:2: "entities" must be a list`},
		{1, "play " + level, level + `:2: `},
		{1, "check hall " + level, level + `:2: `},
		{1, "sim hall --script " + script, script + `:2: unknown script key "jion"; the nearest is "join"`},
		{1, "sim hal", "hal: no such file or directory (the built-in levels are"},
		{1, "sim " + t.TempDir(), "this is a folder, not a file"},
		{1, "sim hall --script gone.jsonl", "gone.jsonl: no such file"},
		{1, "sim hall --ticks 1 --watch enemi", `unknown entity "enemi"; the nearest is "enemy"`},
		{1, "sim hall --record /no/such/folder/r", "/no/such/folder/r: cannot record"},
		{1, "replay --verify " + level, "not a Tumbledown replay"},
		{1, "replay --verify gone.replay", "gone.replay: no such file"},
		{2, "simulate", "unexpected argument"},
		{2, "tumbledown://127.0.0.1:9/1#abc --size 99x99", "unexpected argument"}, // A link brings no flags.
		{2, "sim --players 17", "from 0 to 16"},
		{2, "sim --ticks=-1", "negative"},
		{2, "sim --every 0", "at least 1"},
		{2, "sim --rollback 601", "from 0 to 600"},
		{2, "play --size 12", "1280x720"},
		{2, "play --at-tick 5", "goes with --screenshot"},
		{2, "path hall --from 1,2 --to 0,0,0", "X,Y,Z"},
		{2, "bench pyramids", "the scenes are pyramid"},
	} {
		if o := tumbledown(t, strings.Fields(c.args)...); o.status != c.status || !strings.Contains(o.stderr, c.says) {
			t.Errorf("%s\n gave exit %d: %s want exit %d: %s", c.args, o.status, o.stderr, c.status, c.says)
		}
	}
	if o := tumbledown(t, "sim", "--help"); o.status != 0 || !strings.Contains(o.stdout, "--rollback") {
		t.Errorf("--help gave %+v", o)
	}
}

func TestARecordingVerifiesWithoutItsLevelOrModels(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "my level")
	if err := os.CopyFS(filepath.Join(folder, "kit"),
		os.DirFS(testenv.Shared(t, "models/Box With Spaces"))); err != nil {
		t.Fatal(err)
	}
	level := filepath.Join(folder, "a.json")
	file := write(t, "old.replay", replay.Magic+"an older recording")
	text := `{"entities": [{"prefab": "kit/Box With Spaces.gltf", "position": [0, -1, 0], "scale": [9, 1, 9]}, ` +
		`{"prefab": "barrel", "position": [2, 0, 0]}]}`
	if err := os.WriteFile(level, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	lines := succeed(t, "sim", level, "--players", "2", "--bots", "5", "--record", file)
	if err := os.RemoveAll(folder); err != nil {
		t.Fatal(err)
	}
	if got := succeed(t, "replay", file, "--verify"); !slices.Equal(got, lines[len(lines)-1:]) || len(lines) < 10 {
		t.Errorf("verifying printed %s after %d lines, want %s", got, len(lines), lines[len(lines)-1])
	}

	info, _ := os.Stat(file)
	if err := os.Truncate(file, info.Size()-5000); err != nil {
		t.Fatal(err)
	}
	o := tumbledown(t, "replay", file, "--verify")
	if tick := parse[line](t, o.stdout).Tick; o.status != 0 || tick < 1 || tick >= 600 ||
		!strings.Contains(o.stderr, fmt.Sprint("cut short, and plays up to tick ", tick)) {
		t.Errorf("cut short, it gave %+v", o)
	}
}

func TestBotsDifferBySeedAndLeaveAScriptedPlayerAlone(t *testing.T) {
	script := write(t, "still.jsonl", `{"tick": 1, "player": 0, "move": [0, 0]}`)
	level := write(t,
		"field.json", `{"entities": [{"position": [0, -1, 0], "components": {"collider": {"size": [60, 2, 60]}}},
		{"prefab": "spawn"}, {"prefab": "spawn", "position": [25, 0, 0]}]}`)
	ends := func(seed string) (scripted, bot [3]float64) {
		lines := succeed(t, "sim", level, "--players", "2", "--bots", seed, "--script", script,
			"--ticks", "60", "--watch", "player0,player1")
		return parse[line](t, lines[len(lines)-3]).Position, parse[line](t, lines[len(lines)-2]).Position
	}
	scripted, first := ends("1")
	_, again := ends("1")
	if _, second := ends("2"); scripted[0] != 0 || scripted[2] != 0 || first != again || first == second {
		t.Errorf("the scripted player ends at %v, and the bot at %v, %v and %v", scripted, first, again, second)
	}
}

func TestPathGoesRoundWhatIsInTheWay(t *testing.T) {
	around := parse[pathLine](t, succeed(t, "path", "hall", "--from", "-5,0,7", "--to", "-5,0,1")[0])
	if !around.Reached || len(around.Corners) < 3 || around.Length < 6.1 || around.Length > 7.2 {
		t.Errorf("round a pillar: %+v", around)
	}
	off := parse[pathLine](t, succeed(t, "path", "hall", "--from", "0,0,0", "--to", "0,0,-30")[0])
	// The broken edge is ragged.
	if end := off.Corners[len(off.Corners)-1]; off.Reached || end[2] < -12 || end[2] > -9 {
		t.Errorf("off the edge: %+v", off)
	}
}

func TestPathAnswersForTheTickThatAScriptLeadsTo(t *testing.T) {
	script := write(t, "wall.jsonl",
		`{"tick": 5, "set": "barricade.spawn",
		"value": {"position": [0, 0, 4], "components": {"collider": {"size": [60, `+
			`9, 1]}}}}`)
	for ticks, reached := range map[string]bool{"4": true, "5": false} {
		lines := succeed(t, "path", "hall", "--from", "0,0,7", "--to", "0,0,1", "--script", script, "--ticks", ticks)
		if len(lines) != 1 || parse[pathLine](t, lines[0]).Reached != reached {
			t.Errorf("after %s ticks: %v", ticks, lines)
		}
	}
}

func TestCheckMeasuresAModel(t *testing.T) {
	file := testenv.Shared(t, "models/MultipleScenes/MultipleScenes.gltf")
	if got, want := succeed(t,
		"check", "--json", file)[0], `{"file":"`+file+`","triangles":2,"min":[0,0,0],"max":[1,1,0]}`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestCheckAgreesWithOtherLoadersOnEverySample(t *testing.T) {
	type box struct{ Min, Max [3]float64 }
	type expectation struct {
		Triangles int
		Bbox      box
		RootNodes *expectation
		Refuse    string
	}
	list := testenv.Shared(t, "models/expected.json")
	text, err := os.ReadFile(list)
	if err != nil {
		t.Fatal(err)
	}
	models := parse[struct{ Models map[string]expectation }](t, string(text)).Models
	models["BoxDraco/Box_Draco.glb"] = models["Box/Box.glb"] // The list expects no decoder for Draco.
	for name, want := range models {
		o := tumbledown(t, "check", "--json", filepath.Join(filepath.Dir(list), name))
		if (o.status == 0) != (want.Refuse == "") || !strings.Contains(o.stderr, want.Refuse) {
			t.Errorf("%s: got %+v, want the refusal %q", name, o, want.Refuse)
		}
		want = *cmp.Or(want.RootNodes, &want)
		got := parse[struct {
			Triangles int
			box
		}](t, o.stdout)
		near := func(got, want float64) bool { return math.Abs(got-want) <= 1e-4*max(1, math.Abs(want)) }
		if got.Triangles != want.Triangles || !slices.EqualFunc(got.Min[:], want.Bbox.Min[:], near) ||
			!slices.EqualFunc(got.Max[:], want.Bbox.Max[:], near) {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
	}
}

func TestBenchPrintsTimeAllocationsAndSnapshotSize(t *testing.T) {
	got := parse[struct {
		Scene  string
		Ms     float64  `json:"tick_ms"`
		Allocs *float64 `json:"allocs_per_tick"`
		Bytes  int      `json:"snapshot_bytes"`
	}](t, succeed(t, "bench", "ragdolls", "--runs", "1")[0])
	if got.Scene != "ragdolls" || got.Ms <= 0 || got.Allocs == nil || got.Bytes < 1000 {
		t.Errorf("got %+v", got)
	}
}

func TestVersionNamesTheBuild(t *testing.T) {
	if said := succeed(t, "--version"); len(said) != 1 ||
		!strings.HasPrefix(said[0], "tumbledown "+release+" (commit ") {
		t.Errorf("it said %q", said)
	}
}

package app

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"tumbledown/app/internal/saves"
	"tumbledown/app/internal/settings"
	"tumbledown/assets"
	"tumbledown/netplay"
	"tumbledown/sim"
	"tumbledown/sim/feature/climb"
	"tumbledown/sim/replay"
	"tumbledown/sim/world"
	"tumbledown/tests/testenv"
)

// storedFiles returns the files of every release that match a pattern.
func storedFiles(t *testing.T, pattern string) []string {
	t.Helper()
	files, _ := filepath.Glob("testdata/releases/*/" + pattern)
	if len(files) == 0 {
		t.Fatalf("no release has stored %s", pattern)
	}
	return files
}

// eachRelease runs a test on the files of every release.
func eachRelease(t *testing.T, test func(t *testing.T, file func(name string) string)) {
	t.Helper()
	for _, level := range storedFiles(t, "level.json") {
		folder := filepath.Dir(level)
		t.Run(filepath.Base(folder), func(t *testing.T) {
			test(t, func(name string) string { return filepath.Join(folder, name) })
		})
	}
}

func read(t *testing.T, file string) string {
	t.Helper()
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(string(text))
}

// missing returns the path to the first part of a JSON value that another lacks, or "". An object may have gained keys,
// a list items, and a number other last digits. "*" stands for any value.
func missing(want, got json.RawMessage) string {
	var wantKeys, gotKeys map[string]json.RawMessage
	var wantItems, gotItems []json.RawMessage
	var wantNumber, gotNumber *float64
	switch {
	case json.Unmarshal(want, &wantKeys) == nil && json.Unmarshal(got, &gotKeys) == nil && gotKeys != nil:
		for _, key := range slices.Sorted(maps.Keys(wantKeys)) {
			if lost := missing(wantKeys[key], gotKeys[key]); lost != "" {
				return "." + key + lost
			}
		}
	case json.Unmarshal(want, &wantItems) == nil && json.Unmarshal(got, &gotItems) == nil && gotItems != nil:
		for _, item := range wantItems {
			found := slices.IndexFunc(gotItems, func(other json.RawMessage) bool { return missing(item, other) == "" })
			if found < 0 {
				return fmt.Sprintf(" lacks %s", item)
			}
			gotItems = gotItems[found+1:]
		}
	case json.Unmarshal(want, &wantNumber) == nil && json.Unmarshal(got, &gotNumber) == nil &&
		wantNumber != nil && gotNumber != nil && math.Abs(*wantNumber-*gotNumber) < 1e-3:
	case string(want) == `"*"` && got != nil:
	case string(want) != string(got):
		return fmt.Sprintf(" is %s, and was %s", got, want)
	}
	return ""
}

func TestWhatIsMissingIsFound(t *testing.T) {
	const now = `{"a": [1, 2, 3], "b": {"c": "x", "d": null}}`
	for want, lost := range map[string]string{
		`{"a": [1, 3.0001], "b": {"d": null}}`: "", `{"a": [2, 1]}`: ".a lacks 1",
		`{"b": {"c": "y"}}`: `.b.c is "x", and was "y"`,
		`{"e": {}}`:         ".e is , and was {}", `{"a": "*", "e": "*"}`: `.e is , and was "*"`,
		`{"b": {"d": []}}`: ".b.d is null, and was []",
	} {
		if got := missing([]byte(want), []byte(now)); got != lost {
			t.Errorf("of %s, it misses %q, want %q", want, got, lost)
		}
	}
}

func TestStoredCommandsOnStoredFilesGiveTheStoredOutput(t *testing.T) {
	eachRelease(t, func(t *testing.T, file func(string) string) {
		t.Helper()
		runs := parse[[]struct {
			Commands []string
			Print    json.RawMessage
		}](t, read(t, file("runs.json")))
		t.Chdir(file("."))
		for _, run := range runs {
			for _, command := range run.Commands {
				got := "[" + strings.Join(succeed(t, strings.Fields(command)...), ",") + "]"
				if lost := missing(run.Print, []byte(got)); lost != "" {
					t.Errorf("the output of %s%s", command, lost)
				}
			}
		}
	})
}

func TestTheSimulationChangesOnlyWithItsVersion(t *testing.T) {
	eachRelease(t, func(t *testing.T, file func(string) string) {
		t.Helper()
		stored := read(t, file("checksums.json"))
		lost := missing([]byte(stored), []byte(read(t, "../tests/determinism/testdata/checksums.json")))
		if lost != "" && parse[struct{ Version int }](t, stored).Version >= sim.Version() {
			t.Error("raise sim.Version, since the golden ", lost)
		}
	})
}

func TestStoredReplaysPlayWhole(t *testing.T) {
	eachRelease(t, func(t *testing.T, file func(string) string) {
		t.Helper()
		stored, err := os.Open(file("match.replay"))
		if err != nil {
			t.Fatal(err)
		}
		defer stored.Close()
		reader, err := replay.NewReader(stored, sim.NewGame().Actions())
		if err != nil {
			t.Fatal(err)
		}
		var story []string
		for err == nil {
			var tick *replay.Tick
			if tick, err = reader.Next(); err == nil {
				story = append(story, tell(tick)...)
			}
		}
		want := "0 begins, 0 floor at -0.5, 10 attack, 60 floor at -1.5, 60 begins, 60 floor at -1.5, 71 bare"
		if got := strings.Join(story, ", "); got != want || !errors.Is(err, io.EOF) {
			t.Errorf("the track tells %q, and ends with: %v", got, err)
		}

		// A build that claims the same simulation must also get the same bits.
		if o := tumbledown(t, "replay", "--verify", file("match.replay")); reader.Version == sim.Version() &&
			o.status != 0 {
			t.Errorf("the simulation has changed, so raise sim.Version: %s", o.stderr)
		}
	})
	for _, file := range storedFiles(t, "*.replay") { // Exporting reads it as the inspector does.
		o := tumbledown(t, "replay", file, "--export", filepath.Join(t.TempDir(), "a.jsonl"))
		if o.status != 0 || strings.Contains(o.stderr, "It plays up to") {
			t.Errorf("exporting %s gave %+v", file, o)
		}
	}
}

func tell(tick *replay.Tick) (story []string) {
	if tick.Segment != nil {
		story = append(story, fmt.Sprint(tick.Tick, " begins"))
	}
	if tick.Bare {
		story = append(story, fmt.Sprint(tick.Tick, " bare"))
	}
	for _, placed := range tick.Poses() {
		if placed.Name == "floor" && tick.Tick%60 == 0 {
			story = append(story, fmt.Sprintf("%d floor at %.1f", tick.Tick, placed.Pose.Position.Y))
		}
	}
	if slices.ContainsFunc(tick.Events, func(e replay.Event) bool { return e.Kind == "attack" }) {
		story = append(story, fmt.Sprint(tick.Tick, " attack"))
	}
	return story
}

func TestStoredSettingsAreAllKept(t *testing.T) {
	eachRelease(t, func(t *testing.T, file func(string) string) {
		t.Helper()
		stored := read(t, file("settings.json"))
		// A copy, since a refusal would move it.
		opened, err := settings.Open(filepath.Dir(write(t, "settings.json", stored)))
		if err != nil {
			t.Fatal(err)
		}
		opened.Format = parse[settings.Settings](t, stored).Format
		kept, _ := json.Marshal(&opened.Settings)
		if lost := missing([]byte(stored), kept); lost != "" {
			t.Error("the setting ", lost)
		}
	})
}

func TestStoredSavesAreAllKeptAndTheirClimbsGoOn(t *testing.T) {
	game := assets.NewGame(sim.NewGame())
	for _, folder := range storedFiles(t, "saves") {
		book := saves.NewBook(folder, game)
		testenv.Must(t, book.Read())
		kept := map[string][]byte{}
		kept["progress.json"], _ = json.Marshal(book.Progress)
		for _, slot := range book.Climbs {
			kept[fmt.Sprintf("climb-%d.json", slot.Save.Seed)], _ = json.Marshal(slot.Climb)
			wantToGoOn(t, game, slot)
		}
		files, err := filepath.Glob(folder + "/*.json")
		testenv.Must(t, err)
		for _, path := range files {
			if lost := missing([]byte(read(t, path)), kept[filepath.Base(path)]); lost != "" {
				t.Errorf("%s: %s", path, lost)
			}
		}
	}
}

func wantToGoOn(t *testing.T, game *assets.Game, slot *saves.Slot) {
	t.Helper()
	save := slot.Save
	level := game.Climb(save, "", game.Crags())
	if slot.Packed {
		var err error
		level, err = game.PackedClimb(save, slot.Pack)
		testenv.Must(t, err)
	}
	f, err := level.Load(2)
	testenv.Must(t, err)
	f.Step(&world.Input{})
	resumed, _ := climb.Progress(f)
	want, _ := json.Marshal(save)
	got, _ := json.Marshal(resumed)
	if lost := missing(want, got); lost != "" {
		t.Errorf("as climb %d goes on, its %s", save.Seed, lost)
	}
}

func TestAStoredSecretFileGivesTheSameInvite(t *testing.T) {
	ended, end := context.WithCancel(t.Context())
	end()
	for _, file := range storedFiles(t, "server.secret") {
		var stdout strings.Builder
		run(ended, []string{"serve", bareLevel(t), "--listen=127.0.0.1:0", "--secret-file", file}, &stdout, io.Discard)
		now, err := netplay.ParseInvite(stdout.String())
		testenv.Must(t, err)
		then, err := netplay.ParseInvite(read(t, filepath.Join(filepath.Dir(file), "invite.json")))
		testenv.Must(t, err)
		if now.Secret != then.Secret {
			t.Errorf("%s gave the invite %s, and now gives %s", file, then, now)
		}
	}
}

// schemaPart is what a JSON Schema allows, without what may change: its words of help, and the defaults.
type schemaPart struct {
	Type, Enum, Examples, Required             []string
	Minimum, Maximum                           *float64
	MinItems, MaxItems                         int
	Items, Then                                *schemaPart
	Properties, PatternProperties, Definitions map[string]*schemaPart
}

func (s *schemaPart) tighterThan(old *schemaPart) bool {
	return s.Minimum != nil && (old.Minimum == nil || *s.Minimum > *old.Minimum) ||
		s.Maximum != nil && (old.Maximum == nil || *s.Maximum < *old.Maximum) ||
		s.MinItems > old.MinItems || s.MaxItems > 0 && (old.MaxItems == 0 || s.MaxItems < old.MaxItems) ||
		s.Enum != nil && old.Enum == nil || len(s.Required) > len(old.Required)
}

// narrowed lists what an old schema allowed and a new one does not.
func narrowed(path string, old, now *schemaPart) (lost []string) {
	switch {
	case old == nil:
		return nil
	case now == nil:
		return []string{path + " is gone"}
	case now.tighterThan(old):
		lost = append(lost, path+" has a tighter limit")
	}
	for _, word := range slices.Concat(old.Type, old.Enum, old.Examples) {
		if !slices.Contains(slices.Concat(now.Type, now.Enum, now.Examples), word) {
			lost = append(lost, path+" no longer takes "+word)
		}
	}
	for _, keys := range [][2]map[string]*schemaPart{
		{old.Properties, now.Properties}, {old.PatternProperties, now.PatternProperties},
		{old.Definitions, now.Definitions},
	} {
		for key := range keys[0] {
			lost = append(lost, narrowed(path+"."+key, keys[0][key], keys[1][key])...)
		}
	}
	return slices.Concat(lost, narrowed(path, old.Items, now.Items), narrowed(path, old.Then, now.Then))
}

func TestEveryKeyWordAndBuiltInNameOfAReleaseStays(t *testing.T) {
	text := tumbledown(t, "schema").stdout
	now := parse[*schemaPart](t, text)
	eachRelease(t, func(t *testing.T, file func(string) string) {
		t.Helper()
		for _, lost := range narrowed("level", parse[*schemaPart](t, read(t, file("level.schema.json"))), now) {
			t.Error(lost)
		}
	})
	planted := parse[*schemaPart](t, strings.NewReplacer(`"barrel"`, `"keg"`, `"fall_y"`, `"floor_y"`).Replace(text))
	if lost := narrowed("", now, planted); !slices.Contains(lost, ".config_settings.fall_y is gone") ||
		!slices.Contains(lost, ".entities.prefab no longer takes barrel") {
		t.Errorf("with a key and a prefab renamed, it finds %q", lost)
	}
}

func TestEveryCommandAndFlagOfAReleaseStays(t *testing.T) {
	eachRelease(t, func(t *testing.T, file func(string) string) {
		t.Helper()
		for line := range strings.Lines(read(t, file("commands.txt"))) {
			words := strings.Fields(line)
			help := tumbledown(t, words[0], "--help")
			if !strings.HasPrefix(help.stdout, "Usage: tumbledown "+words[0]) {
				t.Errorf("%s is gone", words[0])
			}
			for _, flag := range words[1:] {
				if !regexp.MustCompile(`(?m)^ +(-., )?` + flag + `[ =,]`).MatchString(help.stdout) {
					t.Errorf("the help for %s lacks %s", words[0], flag)
				}
			}
		}
	})
}

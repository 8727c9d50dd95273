package tuning

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tumbledown/sim"
	"tumbledown/sim/action"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
	"tumbledown/tests/testenv"
)

const yard = `{
  // Slow, on purpose.
  "configs": {
    "movement": {"walk_speed": 2, "jump_height": 3},
    "tar": {"base": "mud", "priority": 7}
  },
  "entities": [{"name": "a.b", "prefab": "crate", "position": [1, 2, 3]}]
}
`

func tune(t *testing.T, edits ...string) (*Tracker, *world.Frame) {
	t.Helper()
	level := simtest.Tumbledown().FromText(filepath.Join(t.TempDir(), "yard.json"), []byte(yard))
	start, err := sim.Load(level.File, level, 0)
	if err != nil || os.WriteFile(level.Name, level.Text, 0o666) != nil {
		t.Fatal(err)
	}
	f := start.Clone()
	set(t, f, edits...)
	l := &Tracker{Level: level, Start: start}
	for _, edit := range edits {
		path, _, _ := strings.Cut(edit, "=")
		l.Edited = append(l.Edited, path)
	}
	return l, f
}

func set(t *testing.T, f *world.Frame, edits ...string) {
	t.Helper()
	for _, edit := range edits {
		path, value, _ := strings.Cut(edit, "=")
		if err := f.Apply(world.Command{Kind: world.Set, Path: path, Value: value}); err != nil {
			t.Fatal(err)
		}
	}
}

func wantSaved(t *testing.T, l *Tracker, f *world.Frame, name, want string) {
	t.Helper()
	if err := l.Save(f, name); err != nil {
		t.Fatal(err)
	}
	if got, _ := os.ReadFile(name); string(got) != want || len(l.Unsaved(f)) > 0 {
		t.Errorf("the file is\n%s\nwant\n%s\nand %v is unsaved", got, want, l.Unsaved(f))
	}
}

func TestSavingChangesOnlyWhatWasTuned(t *testing.T) {
	l, f := tune(t, "config.movement.walk_speed=2.5", "config.movement.jump_height=1.2", "config.tar.priority=8")
	if unsaved := l.Unsaved(f); len(unsaved) != 3 {
		t.Errorf("%v is unsaved", unsaved)
	}
	tuned := strings.NewReplacer(`2, "jump_height": 3`, "2.5", `"priority": 7`, `"priority": 8`).Replace(yard)
	wantSaved(t, l, f, l.Level.Name, tuned)
	wantSaved(t, l, f, filepath.Join(t.TempDir(), "new", "copy.json"), tuned)

	set(t, f, "config.tar.priority=7") // as it was loaded, but no longer as it is in the file
	wantSaved(t, l, f, l.Level.Name, strings.Replace(tuned, `"priority": 8`, `"priority": 7`, 1))
}

func TestAConfigThatTheGameChangedIsNotTakenForTuning(t *testing.T) {
	l, f := tune(t, "config.tar.priority=8")
	set(t, f, "config.settings.gravity=[0, -4, 0]") // as a crag's condition does
	wantSaved(t, l, f, l.Level.Name, strings.Replace(yard, `"priority": 7`, `"priority": 8`, 1))
}

func TestAFileThatWouldNotLoadIsLeftAlone(t *testing.T) {
	l, f := tune(t, "config.tar.priority=8")
	const other = `{"entities": []}`
	if err := os.WriteFile(l.Level.Name, []byte(other), 0o666); err != nil {
		t.Fatal(err)
	}
	err := l.Save(f, l.Level.Name)
	if got, _ := os.ReadFile(l.Level.Name); err == nil || string(got) != other || len(l.Unsaved(f)) != 1 {
		t.Errorf("the file is now %s, and the error %v", got, err)
	}
}

func TestTheTimerTimesWhatIsOnAndLeavesTheFrameAlone(t *testing.T) {
	_, f := tune(t, "config.systems.enemy=false")
	var timer Timer
	timer.Measure(f, [world.MaxPlayers]action.State{})
	_, physics := timer.Systems["physics"]
	if _, enemy := timer.Systems["enemy"]; enemy || !physics || f.Tick != 0 {
		t.Errorf("at tick %d it has timed %v", f.Tick, timer.Systems)
	}
}

func TestSettingsAreSavedWhereTheFileHasThem(t *testing.T) {
	const text = `{"configs": {"settings": {"fall_y": -5}}}`
	l, f := tune(t, "config.settings.fall_y=-7")
	name := filepath.Join(t.TempDir(), "other.jsonc")
	if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	wantSaved(t, l, f, name, strings.Replace(text, "-5", "-7", 1))
}

func TestOfAComponentOnlyTheKeysThatWereEditedAreSaved(t *testing.T) {
	const text = `{"entities": [
  {"name": "wheel", "prefab": "crate", "components": {"joints": [{"type": "hinge", "friction": 1}]}}, // stiff
  {"name": "w", "prefab": "wrecking_ball", "position": [9, 9, 0]},
  {"prefab": "crate", "position": [3, 0, 0]}
]}`
	level := simtest.Tumbledown().FromText(filepath.Join(t.TempDir(), "mill.json"), []byte(text))
	start, err := sim.Load(level.File, level, 0)
	testenv.Must(t, err)
	l, f := &Tracker{Level: level, Start: start, Skip: map[string]bool{"crate.body.linear_drag": true}}, start.Clone()
	edits := []string{
		"wheel.joints.0.motor.speed=4", "w/ball.joints.0.friction=5", "crate.body.mass=3", "crate.body.linear_drag=2",
		`crate.light={"range": 7}`, "crate.grabbable=null",
	}
	set(t, f, append(edits, "crate.collider.friction=0.1")...) // as if the game had changed that
	for _, edit := range edits {
		path, _, _ := strings.Cut(edit, "=")
		l.Edited = append(l.Edited, path)
	}
	unsaved := l.Unsaved(f)
	if got := unsaved[len(unsaved)-1].Cells(); got != [...]string{"wheel", "joints › 0 › motor › speed", "0", "4"} {
		t.Errorf("the last is listed as %q", got)
	}
	testenv.Must(t, l.Save(f, level.Name))
	want := strings.NewReplacer(`"friction": 1`, `"friction": 1, "motor": {"speed": 4}`,
		`[9, 9, 0]`, `[9, 9, 0], "nodes": {"ball": {"components": {"joints": {"0": {"friction": 5}}}}}`,
		`[3, 0, 0]`, `[3, 0, 0], "components": {"body": {"mass": 3}, "grabbable": null, "light": {"range": 7}}`,
	).Replace(text)
	if got, _ := os.ReadFile(level.Name); string(got) != want || len(l.Unsaved(f)) != 1 {
		t.Errorf("the file is\n%s\nwant\n%s\nand %v is unsaved", got, want, l.Unsaved(f))
	}
}

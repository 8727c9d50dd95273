//go:build cgo && linux

package shell

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"tumbledown/app/internal/window"
	"tumbledown/sim/geom"
	"tumbledown/tests/simtest"
)

// playThrough is a script for the level that the test builds.
const playThrough = `{"tick": 10, "player": 0, "aim": "key"}
{"tick": 12, "player": 0, "buttons": ["grab"]}
{"tick": 14, "player": 0, "buttons": []}
{"tick": 40, "player": 0, "aim": "lock", "move": [0, 1]}
{"tick": 150, "player": 0, "aim": "gate ##100%d"}`

func TestALevelIsBuiltWithMouseAndKeysAloneAndSimPlaysIt(t *testing.T) {
	program := buildWithoutWindow(t) // before the test has a home of its own, with no build cache in it
	file := filepath.Join(filepath.Dir(home(t)), "built.json")
	d := startEditor(t, file, 800, 500)
	d.press("ctrl+a Delete Tab b")
	d.block(geom.V(-7, 0, -7), geom.V(7, 0, 7), -1)
	d.block(geom.V(1, 0, 0), geom.V(5, 0, 0), 3)
	d.press("Escape")
	d.place("spawn", geom.V(2, 0, 6))
	d.place("key", geom.V(-4, 0, 5))
	d.press("Escape")
	d.drag(d.project(geom.V(-5, 0, 3.5)), d.project(geom.V(-3, 0, 6))) // a box around the key
	d.press(strings.Repeat("Right ", 12) + "Up")
	d.place("lock", geom.V(2, 1.5, 0.5))
	d.place("door", geom.V(0, 0, 0))
	// Fingers overlap, and E and N are tools.
	d.act("keydown space keydown e keydown n keyup space keyup e keyup n key Return")
	d.click(geom.V(-3, 0, -5))
	d.press("Escape")
	d.place("crate", geom.V(-4, 0, 3))
	d.press("l")
	d.click(geom.V(2, 1.5, 0.6))
	d.click(geom.V(0, 1.5, 0.05))
	d.find("joint spring")
	d.click(geom.V(-4, 0.8, 3))
	d.click(geom.V(-2, 0, 3))
	d.click(geom.V(0, 1.5, 0.05))
	d.hurry("F2", "gate ##100%d")
	d.press("Delete ctrl+z ctrl+s")
	d.hurry("ctrl+e", "packed")
	d.frames(1)

	saved, err := simtest.Tumbledown().Open(file)
	if err == nil {
		err = saved.Check()
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		`{"name": "box", "position": [0, -0.5, 0], "components": {"collider": {"size": [14, 1, 14]}}}`,
		`"prefab": "key", "position": [2, 0, 4.5]`, `{"lock": {"door": "gate ##100%d"}}`,
		`"joints": [{"type": "spring"`, `"prefab": "enemy"`,
	} {
		if !strings.Contains(string(saved.Text), want) {
			t.Errorf("there is no %s in\n%s", want, saved.Text)
		}
	}
	wantEvents(t, program, filepath.Join(os.Getenv("HOME"), "packed.tumble"),
		`"grabbed","entity":"player0","other":"key"`, `"door_state_changed"`)
}

func buildWithoutWindow(t *testing.T) string {
	t.Helper()
	program := filepath.Join(t.TempDir(), "tumbledown")
	command := exec.Command("go", "build", "-o", program, "tumbledown")
	command.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v:\n%s", err, output)
	}
	return program
}

func wantEvents(t *testing.T, program, level string, events ...string) {
	t.Helper()
	script := filepath.Join(t.TempDir(), "play.jsonl")
	if err := os.WriteFile(script, []byte(playThrough), 0o666); err != nil {
		t.Fatal(err)
	}
	output, err := exec.Command(program, "sim", level, "--players", "1", "--script", script, "--ticks", "240").
		CombinedOutput()
	for _, event := range events {
		if err != nil || !strings.Contains(string(output), event) {
			t.Fatalf("there is no %s in %s (%v)", event, output, err)
		}
	}
}

func TestTheTitleLeadsToTheEditorWhichPlaysKeepsWhatWasTunedAndAsksBeforeItCloses(t *testing.T) {
	home(t)
	d := editorRig{start(t, Options{})}
	d.keys("Down Down Down Down Return Return")
	if !d.inEditor() || d.session.Current != nil {
		t.Fatalf("the editor is not open: %v", d.session.Err)
	}
	d.press("F5")
	d.until("it is played", func() bool { return d.player.Level != nil && d.player.Avatar() != 0 && !d.menu.IsOpen() })
	if err := d.session.Current.Edit("config.movement.walk_speed", "6"); err != nil {
		t.Fatal(err)
	}
	edited := d.player.Frame.Tick
	d.until("the edit has landed", func() bool { return d.player.Frame.Tick > edited+20 })
	d.keys("F5 Return")
	d.screen.handle(window.Happened{Close: true})
	d.settle()
	if d.quitting || !d.inEditor() {
		t.Fatal("it closed without asking")
	}
	d.press("Escape ctrl+q Return")
	saved, err := os.ReadFile(filepath.Join(levelsFolder(), "new level.json"))
	if err != nil || !strings.Contains(string(saved), `"configs": {"movement": {"walk_speed": 6}}`) || !d.quitting {
		t.Errorf("it saved %s (%v), and quits: %v", saved, err, d.quitting)
	}
}

//go:build cgo && linux

package shell

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"tumbledown/app/internal/window"
	"tumbledown/sim/geom"
	"tumbledown/tests/testenv"
)

// burst sends X events with no frame between them, and then draws a single long one.
// Keys need a small delay, since GLFW takes two presses in one millisecond for one.
func (r *rig) burst(commands ...string) {
	r.t.Helper()
	for _, command := range commands {
		r.x(command)
	}
	testenv.Must(r.t, r.frame(2))
}

func TestShortcutsWithinOneFrameKeepTheirOrderAndTheirModifiers(t *testing.T) {
	level := home(t)
	d := startEditor(t, level, 320, 180)
	for round := range 3 {
		// Each round doubles what there is, since the second doubling is undone.
		d.burst("key --delay 5 ctrl+a ctrl+d ctrl+a ctrl+d ctrl+z ctrl+s", "key --delay 5 ctrl+a Delete ctrl+z")
		saved, _ := os.ReadFile(level)
		if crates := strings.Count(string(saved), `"prefab": "crate"`); crates != 2<<round {
			t.Fatalf("round %d saved %d crates, want %d", round, crates, 2<<round)
		}
	}
	d.burst("key --delay 5 ctrl+e", "type --delay 5 packed", "key Return")
	if _, err := os.Stat(filepath.Join(os.Getenv("HOME"), "packed.tumble")); err != nil {
		t.Error(err)
	}
}

func TestKeysAndClicksWithinOneFrameMeetThePagesThatTheyOpen(t *testing.T) {
	r := start(t, Options{Level: home(t)})
	r.burst("key --delay 5 Escape End Up Up Return Down Return", "type --delay 5 mpx", "key --delay 5 BackSpace Return")
	r.burst("mousemove 170 77 click 1", // inverted look
		"mousemove 170 98 click --delay 5 --repeat 3 1", // camera shake
		"key --delay 5 Escape Escape p p p")
	saved := r.saved()
	if saved.Name != "mp" || !saved.Controls.Inverted || saved.Video.Shake || saved.Sound.Muted {
		t.Errorf("the file has %+v", saved)
	}
	if r.window.Mode() != window.Playing || !r.player.Status.Paused {
		t.Errorf("it is in mode %d, and paused: %v", r.window.Mode(), r.player.Status.Paused)
	}
}

func useLayout(t *testing.T, layout string) {
	t.Helper()
	program := testenv.Program(t, "setxkbmap")
	testenv.Must(t, exec.Command(program, layout).Run())
	t.Cleanup(func() { _ = exec.Command(program, "us").Run() })
}

func TestFlyingGoesByPlaceAndShortcutsByLetter(t *testing.T) {
	const q, w, e, a, s, d, z, ctrl = 24, 25, 26, 38, 39, 40, 52, 37 // X's codes for the places of a US keyboard
	r := startEditor(t, home(t), 320, 180)
	r.press("Tab ctrl+a")
	for layout, undo := range map[string]int{"fr": w, "ru": z, "us(dvorak)": 61} {
		useLayout(t, layout)
		r.act("mousedown 3")
		camera := r.editor.Picture().Camera
		ahead, right := camera.Orientation.Forward(), camera.Orientation.Rotate(geom.V(1, 0, 0))
		for place, want := range map[int]geom.Vec3{
			w: ahead, s: ahead.Scale(-1), d: right, a: right.Scale(-1), e: geom.Up(1), q: geom.Up(-1), z: {},
		} {
			before := r.editor.Picture().Camera.Position
			r.act(fmt.Sprint("key ", place))
			if way := r.editor.Picture().Camera.Position.Sub(before).Unit(); way.Distance(want) > 0.01 {
				t.Errorf("in %s, key %d flies along %v, want %v", layout, place, way, want)
			}
		}
		r.act("mouseup 3", "key Delete")
		gone := r.editor.Picture().Frame.Find("crate") == 0
		r.act(fmt.Sprintf("key %d+%d", ctrl, undo))
		if !gone || r.editor.Picture().Frame.Find("crate") == 0 {
			t.Fatalf("in %s, Ctrl+Z did not bring back what was deleted", layout)
		}
	}
}

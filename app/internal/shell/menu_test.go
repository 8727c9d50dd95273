//go:build cgo && linux

package shell

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tumbledown/app/internal/window"
	"tumbledown/gfx"
	"tumbledown/internal/userdir"
	"tumbledown/sim/world"
)

func TestTheTitleLeadsToALevelOfOnesOwnAndBack(t *testing.T) {
	level := home(t)
	r := start(t, Options{})
	if !r.onTitle() || r.player.Frame.Tick > 1 || r.window.Mode() != window.Menus {
		t.Fatalf("it starts at tick %d, and on the title: %v", r.player.Frame.Tick, r.onTitle())
	}
	r.keys("Down Return End Up Return") // The last before the field for a path.
	r.until("the level is played", func() bool {
		return r.session.Level == level && r.player.Frame.Find("crate") != 0 && r.player.Frame.Tick > 5
	})
	if r.menu.IsOpen() || r.window.Mode() != window.Playing {
		t.Error("the menu stayed open")
	}
	r.keys("Escape End Up Return") // Leave
	r.until("the title is back", func() bool {
		return r.onTitle() && r.player.Level != nil && r.player.Level.Name == "dungeon"
	})
	r.settle()
	r.keys("End Return")
	if !r.quitting {
		t.Error("Quit did not")
	}
}

func TestEscapeFreesTheMouseAndStopsTheGameAndAClickTakesItBack(t *testing.T) {
	r := start(t, Options{Level: home(t)})
	sweep := func() float32 {
		before, _ := r.player.Look()
		r.do("mousemove_relative -- -20 0", "mousemove_relative -- -20 0", "mousemove_relative -- -20 0")
		after, _ := r.player.Look()
		return after - before
	}
	if turned := sweep(); turned < 3.9 || turned > 6.1 {
		t.Errorf("the mouse turned the look %g° to the left, want 4° to 6°", turned)
	}
	r.do("key Escape", "mousemove 315 90")
	stopped := r.player.Frame.Tick
	if turned := sweep(); turned != 0 || r.player.Frame.Tick != stopped {
		t.Errorf("behind the menu the look turned by %g°, and %d ticks passed", turned, r.player.Frame.Tick-stopped)
	}
	r.x("click 3")
	r.until("the game goes on", func() bool {
		if r.controls().Down(world.Kick) {
			t.Error("the click that took the mouse back was a kick")
		}
		return r.player.Frame.Tick > stopped+10
	})
	if turned := sweep(); turned < 3.9 {
		t.Errorf("after a click the mouse turned the look by %g°", turned)
	}
}

func TestSettingsTakeEffectAndAreKept(t *testing.T) {
	r := start(t, Options{Level: home(t)})
	r.keys("Escape End Up Up Return Down Return")
	r.do("type --delay 0 a%s", "type --delay 0 #")
	r.keys("Return Down Down Down Return Down Right Right") // the name, inverted look, field of view
	r.keys("Home Right Down Down Down Down Down Return j")  // Controls: jump
	r.keys("Home Left Left Down Right")                     // Video: quality
	if r.renderer.Quality != gfx.Medium {
		t.Errorf("the quality is %v", r.renderer.Quality)
	}
	r.keys("Left Down Return")
	if width, _ := r.window.Size(); width != 1280 {
		t.Errorf("on the full screen it is %d wide", width)
	}
	r.keys("Return Escape Escape")

	saved := r.saved()
	jump := saved.Controls.Bindings["jump"][0]
	if saved.Name != "a%s#" || !saved.Controls.Inverted || saved.Video.FieldOfView != 75 ||
		jump != 'J' || *saved.Video.Quality != gfx.Low || saved.Video.FullScreen {
		t.Errorf("the file has %+v", saved)
	}
	if fieldOfView := r.view.Camera.FieldOfView; fieldOfView != 75 || r.label("jump") != "J" {
		t.Errorf("the camera sees %g°, and the prompt to jump is %q", fieldOfView, r.label("jump"))
	}
	r.x("key j")
	r.until("the new key jumps", func() bool { return r.height() > 0.2 })

	r.x("search --name Tumbledown windowsize 100 300")
	r.until("the picture follows the window", func() bool {
		width, height := r.window.Size()
		return width == 100 && height == 300
	})
}

func TestBrokenSettingsAndABrokenLevelAreShownAndEndNothing(t *testing.T) {
	level := home(t)
	broken := filepath.Join(t.TempDir(), "broken.json")
	for _, file := range []string{broken, userdir.Config("settings.json")} {
		if err := os.WriteFile(file, []byte("{\n,"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	r := start(t, Options{Level: level})
	if !strings.Contains(r.messages.String(), "settings.json:2: ") {
		t.Errorf("it said %q", &r.messages)
	}
	r.handleWindow(window.Happened{Dropped: []string{broken}})
	r.until("the level is refused", func() bool { return r.session.Err != nil })
	r.settle()
	if !strings.Contains(r.session.Err.Error(), "broken.json:2") || !r.menu.IsOpen() || r.session.Level != level {
		t.Errorf("it shows %v, in the level %s", r.session.Err, r.session.Level)
	}
}

func TestAFaultBesideTheGameIsShownAndEndsNothing(t *testing.T) {
	faults := make(chan error, 1)
	r := start(t, Options{Level: home(t), Faults: faults})
	faults <- errors.New("a.replay: cannot record")
	r.frames(1)
	if r.menu.Notice != "a.replay: cannot record" || r.messages.String() != r.menu.Notice+"\n" || r.menu.IsOpen() {
		t.Errorf("the menu says %q, and the terminal %q", r.menu.Notice, &r.messages)
	}
}

//go:build cgo && unix

package menu

import (
	"runtime"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/app/internal/controls"
	"tumbledown/app/internal/lobby"
	"tumbledown/app/internal/settings"
	"tumbledown/app/internal/sound"
	"tumbledown/gfx"
	"tumbledown/netplay"
	"tumbledown/tests/simtest"
	"tumbledown/tests/soundtest"
)

const (
	up, down, left, right = imgui.KeyUpArrow, imgui.KeyDownArrow, imgui.KeyLeftArrow, imgui.KeyRightArrow
	enter, end            = imgui.KeyEnter, imgui.KeyEnd
)

// A desk is the title menu at 1280×720, in an ImGui that draws to no window.
type desk struct {
	*Menu
	moment sound.Moment
}

func newDesk(t *testing.T) *desk {
	t.Helper()
	runtime.LockOSThread()
	imgui.CreateContext()
	t.Cleanup(imgui.DestroyContext)
	io := imgui.CurrentIO()
	io.SetIniFilename("")
	io.SetDisplaySize(imgui.Vec2{X: 1280, Y: 720})
	io.SetBackendFlags(imgui.BackendFlagsRendererHasTextures)
	io.SetConfigFlags(imgui.ConfigFlagsNavEnableKeyboard)
	io.SetConfigNavCursorVisibleAlways(true)
	chosen := settings.Defaults()
	ears, err := sound.New(chosen.Sound)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(ears.Close)
	keymap, err := controls.NewKeymap(simtest.Tumbledown().Rules.Actions(), &chosen.Controls)
	if err != nil {
		t.Fatal(err)
	}
	d := &desk{Menu: New(Parts{
		Font: io.Fonts().AddFontDefault(), Lobby: lobby.New(simtest.Tumbledown(), netplay.Options{}),
		Settings: &chosen, Sound: ears,
		Renderer: &gfx.Renderer{}, Reader: controls.NewReader(keymap), Watching: true,
		Label: func(string) string { return "M" },
	})}
	d.OpenTitle()
	d.settle()
	return d
}

func (d *desk) frame(input controls.State) {
	d.Sound.Update(d.moment)
	imgui.NewFrame()
	d.Draw(&input)
	imgui.Render()
}

func (d *desk) settle() {
	for range 5 {
		d.frame(controls.State{})
	}
}

func (d *desk) press(keys ...imgui.Key) {
	for _, key := range keys {
		imgui.CurrentIO().AddKeyEvent(key, true)
		imgui.CurrentIO().AddKeyEvent(key, false)
		d.settle()
	}
}

func (d *desk) escape() {
	d.frame(controls.State{Pressed: controls.Menu})
	d.settle()
}

func (d *desk) click(at imgui.Vec2) {
	io := imgui.CurrentIO()
	io.AddMousePosEvent(at.X, at.Y)
	d.settle()
	io.AddMouseButtonEvent(0, true)
	io.AddMouseButtonEvent(0, false)
	d.settle()
}

// openSound goes to the page of sound, and waits for the system's devices.
func (d *desk) openSound(t *testing.T) {
	t.Helper()
	d.settingsTab = 2 // The way there leads through the controls, whose keys only a window can name.
	d.press(end, up, enter)
	idle := func() {
		soundtest.Await(t, "the devices are listed", func() bool {
			return !d.speakers.asking.Load() && !d.microphones.asking.Load()
		})
	}
	idle()
	t.Cleanup(idle)
}

func TestGoingBackReturnsToTheEntryThatLedAway(t *testing.T) {
	d := newDesk(t)
	d.press(down, down, enter)
	d.escape()
	if len(d.pages) != 0 {
		t.Fatalf("the page %q stayed open", d.shown().title)
	}
	d.press(enter)
	if d.shown().title != "Host a game" {
		t.Errorf("Enter led to %q", d.shown().title)
	}
	d.OpenTitle()
	d.settle()
	d.press(enter)
	if d.IsOpen() {
		t.Errorf("a title that is opened afresh is not on Play, but led to %q", d.shown().title)
	}
}

func TestTheMouseAloneStepsBothWaysAndGoesBack(t *testing.T) {
	d := newDesk(t)
	d.press(end, up, enter, left)
	for _, step := range []struct {
		x    float32
		want gfx.Quality
	}{{555, gfx.Medium}, {700, gfx.High}, {400, gfx.Medium}} {
		d.click(imgui.Vec2{X: step.x, Y: 190})
		if d.Renderer.Quality != step.want {
			t.Errorf("a click at %g made the quality %v, want %v", step.x, d.Renderer.Quality, step.want)
		}
	}
	d.click(imgui.Vec2{X: 80, Y: 685})
	if len(d.pages) != 1 {
		t.Error("a click on Choose went back")
	}
	d.click(imgui.Vec2{X: 240, Y: 685})
	if len(d.pages) != 0 {
		t.Error("a click on Back did not")
	}
}

func TestTheArrowKeysChangeEverySoundSetting(t *testing.T) {
	soundtest.NewPulse(t).Start()
	d := newDesk(t)
	g := simtest.Arena(t).Player(0, simtest.At(0, 0)).Player(1, simtest.At(2, 0))
	d.moment = sound.Moment{Level: g.Assets(), Frame: g.Frame()}
	d.moment.Names[0] = "Ada"
	d.moment.Names[1] = "100%s ##Bo"
	d.moment.IDs[0] = "a1"
	d.moment.IDs[1] = "b2"
	d.openSound(t)
	d.press(down, right, down, left, left, down, right, down, left)       // the speakers, and three volumes
	d.press(down, left, down, right, down, down, down, left, down, right) // the microphone, muted, threshold and boost
	d.press(down, left, down, enter, up, up, up, up, up, left)            // the friend, and push to talk
	got := d.Sound.Settings
	if got.Volume != 0.9 || got.Effects != 1.05 || got.Voices != 0.95 || !got.Muted ||
		!got.PushToTalk || got.Threshold != -46 || got.Boost != 1 {
		t.Errorf("got %+v", got)
	}
	speakers, microphones := *d.speakers.found.Load(), *d.microphones.found.Load()
	if len(speakers) < 2 || len(microphones) < 2 || got.Speakers != speakers[0] ||
		got.Microphone != microphones[len(microphones)-1] {
		t.Errorf("it took %q of %q, and %q of %q", got.Speakers, speakers, got.Microphone, microphones)
	}
	if len(got.Players) != 1 || got.Players["b2"] != (sound.Friend{Name: "100%s ##Bo", Volume: 0.95, Muted: true}) {
		t.Errorf("the friends are %v", got.Players)
	}
}

func TestAMicrophoneTestEndsWithItsPage(t *testing.T) {
	soundtest.Isolate(t)
	d := newDesk(t)
	d.openSound(t)
	d.press(end, up, up, enter)
	if !d.Sound.Testing() {
		t.Fatal("the test did not begin")
	}
	d.escape()
	if d.Sound.Testing() {
		t.Error("the microphone stayed open")
	}
}

//go:build cgo && unix

package menu

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/app/internal/controls"
	"tumbledown/app/internal/saves"
	"tumbledown/app/internal/session"
	"tumbledown/app/internal/settings"
	"tumbledown/app/internal/sound"
	"tumbledown/gfx"
	"tumbledown/netplay"
	"tumbledown/tests/simtest"
	"tumbledown/tests/soundtest"
	"tumbledown/tests/testenv"
)

const (
	up, down, left, right = imgui.KeyUpArrow, imgui.KeyDownArrow, imgui.KeyLeftArrow, imgui.KeyRightArrow
	enter, end            = imgui.KeyEnter, imgui.KeyEnd

	padA, padRB       = imgui.KeyGamepadFaceDown, imgui.KeyGamepadR1
	padDown, padRight = imgui.KeyGamepadDpadDown, imgui.KeyGamepadDpadRight
)

// A rig is the title menu at 1280×720, in an ImGui that draws to no window.
type rig struct {
	*Menu
	moment  sound.Moment
	request Request // the last
}

func newRig(t *testing.T) *rig {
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
	ears, err := sound.New(chosen.Sound, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(ears.Close)
	keymap, err := controls.NewKeymap(simtest.Tumbledown().Rules.Actions(), &chosen.Controls)
	if err != nil {
		t.Fatal(err)
	}
	r := &rig{Menu: New(Parts{
		Font: io.Fonts().AddFontDefault(), Session: session.NewManager(simtest.Tumbledown(), netplay.Options{}),
		Settings: &chosen, Sound: ears,
		Renderer: &gfx.Renderer{}, Reader: controls.NewReader(keymap),
		Label: func(string) string { return "M" },
	})}
	r.Session.Book = saves.NewBook(t.TempDir(), r.Session.Game)
	level, err := netplay.Load(r.Session.Game.FromText("empty.json", []byte("{}")))
	if err != nil {
		t.Fatal(err)
	}
	r.Session.PlayAlone(level)
	t.Cleanup(r.Session.Close)
	r.OpenTitle()
	r.settle()
	return r
}

func (r *rig) frame(input controls.State) {
	r.Sound.Update(r.moment)
	imgui.NewFrame()
	r.request = cmp.Or(r.Draw(&input), r.request)
	imgui.Render()
}

func (r *rig) settle() {
	for range 5 {
		r.frame(controls.State{})
	}
}

func (r *rig) press(keys ...imgui.Key) {
	for _, key := range keys {
		imgui.CurrentIO().AddKeyEvent(key, true)
		imgui.CurrentIO().AddKeyEvent(key, false)
		r.settle()
	}
}

func (r *rig) escape() {
	r.frame(controls.State{Pressed: controls.Menu})
	r.settle()
}

// usePad leaves the menus only a gamepad.
func (r *rig) usePad() {
	io := imgui.CurrentIO()
	io.SetConfigFlags(imgui.ConfigFlagsNavEnableGamepad)
	io.SetBackendFlags(io.BackendFlags() | imgui.BackendFlagsHasGamepad)
	r.Reader.Press(controls.PadA)
}

// padBack presses B, which both the reader and ImGui are told of.
func (r *rig) padBack() {
	imgui.CurrentIO().AddKeyEvent(imgui.KeyGamepadFaceRight, true)
	r.frame(controls.State{First: controls.PadB})
	imgui.CurrentIO().AddKeyEvent(imgui.KeyGamepadFaceRight, false)
	r.settle()
}

func (r *rig) click(at imgui.Vec2) {
	io := imgui.CurrentIO()
	io.AddMousePosEvent(at.X, at.Y)
	r.settle()
	io.AddMouseButtonEvent(0, true)
	io.AddMouseButtonEvent(0, false)
	r.settle()
}

// openSound goes to the page of sound, and waits for the system's devices.
func (r *rig) openSound(t *testing.T) {
	t.Helper()
	r.settingsTab = 2 // The way there leads through the controls, whose keys only a window can name.
	r.press(end, up, enter)
	idle := func() {
		soundtest.Await(t, "the devices are listed", func() bool {
			return !r.speakers.asking.Load() && !r.microphones.asking.Load()
		})
	}
	idle()
	t.Cleanup(idle)
}

func TestGoingBackReturnsToTheEntryThatLedAway(t *testing.T) {
	r := newRig(t)
	r.press(down, down, enter)
	r.escape()
	if len(r.pages) != 0 {
		t.Fatalf("the page %q stayed open", r.shown().title)
	}
	r.press(enter)
	if r.shown().title != "Host a game" {
		t.Errorf("Enter led to %q", r.shown().title)
	}
	r.OpenTitle()
	r.settle()
	r.press(enter, enter) // Someone new is offered the dungeon.
	if r.IsOpen() {
		t.Errorf("a title that is opened afresh is not on Play, but led to %q", r.shown().title)
	}
}

func TestTheMouseAloneStepsBothWaysAndGoesBack(t *testing.T) {
	r := newRig(t)
	r.press(end, up, enter, left)
	for _, step := range []struct {
		x    float32
		want gfx.Quality
	}{{555, gfx.Medium}, {700, gfx.High}, {400, gfx.Medium}} {
		r.click(imgui.Vec2{X: step.x, Y: 190})
		if r.Renderer.Quality != step.want {
			t.Errorf("a click at %g made the quality %v, want %v", step.x, r.Renderer.Quality, step.want)
		}
	}
	r.click(imgui.Vec2{X: 80, Y: 685})
	if len(r.pages) != 1 {
		t.Error("a click on Choose went back")
	}
	r.click(imgui.Vec2{X: 240, Y: 685})
	if len(r.pages) != 0 {
		t.Error("a click on Back did not")
	}
}

func TestTheArrowKeysChangeEverySoundSetting(t *testing.T) {
	soundtest.NewPulse(t).Start()
	r := newRig(t)
	g := simtest.Arena(t).Player(0, simtest.At(0, 0)).Player(1, simtest.At(2, 0))
	r.moment = sound.Moment{Level: g.Assets(), Frame: g.Frame()}
	r.moment.Names[0] = "Ada"
	r.moment.Names[1] = "100%s ##Bo"
	r.moment.IDs[0] = "a1"
	r.moment.IDs[1] = "b2"
	r.openSound(t)
	r.press(down, right, down, left, left, down, right, down, down, left) // the speakers, and three volumes
	r.press(down, left, down, right, down, down, down, left, down, right) // the microphone, muted, threshold and boost
	r.press(down, left, down, enter, up, up, up, up, up, left)            // the friend, and push to talk
	got := r.Sound.Settings
	if got.Volume != 0.9 || got.Effects != 1.05 || got.Voices != 0.95 || !got.Muted ||
		!got.PushToTalk || got.Threshold != -46 || got.Boost != 1 {
		t.Errorf("got %+v", got)
	}
	speakers, microphones := *r.speakers.found.Load(), *r.microphones.found.Load()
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
	r := newRig(t)
	r.openSound(t)
	r.press(end, up, up, enter)
	if !r.Sound.Testing() {
		t.Fatal("the test did not begin")
	}
	r.escape()
	if r.Sound.Testing() {
		t.Error("the microphone stayed open")
	}
}

func TestADroppedPackThatCannotBeKeptIsPlayedAndThePlayerIsTold(t *testing.T) {
	r := newRig(t)
	packed, err := r.Session.Game.FromText("empty.json", []byte("{}")).Pack()
	testenv.Must(t, err)
	file := filepath.Join(t.TempDir(), "gift.tumble")
	testenv.Must(t, os.WriteFile(file, packed, 0o666))
	r.LevelsFolder = filepath.Join(file, "levels") // No folder can be made in a file.
	r.Drop(file)
	r.play(t, 0)
	if told := fmt.Sprint(r.Session.TakeFaults()); r.Session.Level != file || !strings.Contains(told, "not be kept") {
		t.Errorf("it plays %s, and says %s", r.Session.Level, told)
	}
}

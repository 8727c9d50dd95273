//go:build cgo && linux

package shell

import (
	"bytes"
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"tumbledown/app/feature"
	"tumbledown/app/internal/settings"
	"tumbledown/gfx"
	"tumbledown/internal/userdir"
	"tumbledown/netplay"
	"tumbledown/sim/feature/player"
	"tumbledown/tests/simtest"
	"tumbledown/tests/testenv"
)

// rig is the real window with real X events, drawn a frame at a time,
// so that no key is sent before the last has been seen.
type rig struct {
	*gameView
	t        *testing.T
	messages bytes.Buffer
}

// bare draws quickly, even in software.
const bare = `{"entities": [{"name": "crate", "prefab": "crate", "position": [0, 0, 9]},
	{"position": [0, -0.5, 0], "components": {"collider": {"size": [300, 1, 300]}}}]}`

// home gives a test a config folder of its own, with a level in it, and returns the level's path.
func home(t *testing.T) string {
	t.Helper()
	t.Setenv("HOME", t.TempDir()) // The editor exports there.
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	t.Setenv("MESA_SHADER_CACHE_DIR", filepath.Join(os.TempDir(), "tumbledown-test-shaders"))
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	level := userdir.Config("levels", "100%d ##bare.json")
	if err := os.MkdirAll(filepath.Dir(level), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(level, []byte(bare), 0o666); err != nil {
		t.Fatal(err)
	}
	return level
}

func start(t *testing.T, options Options) *rig {
	t.Helper()
	options.Game = simtest.Tumbledown()
	options.Presenters = feature.Presenters
	testenv.Display(t)
	r := &rig{t: t}
	options.Width, options.Height = cmp.Or(options.Width, 320), cmp.Or(options.Height, 180)
	options.Quality = new(gfx.Low)
	options.Messages = &r.messages
	options.Hosted = func(netplay.Invite) error { return nil }
	r.gameView = newShell(options).game
	t.Cleanup(r.shell.close)
	r.x("mousemove 310 170")
	if err := r.shell.open(); err != nil {
		t.Fatal(err)
	}
	r.until("it has started", func() bool { return r.screen.level() != nil || r.phase == netplay.Ended })
	r.settle()
	return r
}

func (r *rig) frames(count int) {
	r.t.Helper()
	for range count {
		if err := r.frame(1.0 / 60); err != nil {
			r.t.Fatal(err)
		}
	}
}

// settle draws as many frames as it takes a key to go down and up, and a new page to take the focus.
func (r *rig) settle() {
	r.t.Helper()
	r.frames(4)
}

// until has a limit only to keep a broken game from hanging the tests.
func (r *rig) until(what string, done func() bool) {
	r.t.Helper()
	for limit := time.Now().Add(time.Minute); !done(); r.frames(1) {
		if time.Now().After(limit) {
			r.t.Fatalf("waited in vain until %s: %+v, %v, %s", what, r.player.Status, r.session.Err, &r.messages)
		}
	}
}

func (r *rig) x(command string) {
	r.t.Helper()
	output, err := exec.Command(testenv.Program(r.t, "xdotool"), strings.Fields(command)...).CombinedOutput()
	if err != nil {
		r.t.Fatalf("xdotool %s: %v: %s", command, err, output)
	}
}

func (r *rig) do(commands ...string) {
	r.t.Helper()
	for _, command := range commands {
		r.x(command)
		r.settle()
	}
}

func (r *rig) keys(keys string) {
	r.t.Helper()
	for key := range strings.FieldsSeq(keys) {
		r.do("key --delay 0 " + key)
	}
}

func (r *rig) onTitle() bool {
	_, is := r.screen.(*title)
	return is
}

func (r *rig) inEditor() bool {
	_, is := r.screen.(*editing)
	return is
}

func (r *rig) controls() *player.Controls {
	return player.AllControls.Get(r.player.Frame, r.player.Avatar())
}

func (r *rig) height() float32 { return r.player.Frame.Pose(r.player.Avatar()).Position.Y }

func (r *rig) saved() settings.Settings {
	r.t.Helper()
	file, err := settings.Open(userdir.Config())
	if err != nil {
		r.t.Fatal(err)
	}
	return file.Settings
}

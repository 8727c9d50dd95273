package leveledit

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"tumbledown/editor/internal/document"
	"tumbledown/editor/internal/viewport"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/tests/simtest"
	"tumbledown/tests/testenv"
)

func options(tb testing.TB) Options {
	tb.Helper()
	folder := tb.TempDir()
	return Options{
		Game: simtest.Tumbledown(), Level: filepath.Join(folder, "level.json"),
		Levels: filepath.Join(folder, "levels"), Autosaves: filepath.Join(folder, "unsaved"),
	}
}

// open returns a new level, with some entries more.
func open(tb testing.TB, o Options, entries ...string) *Editor {
	tb.Helper()
	ed, err := Open(o)
	testenv.Must(tb, err)
	if len(entries) > 0 {
		testenv.Must(tb, ed.Paste(strings.Join(entries, ","), nil, 0))
	}
	tb.Cleanup(ed.backup.writing.Wait)
	return ed
}

var grey = Finish{Color: White}

func down(x, z float32) viewport.Ray { return viewport.Ray{From: geom.V(x, 50, z), Along: geom.Up(-1)} }

func north(x, y float32) viewport.Ray {
	return viewport.Ray{From: geom.V(x, y, 5), Along: geom.V(0, 0, -1)}
}

func (ed *Editor) hit(tb testing.TB, ray viewport.Ray) Hit {
	tb.Helper()
	hit, found := ed.Pick(ray)
	if !found {
		tb.Fatalf("there is nothing on %v", ray)
	}
	return hit
}

func (ed *Editor) kind(name string) ecs.Kind {
	for _, kind := range ed.Kinds() {
		if kind.Name() == name {
			return kind
		}
	}
	return nil
}

// want checks the JSON at a dotted path of an entry, and that the level still loads.
func (ed *Editor) want(tb testing.TB, name, path, want string) {
	tb.Helper()
	if got := ed.Get(ed.Owner(name), document.Path(strings.Split(path, "."))); got != want {
		tb.Errorf("%s.%s is %s, want %s", name, path, got, want)
	}
	_, err := ed.Loaded()
	testenv.Must(tb, err)
}

// until polls. Its limit only keeps broken ones from hanging the tests.
func (ed *Editor) until(tb testing.TB, what string, done func() bool) {
	tb.Helper()
	for limit := time.Now().Add(time.Minute); !done(); time.Sleep(time.Millisecond) {
		ed.Poll(1, true)
		if time.Now().After(limit) {
			tb.Fatalf("waited in vain until %s: %v", what, ed.Messages)
		}
	}
}

func (ed *Editor) checked(tb testing.TB) (report Report) {
	tb.Helper()
	ed.until(tb, "it is checked", func() (current bool) { report, current = ed.Report(); return current })
	return report
}

// copyPrefab writes a built-in prefab as a file of one's own, with the textures that it shares.
func copyPrefab(tb testing.TB, name, to string) {
	tb.Helper()
	source := filepath.Join(testenv.Root(), "assets", "prefabs")
	textures, _ := filepath.Glob(filepath.Join(source, "*.png"))
	testenv.Must(tb, os.MkdirAll(filepath.Dir(to), 0o777))
	files := map[string]string{filepath.Join(source, name+".glb"): to}
	for _, texture := range textures {
		files[texture] = filepath.Join(filepath.Dir(to), filepath.Base(texture))
	}
	for from, to := range files {
		data, err := os.ReadFile(from)
		testenv.Must(tb, err)
		testenv.Must(tb, os.WriteFile(to, data, 0o666))
	}
}

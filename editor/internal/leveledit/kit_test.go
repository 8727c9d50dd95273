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
func open(tb testing.TB, o Options, entries ...string) *Workshop {
	tb.Helper()
	w, err := Open(o)
	testenv.Must(tb, err)
	if len(entries) > 0 {
		testenv.Must(tb, w.Paste(strings.Join(entries, ","), nil, 0))
	}
	tb.Cleanup(w.backup.writing.Wait)
	return w
}

func down(x, z float32) viewport.Ray { return viewport.Ray{From: geom.V(x, 50, z), Along: geom.Up(-1)} }

func north(x, y float32) viewport.Ray {
	return viewport.Ray{From: geom.V(x, y, 5), Along: geom.V(0, 0, -1)}
}

func (w *Workshop) hit(tb testing.TB, ray viewport.Ray) Hit {
	tb.Helper()
	hit, found := w.Pick(ray)
	if !found {
		tb.Fatalf("there is nothing on %v", ray)
	}
	return hit
}

func (w *Workshop) kind(name string) ecs.Kind {
	for _, kind := range w.Kinds() {
		if kind.Name() == name {
			return kind
		}
	}
	return nil
}

// want checks the JSON at a dotted path of an entry, and that the level still loads.
func (w *Workshop) want(tb testing.TB, name, path, want string) {
	tb.Helper()
	if got := w.Get(w.Owner(name), document.Path(strings.Split(path, "."))); got != want {
		tb.Errorf("%s.%s is %s, want %s", name, path, got, want)
	}
	_, err := w.Loaded()
	testenv.Must(tb, err)
}

// until does the chores. Its limit only keeps broken ones from hanging the tests.
func (w *Workshop) until(tb testing.TB, what string, done func() bool) {
	tb.Helper()
	for limit := time.Now().Add(time.Minute); !done(); time.Sleep(time.Millisecond) {
		w.Tend(1, true)
		if time.Now().After(limit) {
			tb.Fatalf("waited in vain until %s: %v", what, w.News)
		}
	}
}

func (w *Workshop) checked(tb testing.TB) (report Report) {
	tb.Helper()
	w.until(tb, "it is checked", func() (current bool) { report, current = w.Report(); return current })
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

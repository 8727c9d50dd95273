package leveledit

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/zeebo/xxh3"

	"tumbledown/editor/internal/document"
	"tumbledown/sim/geom"
	"tumbledown/tests/testenv"
)

// kill ends an editor as a crash would, once its work is backed up.
func (w *Workshop) kill() {
	for range 2 { // The first may find an older version on its way.
		w.backUp()
		w.backup.writing.Wait()
	}
	w.backup.file.Release()
}

func saved(t *testing.T) Options {
	t.Helper()
	o := options(t)
	testenv.Must(t, open(t, o).Save())
	return o
}

func (w *Workshop) has(name string) bool { return w.Owner(name) != 0 }

func (w *Workshop) wantTold(t *testing.T, words string) {
	t.Helper()
	if !strings.Contains(fmt.Sprint(w.News), words) {
		t.Errorf("it says %v, and not %q", w.News, words)
	}
}

func TestUnsavedWorkComesBackAsAStep(t *testing.T) {
	o := saved(t)
	lost := open(t, o, `{"name": "mine"}`)
	lost.kill()
	w := open(t, o)
	if string(w.Text()) != string(lost.Text()) || !w.Changed() || w.Tend(1, false) {
		t.Fatalf("it says %v, and has\n%s", w.News, w.Text())
	}
	w.Undo()
	if w.has("mine") || w.Changed() {
		t.Errorf("undone to %s", w.Text())
	}
}

func TestWorkOnACopyOfABuiltInLevelOutlivesTheProgram(t *testing.T) {
	o := options(t)
	o.Level = "HALL"
	w := open(t, o, `{"name": "mine"}`)
	w.kill()
	again := open(t, o)
	if string(again.Text()) != string(w.Text()) || !again.Changed() || len(again.News) != 1 {
		t.Fatalf("it says %v, and has\n%s", again.News, again.Text())
	}
	testenv.Must(t, again.Save())
	testenv.Must(t, again.Close(false))
	if left, _ := os.ReadDir(o.Autosaves); len(left) > 0 {
		t.Errorf("after saving, %v is left", left)
	}
}

func TestRestoredWorkIsNotSavedOverALaterChange(t *testing.T) {
	o := saved(t)
	open(t, o, `{"name": "mine"}`).kill()
	testenv.Must(t, os.WriteFile(o.Level, []byte(`{"entities": [{"name": "theirs"}]}`), 0o666))
	for crashes := range 2 {
		w := open(t, o, fmt.Sprintf(`{"name": "more%d"}`, crashes))
		if err := w.Save(); !errors.Is(err, document.ErrChangedOutside) || !w.Tend(1, false) || !w.has("mine") {
			t.Fatalf("after %d more crashes, saving gave %v with\n%s", crashes, err, w.Text())
		}
		w.kill()
	}
}

func TestTwoEditorsOnOneLevelEachKeepTheirWork(t *testing.T) {
	o := saved(t)
	first := open(t, o, `{"name": "first"}`)
	first.backUp()
	first.backup.writing.Wait()
	second := open(t, o, `{"name": "second"}`)
	if second.has("first") {
		t.Error("the second editor took the work of one that is running")
	}
	testenv.Must(t, open(t, o, `{"name": "third"}`).Close(true))
	first.kill()
	second.kill()

	one := open(t, o)
	one.wantTold(t, "Another editor left unsaved work")
	testenv.Must(t, one.Save())
	testenv.Must(t, one.Close(false))
	other := open(t, o)
	if one.has("first") == other.has("first") || one.has("second") == other.has("second") {
		t.Errorf("they came back as\n%s\nand\n%s", one.Text(), other.Text())
	}
	if err := other.Save(); !errors.Is(err, document.ErrChangedOutside) {
		t.Errorf("saving the one over the other gave %v", err)
	}
}

func TestAnAutosaveThatCannotBeReadIsKept(t *testing.T) {
	o := saved(t)
	lost := open(t, o, `{"name": "mine"}`)
	lost.kill()
	const damaged = `{"entities": [{"name": "mine"`
	testenv.Must(t, os.WriteFile(lost.backup.file.Path, []byte(damaged), 0o666))
	w := open(t, o, `{"name": "new"}`)
	w.wantTold(t, "cannot be read, and is kept as")
	w.backUp()
	testenv.Must(t, w.Close(true))
	left, _ := filepath.Glob(filepath.Join(o.Autosaves, "*"))
	if len(left) != 1 {
		t.Fatalf("%v is left", left)
	}
	if kept, _ := os.ReadFile(left[0]); string(kept) != damaged || len(open(t, o).News) > 0 {
		t.Errorf("it holds %q, or is told of again", kept)
	}
}

func TestAnAutosaveOfRelease1ComesBack(t *testing.T) {
	o := saved(t)
	name := fmt.Sprintf("%016x-level.json", xxh3.HashString(filepath.ToSlash(o.Level)))
	testenv.Must(t, os.Mkdir(o.Autosaves, 0o777))
	testenv.Must(t, os.WriteFile(filepath.Join(o.Autosaves, name), []byte(`{"entities": [{"name": "mine"}]}`), 0o666))
	if w := open(t, o); !w.has("mine") || w.Save() != nil {
		t.Errorf("it says %v, and has\n%s", w.News, w.Text())
	}
}

// gift returns a pack that is named gift.tumble, with one model of its own.
func gift(t *testing.T, prefab string) string {
	t.Helper()
	w := open(t, options(t))
	copyPrefab(t, prefab, filepath.Join(w.Folder(), "thing.glb"))
	w.Place(StockOf("thing.glb"), document.At(geom.Vec3{}))
	name := filepath.Join(t.TempDir(), "gift.tumble")
	testenv.Must(t, w.Export(name))
	return name
}

func TestWorkOnAPackOutlivesOpeningItOrItsNamesake(t *testing.T) {
	o := options(t)
	o.Level = gift(t, "plinth")
	w := open(t, o, `{"name": "mine"}`)
	copyPrefab(t, "pillar", w.whole(w.Entry(w.Owner("thing")).Prefab))
	w.kill()

	other := o
	other.Level = gift(t, "stool")
	namesake := open(t, other)
	namesake.wantTold(t, "when you edit "+w.Path)
	if namesake.has("mine") || namesake.Bounds(namesake.Owner("thing")).Max.Y > 1 {
		t.Errorf("another pack of that name opens as\n%s", namesake.Text())
	}
	testenv.Must(t, namesake.Close(true))

	again := open(t, o)
	if !again.has("mine") || again.Bounds(again.Owner("thing")).Max.Y < 4 {
		t.Errorf("the work on the level or on its model is gone:\n%s", again.Text())
	}
	testenv.Must(t, again.Save())
	testenv.Must(t, again.Paste(`{"name": "later"}`, nil, 0))
	again.kill()
	open(t, o).wantTold(t, "when you edit "+w.Path)
}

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
func (ed *Editor) kill() {
	for range 2 { // The first may find an older version on its way.
		ed.backUp()
		ed.backup.writing.Wait()
	}
	ed.backup.file.Release()
}

func saved(t *testing.T) Options {
	t.Helper()
	o := options(t)
	testenv.Must(t, open(t, o).Save())
	return o
}

func (ed *Editor) has(name string) bool { return ed.Owner(name) != 0 }

func (ed *Editor) wantTold(t *testing.T, words string) {
	t.Helper()
	if !strings.Contains(fmt.Sprint(ed.Messages), words) {
		t.Errorf("it says %v, and not %q", ed.Messages, words)
	}
}

func TestUnsavedWorkComesBackAsAStep(t *testing.T) {
	o := saved(t)
	lost := open(t, o, `{"name": "mine"}`)
	lost.kill()
	ed := open(t, o)
	if string(ed.Text()) != string(lost.Text()) || !ed.Changed() || ed.Poll(1, false) {
		t.Fatalf("it says %v, and has\n%s", ed.Messages, ed.Text())
	}
	ed.Undo()
	if ed.has("mine") || ed.Changed() {
		t.Errorf("undone to %s", ed.Text())
	}
}

func TestWorkOnACopyOfABuiltInLevelOutlivesTheProgram(t *testing.T) {
	o := options(t)
	o.Level = "HALL"
	ed := open(t, o, `{"name": "mine"}`)
	ed.kill()
	again := open(t, o)
	if string(again.Text()) != string(ed.Text()) || !again.Changed() || len(again.Messages) != 1 {
		t.Fatalf("it says %v, and has\n%s", again.Messages, again.Text())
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
		ed := open(t, o, fmt.Sprintf(`{"name": "more%d"}`, crashes))
		if err := ed.Save(); !errors.Is(err, document.ErrChangedOutside) || !ed.Poll(1, false) || !ed.has("mine") {
			t.Fatalf("after %d more crashes, saving gave %v with\n%s", crashes, err, ed.Text())
		}
		ed.kill()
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
	ed := open(t, o, `{"name": "new"}`)
	ed.wantTold(t, "cannot be read, and is kept as")
	ed.backUp()
	testenv.Must(t, ed.Close(true))
	left, _ := filepath.Glob(filepath.Join(o.Autosaves, "*"))
	if len(left) != 1 {
		t.Fatalf("%v is left", left)
	}
	if kept, _ := os.ReadFile(left[0]); string(kept) != damaged || len(open(t, o).Messages) > 0 {
		t.Errorf("it holds %q, or is told of again", kept)
	}
}

func TestAnAutosaveOfRelease1ComesBack(t *testing.T) {
	o := saved(t)
	name := fmt.Sprintf("%016x-level.json", xxh3.HashString(filepath.ToSlash(o.Level)))
	testenv.Must(t, os.Mkdir(o.Autosaves, 0o777))
	testenv.Must(t, os.WriteFile(filepath.Join(o.Autosaves, name), []byte(`{"entities": [{"name": "mine"}]}`), 0o666))
	if ed := open(t, o); !ed.has("mine") || ed.Save() != nil {
		t.Errorf("it says %v, and has\n%s", ed.Messages, ed.Text())
	}
}

// gift returns a pack that is named gift.tumble, with one model of its own.
func gift(t *testing.T, prefab string) string {
	t.Helper()
	ed := open(t, options(t))
	copyPrefab(t, prefab, filepath.Join(ed.Folder(), "thing.glb"))
	ed.Place(PrefabItem("thing.glb"), document.At(geom.Vec3{}))
	name := filepath.Join(t.TempDir(), "gift.tumble")
	testenv.Must(t, ed.Export(name))
	return name
}

func TestWorkOnAPackOutlivesOpeningItOrItsNamesake(t *testing.T) {
	o := options(t)
	o.Level = gift(t, "plinth")
	ed := open(t, o, `{"name": "mine"}`)
	copyPrefab(t, "pillar", ed.absolute(ed.Entry(ed.Owner("thing")).Prefab))
	ed.kill()

	other := o
	other.Level = gift(t, "stool")
	namesake := open(t, other)
	namesake.wantTold(t, "when you edit "+ed.Path)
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
	open(t, o).wantTold(t, "when you edit "+ed.Path)
}

package document

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tumbledown/sim"
	"tumbledown/sim/geom"
	"tumbledown/tests/testenv"
)

func openWithACrate(t *testing.T, path, starter string) *File {
	t.Helper()
	f, err := Open(path, []byte(starter), sim.NewGame().Links())
	testenv.Must(t, err)
	testenv.Must(t, f.Save())
	edit(t, f.Document, func(e *Edit) { e.Add("mine", "crate", At(geom.Vec3{}), "") })
	return f
}

func TestAFileChangedOutsideIsNotSavedOver(t *testing.T) {
	f := openWithACrate(t, filepath.Join(t.TempDir(), "level.json"), gatehouse)
	if f.ChangedOutside() {
		t.Error("its own save was taken for another's")
	}
	testenv.Must(t, os.WriteFile(f.Path, []byte(`{"entities": [{"name": "theirs"}`), 0o644))
	if err := f.Save(); !f.ChangedOutside() || f.ChangedOutside() || !errors.Is(err, ErrChangedOutside) {
		t.Fatalf("saving gave %v", err)
	}
	if err := f.Reload(); err == nil || !strings.Contains(err.Error(), "level.json:1: not valid JSON") ||
		f.Owner("mine") == 0 {
		t.Errorf("reloading half a file gave %v", err)
	}
	testenv.Must(t, os.WriteFile(f.Path, []byte(`{"entities": [{"name": "theirs"}]}`), 0o644))
	testenv.Must(t, f.Reload())
	if f.Owner("theirs") == 0 || f.Changed() {
		t.Errorf("reloaded as %s", f.Text())
	}
	f.Undo()
	if f.Owner("mine") == 0 || !f.Changed() {
		t.Errorf("undone to %s", f.Text())
	}
}

func TestSavingElsewhereKeepsFilesInReach(t *testing.T) {
	const text = `{"settings": {"avatar": "me.GLB"},
		"entities": [{"name": "a.glb", "prefab": "art\\a.gltf", "components": {"sound": {"loop": "../hum.wav"}}}]}`
	folder := t.TempDir()
	f := openWithACrate(t, filepath.Join(folder, "a", "level.json"), text)
	before := string(f.Text())
	if err := f.SaveAs(filepath.Join(f.Path, "no", "level.json")); err == nil ||
		string(f.Text()) != before || !f.Changed() {
		t.Fatalf("a failed save gave %v, and left %s", err, f.Text())
	}
	testenv.Must(t, f.SaveAs(filepath.Join(folder, "level.json")))
	want := strings.NewReplacer("me.GLB", "a/me.GLB", `art\\`, "a/art/", "../hum", "hum").Replace(before)
	if saved, _ := os.ReadFile(f.Path); string(saved) != want || f.Changed() {
		t.Errorf("saved %s, want %s", saved, want)
	}
}

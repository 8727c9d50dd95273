package leveledit

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tumbledown/editor/internal/document"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/testenv"
)

func TestProblemsLeadToTheirCulpritsAndTheNavmeshFollows(t *testing.T) {
	w := open(t, options(t))
	report := w.checked(t)
	if len(report.Problems) > 0 || len(report.Navmesh) == 0 {
		t.Fatalf("a new level has the problems %v, and %d lines of navmesh", report.Problems, len(report.Navmesh))
	}
	testenv.Must(t, w.Block(world.Box, geom.Box{Min: geom.V(-1, 0, 7), Max: geom.V(1, 3, 9)}, geom.Vec3{}, 0))
	after := w.checked(t)
	if want := (Problem{`spawn_point: it is inside "box" (entity "spawn")`, 6,
		w.Owner("spawn")}); !slices.Equal(after.Problems, []Problem{want}) {
		t.Errorf("got %+v, want %+v", after.Problems, want)
	}
	if slices.Equal(after.Navmesh, report.Navmesh) {
		t.Error("the navmesh is as it was")
	}
}

func TestAModelIsImportedReloadedAndMissedWithoutLoss(t *testing.T) {
	o := options(t)
	w, file := open(t, o), filepath.Join(filepath.Dir(o.Level), "art", "100% mine.glb")
	copyPrefab(t, "plinth", file)
	name, err := w.Import(file)
	testenv.Must(t, err)
	w.Place(StockOf(name), document.At(geom.V(3, 0, 0)))
	w.want(t, "100% mine", "prefab", `"art/100% mine.glb"`)
	id, text := w.Selection[0], string(w.Text())

	copyPrefab(t, "pillar", file)
	w.until(t, "the plinth is a pillar", func() bool { return w.Bounds(id).Max.Y > 4 })
	testenv.Must(t, os.Remove(file))
	w.until(t, "it is missed", func() bool { return w.Broken(id) })
	if problems := w.checked(t).Problems; len(problems) != 1 || problems[0].Culprit != id ||
		!strings.Contains(problems[0].Text, "100% mine.glb") {
		t.Errorf("its problems are %+v", problems)
	}
	if w.hit(t, down(3, 0)).ID != id || string(w.Text()) != text {
		t.Errorf("it cannot be picked, or the level has become %s", w.Text())
	}
	copyPrefab(t, "plinth", file)
	w.until(t, "it is back", func() bool { return !w.Broken(id) })
	if _, err := w.Import(filepath.Join(filepath.Dir(file), "stone.png")); err == nil {
		t.Error("a picture was imported")
	}
}

func TestASelectionSavedAsAPrefabKeepsItsShapeAndLinks(t *testing.T) {
	w := open(t, options(t), wall, `{"name": "gate", "prefab": "door", "position": [2, 0, 0], "rotation": [0, 90, 0]}`,
		`{"name": "lock", "prefab": "lock", "components": {"lock": {"door": "gate"}}} // opens it`+"\n")
	before := w.BoundsOf(w.Selection).Size()
	name, err := w.SavePrefab(filepath.Join(w.Folder(), "prefabs", "gate.gltf"), 1)
	testenv.Must(t, err)
	w.Place(StockOf(name), document.At(geom.V(0, 0, 5)))
	w.want(t, "gate2", "prefab", `"prefabs/gate.gltf"`)
	if box := w.Bounds(w.Selection[0]); box.Size().Distance(before) > 0.001 || geom.Abs(box.Center().Z-5) > 1 {
		t.Errorf("its instance fills %v, and the selection was %v", box, before)
	}
	shown := strings.Join(w.shown(), "\n")
	if !strings.Contains(shown, `"door":"gate2/gate"`) || len(w.checked(t).Problems) > 0 {
		t.Errorf("it has the problems %v in\n%s", w.checked(t).Problems, shown)
	}
	if saved, _ := os.ReadFile(filepath.Join(w.Folder(), name)); !strings.Contains(string(saved), `"format": 1`) {
		t.Errorf("it names no format:\n%s", saved)
	}
	if _, err := w.SavePrefab(filepath.Join(w.Folder(), name), 1); err == nil {
		t.Error("a prefab was saved inside itself")
	}
}

func TestAnExportOpensAsACopyWithItsModels(t *testing.T) {
	o := options(t)
	model := filepath.Join(t.TempDir(), "far.glb")
	copyPrefab(t, "plinth", model)
	w := open(t, o)
	name, err := w.Import(model)
	testenv.Must(t, err)
	w.Place(StockOf(name), document.At(geom.Vec3{}))
	o.Level = filepath.Join(t.TempDir(), "gift.tumble")
	testenv.Must(t, w.Export(o.Level))
	testenv.Must(t, os.RemoveAll(filepath.Dir(model)))
	copied := open(t, o)
	copied.want(t, "far", "position", "[0, 0, 0]")
	if copied.Path != filepath.Join(o.Levels, "my gift.json") {
		t.Errorf("the copy is %s", copied.Path)
	}
}

func TestAChangeOutsideIsTakenUnlessThereIsUnsavedWork(t *testing.T) {
	w := open(t, options(t))
	testenv.Must(t, os.WriteFile(w.Path, []byte(`{"entities": [{"name": "theirs"}]}`), 0o666))
	if w.Tend(1, false) || w.Frame().Find("theirs") == 0 {
		t.Fatalf("it has %s", w.Text())
	}
	w.Place(Basics[0], document.At(geom.Vec3{}))
	testenv.Must(t, os.WriteFile(w.Path, []byte(`{}`), 0o666))
	if !w.Tend(1, false) || w.Frame().Find("light") == 0 {
		t.Errorf("with no conflict it has %s", w.Text())
	}
}

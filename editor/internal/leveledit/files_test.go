package leveledit

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tumbledown/editor/internal/document"
	"tumbledown/sim/geom"
	"tumbledown/sim/level"
	"tumbledown/sim/world"
	"tumbledown/tests/testenv"
)

func TestProblemsLeadToTheirCulpritsAndTheNavmeshFollows(t *testing.T) {
	ed := open(t, options(t))
	report := ed.checked(t)
	if len(report.Problems) > 0 || len(report.Navmesh) == 0 {
		t.Fatalf("a new level has the problems %v, and %d lines of navmesh", report.Problems, len(report.Navmesh))
	}
	testenv.Must(t, ed.Block(world.Box, geom.Box{Min: geom.V(-1, 0, 7), Max: geom.V(1, 3, 9)}, geom.Vec3{}, grey))
	after := ed.checked(t)
	if want := (Problem{"spawn, line 6", `spawn_point: it is inside "box"`,
		ed.Owner("spawn")}); !slices.Equal(after.Problems, []Problem{want}) {
		t.Errorf("got %+v, want %+v", after.Problems, want)
	}
	if slices.Equal(after.Navmesh, report.Navmesh) {
		t.Error("the navmesh is as it was")
	}
}

func TestAProblemFindsItsEntryWhateverTheFileAndEntityAreNamed(t *testing.T) {
	const file = "a:1: \"b\"\nc.json"
	name := `") (entity "` + strings.Repeat("long", 60)
	text := fmt.Sprintf(`{"entities": [{}, {"name": %q, "prefab": "crat"},`+"\n"+`{"position": 1}]}`, name)
	d, err := document.Parse(level.File{Name: file, Text: []byte(text)}, nil)
	testenv.Must(t, err)
	got := check(options(t).Game, file, d.Snapshot(), false).Problems
	if len(got) != 2 || got[0].Where != name+", line 1" || got[0].Entry != d.Owner(name) ||
		!strings.HasSuffix(got[1].Where, "line 2") || got[1].Entry != d.Entries()[2].ID ||
		!strings.HasPrefix(got[1].Text, `"position"`) {
		t.Errorf("got %+v", got)
	}
}

func TestAModelIsImportedReloadedAndMissedWithoutLoss(t *testing.T) {
	o := options(t)
	ed, file := open(t, o), filepath.Join(filepath.Dir(o.Level), "art", "100% mine.glb")
	copyPrefab(t, "plinth", file)
	name, err := ed.Import(file)
	testenv.Must(t, err)
	ed.Place(PrefabItem(name), document.At(geom.V(3, 0, 0)))
	ed.want(t, "100% mine", "prefab", `"art/100% mine.glb"`)
	id, text := ed.Selection[0], string(ed.Text())

	copyPrefab(t, "pillar", file)
	ed.until(t, "the plinth is a pillar", func() bool { return ed.Bounds(id).Max.Y > 4 })
	testenv.Must(t, os.Remove(file))
	ed.until(t, "it is missed", func() bool { return ed.Broken(id) })
	if problems := ed.checked(t).Problems; len(problems) != 1 || problems[0].Entry != id ||
		!strings.Contains(problems[0].Text, "100% mine.glb") {
		t.Errorf("its problems are %+v", problems)
	}
	if ed.hit(t, down(3, 0)).ID != id || string(ed.Text()) != text {
		t.Errorf("it cannot be picked, or the level has become %s", ed.Text())
	}
	copyPrefab(t, "plinth", file)
	ed.until(t, "it is back", func() bool { return !ed.Broken(id) })
	if _, err := ed.Import(filepath.Join(filepath.Dir(file), "stone.png")); err == nil {
		t.Error("a picture was imported")
	}
}

func TestASelectionSavedAsAPrefabKeepsItsShapeAndLinks(t *testing.T) {
	ed := open(t, options(t), wall, `{"name": "gate", "prefab": "door", "position": [2, 0, 0], "rotation": [0, 90, 0]}`,
		`{"name": "lock", "prefab": "lock", "components": {"lock": {"door": "gate"}}} // opens it`+"\n")
	before := ed.BoundsOf(ed.Selection).Size()
	name, err := ed.SavePrefab(filepath.Join(ed.Folder(), "prefabs", "gate.gltf"), 1)
	testenv.Must(t, err)
	ed.Place(PrefabItem(name), document.At(geom.V(0, 0, 5)))
	ed.want(t, "gate2", "prefab", `"prefabs/gate.gltf"`)
	if box := ed.Bounds(ed.Selection[0]); box.Size().Distance(before) > 0.001 || geom.Abs(box.Center().Z-5) > 1 {
		t.Errorf("its instance fills %v, and the selection was %v", box, before)
	}
	shown := strings.Join(ed.shown(), "\n")
	if !strings.Contains(shown, `"door":"gate2/gate"`) || len(ed.checked(t).Problems) > 0 {
		t.Errorf("it has the problems %v in\n%s", ed.checked(t).Problems, shown)
	}
	if saved, _ := os.ReadFile(filepath.Join(ed.Folder(), name)); !strings.Contains(string(saved), `"format": 1`) {
		t.Errorf("it names no format:\n%s", saved)
	}
	if _, err := ed.SavePrefab(filepath.Join(ed.Folder(), name), 1); err == nil {
		t.Error("a prefab was saved inside itself")
	}
}

func TestAnExportOpensAsACopyWithItsModels(t *testing.T) {
	o := options(t)
	model := filepath.Join(t.TempDir(), "far.glb")
	copyPrefab(t, "plinth", model)
	ed := open(t, o)
	name, err := ed.Import(model)
	testenv.Must(t, err)
	ed.Place(PrefabItem(name), document.At(geom.Vec3{}))
	o.Level = filepath.Join(t.TempDir(), "gift.tumble")
	testenv.Must(t, ed.Export(o.Level))
	testenv.Must(t, os.RemoveAll(filepath.Dir(model)))
	copied := open(t, o)
	copied.want(t, "far", "position", "[0, 0, 0]")
	if copied.Path != filepath.Join(o.Levels, "my gift.json") {
		t.Errorf("the copy is %s", copied.Path)
	}
}

func TestAChangeOutsideIsTakenUnlessThereIsUnsavedWork(t *testing.T) {
	ed := open(t, options(t))
	testenv.Must(t, os.WriteFile(ed.Path, []byte(`{"entities": [{"name": "theirs"}]}`), 0o666))
	if ed.Poll(1, false) || ed.Frame().Find("theirs") == 0 {
		t.Fatalf("it has %s", ed.Text())
	}
	ed.Place(Basics[0], document.At(geom.Vec3{}))
	testenv.Must(t, os.WriteFile(ed.Path, []byte(`{}`), 0o666))
	if !ed.Poll(1, false) || ed.Frame().Find("light") == 0 {
		t.Errorf("with no conflict it has %s", ed.Text())
	}
}

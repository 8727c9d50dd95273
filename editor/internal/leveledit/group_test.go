package leveledit

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tumbledown/editor/internal/document"
	"tumbledown/editor/internal/property"
	"tumbledown/sim/geom"
	"tumbledown/sim/inspect"
	"tumbledown/sim/world"
	"tumbledown/tests/testenv"
)

const (
	room  = `{"name": "room", "position": [10, 0, 0], "rotation": [0, 90, 0], "scale": [-2, 2, 2]}`
	shelf = `{"name": "shelf", "parent": "room", "position": [0, 1, -2], "components": {"collider": {}}}`
	vase  = `{"name": "vase", "parent": "shelf", "prefab": "key", "position": [1, 1, 0], "rotation": [0, 30, 0]}`
)

func (ed *Editor) selectNamed(names ...string) {
	ed.Selection = nil
	for _, name := range names {
		ed.Selection = append(ed.Selection, ed.Owner(name))
	}
}

// wantAt checks where an entity is, in the editor and in the game.
func (ed *Editor) wantAt(t *testing.T, name string, want geom.Vec3) {
	t.Helper()
	l, err := ed.Loaded()
	testenv.Must(t, err)
	f, err := l.Load(0)
	testenv.Must(t, err)
	shown, played := ed.Frame().Pose(ed.Frame().Find(name)).Position, f.Pose(f.Find(name)).Position
	if f.Find(name) == 0 || shown.Distance(want) > 0.002 || played.Distance(want) > 0.002 {
		t.Errorf("%s is shown at %v and played at %v, want %v in\n%s", name, shown, played, want, ed.Text())
	}
}

// asPlayed returns some entities' components and places in the game.
func (ed *Editor) asPlayed(t *testing.T, names ...string) (all string) {
	t.Helper()
	l, err := ed.Loaded()
	testenv.Must(t, err)
	f, err := l.Load(0)
	testenv.Must(t, err)
	for _, name := range names {
		all += fmt.Sprintln(name, property.JSON(inspect.Components(f, f.Find(name))), vectorOf(f.Pose(f.Find(name))))
	}
	return all
}

func TestAGroupMovesAsOneAndOnlyItsLineChanges(t *testing.T) {
	ed := open(t, options(t), vase, shelf, room)
	ed.wantAt(t, "vase", geom.V(6, 4, 2))
	before := string(ed.Text())
	ed.selectNamed("vase", "room")
	testenv.Must(t, ed.Nudge("Move", Shift(geom.Up(1))))
	ed.wantAt(t, "vase", geom.V(6, 5, 2))
	if got := string(ed.Text()); got != strings.Replace(before, "[10, 0, 0]", "[10, 1, 0]", 1) {
		t.Errorf("it is now\n%s", got)
	}
	ed.selectNamed("vase")
	testenv.Must(t, ed.Nudge("Move", Shift(geom.V(2, 0, 0))))
	ed.want(t, "vase", "position", "[1, 1, 1]")
	ed.want(t, "vase", "rotation", "[0, 30, 0]")
}

func TestAThingStaysWhereItIsThroughAChangeOfParent(t *testing.T) {
	ed := open(t, options(t), vase, shelf, room)
	id := ed.Owner("vase")
	box := ed.Bounds(id)
	for _, step := range []func() error{
		func() error { return ed.Reparent([]ID{id}, document.Level) },
		func() error { return ed.Reparent([]ID{id}, ed.Owner("room")) },
		func() error { ed.selectNamed("vase", "shelf"); return ed.Group(1) },
		func() error { ed.want(t, "group", "parent", `"room"`); ed.selectNamed("room"); return ed.Ungroup() },
	} {
		testenv.Must(t, step())
		ed.wantAt(t, "vase", geom.V(6, 4, 2))
		if now := ed.Bounds(id); now.Min.Distance(box.Min)+now.Max.Distance(box.Max) > 0.002 {
			t.Errorf("it filled %v, and now fills %v in\n%s", box, now, ed.Text())
		}
	}
	if ed.Reparent([]ID{ed.Owner("group")}, id) == nil || ed.Owner("room") != 0 {
		t.Errorf("there is a cycle or an empty group in\n%s", ed.Text())
	}
}

func TestCopyingRenamingHidingAndDeletingTakeAGroupWhole(t *testing.T) {
	ed := open(t, options(t), vase, shelf, room)
	testenv.Must(t, ed.Rename(ed.Owner("room"), "hall"))
	ed.selectNamed("shelf")
	testenv.Must(t, ed.Duplicate())
	ed.want(t, "shelf2", "parent", `"hall"`)
	ed.want(t, "vase2", "parent", `"shelf2"`)

	other := open(t, options(t), strings.TrimSuffix(ed.CopySelection(), ",\n"))
	other.wantAt(t, "vase2", geom.V(6, 4, 2))

	ed.Mark([]ID{ed.Owner("hall")}, Hidden, true)
	if !ed.Entry(ed.Owner("vase")).Hidden {
		t.Error("what is in a hidden group shows")
	}
	ed.selectNamed("hall")
	ed.DeleteSelection()
	if !slices.Equal(ed.Names(), []string{"floor", "spawn"}) {
		t.Errorf("%q are left", ed.Names())
	}
}

// withPorch returns a level with two instances of a prefab that has a group in it. The first has changes of its own.
func withPorch(t *testing.T) (ed *Editor, file string) {
	t.Helper()
	ed = open(t, options(t), `{"name": "frame", "position": [0, 0, 0], "rotation": [0, 90, 0]}`,
		`{"name": "gate", "parent": "frame", "prefab": "door", "position": [0, 0, 2]}`,
		`{"name": "latch", "prefab": "lock", "components": {"lock": {"door": "gate"}}}`,
		`{"name": "box", "prefab": "crate"}`)
	file = filepath.Join(ed.Folder(), "prefabs", "porch.gltf")
	_, err := ed.SavePrefab(file, 1)
	testenv.Must(t, err)
	ed.DeleteSelection()
	testenv.Must(t, ed.Paste(`{"name": "a", "prefab": "prefabs/porch.gltf", "position": [0, 0, 5], /* mine */
		"nodes": {"box": {"position": [0, 3, 0], "components": {"body": {"mass": 7}}}}},
		{"name": "b", "prefab": "prefabs/porch.gltf", "position": [0, 0, -5]},
		{"name": "lamp", "parent": "a", "components": {"light": {}}},
		{"name": "spare", "prefab": "lock", "components": {"lock": {"door": "a/gate"}}}`, nil, 0))
	return ed, file
}

func TestAPrefabThatIsEditedInPlaceChangesEveryInstanceAndUndoes(t *testing.T) {
	ed, file := withPorch(t)
	ed.wantAt(t, "b/gate", geom.V(2, 0, -5))
	level := string(ed.Text())
	prefab, _ := os.ReadFile(file)
	testenv.Must(t, ed.OpenPrefab(ed.Owner("a")))
	ed.selectNamed("a/frame")
	testenv.Must(t, ed.Nudge("Move", Shift(geom.Up(1))))
	ed.Place(PrefabItem("key"), document.At(geom.V(1, 0, 6)))
	ed.wantAt(t, "a/gate", geom.V(2, 1, 5))
	testenv.Must(t, ed.ClosePrefab())
	ed.wantAt(t, "b/gate", geom.V(2, 1, -5))
	ed.wantAt(t, "b/key", geom.V(1, 0, -4))
	if string(ed.Text()) != level || !strings.Contains(ed.asPlayed(t, "b/latch"), `"door":"b/gate"`) {
		t.Errorf("the level was\n%s\nand is\n%s", level, ed.Text())
	}
	ed.Undo()
	ed.wantAt(t, "b/gate", geom.V(2, 0, -5))
	ed.Redo()
	ed.wantAt(t, "b/gate", geom.V(2, 1, -5))
	ed.Undo()
	ed.Place(PrefabItem("prefabs/porch.gltf"), document.At(geom.Vec3{}))
	if err := ed.ClosePrefab(); err == nil || ed.Opened() == nil {
		t.Errorf("a prefab that holds itself gives %v", err)
	}
	ed.DiscardPrefab()
	if now, _ := os.ReadFile(file); string(now) != string(prefab) || string(ed.Text()) != level {
		t.Errorf("once it is discarded, the prefab is\n%s\nand the level\n%s", now, ed.Text())
	}
}

func TestASavedPrefabKeepsItsCreditsAndComments(t *testing.T) {
	ed := open(t, options(t))
	file := filepath.Join(ed.Folder(), "pair.gltf")
	testenv.Must(t, os.WriteFile(file, []byte("\ufeff"+`{
  "asset": {"version": "2.0", "copyright": "CC BY"}, // whose it is
  "scenes": [{"name": "Pair", "nodes": [2]}],
  "nodes": [
    {"name": "gone", "extras": {"prefab": "urn"}},
    // the heavy one
    {"extras": {"prefab": "crate", "components": {"body": {"mass": 70 /* kg */}}}, "name": "box"},
    {"name": "both", "children": [0, 1]} // the root
  ]
}`), 0o644))
	testenv.Must(t, ed.Paste(`{"name": "a", "prefab": "pair.gltf"}`, nil, 0))
	testenv.Must(t, ed.OpenPrefab(ed.Owner("a")))
	ed.selectNamed("a/gone")
	ed.DeleteSelection()
	ed.selectNamed("a/box")
	testenv.Must(t, ed.Nudge("Move", Shift(geom.Up(1))))
	ed.Place(PrefabItem("key"), document.At(geom.V(1, 0, 6)))
	testenv.Must(t, ed.ClosePrefab())
	ed.wantAt(t, "a/box", geom.Up(1))
	ed.wantAt(t, "a/key", geom.V(1, 0, 6))
	now, _ := os.ReadFile(file)
	for _, kept := range []string{
		`"CC BY"}, // whose it is`, `"Pair"`, "// the heavy one\n    {\"extras\"", "70 /* kg */", "// the root",
	} {
		if !strings.Contains(string(now), kept) || ed.Frame().Find("a/gone") != 0 {
			t.Errorf("want %q and no urn in\n%s", kept, now)
		}
	}
}

func TestAnUnpackedInstancePlaysAsItDid(t *testing.T) {
	ed, _ := withPorch(t)
	testenv.Must(t, ed.HidePart(ed.Owner("b"), "box", true))
	if ed.HidePart(ed.Owner("b"), "frame", true) == nil {
		t.Error("the door that a lock names was hidden")
	}
	testenv.Must(t, ed.MovePart(ed.Owner("b"), "frame", "position", "[0, 2, 0]", false))
	names := []string{"a/gate", "a/latch", "a/box", "b/gate", "lamp", "spare"}
	before := ed.asPlayed(t, names...)
	ed.selectNamed("a", "b")
	testenv.Must(t, ed.Unpack())
	if now := ed.asPlayed(t, names...); now != before || ed.Frame().Find("b/box") != 0 {
		t.Errorf("it was\n%s\nand is\n%s\nin\n%s", before, now, ed.Text())
	}
	testenv.Must(t, ed.Rename(ed.Owner("a"), "c"))
	ed.want(t, "spare", "components.lock.door", `"c/gate"`)
	ed.selectNamed("c/box")
	if err := ed.Unpack(); err == nil {
		t.Error("a model was unpacked")
	}
}

func TestALinkInAPrefabEndsAtItsNode(t *testing.T) {
	ed, _ := withPorch(t)
	if at := ed.EntityBounds(ed.Frame().Find("b/gate")).Center(); at.Flat().Distance(geom.V(2, 0, -5)) > 0.3 {
		t.Errorf("the door's middle is at %v", at)
	}
}

func TestAModelThatWasRenamedIsSaidToBeGone(t *testing.T) {
	ed, file := withPorch(t)
	testenv.Must(t, os.Rename(file, file+".old"))
	ed.Messages = nil
	ed.reloadModels()
	if len(ed.Messages) != 1 || !strings.Contains(ed.Messages[0].Text, "porch.gltf is gone") {
		t.Errorf("it says %v", ed.Messages)
	}
}

func TestWhatIsOnABlockStaysAsTheBlockIsResized(t *testing.T) {
	ed := open(t, options(t), wall, `{"name": "lamp", "parent": "wall", "position": [1, 0, 0]}`)
	at := ed.Entry(ed.Owner("lamp")).Place.Position
	ed.selectNamed("wall")
	change := Shift(geom.Vec3{})
	change.Pivot = geom.At(geom.V(-4, 0, 0))
	change.Scale.X = 2
	testenv.Must(t, ed.Nudge("Resize", change))
	ed.wantAt(t, "lamp", at)
}

func TestAGroupThatIsSavedAsAPrefabBecomesItsRoot(t *testing.T) {
	ed := open(t, options(t), vase, shelf, room)
	name, err := ed.SavePrefab(filepath.Join(ed.Folder(), "hall.gltf"), 1)
	testenv.Must(t, err)
	ed.Place(PrefabItem(name), document.At(geom.Vec3{}))
	ed.wantAt(t, "hall/vase", geom.V(-4, 4, 2))
	if ed.Frame().Find("hall/room") != 0 {
		t.Error("the group is inside the prefab")
	}
}

func TestABoxOnAModelStaysAThingOfItsOwnInAPrefab(t *testing.T) {
	ed := open(t, options(t), `{"name": "post", "prefab": "pillar"}`,
		`{"name": "cap", "parent": "post", "components": {"collider": {}}}`)
	name, err := ed.SavePrefab(filepath.Join(ed.Folder(), "p.gltf"), 1)
	testenv.Must(t, err)
	ed.Place(PrefabItem(name), document.At(geom.Vec3{}))
	if !world.Nodes.Get(ed.Frame(), ed.Frame().Find("p/cap")).Apart {
		t.Error("it is taken for the pillar's collider, and so is not drawn")
	}
	testenv.Must(t, ed.Unpack())
}

func TestAChangeToAPrefabReachesThoseThatHoldIt(t *testing.T) {
	ed, _ := withPorch(t)
	ed.selectNamed("b")
	house, err := ed.SavePrefab(filepath.Join(ed.Folder(), "house.gltf"), 1)
	testenv.Must(t, err)
	ed.Place(PrefabItem(house), document.At(geom.V(20, 0, 0)))
	testenv.Must(t, ed.OpenPrefab(ed.Owner("b")))
	ed.selectNamed("b/box")
	testenv.Must(t, ed.Nudge("Move", Shift(geom.Up(1))))
	testenv.Must(t, ed.ClosePrefab())
	ed.wantAt(t, "house/b/box", geom.V(20, 1, 0))
	ed.reloadModels()
	if len(ed.Messages) > 0 {
		t.Errorf("its own writing makes it say %v", ed.Messages)
	}
}

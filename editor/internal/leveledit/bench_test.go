package leveledit

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"tumbledown/editor/internal/document"
	"tumbledown/sim/geom"
	"tumbledown/tests/testenv"
)

// BenchmarkEdit times each kind of edit in a level of 10,000 entries: the text, the frame, and the
// snapshots for the autosave and the check, which then run on other goroutines.
// Those that add or delete are timed with their undo.
func BenchmarkEdit(b *testing.B) {
	o, entries := options(b), make([]string, 10_000)
	for i := range entries {
		entries[i] = fmt.Sprintf(`{"prefab": %q, "position": [%d, 0, %d]}`,
			[...]string{"crate", "floor", "barrel", "pillar"}[i%4], i%100*5, i/100*5)
	}
	entries[5000] = `{"name": "slab", "position": [-20, 0, -20], "components": {"collider": {"size": [20, 1, 20]}}}`
	entries[5001] = `{"prefab": "gone.glb"}`
	testenv.Must(b, os.WriteFile(o.Level, []byte("{\"entities\": [\n"+strings.Join(entries, ",\n")+"\n]}"), 0o666))
	ed := open(b, o)
	var hundred []ID
	for _, entry := range ed.Entries()[:100] {
		hundred = append(hundred, entry.ID)
	}
	first := hundred[0] // A change to the first moves the most in the stores.
	slab, space := ed.Owner("slab"), geom.Box{Min: geom.V(-20, 0.5, -20), Max: geom.V(-12, 3.5, -12)}
	for _, c := range []struct {
		name string
		edit func(n int)
	}{
		{"move", func(int) { testenv.Must(b, ed.Nudge("Move", Shift(geom.Up(0.01)))) }},
		{"move100", func(int) { ed.Selection = hundred; testenv.Must(b, ed.Nudge("Move", Shift(geom.Up(0.01)))) }},
		{"set", func(n int) {
			testenv.Must(b, ed.Set(ed.Entities(first)[0], []string{"body", "mass"}, strconv.Itoa(n), false, nil))
		}},
		{"sky", func(n int) {
			testenv.Must(b, ed.SetConfig("settings", []string{"sun", "intensity"}, strconv.Itoa(n), false))
		}},
		{"place+undo", func(int) { ed.Place(PrefabItem("crate"), document.At(geom.Vec3{})); ed.Undo() }},
		{"delete+undo", func(int) { ed.DeleteSelection(); ed.Undo() }},
		{"rename", func(n int) { testenv.Must(b, ed.Rename(first, "box"+strconv.Itoa(n))) }},
		{"room+undo", func(int) { testenv.Must(b, ed.Room(space, true, grey)); ed.Undo() }},
		{"stairs+undo", func(int) { testenv.Must(b, ed.Stairs(space, geom.V(1, 0, 0), grey)); ed.Undo() }},
		{"cut+undo", func(int) {
			face, _ := ed.FaceAt(down(-20, -20))
			testenv.Must(b, ed.Cut(face.Opening(face.Point)))
			ed.Undo()
		}},
		{"paint", func(n int) { ed.Selection = []ID{slab}; ed.Paint(geom.Up(float32(n % 2))) }},
		{"replace100+undo", func(int) { ed.Selection = hundred; testenv.Must(b, ed.Replace("urn", false)); ed.Undo() }},
		{"fill+undo", func(int) { ed.Selection = []ID{slab}; testenv.Must(b, ed.Replace("floor", true)); ed.Undo() }},
		{"relink+undo", func(int) { testenv.Must(b, ed.Relink("gone.glb", "urn")); ed.Undo() }},
		{"array100+undo", func(int) { testenv.Must(b, ed.Array(Line(101, geom.Up(1)))); ed.Undo() }},
		{"repeat+undo", func(int) { testenv.Must(b, ed.Repeat()); ed.Undo() }},
		{"align100+undo", func(int) { ed.Selection = hundred; ed.Align(geom.V(1, 0, 0)); ed.Undo() }},
		{"distribute100+undo", func(int) { ed.Selection = hundred; ed.Distribute(geom.Up(1)); ed.Undo() }},
		{"type100", func(int) { testenv.Must(b, ed.SetCoordinate(hundred, Coordinate{Axis: 1}, "+=0.01")) }},
		{"edges", func(int) { ed.Selection = hundred[1:2]; testenv.Must(b, ed.SnapToEdges(0.25, White)) }},
		{"hover", func(int) {
			place, _ := ed.Hover(PrefabItem("floor"), down(250, 250), 0, 0.5)
			ed.SnapGhost(place, 0.25)
		}},
		{"search", func(int) {
			matches := ed.Matcher("has:body crate")
			for i, entry := range ed.Entries() {
				matches(entry, ed.Names()[i])
			}
		}},
		{"group100+undo", func(int) { ed.Selection = hundred; testenv.Must(b, ed.Group(1)); ed.Undo() }},
		{"reparent+undo", func(int) { testenv.Must(b, ed.Reparent(hundred[:1], hundred[1])); ed.Undo() }},
		{"pick", func(int) { ed.hit(b, down(250, 250)) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			for n := 1; b.Loop(); n++ {
				ed.Selection = []ID{first}
				c.edit(n)
				ed.Snapshot()
				ed.Snapshot()
			}
		})
	}
}

// BenchmarkGroups is [BenchmarkEdit] for a level of 100 groups of 100, and a prefab of 20.
func BenchmarkGroups(b *testing.B) {
	o, entries := options(b), make([]string, 10_000)
	for i := range entries {
		entries[i] = fmt.Sprintf(`{"parent": "room%d", "prefab": "crate", "position": [%d, 0, 0]}`, i/100, i%100*2)
		if i%100 == 0 {
			entries[i] = fmt.Sprintf(`{"name": "room%d", "position": [0, 0, %d], "rotation": [0, 1, 0]}`, i/100, i/20)
		}
	}
	testenv.Must(b, os.WriteFile(o.Level, []byte("{\"entities\": [\n"+strings.Join(entries, ",\n")+"\n]}"), 0o666))
	ed := open(b, o)
	room := ed.Owner("room0")
	ed.Selection = ed.Children(room)[:20]
	prefab, err := ed.SavePrefab(filepath.Join(ed.Folder(), "row.gltf"), 1)
	testenv.Must(b, err)
	ed.Place(PrefabItem(prefab), document.At(geom.Vec3{}))
	row := ed.Owner("row")
	for _, c := range []struct {
		name string
		edit func(n int) error
	}{
		{"move", func(int) error { return ed.Nudge("Move", Shift(geom.Up(0.01))) }},
		{"rename", func(n int) error { return ed.Rename(room, "hall"+strconv.Itoa(n)) }},
		{"duplicate+undo", func(int) error { defer ed.Undo(); return ed.Duplicate() }},
		{"delete+undo", func(int) error { ed.DeleteSelection(); ed.Undo(); return nil }},
		{"ungroup+undo", func(int) error { defer ed.Undo(); return ed.Ungroup() }},
		{"hidePart+undo", func(int) error { defer ed.Undo(); return ed.HidePart(row, "crate", true) }},
		{"unpack+undo", func(int) error { ed.Selection = []ID{row}; defer ed.Undo(); return ed.Unpack() }},
		{"open+undo", func(int) error { defer ed.Undo(); return ed.OpenPrefab(row) }},
		{"open+save", func(int) error { return errors.Join(ed.OpenPrefab(row), ed.ClosePrefab()) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			for n := 1; b.Loop(); n++ {
				ed.Selection = []ID{room}
				testenv.Must(b, c.edit(n))
				ed.Snapshot()
				ed.Snapshot()
			}
		})
	}
}

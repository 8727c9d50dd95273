package leveledit

import (
	"fmt"
	"os"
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
	testenv.Must(b, os.WriteFile(o.Level, []byte("{\"entities\": [\n"+strings.Join(entries, ",\n")+"\n]}"), 0o666))
	ed := open(b, o)
	var hundred []ID
	for _, entry := range ed.Entries()[:100] {
		hundred = append(hundred, entry.ID)
	}
	first := hundred[0] // A change to the first moves the most in the stores.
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

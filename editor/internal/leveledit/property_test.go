package leveledit

import (
	"flag"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"tumbledown/editor/internal/document"
	"tumbledown/editor/internal/property"
	"tumbledown/editor/internal/viewport"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

func init() { _ = flag.Set("rapid.seed", "1") } // The command line can give another.

// shown returns all that the frame has of each entry.
func (w *Workshop) shown() (all []string) {
	for _, entry := range w.Entries() {
		for _, e := range w.Entities(entry.ID) {
			all = append(all, w.Frame().Name(e)+" "+property.JSON(w.Frame().Inspect(e)),
				vectorOf(w.Frame().Pose(e)), vectorOf(geom.At(w.Bounds(entry.ID).Max)))
		}
	}
	settings, _ := w.Frame().InspectConfig("settings")
	return append(all, property.JSON(settings), strings.Repeat("x", w.Frame().Stores().Len()))
}

func vectorOf(p geom.Pose) string {
	return fmt.Sprintf("%.2f", p.Apply(geom.V(0.1111, 0.2222, 0.3333)))
}

// doAnything leaves errors be: a refusal must change nothing, which the test sees.
func (w *Workshop) doAnything(t *rapid.T) {
	if len(w.Entries()) == 0 {
		w.Place(StockOf("key"), document.At(geom.Vec3{}))
	}
	anyHit := func() Hit {
		id := rapid.SampledFrom(w.Entries()).Draw(t, "entry").ID
		return Hit{viewport.Hit{Entity: rapid.SampledFrom(w.Entities(id)).Draw(t, "entity"), Normal: geom.Up(1)}, id}
	}
	a := anyHit()
	b := anyHit()
	kind := rapid.SampledFrom(w.Kinds()).Draw(t, "kind")
	number := rapid.IntRange(-1, 3).Draw(t, "number")
	change := Shift(geom.V(float32(number), 0, 1))
	w.Selection = slices.Compact([]ID{a.ID, b.ID})
	steps := []func(){
		func() {
			w.Place(StockOf(rapid.SampledFrom([]string{"door", "lock", "missing.glb"}).Draw(t, "prefab")),
				document.At(change.Move))
		},
		func() { _ = w.Nudge("Move", change) },
		func() { change.Turn = geom.AxisAngle(geom.Up(1), 90*geom.Degree); _ = w.Nudge("Turn", change) },
		func() { change.Stretch.X = 2; _ = w.Nudge("Scale", change) },
		func() { _ = w.Duplicate() },
		func() { _ = w.Rename(a.ID, rapid.SampledFrom([]string{"door", "a", "key2"}).Draw(t, "name")) },
		func() { _ = w.AddComponent(a.Entity, kind) },
		func() { _ = w.RemoveComponent(a.Entity, kind) },
		func() {
			_ = w.Set(a.Entity, []string{"collider", "friction"}, strconv.Itoa(number), false, w.Selection)
		},
		func() { _ = w.Join(world.Spring, a, b) },
		func() { _ = w.Link(a, b) },
		func() { _ = w.SetConfig("settings", []string{"sun", "intensity"}, strconv.Itoa(number), false) },
		func() { _ = w.AddConfig("tar", "mud") },
		func() { w.Mark(w.Selection, Hidden, number > 0) },
		w.DeleteSelection, w.Settle, w.Redo,
		func() {
			if undo, _ := w.Steps(); undo != "Paste" { // which made the level
				w.Undo()
			}
		},
	}
	steps[rapid.IntRange(0, len(steps)-1).Draw(t, "step")]()
}

func TestAfterAnyWorkTheFrameIsTheTextsAndUndoGivesTheSameBytes(t *testing.T) {
	w := open(t, options(t), wall, `{"prefab": "door"}`,
		`{"prefab": "lock", "components": {"lock": {"door": "door"}}}`, `{"prefab": "key"}`)
	start, version := string(w.Text()), w.Version()
	rapid.Check(t, func(t *rapid.T) {
		rewind := func() {
			for w.Version() != version {
				w.Undo()
			}
		}
		defer rewind()
		for range rapid.IntRange(1, 25).Draw(t, "steps") {
			w.doAnything(t)
		}
		kept, draft := w.shown(), &Workshop{File: w.File, Files: w.Files, watched: w.watched}
		_ = draft.rebuild(false)
		if !slices.Equal(kept, draft.shown()) {
			t.Fatalf("kept in step, the frame is\n%q\nand built afresh\n%q", kept, draft.shown())
		}
		rewind()
		if string(w.Text()) != start {
			t.Fatalf("all undone, it is\n%s", w.Text())
		}
	})
}

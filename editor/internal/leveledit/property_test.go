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
	"tumbledown/sim/inspect"
	"tumbledown/sim/world"
)

func init() { _ = flag.Set("rapid.seed", "1") } // The command line can give another.

// shown returns all that the frame has of each entry.
func (ed *Editor) shown() (all []string) {
	for _, entry := range ed.Entries() {
		for _, e := range ed.Entities(entry.ID) {
			all = append(all, ed.Frame().Name(e)+" "+property.JSON(inspect.Components(ed.Frame(), e)),
				vectorOf(ed.Frame().Pose(e)), vectorOf(geom.At(ed.Bounds(entry.ID).Max)))
		}
	}
	settings, _ := ed.Frame().InspectConfig("settings")
	return append(all, property.JSON(settings), strings.Repeat("x", ed.Frame().Stores().Len()))
}

func vectorOf(p geom.Pose) string {
	return fmt.Sprintf("%.2f", p.Apply(geom.V(0.1111, 0.2222, 0.3333)))
}

// doAnything leaves errors be: a refusal must change nothing, which the test sees.
func (ed *Editor) doAnything(t *rapid.T) {
	if len(ed.Entries()) == 0 {
		ed.Place(PrefabItem("key"), document.At(geom.Vec3{}))
	}
	anyHit := func() Hit {
		id := rapid.SampledFrom(ed.Entries()).Draw(t, "entry").ID
		return Hit{viewport.Hit{Entity: rapid.SampledFrom(ed.Entities(id)).Draw(t, "entity"), Normal: geom.Up(1)}, id}
	}
	a := anyHit()
	b := anyHit()
	kind := rapid.SampledFrom(ed.Kinds()).Draw(t, "kind")
	number := rapid.IntRange(-1, 3).Draw(t, "number")
	change := Shift(geom.V(float32(number), 0, 1))
	ed.Selection = slices.Compact([]ID{a.ID, b.ID})
	steps := []func(){
		func() {
			ed.Place(PrefabItem(rapid.SampledFrom([]string{"door", "lock", "missing.glb"}).Draw(t, "prefab")),
				document.At(change.Move))
		},
		func() { _ = ed.Nudge("Move", change) },
		func() { change.Turn = geom.AxisAngle(geom.Up(1), 90*geom.Degree); _ = ed.Nudge("Turn", change) },
		func() { change.Scale.X = 2; _ = ed.Nudge("Scale", change) },
		func() { _ = ed.Duplicate() },
		func() { _ = ed.Rename(a.ID, rapid.SampledFrom([]string{"door", "a", "key2"}).Draw(t, "name")) },
		func() { _ = ed.AddComponent(a.Entity, kind) },
		func() { _ = ed.RemoveComponent(a.Entity, kind) },
		func() {
			_ = ed.Set(a.Entity, []string{"collider", "friction"}, strconv.Itoa(number), false, ed.Selection)
		},
		func() { _ = ed.Join(world.Spring, a, b) },
		func() { _ = ed.Link(a, b) },
		func() { _ = ed.SetConfig("settings", []string{"sun", "intensity"}, strconv.Itoa(number), false) },
		func() { _ = ed.AddConfig("tar", "mud") },
		func() { ed.Mark(ed.Selection, Hidden, number > 0) },
		func() { _ = ed.Reparent([]ID{a.ID}, b.ID) },
		func() { _ = ed.Group(1) },
		func() { _ = ed.Ungroup() },
		ed.DeleteSelection, ed.DropToFloor, ed.Redo,
		func() {
			if undo, _ := ed.Steps(); undo != "Paste" { // which made the level
				ed.Undo()
			}
		},
	}
	steps[rapid.IntRange(0, len(steps)-1).Draw(t, "step")]()
}

func TestAfterAnyWorkTheFrameIsTheTextsAndUndoGivesTheSameBytes(t *testing.T) {
	ed := open(t, options(t), wall, `{"prefab": "door"}`,
		`{"prefab": "lock", "components": {"lock": {"door": "door"}}}`, `{"prefab": "key"}`)
	start, version := string(ed.Text()), ed.Version()
	rapid.Check(t, func(t *rapid.T) {
		rewind := func() {
			for ed.Version() != version {
				ed.Undo()
			}
		}
		defer rewind()
		for range rapid.IntRange(1, 25).Draw(t, "steps") {
			ed.doAnything(t)
		}
		kept, draft := ed.shown(), &Editor{File: ed.File, Files: ed.Files, watched: ed.watched}
		_ = draft.rebuild(false)
		if !slices.Equal(kept, draft.shown()) {
			t.Fatalf("kept in step, the frame is\n%q\nand built afresh\n%q", kept, draft.shown())
		}
		rewind()
		if string(ed.Text()) != start {
			t.Fatalf("all undone, it is\n%s", ed.Text())
		}
	})
}

package leveledit

import (
	"errors"
	"fmt"
	"slices"

	"tumbledown/editor/internal/document"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// MaxCopies is the most entries that one step may add.
const MaxCopies = 5000

// lastCopy is what [Editor.Repeat] goes by.
type lastCopy struct {
	id     ID        // one of the copies
	from   geom.Pose // where it was made
	offset Change    // as it was last worked out, for when that copy is gone
}

// noteCopy remembers where the selection, which is a new copy, stands.
func (ed *Editor) noteCopy() {
	if start := ed.DragStart(); !start.Empty() {
		ed.lastCopy.id = start.ids[0]
		ed.lastCopy.from = start.places[0].Pose()
	}
}

// CanRepeat reports whether there is a copy to repeat, and a selection to do that to.
func (ed *Editor) CanRepeat() bool {
	last := ed.lastCopy
	return len(ed.Selection) > 0 && (ed.Entry(last.id) != nil || last.offset != Change{})
}

// Repeat copies the selection, and moves and turns that as far as the last copy has gone from its original.
func (ed *Editor) Repeat() error {
	if last := &ed.lastCopy; ed.Entry(last.id) != nil {
		to := ed.Entry(last.id).Place.Pose()
		last.offset = Shift(to.Position.Sub(last.from.Position))
		if to.Orientation != last.from.Orientation {
			last.offset.Pivot = last.from
			last.offset.Turn = to.Orientation.Mul(last.from.Orientation.Inverse())
		}
	}
	defer ed.EndDrag()
	if err := ed.Duplicate(); err != nil {
		return err
	}
	err := ed.Transform("Duplicate", ed.DragStart(), ed.lastCopy.offset)
	if err != nil {
		ed.Cancel()
	}
	return err
}

// Line returns where the copies go in a row of some count, of which the original is the first.
func Line(count int, step geom.Vec3) (copies []Change) {
	for i := 1; i < count; i++ {
		copies = append(copies, Shift(step.Scale(float32(i))))
	}
	return copies
}

// Circle is [Line] around an upright axis. An arc of under 360 degrees has one at each end.
func Circle(count int, center geom.Vec3, arc float32) (copies []Change) {
	gaps := count
	if geom.Abs(arc) < 360 {
		gaps--
	}
	for i := 1; i < count; i++ {
		copies = append(copies, Turn(center, geom.Up(1), arc*float32(i)/float32(gaps)))
	}
	return copies
}

// Array adds a copy of the selection for each change, and selects them all with it.
func (ed *Editor) Array(changes []Change) error {
	start := ed.DragStart()
	if start.Empty() {
		return errors.New("select what is to be copied, and unlock it")
	}
	family := ed.Family(start.ids) // It begins with those.
	if count := len(changes) * len(family); count > MaxCopies {
		return fmt.Errorf("that makes %d entities, and one step may add %d", count, MaxCopies)
	}
	return ed.Do("Array", func(e *document.Edit) error {
		e.Selection = slices.Clone(start.ids)
		for n, copies := range e.Clone(slices.Repeat([][]ID{family}, len(changes))) {
			for i, from := range start.places {
				place, _ := changes[n].apply(from)
				if err := world.CheckPosition(place.Position); err != nil {
					return err
				}
				e.Move(copies[i], place)
			}
			e.Selection = append(e.Selection, copies[:len(start.ids)]...)
		}
		return nil
	})
}

package leveledit

import (
	"slices"

	"tumbledown/editor/internal/document"
	"tumbledown/sim/geom"
)

// Select selects every entry that is wanted, and is neither hidden nor locked.
func (w *Workshop) Select(wanted func(*document.Entry) bool) {
	var ids []ID
	for _, entry := range w.Entries() {
		if !entry.Hidden && !entry.Locked && wanted(entry) {
			ids = append(ids, entry.ID)
		}
	}
	w.Selection = ids
}

// Toggle adds an entry to the selection, or takes it out.
func (w *Workshop) Toggle(id ID) {
	if at := slices.Index(w.Selection, id); at >= 0 {
		w.Selection = slices.Delete(slices.Clone(w.Selection), at, at+1)
	} else {
		w.Selection = append(slices.Clip(w.Selection), id)
	}
}

// Extend adds entries to the selection.
func (w *Workshop) Extend(ids []ID) {
	selected := setOf(w.Selection)
	w.Selection = slices.Concat(w.Selection, slices.DeleteFunc(slices.Clone(ids), func(id ID) bool {
		return selected[id]
	}))
}

// DeleteSelection removes what is selected and not locked.
func (w *Workshop) DeleteSelection() {
	w.do("Delete", func(e *document.Edit) { e.Delete(w.Grip().ids) })
}

// Flag is a mark that only the editor reads.
type Flag string

// The flags.
const (
	Hidden Flag = "hidden"
	Locked Flag = "locked"
)

// Mark sets or clears a flag. What is put out of reach leaves the selection.
func (w *Workshop) Mark(ids []ID, flag Flag, on bool) {
	labels := map[Flag][2]string{Hidden: {"Show", "Hide"}, Locked: {"Unlock", "Lock"}}[flag]
	label, marked := labels[0], setOf(ids)
	if on {
		label = labels[1]
	}
	w.do(label, func(e *document.Edit) {
		for _, id := range ids {
			if path := (document.Path{"editor", string(flag)}); on {
				e.Set(id, path, "true")
			} else {
				e.Unset(id, path)
			}
		}
		e.Selection = slices.DeleteFunc(slices.Clone(e.Selection), func(id ID) bool { return on && marked[id] })
	})
}

// Unmark clears a flag from every entry.
func (w *Workshop) Unmark(flag Flag) {
	var ids []ID
	for _, entry := range w.Entries() {
		if flag == Hidden && entry.Hidden || flag == Locked && entry.Locked {
			ids = append(ids, entry.ID)
		}
	}
	w.Mark(ids, flag, false)
}

// CopySelection returns the selection as text, with whole paths, so that another level finds its models.
func (w *Workshop) CopySelection() string { return w.Copy(w.Selection, w.whole) }

// Paste adds entries and selects them. If at is not nil, they go there, by whole steps of the grid.
func (w *Workshop) Paste(text string, at *geom.Vec3, grid Grid) error {
	w.Drop()
	defer w.Drop()
	if err := w.paste("Paste", text, w.relative); err != nil || at == nil {
		return err
	}
	lowest := w.Foot(w.Selection[0]).Y
	for _, id := range w.Selection {
		lowest = min(lowest, w.Foot(id).Y)
	}
	move := grid.Snap(at.Sub(w.Pivot(grid).Position))
	move.Y = Grid(0.001).Round(at.Y - lowest)
	return w.Transform("Paste", w.Grip(), Shift(move))
}

// Duplicate copies the selection where it stands, and selects the copies. A drag that follows is part of the same step.
func (w *Workshop) Duplicate() error {
	w.Drop()
	return w.paste("Duplicate", w.Copy(w.Selection, nil), nil)
}

func (w *Workshop) paste(label, text string, refile func(string) string) error {
	defer w.sync()
	return w.Drag(label, func(e *document.Edit) (err error) {
		e.Selection, err = e.Paste(text, refile)
		return err
	})
}

// Rename names an entry anew, and every link to it.
func (w *Workshop) Rename(id ID, name string) error {
	return w.Do("Rename", func(e *document.Edit) error { return e.Rename(id, name) })
}

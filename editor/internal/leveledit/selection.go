package leveledit

import (
	"slices"

	"tumbledown/editor/internal/document"
	"tumbledown/sim/geom"
)

// Select selects every entry that is wanted, and is neither hidden nor locked.
func (ed *Editor) Select(wanted func(*document.Entry) bool) {
	var ids []ID
	for _, entry := range ed.Entries() {
		if !entry.Hidden && !entry.Locked && wanted(entry) {
			ids = append(ids, entry.ID)
		}
	}
	ed.Selection = ids
}

// Toggle adds an entry to the selection, or takes it out.
func (ed *Editor) Toggle(id ID) {
	if at := slices.Index(ed.Selection, id); at >= 0 {
		ed.Selection = slices.Delete(slices.Clone(ed.Selection), at, at+1)
	} else {
		ed.Selection = append(slices.Clip(ed.Selection), id)
	}
}

// Extend adds entries to the selection.
func (ed *Editor) Extend(ids []ID) {
	selected := setOf(ed.Selection)
	ed.Selection = slices.Concat(ed.Selection, slices.DeleteFunc(slices.Clone(ids), func(id ID) bool {
		return selected[id]
	}))
}

// DeleteSelection removes what is selected and not locked.
func (ed *Editor) DeleteSelection() {
	ed.do("Delete", func(e *document.Edit) { e.Delete(ed.DragStart().ids) })
}

// Flag is a mark that only the editor reads.
type Flag string

// The flags.
const (
	Hidden Flag = "hidden"
	Locked Flag = "locked"
)

// Mark sets or clears a flag. What is put out of reach leaves the selection.
func (ed *Editor) Mark(ids []ID, flag Flag, on bool) {
	labels := map[Flag][2]string{Hidden: {"Show", "Hide"}, Locked: {"Unlock", "Lock"}}[flag]
	label, marked := labels[0], setOf(ids)
	if on {
		label = labels[1]
	}
	ed.do(label, func(e *document.Edit) {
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
func (ed *Editor) Unmark(flag Flag) {
	var ids []ID
	for _, entry := range ed.Entries() {
		if flag == Hidden && entry.Hidden || flag == Locked && entry.Locked {
			ids = append(ids, entry.ID)
		}
	}
	ed.Mark(ids, flag, false)
}

// CopySelection returns the selection as text, with whole paths, so that another level finds its models.
func (ed *Editor) CopySelection() string { return ed.Copy(ed.Selection, ed.absolute) }

// Paste adds entries and selects them. If at is not nil, they go there, by whole steps of the grid.
func (ed *Editor) Paste(text string, at *geom.Vec3, grid Grid) error {
	ed.EndDrag()
	defer ed.EndDrag()
	if err := ed.paste("Paste", text, ed.relative); err != nil || at == nil {
		return err
	}
	way := at.Sub(ed.base(grid))
	move := grid.Snap(way)
	move.Y = Grid(0.001).Round(way.Y)
	return ed.Transform("Paste", ed.DragStart(), Shift(move))
}

// Duplicate copies the selection where it stands, and selects the copies. A drag that follows is part of the same step.
func (ed *Editor) Duplicate() error {
	ed.EndDrag()
	defer ed.noteCopy()
	return ed.paste("Duplicate", ed.Copy(ed.Selection, nil), nil)
}

func (ed *Editor) paste(label, text string, refile func(string) string) error {
	defer ed.sync()
	return ed.Drag(label, func(e *document.Edit) (err error) {
		e.Selection, err = e.Paste(text, refile)
		if open := e.Opened(); err == nil && open != nil && refile != nil { // A duplicate stays with its original.
			return e.Reparent(e.Selection, open.ID)
		}
		return err
	})
}

// Rename names an entry anew, and every link to it.
func (ed *Editor) Rename(id ID, name string) error {
	return ed.Do("Rename", func(e *document.Edit) error { return e.Rename(id, name) })
}

package document

import "slices"

// swap exchanges a part of the document for another version of it. Doing it again undoes it.
type swap struct {
	outline *outline // if not nil, it is the outline that is exchanged
	at, n   int      // the entries that are in the document
	entries []*Entry // and those that are not
}

func (d *Document) apply(s *swap) {
	if s.outline != nil {
		d.now.outline, *s.outline = *s.outline, d.now.outline
		return
	}
	d.settled = false
	taken := slices.Clone(d.now.entries[s.at : s.at+s.n])
	if s.n != 1 || len(s.entries) != 1 || !sameIdentity(taken[0], s.entries[0]) {
		d.index = nil
	}
	d.now.entries = slices.Replace(d.now.entries, s.at, s.at+s.n, s.entries...)
	s.n = len(s.entries)
	s.entries = taken
}

func sameIdentity(a, b *Entry) bool {
	return a.ID == b.ID && a.name == b.name && a.Prefab == b.Prefab && a.parent == b.parent
}

// revert applies swaps from the last to the first, and leaves them ready to be reverted again.
func (d *Document) revert(swaps []swap) {
	slices.Reverse(swaps)
	for i := range swaps {
		d.apply(&swaps[i])
	}
}

// step is what one undo takes back. It holds the selection and version on its far side.
type step struct {
	label     string
	swaps     []swap
	selection []ID
	version   Version
}

// Version tells the states of a document apart. Undo brings an earlier one back.
type Version uint64

type history struct {
	done, undone    []*step
	version, newest Version
	dragged         map[ID]bool // what the open drag has changed; nil if there is none
}

// Version returns the state that the document is in.
func (d *Document) Version() Version { return d.version }

// Edit makes one step of undo. If change fails, nothing has happened.
func (d *Document) Edit(label string, change func(*Edit) error) error {
	d.EndDrag()
	defer d.EndDrag()
	return d.Drag(label, change)
}

// Drag is like [Document.Edit], but joins the step of the call before it, until [Document.EndDrag].
func (d *Document) Drag(label string, change func(*Edit) error) error {
	edit, selection := &Edit{Document: d}, slices.Clone(d.Selection)
	if err := change(edit); err != nil {
		d.revert(edit.swaps)
		d.Selection = selection
		return err
	}
	if len(edit.swaps) == 0 {
		return nil
	}
	if d.dragged == nil {
		d.done = append(d.done, &step{label: label, selection: selection, version: d.version})
		d.undone = nil
		d.dragged = map[ID]bool{}
	}
	open := d.done[len(d.done)-1]
	for _, s := range edit.swaps {
		id, replaces := Level, s.outline != nil
		if s.n == 1 && len(s.entries) == 1 {
			id, replaces = s.entries[0].ID, true
		}
		// The first swap of a thing holds how it began, and undoing takes whatever stands there then.
		if !replaces || !d.dragged[id] {
			open.swaps = append(open.swaps, s)
		}
		d.dragged[id] = d.dragged[id] || replaces
	}
	d.newest++
	d.version = d.newest
	return nil
}

// Dragging reports whether a drag's step is open.
func (d *Document) Dragging() bool { return d.dragged != nil }

// EndDrag closes the step of a drag.
func (d *Document) EndDrag() { d.dragged = nil }

// Cancel takes an open drag back, and leaves nothing to redo.
func (d *Document) Cancel() {
	if d.Dragging() {
		d.Undo()
		d.undone = nil
	}
}

// Undo takes back the last step, if there is one.
func (d *Document) Undo() { d.travel(&d.done, &d.undone) }

// Redo does again what was last undone, if anything was.
func (d *Document) Redo() { d.travel(&d.undone, &d.done) }

func (d *Document) travel(from, to *[]*step) {
	d.EndDrag()
	if len(*from) == 0 {
		return
	}
	s := (*from)[len(*from)-1]
	*from = (*from)[:len(*from)-1]
	*to = append(*to, s)
	d.revert(s.swaps)
	d.Selection, s.selection = s.selection, slices.Clone(d.Selection)
	d.version, s.version = s.version, d.version
}

// Steps returns the labels of what would be undone and redone. Where there is nothing, it is empty.
func (d *Document) Steps() (undo, redo string) { return lastLabel(d.done), lastLabel(d.undone) }

func lastLabel(steps []*step) string {
	if len(steps) == 0 {
		return ""
	}
	return steps[len(steps)-1].label
}

package workspace

import (
	"slices"
	"strings"

	"tumbledown/editor/internal/document"
	"tumbledown/editor/internal/leveledit"
)

// tree is the state of the outliner's groups.
type tree struct {
	folded   map[leveledit.ID]bool
	revealed leveledit.ID // the primary entry whose groups were last unfolded
}

// Row is how the outliner's tree shows an entry.
type Row struct {
	Label         string
	Depth         int
	Folds, Folded bool
}

// Tree returns the entries with each parent before its children, but for those in folded groups.
// It unfolds those around an entry that has just been selected.
func (w *Workspace) Tree() []leveledit.ID {
	if primary := w.Primary(); primary != nil && primary.ID != w.tree.revealed {
		w.tree.revealed = primary.ID
		for above := primary.Parent; above != nil; above = above.Parent {
			delete(w.tree.folded, above.ID)
		}
	}
	rows := make([]leveledit.ID, 0, len(w.Level.Entries()))
	var list func(id leveledit.ID)
	list = func(id leveledit.ID) {
		rows = append(rows, id)
		if !w.tree.folded[id] {
			for _, child := range w.Level.Children(id) {
				list(child)
			}
		}
	}
	for _, entry := range w.Level.Entries() {
		if entry.Parent == nil {
			list(entry.ID)
		}
	}
	return rows
}

// Row returns an entry's. Under the instance that it came from, INSTANCE/NODE is called NODE.
func (w *Workspace) Row(entry *document.Entry) Row {
	name := w.Level.Name(entry.ID)
	row := Row{Label: name, Folds: w.Level.HasChildren(entry.ID), Folded: w.tree.folded[entry.ID]}
	for above := entry.Parent; above != nil; above = above.Parent {
		row.Depth++
		if node, ok := strings.CutPrefix(name, w.Level.Name(above.ID)+"/"); ok {
			row.Label = node
		}
	}
	return row
}

// Fold hides an entry's children in the tree, or shows them again.
func (w *Workspace) Fold(id leveledit.ID) { w.tree.folded[id] = !w.tree.folded[id] }

// DropRow puts a row that was dragged into another, or with [document.Level] into none.
// If it is selected, the rest of the selection goes with it.
func (w *Workspace) DropRow(row, onto leveledit.ID) {
	ids := w.Level.Selection
	if !slices.Contains(ids, row) {
		ids = []leveledit.ID{row}
	}
	if row != onto && !w.Toasts.Warn(w.Level.Reparent(ids, onto)) {
		w.Level.Selection = ids
		delete(w.tree.folded, onto)
	}
}

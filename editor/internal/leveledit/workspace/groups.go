package workspace

import (
	"slices"

	"tumbledown/editor/internal/document"
	"tumbledown/editor/internal/leveledit"
)

func (w *Workspace) groupCommands() []Command {
	hasParent := func() bool { return w.hasSelection() && w.Primary().Parent != nil }
	hasChildren := func() bool { return slices.ContainsFunc(w.Level.Selection, w.Level.HasChildren) }
	isInstance := func() bool { return w.hasSelection() && w.Primary().Prefab != "" }
	isOpen := func() bool { return w.Level.Opened() != nil }
	return []Command{
		{Name: "Group", Keys: "Ctrl+G", Run: func() { w.Toasts.Warn(w.Level.Group(w.Grid)) }, enabled: w.hasSelection},
		{Name: "Ungroup", Keys: "Ctrl+Shift+G", Run: func() { w.Toasts.Warn(w.Level.Ungroup()) }, enabled: hasChildren},
		{Name: "Adopt what stands on it", Run: func() { w.Toasts.Warn(w.Level.Adopt()) }, enabled: w.hasSelection},
		{
			Name: "Select the parent", Keys: "Shift+G", enabled: hasParent,
			Run: func() { w.Level.Selection = []leveledit.ID{w.Primary().Parent.ID} },
		},
		{
			Name: "Take out of its group", enabled: hasParent,
			Run: func() { w.Toasts.Warn(w.Level.Reparent(w.Level.Selection, document.Level)) },
		},
		{Name: "Open the prefab", Run: w.OpenPrefab, enabled: isInstance, Separator: true},
		{Name: "Save and close the prefab", Run: w.ClosePrefab, enabled: isOpen},
		{Name: "Discard the prefab's changes", Run: func() { w.Level.DiscardPrefab() }, enabled: isOpen},
		{Name: "Unpack the prefab", Run: func() { w.Toasts.Warn(w.Level.Unpack()) }, enabled: isInstance},
	}
}

// OpenPrefab starts editing the prefab of the primary entry, where that stands.
func (w *Workspace) OpenPrefab() {
	if !w.Toasts.Warn(w.Level.OpenPrefab(w.Primary().ID)) {
		w.HidePanels = false
		w.tree.folded[w.Primary().ID] = false
		w.Level.Selection = nil
		w.Toasts.Tell("The prefab is open. What you place now goes into it.")
	}
}

// ClosePrefab saves the prefab that is open.
func (w *Workspace) ClosePrefab() {
	name := w.Level.Opened().Opened
	if !w.Toasts.Warn(w.Level.ClosePrefab()) {
		w.Toasts.Tell("Saved " + name + ". Every instance has the change.")
	}
}

// selectedAround returns the outermost selected entry that an entry is or is in, or nil.
func (w *Workspace) selectedAround(entry *document.Entry) (outermost *document.Entry) {
	for ; entry != nil; entry = entry.Parent {
		if w.selected[entry.ID] {
			outermost = entry
		}
	}
	return outermost
}

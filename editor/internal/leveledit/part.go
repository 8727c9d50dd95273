package leveledit

import (
	"slices"

	"tumbledown/editor/internal/document"
	"tumbledown/sim/level"
)

// Parts returns the nodes of an entry's prefab, but for its root.
func (ed *Editor) Parts(id ID) []level.Part { return ed.pieces[id].Parts() }

// MovePart writes the position, rotation or scale of a part of one instance, unless that cannot be.
func (ed *Editor) MovePart(id ID, part, key, value string, continues bool) error {
	if err := checkValue(value); err != nil {
		return err
	}
	return ed.try("Move a part", id, continues, func(e *document.Edit) {
		e.Set(id, document.Path{"nodes", part, key}, value)
	})
}

// ResetPart puts a part of one instance back where the prefab has it.
func (ed *Editor) ResetPart(id ID, part string) error {
	return ed.try("Put a part back", id, false, func(e *document.Edit) {
		for _, key := range PlaceKeys {
			e.Unset(id, document.Path{"nodes", part, key})
		}
	})
}

// HidePart leaves a part out of one instance or brings it back, unless the instance would then not load.
func (ed *Editor) HidePart(id ID, part string, hidden bool) error {
	path := document.Path{"nodes", part, "hidden"}
	if hidden {
		return ed.try("Hide a part", id, false, func(e *document.Edit) { e.Set(id, path, "true") })
	}
	return ed.try("Show a part", id, false, func(e *document.Edit) {
		e.Unset(id, path)
		ed.sync()
		if slices.ContainsFunc(ed.Parts(id), func(p level.Part) bool { return p.Name == part && p.Hidden }) {
			e.Set(id, path, "false") // It is the prefab that hides it.
		}
	})
}

package leveledit

import (
	"slices"

	"tumbledown/editor/internal/document"
)

// IsGroup reports whether an entry has others in it, and shows nothing itself.
func (ed *Editor) IsGroup(id ID) bool { return ed.HasChildren(id) && ed.IsMarker(id) }

func (ed *Editor) isOnlyAGroup(id ID) bool {
	return ed.HasChildren(id) && ed.Entry(id).Prefab == "" && ed.Get(id, document.Path{"components"}) == ""
}

// Reparent puts entries in another, or with [document.Level] in none. They stay where they are.
func (ed *Editor) Reparent(ids []ID, parent ID) error {
	return ed.Do("Change the parent", func(e *document.Edit) error { return e.Reparent(ids, parent) })
}

// Group puts the selection in a new entry under its middle, and selects that.
func (ed *Editor) Group(grid Grid) error {
	tops := ed.Tops(ed.Selection)
	origin, common := ed.base(grid), ed.Entry(tops[0]).Parent
	for _, id := range tops {
		for common != nil && !ed.Entry(id).In(common.ID) {
			common = common.Parent
		}
	}
	return ed.Do("Group", func(e *document.Edit) error {
		group := e.Add("group", "", document.At(origin), "")
		e.Selection = []ID{group}
		if err := e.Reparent(e.Selection, idOf(common)); err != nil {
			return err
		}
		return e.Reparent(tops, group)
	})
}

func idOf(entry *document.Entry) ID {
	if entry == nil {
		return document.Level
	}
	return entry.ID
}

// Ungroup takes the children out of each selected entry, and selects them. A group that was nothing more goes.
func (ed *Editor) Ungroup() error {
	groups := slices.DeleteFunc(slices.Clone(ed.Tops(ed.Selection)), func(id ID) bool {
		return !ed.HasChildren(id) || ed.Entry(id).Opened != ""
	})
	var freed, empty []ID
	byHeir := map[ID][]ID{}
	for _, id := range groups {
		entry, children := ed.Entry(id), ed.Children(id)
		freed = append(freed, children...)
		byHeir[idOf(entry.Parent)] = append(byHeir[idOf(entry.Parent)], children...)
		if ed.isOnlyAGroup(id) {
			empty = append(empty, id)
		}
	}
	return ed.Do("Ungroup", func(e *document.Edit) error {
		for heir, children := range byHeir {
			if err := e.Reparent(children, heir); err != nil {
				return err
			}
		}
		e.Delete(empty)
		e.Selection = freed
		return nil
	})
}

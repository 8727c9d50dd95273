package leveledit

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"tumbledown/editor/internal/document"
	"tumbledown/sim/geom"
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

// Adopt makes each thing that has no parent, and whose origin is over one of the selected entries, a child of that.
func (ed *Editor) Adopt() error {
	const overhang, sunk = 0.3, 1 // m, for what stands right at an edge, or a little in the floor
	floors, boxes := ed.Selection, map[ID]geom.Box{}
	for _, id := range floors {
		box := ed.SolidBounds([]ID{id}).Pad(overhang)
		box.Min.Y = ed.Entry(id).Place.Position.Y - sunk
		box.Max.Y = math.MaxFloat32
		boxes[id] = box
	}
	byFloor := map[ID][]ID{}
	for _, entry := range ed.Entries() {
		at := entry.Place.Position
		under := slices.DeleteFunc(slices.Clone(floors), func(id ID) bool {
			return !boxes[id].Contains(geom.Box{Min: at, Max: at})
		})
		holdsFloor := slices.ContainsFunc(floors, func(id ID) bool { return ed.Entry(id).In(entry.ID) })
		if entry.Parent != nil || entry.Locked || holdsFloor || len(under) == 0 {
			continue
		}
		nearest := slices.MinFunc(under, func(a, b ID) int {
			return cmp.Compare(ed.Entry(a).Place.Position.Distance(at), ed.Entry(b).Place.Position.Distance(at))
		})
		byFloor[nearest] = append(byFloor[nearest], entry.ID)
	}
	if len(byFloor) == 0 {
		return errors.New("nothing that has no parent stands on the selection")
	}
	return ed.Do("Adopt what stands on it", func(e *document.Edit) error {
		for _, floor := range floors {
			if err := e.Reparent(byFloor[floor], floor); err != nil {
				return err
			}
		}
		return nil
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

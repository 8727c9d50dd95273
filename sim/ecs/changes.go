package ecs

import (
	"bytes"
	"slices"
)

// Change is a field that has changed, or a component that has come or gone.
type Change struct {
	Kind   int // its place among [World.Kinds]
	Entity Entity
	Field  int    // for [FieldPath]; 0 for the whole component
	Hash   uint64 // of its new value, the same on every machine
}

// FieldPath returns the dotted path of a [Change]'s field.
func FieldPath(kind Kind, field int) string {
	if field == 0 {
		return kind.Name()
	}
	return kind.info().schema.Path(field - 1)
}

// Watcher tells what has changed in a world, at a cost that does not grow with the world. In each look it compares
// the small stores whole, and one page of all the large ones, which so take turns.
type Watcher struct {
	seen  *World
	looks int
}

// smallStore is the most rows that are compared in every look.
const smallStore = 128

// NewWatcher returns a watcher that has seen a world as it is now.
func NewWatcher(w *World) *Watcher {
	seen := NewWorld(w.kinds)
	seen.CopyFrom(w)
	return &Watcher{seen: seen}
}

// Look reports changes in the order of kind, entity and field. Worlds that went the same way give the same ones.
func (watcher *Watcher) Look(w *World, changed func(Change)) {
	pages := (len(w.generations) + pageSize - 1) / pageSize
	large := 0
	for _, t := range w.tables {
		if t.len() > smallStore {
			large++
		}
	}
	turn := watcher.looks % max(1, large*pages)
	watcher.looks++

	for i, t := range w.tables {
		switch seen := watcher.seen.tables[i]; {
		case t.len() > smallStore:
			if turn >= 0 && turn < pages {
				t.changes(seen, turn, changed)
			}
			turn -= pages
		case t.len() > 0 || seen.len() > 0:
			for page := range pages {
				t.changes(seen, page, changed)
			}
		}
	}
}

// changes reports how a page differs from the same one of another store, and then makes that one like it.
func (s *store) changes(seen *store, number int, changed func(Change)) {
	now, was := s.page(number), seen.page(number)
	if slices.Equal(now.owners, was.owners) && bytes.Equal(now.rows, was.rows) {
		return
	}
	for i, j := 0, 0; i < len(now.owners) || j < len(was.owners); {
		switch {
		case i < len(now.owners) && j < len(was.owners) && now.owners[i] == was.owners[j]:
			// This is only a shortcut: padding may differ between rows that are equal.
			if !bytes.Equal(s.bytes(now, i, i+1), s.bytes(was, j, j+1)) {
				for field, hash := range s.schema().Changes(s.at(now, i), s.at(was, j)) {
					changed(Change{s.place, now.owners[i], field + 1, hash})
				}
			}
			i++
			j++
		case i == len(now.owners) || j < len(was.owners) && was.owners[j].index() <= now.owners[i].index():
			changed(Change{Kind: s.place, Entity: was.owners[j]})
			j++
		default:
			changed(Change{Kind: s.place, Entity: now.owners[i], Hash: s.schema().Hash(s.at(now, i))})
			i++
		}
	}
	seen.rows += len(now.owners) - len(was.owners)
	seen.grow(number + 1)
	seen.pages[number].copyFrom(now)
}

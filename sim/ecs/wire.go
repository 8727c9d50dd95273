package ecs

import "unsafe"

// Wire is a field by which a receiver names a source: one called "when", or one tagged wire:"yes".
type Wire struct {
	Source, Receiver Entity
	Kind             Kind
	Row              int    // of a [List]
	Key              string // dotted, within the component or the row
}

// Receives reports whether a kind has a field that can name a source.
func Receives(kind Kind) bool { return kind.info().schema.HasWires() }

// Wires visits the wires into all components of a kind. The visitor must add and remove none of those.
func (w *World) Wires(kind Kind, visit func(Wire)) {
	if !Receives(kind) || w.table(kind).len() == 0 {
		return
	}
	wire := Wire{Kind: kind}
	t := w.table(kind)
	for page := 0; page*pageSize < len(w.generations); page++ { // With all, the visitor would be allocated.
		for i, e := range t.ownersOn(page) {
			wire.Row++
			if e != wire.Receiver {
				wire.Receiver = e
				wire.Row = 0
			}
			wire.each(t.rowOn(page, i), visit)
		}
	}
}

// WiresInto is [World.Wires] for one entity.
func (w *World) WiresInto(e Entity, kind Kind, visit func(Wire)) {
	t := w.table(kind)
	for row := range t.count(e) {
		wire := Wire{Receiver: e, Kind: kind, Row: row}
		wire.each(t.row(e, row), visit)
	}
}

func (wire *Wire) each(row unsafe.Pointer, visit func(Wire)) {
	wire.Kind.info().schema.Wires(row, func(key string, source uint64) {
		wire.Key = key
		wire.Source = Entity(source)
		visit(*wire)
	})
}

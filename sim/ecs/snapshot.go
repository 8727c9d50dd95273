package ecs

import (
	"encoding/binary"
	"errors"
	"fmt"

	"tumbledown/sim/internal/schema"
)

// Link is a field of a component that refers to something outside it.
type Link = schema.Link

var errCut = errors.New("it is cut short")

// AppendSnapshot appends all that w holds, as bytes from which [World.Restore] makes it again on any machine.
func (w *World) AppendSnapshot(b []byte) []byte {
	b = w.appendIndexes(b)
	for _, kind := range w.kinds {
		t := w.table(kind)
		b = binary.LittleEndian.AppendUint32(b, uint32(t.len()))
		for owner, row := range t.all() {
			b = kind.info().schema.Append(binary.LittleEndian.AppendUint32(b, owner.index()), row)
		}
	}
	return b
}

// AppendLayout appends a description of a kind's part of a snapshot, which differs if that does.
func AppendLayout(b []byte, kind Kind) []byte { return kind.info().schema.AppendLayout(b) }

// Restore fills an empty world from the start of a snapshot, which may come from anywhere, and returns the
// rest. It checks all but what references lead to. If it is strict, numbers must be within their limits.
func (w *World) Restore(b []byte, strict bool) (rest []byte, err error) {
	for _, list := range [...]*[]uint32{&w.generations, &w.free} {
		var rows [][]byte
		if rows, b, err = cutRows(b, 4); err != nil {
			return nil, err
		}
		for _, row := range rows {
			*list = append(*list, binary.LittleEndian.Uint32(row))
		}
	}
	if !w.freeListIsWhole() {
		return nil, errors.New("its free entities cannot be")
	}
	for _, kind := range w.kinds {
		if b, err = w.restoreTable(kind, b, strict); err != nil {
			return nil, err
		}
	}
	return b, nil
}

// cutRows takes a count, and that many rows of a size.
func cutRows(b []byte, size int) (rows [][]byte, rest []byte, err error) {
	if len(b) < 4 || uint64(binary.LittleEndian.Uint32(b))*uint64(size) > uint64(len(b)-4) {
		return nil, nil, errCut
	}
	rows, rest = make([][]byte, binary.LittleEndian.Uint32(b)), b[4:]
	for i := range rows {
		rows[i] = rest[:size]
		rest = rest[size:]
	}
	return rows, rest, nil
}

func (w *World) freeListIsWhole() bool {
	listed := make([]bool, len(w.generations))
	for _, index := range w.free {
		if index >= uint32(len(listed)) || listed[index] {
			return false
		}
		listed[index] = true
	}
	for index, generation := range w.generations {
		if listed[index] != (generation&1 == 0) {
			return false
		}
	}
	return true
}

func (w *World) restoreTable(kind Kind, b []byte, strict bool) ([]byte, error) {
	t, info := w.table(kind), kind.info()
	rows, rest, err := cutRows(b, 4+info.schema.Size())
	least := uint32(0)
	for i := 0; err == nil && i < len(rows); i++ {
		index := binary.LittleEndian.Uint32(rows[i])
		if index < least || index >= uint32(len(w.generations)) || w.generations[index]&1 == 0 {
			return nil, fmt.Errorf("its owner of a %s cannot be", kind.Name())
		}
		least = index
		if !info.list {
			least++
		}
		err = info.schema.Restore(t.add(entityAt(index, w.generations[index])), rows[i][4:], strict)
	}
	return rest, err
}

// Links visits every reference in every component.
func (w *World) Links(visit func(Link)) {
	for _, kind := range w.kinds {
		for _, row := range w.table(kind).all() {
			kind.info().schema.Links(row, visit)
		}
	}
}

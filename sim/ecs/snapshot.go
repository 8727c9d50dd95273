package ecs

import (
	"encoding/binary"
	"errors"
	"fmt"

	"tumbledown/sim/cursor"
	"tumbledown/sim/internal/schema"
)

// Link is a field of a component that refers to something outside it.
type Link = schema.Link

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

// Restore fills an empty world from its part of a snapshot, which may come from anywhere.
// It checks all but what references lead to. If it is strict, numbers must be within their limits.
func (w *World) Restore(in *cursor.Reader, strict bool) error {
	for _, list := range [...]*[]uint32{&w.generations, &w.free} {
		for range readRowCount(in, 4) {
			*list = append(*list, in.Uint32())
		}
	}
	if !w.freeListIsWhole() {
		in.Fail(errors.New("its free entities cannot be"))
	}
	for _, kind := range w.kinds {
		if err := w.restoreTable(kind, in, strict); err != nil {
			return err
		}
	}
	return in.Err()
}

// readRowCount reads how many rows of a size follow.
func readRowCount(in *cursor.Reader, size int) uint32 {
	rows := in.Uint32()
	if uint64(rows)*uint64(size) > uint64(in.Len()) {
		in.Fail(cursor.ErrShort)
		return 0
	}
	return rows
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

func (w *World) restoreTable(kind Kind, in *cursor.Reader, strict bool) error {
	t, info := w.table(kind), kind.info()
	least := uint32(0)
	for range readRowCount(in, 4+info.schema.Size()) {
		index := in.Uint32()
		if index < least || index >= uint32(len(w.generations)) || w.generations[index]&1 == 0 {
			return fmt.Errorf("its owner of a %s cannot be", kind.Name())
		}
		least = index
		if !info.list {
			least++
		}
		if err := info.schema.Restore(t.add(entityAt(index, w.generations[index])), in, strict); err != nil {
			return err
		}
	}
	return in.Err()
}

// Links visits every reference in every component.
func (w *World) Links(visit func(Link)) {
	for _, kind := range w.kinds {
		for _, row := range w.table(kind).all() {
			kind.info().schema.Links(row, visit)
		}
	}
}

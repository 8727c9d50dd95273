package schema

import (
	"slices"
	"strconv"
	"strings"
	"unsafe"
)

// wire is a field that names a source, or a list of them, placed from the start of the whole struct.
type wire struct {
	key    string // dotted
	offset uintptr
	count  int
	flags  []uintptr // of the optionals that it is in
}

func (t *Type) addWires(f *Field, path string, offset uintptr, flags []uintptr) {
	if f.Optional {
		flags = append(slices.Clip(flags), offset+f.setOffset)
	}
	if f.Wire {
		t.wires = append(t.wires, wire{strings.TrimPrefix(path, "."), offset, f.count, flags})
	} else if f.Kind == List {
		for i := range f.count {
			t.addWires(f.item, path+"."+strconv.Itoa(i), offset+uintptr(i)*f.width, flags)
		}
	}
	for i := range f.fields {
		t.addWires(&f.fields[i], path+"."+f.fields[i].Name, offset+f.fields[i].offset, flags)
	}
}

// HasWires reports whether any field can name a source.
func (t *Type) HasWires() bool { return len(t.wires) > 0 }

// Wires visits the sources that a value names, each with its dotted key.
func (t *Type) Wires(p unsafe.Pointer, visit func(key string, source uint64)) {
	unset := func(flag uintptr) bool { return !*(*bool)(unsafe.Add(p, flag)) }
	for i := range t.wires {
		w := &t.wires[i]
		if slices.ContainsFunc(w.flags, unset) {
			continue
		}
		for _, source := range unsafe.Slice((*uint64)(unsafe.Add(p, w.offset)), w.count) {
			if source == 0 {
				break
			}
			visit(w.key, source)
		}
	}
}

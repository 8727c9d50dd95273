package schema

import (
	"encoding/binary"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unsafe"

	"tumbledown/internal/jsontree"
)

// Type is the schema of a struct. Its methods take a pointer to a value of that struct.
type Type struct {
	Field
	leaves []leaf
	runs   []run // the leaves' bytes, with neighbours joined
	wires  []wire
}

// leaf is a field that is no group, placed from the start of the whole struct.
type leaf struct {
	path          string
	offset, width uintptr
	count         int
	target        string
	field         *Field // nil for an optional's flag
}

// run is bytes of a struct that have no padding among them.
type run struct{ from, to uintptr }

// Of reads the schema of a struct that files call name.
func Of(t reflect.Type, name, help string) *Type {
	root := &Type{Field: describeStruct(t)}
	root.Name = name
	root.Help = help
	root.Editable = true
	root.addLeaves(&root.Field, name, 0)
	root.addWires(&root.Field, "", 0, nil)
	return root
}

// Switches returns the schema of an array of bools, all true by default, whose
// elements take their names and help from fields.
func Switches(name, help string, fields []Field) *Type {
	root := &Type{Field: Field{Name: name, Help: help, Kind: Group, Editable: true}}
	on := &jsontree.Value{Kind: jsontree.Bool, Text: "true"}
	for i, field := range fields {
		root.keys = append(root.keys, field.Name)
		root.fields = append(root.fields, Field{
			Name: field.Name, Help: field.Help, Kind: Bool, Editable: true,
			offset: uintptr(i), width: 1, count: 1, defaultsTo: on,
		})
	}
	root.addLeaves(&root.Field, name, 0)
	return root
}

func (t *Type) addLeaves(f *Field, path string, offset uintptr) {
	if f.Optional {
		t.addLeaf(leaf{path: path, offset: offset + f.setOffset, width: 1, count: 1})
	}
	if f.Kind == List {
		for i := range f.count {
			t.addLeaves(f.item, path+"."+strconv.Itoa(i), offset+uintptr(i)*f.width)
		}
	} else if f.Kind != Group {
		t.addLeaf(leaf{path, offset, f.width, f.count, f.Target, f})
	}
	for i := range f.fields {
		t.addLeaves(&f.fields[i], path+"."+f.fields[i].Name, offset+f.fields[i].offset)
	}
}

func (t *Type) addLeaf(l leaf) {
	t.leaves = append(t.leaves, l)
	end := l.offset + uintptr(l.count)*l.width
	if last := len(t.runs) - 1; last >= 0 && t.runs[last].to == l.offset {
		t.runs[last].to = end
	} else {
		t.runs = append(t.runs, run{l.offset, end})
	}
}

var littleEndian = binary.NativeEndian.Uint16([]byte{1, 0}) == 1

// Append appends a value's fields in little-endian order, with no padding.
func (t *Type) Append(b []byte, p unsafe.Pointer) []byte {
	if littleEndian {
		for _, r := range t.runs {
			b = append(b, unsafe.Slice((*byte)(unsafe.Add(p, r.from)), r.to-r.from)...)
		}
		return b
	}
	for i := range t.leaves {
		b = t.leaves[i].append(b, p)
	}
	return b
}

// Walk yields the same bytes as [Type.Append], field by field, with each one's dotted path.
func (t *Type) Walk(p unsafe.Pointer, buffer []byte, yield func(path string, bits []byte)) {
	for i := range t.leaves {
		yield(t.leaves[i].path, t.leaves[i].append(buffer[:0], p))
	}
}

// References returns the offsets of the fields that refer to a target.
func (t *Type) References(target string) (offsets []uintptr) {
	for _, l := range t.leaves {
		if l.target == target {
			offsets = append(offsets, l.offset)
		}
	}
	return offsets
}

// Paths returns the dotted paths of those fields, without the indexes of lists.
func (t *Type) Paths(target string) (paths []string) {
	for _, l := range t.leaves {
		if l.target == target {
			keys := slices.DeleteFunc(strings.Split(l.path, "."), func(key string) bool { return key[0] <= '9' })
			paths = append(paths, strings.Join(keys, "."))
		}
	}
	return paths
}

func (l *leaf) append(b []byte, p unsafe.Pointer) []byte {
	for i := range l.count {
		number := load(unsafe.Add(p, l.offset+uintptr(i)*l.width), l.width)
		b = binary.LittleEndian.AppendUint64(b, number)[:len(b)+int(l.width)]
	}
	return b
}

func load(p unsafe.Pointer, width uintptr) uint64 {
	switch width {
	case 1:
		return uint64(*(*uint8)(p))
	case 2:
		return uint64(*(*uint16)(p))
	case 4:
		return uint64(*(*uint32)(p))
	}
	return *(*uint64)(p)
}

func store(p unsafe.Pointer, width uintptr, number uint64) {
	switch width {
	case 1:
		*(*uint8)(p) = uint8(number)
	case 2:
		*(*uint16)(p) = uint16(number)
	case 4:
		*(*uint32)(p) = uint32(number)
	default:
		*(*uint64)(p) = number
	}
}

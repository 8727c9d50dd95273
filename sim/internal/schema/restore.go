package schema

import (
	"encoding/binary"
	"fmt"
	"math"
	"unsafe"

	"tumbledown/sim/cursor"
)

// Size returns how many bytes [Type.Append] appends.
func (t *Type) Size() (size int) {
	for _, l := range t.leaves {
		size += l.count * int(l.width)
	}
	return size
}

// AppendLayout appends a description of what [Type.Append] writes, which differs if that does.
func (t *Type) AppendLayout(b []byte) []byte {
	b = append(b, t.Name...)
	for _, l := range t.leaves {
		b = fmt.Appendf(b, " %s %d×%d %s", l.path, l.count, l.width, l.target)
		if l.field != nil {
			b = fmt.Append(b, l.field.Kind, l.field.Words)
		}
	}
	return append(b, '\n')
}

// Restore undoes [Type.Append], from [Type.Size] bytes, and refuses a value that its field cannot hold.
// If it is strict, numbers that can be authored must also be within their limits.
func (t *Type) Restore(p unsafe.Pointer, in *cursor.Reader, strict bool) error {
	for _, l := range t.leaves {
		for i := range l.count {
			var word [8]byte
			copy(word[:], in.Take(int(l.width)))
			number := binary.LittleEndian.Uint64(word[:])
			if !l.field.canHold(number, strict) {
				return fmt.Errorf("its %s cannot be", l.path)
			}
			store(unsafe.Add(p, l.offset+uintptr(i)*l.width), l.width, number)
		}
	}
	return in.Err()
}

func (f *Field) canHold(number uint64, strict bool) bool {
	switch {
	case f == nil || f.Kind == Bool:
		return number <= 1
	case f.Kind == Enum:
		return number < uint64(len(f.Words))
	case f.Kind == Number || f.Kind == Numbers:
		x := math.Float32frombits(uint32(number))
		if strict && f.Editable && f.defaultsTo != nil && !f.Optional {
			return f.limit.holds(x)
		}
		return !math.IsNaN(float64(x))
	}
	return true
}

// Link is a field that refers to something outside its value.
type Link struct {
	Path, Target string
	ID           uint64
	Needed       bool // files cannot leave it null
}

// Links visits the references of a value.
func (t *Type) Links(p unsafe.Pointer, visit func(Link)) {
	for _, l := range t.leaves {
		if l.target != "" {
			visit(Link{l.path, l.target, load(unsafe.Add(p, l.offset), l.width), l.field.defaultsTo != nil})
		}
	}
}

package schema

import (
	"iter"
	"unsafe"
)

// Changes yields the number and the new hash of each field in which a value differs from an older one.
func (t *Type) Changes(now, was unsafe.Pointer) iter.Seq2[int, uint64] {
	return func(yield func(int, uint64) bool) {
		for i := range t.leaves {
			l := &t.leaves[i]
			if l.differs(now, was) && !yield(i, l.hash(0, now)) {
				return
			}
		}
	}
}

// Hash returns a hash of a value's fields, which is the same on every machine.
func (t *Type) Hash(p unsafe.Pointer) uint64 {
	var hash uint64
	for i := range t.leaves {
		hash = t.leaves[i].hash(hash, p)
	}
	return hash
}

// Path returns the dotted path of a field that [Type.Changes] numbers, or the type's name if there is no such field.
func (t *Type) Path(field int) string {
	if field >= len(t.leaves) {
		return t.Name
	}
	return t.leaves[field].path
}

func (l *leaf) differs(a, b unsafe.Pointer) bool {
	for i := range uintptr(l.count) {
		at := l.offset + i*l.width
		if load(unsafe.Add(a, at), l.width) != load(unsafe.Add(b, at), l.width) {
			return true
		}
	}
	return false
}

func (l *leaf) hash(hash uint64, p unsafe.Pointer) uint64 {
	for i := range uintptr(l.count) {
		hash = Mix(hash, load(unsafe.Add(p, l.offset+i*l.width), l.width))
	}
	return hash
}

// Mix adds a number to a running hash. A change of one number always changes the result, most of all its top bits.
func Mix(hash, number uint64) uint64 {
	const odd = 0x9e3779b97f4a7c15 // 2⁶⁴ over the golden ratio
	return ((hash ^ hash>>32 ^ number) + 1) * odd
}

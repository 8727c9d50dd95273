package schema

import (
	"slices"
	"unsafe"

	"tumbledown/internal/jsontree"
)

// Names turns references into the names that files and the inspector use, and back.
type Names interface {
	Name(target string, id uint64) string
	Find(target, name string) (uint64, error)
}

// Reset gives the fields of a zero value their defaults.
func (f *Field) Reset(p unsafe.Pointer, names Names) error {
	for i := range f.fields {
		if err := f.fields[i].Reset(unsafe.Add(p, f.fields[i].offset), names); err != nil {
			return err
		}
	}
	if f.defaultsTo == nil {
		return nil
	}
	return f.Decode(p, f.defaultsTo, names)
}

// Decode merges JSON over a value, key by key. On an error the value may be partly changed.
func (f *Field) Decode(p unsafe.Pointer, v *jsontree.Value, names Names) error {
	if f.Optional {
		*(*bool)(unsafe.Add(p, f.setOffset)) = v.Kind != jsontree.Null
		if v.Kind == jsontree.Null {
			return nil
		}
	}
	switch f.Kind {
	case Group:
		return f.decodeGroup(p, v, names)
	case List:
		return f.decodeList(p, v, names)
	case Number, Numbers:
		return f.decodeNumbers(unsafe.Slice((*float32)(p), f.count), v)
	}
	number, err := f.decodeWhole(v, names)
	store(p, f.width, number)
	return err
}

func (f *Field) decodeGroup(p unsafe.Pointer, v *jsontree.Value, names Names) error {
	for _, state := range f.fields[len(f.keys):] {
		if member := v.Member(state.Name); member != nil && !state.hidden {
			return member.Errorf("%s.%s is kept by the simulation, and cannot be set", f.Name, state.Name)
		}
	}
	members, err := v.Members(f.Name+" key", f.keys...)
	for i := 0; err == nil && i < len(members); i++ {
		if members[i] != nil {
			err = f.fields[i].Decode(unsafe.Add(p, f.fields[i].offset), members[i], names)
		}
	}
	return err
}

func (f *Field) decodeNumbers(numbers []float32, v *jsontree.Value) (err error) {
	what := "numbers "
	if f.Kind == Number {
		what = ""
		numbers[0], err = v.Float()
	} else {
		err = v.Floats(numbers)
	}
	if err == nil && slices.ContainsFunc(numbers, func(n float32) bool { return !f.limit.holds(n) }) {
		return v.Want(what + f.limit.String())
	}
	return err
}

func (f *Field) decodeWhole(v *jsontree.Value, names Names) (uint64, error) {
	switch f.Kind {
	case Bool:
		on, err := v.Bool()
		if on {
			return 1, nil
		}
		return 0, err
	case Enum:
		index, err := v.Word(f.Name, f.Words)
		return uint64(index), err
	case Integer:
		number, err := v.Int(f.integerRange())
		return uint64(number), err
	}
	if v.Kind == jsontree.Null && f.defaultsTo == nil {
		return 0, nil
	}
	name, err := v.Str()
	if err != nil {
		return 0, err
	}
	id, err := names.Find(f.Target, name)
	if err != nil {
		return 0, v.Errorf("%s: %w", f.Name, err)
	}
	return id, nil
}

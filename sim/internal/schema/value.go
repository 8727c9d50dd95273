package schema

import (
	"slices"
	"strconv"
	"unsafe"

	"tumbledown/internal/jsontree"
)

// Value is a copy of a field's contents, as the inspector and --watch show it.
type Value struct {
	*Field
	Null    bool      // an optional that is not set, or a reference to nothing
	Whole   int64     // of a Bool, an Integer or an Enum
	Numbers []float32 // of a Number or Numbers
	Text    string    // of an Enum or a Reference
	Items   []Value   // of a Group or a List
}

// Read copies a value out.
func (f *Field) Read(p unsafe.Pointer, names Names) Value {
	v := Value{Field: f, Null: f.Optional && !*(*bool)(unsafe.Add(p, f.setOffset))}
	switch f.Kind {
	case Group:
		for i := range f.fields {
			if field := &f.fields[i]; !field.hidden {
				v.Items = append(v.Items, field.Read(unsafe.Add(p, field.offset), names))
			}
		}
	case List:
		v.Items = f.readList(p, names)
	case Number, Numbers:
		v.Numbers = slices.Clone(unsafe.Slice((*float32)(p), f.count))
	case Reference:
		v.Text = names.Name(f.Target, load(p, f.width))
		v.Null = v.Text == ""
	default:
		v.Whole = int64(load(p, f.width))
		if spare := 64 - 8*f.width; f.signed {
			v.Whole = v.Whole << spare >> spare
		}
		if f.Kind == Enum {
			v.Text = f.Words[v.Whole]
		}
	}
	return v
}

// MarshalJSON writes v in the form that a level would give it.
func (v Value) MarshalJSON() ([]byte, error) { return v.appendJSON(nil), nil }

func (v Value) appendJSON(b []byte) []byte {
	switch {
	case v.Null:
		return append(b, "null"...)
	case v.Kind == Bool:
		return strconv.AppendBool(b, v.Whole != 0)
	case v.Kind == Integer:
		return strconv.AppendInt(b, v.Whole, 10)
	case v.Kind == Number:
		return append(b, plain(v.Numbers[0])...)
	case v.Kind == Numbers:
		return appendEach(b, "[]", v.Numbers, func(n float32, b []byte) []byte { return append(b, plain(n)...) })
	case v.Kind == List:
		return appendEach(b, "[]", v.Items, Value.appendJSON)
	case v.Kind == Group:
		return appendEach(b, "{}", v.Items, func(item Value, b []byte) []byte {
			return item.appendJSON(append(b, jsontree.Encode(item.Name)+":"...))
		})
	}
	return append(b, jsontree.Encode(v.Text)...)
}

func appendEach[T any](b []byte, brackets string, items []T, appendOne func(T, []byte) []byte) []byte {
	b = append(b, brackets[0])
	for i, item := range items {
		if i > 0 {
			b = append(b, ',')
		}
		b = appendOne(item, b)
	}
	return append(b, brackets[1])
}

// plain writes the shortest decimal that reads back as number. Adding zero drops the sign of −0.
func plain(number float32) string { return strconv.FormatFloat(float64(number+0), 'f', -1, 32) }

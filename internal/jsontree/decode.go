package jsontree

import (
	"bytes"
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"

	"tumbledown/internal/problem"
)

// maxParts limits the lists and objects of a text that is decoded, since structs are far larger than their text.
const maxParts = 4_000_000

var errTooManyParts = fmt.Errorf("JSON is past the limit of %d million objects and lists", maxParts/1_000_000)

// Decodable returns a copy of a text that is fit for encoding/json, with the same lines. It has no comments or trailing
// commas, and whole numbers are spelled plainly, since the decoder takes neither 1.0 nor 1e0 for an int.
// The error is for a text past the limits; mistakes of syntax are left for the decoder to find.
func Decodable(source Source) ([]byte, error) {
	text := standardize(source.Text)
	var plain []byte // the text as far as copied, if any of that has changed
	var depth, parts, copied int
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"':
			i += stringLength(view(text[i+1:])) + 1
		case closes(c):
			depth--
		case opens(c):
			depth++
			parts++
			if depth > MaxDepth {
				return nil, source.At(i).Errorf("JSON is nested past the limit of %d deep", MaxDepth)
			}
			if parts > maxParts {
				return nil, source.At(i).Wrap(errTooManyParts)
			}
		case c >= '0' && c <= '9':
			start := i
			for i+1 < len(text) && strings.IndexByte("0123456789.eE+-", text[i+1]) >= 0 {
				i++
			}
			if whole, ok := wholeInDisguise(text[start : i+1]); ok {
				plain = strconv.AppendInt(append(plain, text[copied:start]...), whole, 10)
				copied = i + 1
			}
		}
	}
	if plain == nil {
		return text, nil
	}
	return append(plain, text[copied:]...), nil
}

func wholeInDisguise(number []byte) (int64, bool) {
	if !bytes.ContainsAny(number, ".eE") {
		return 0, false
	}
	value, err := strconv.ParseFloat(string(number), 64)
	if err != nil || value != math.Floor(value) || value > math.MaxUint32 {
		return 0, false
	}
	return int64(value), true
}

// Fault is the innermost value that a decoder refuses even when it stands alone in its place.
type Fault struct {
	Steps []Step // that lead to it
	Line  int
	Err   error
}

// Step leads into an object by a key, or into a list by an index.
type Step struct {
	Key   string
	Index int // −1 in an object
}

// FindFault narrows down why decode refuses a text from [Decodable] whose syntax is good. The decoder's own errors
// have no place, or that in some part which it decoded by itself.
func FindFault(plain []byte, decode func([]byte) error) Fault {
	root := rootOf(plain, problem.Place{Line: 1})
	fault := Fault{Line: int(root.line), Err: decode(plain)}
	fault.narrow(root, func(text string) error { return decode([]byte(text)) })
	return fault
}

// narrow goes on into v. Try decodes a document that has nothing but the given JSON in v's place.
func (f *Fault) narrow(v *Value, try func(string) error) {
	text := v.origin.text
	within := func(item string) error { return try(text[v.start:v.start+1] + item + text[v.end-1:v.end]) }
	if !v.unread || within("") != nil { // Whatever it holds, it is the wrong kind of thing.
		return
	}
	index := -1
	for item := range v.unreadItems() {
		if v.Kind == List {
			index++
		}
		if err := within(text[item.head:item.end]); err != nil {
			*f = Fault{append(f.Steps, Step{item.Key, index}), int(item.line), err}
			f.narrow(&item, func(value string) error { return within(text[item.head:item.start] + value) })
			return
		}
	}
}

// Explain rewords an error of encoding/json for someone who knows the file, and not the Go types.
func Explain(err error) error {
	if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("want %s, got %s", describeType(mistyped.Type), mistyped.Value)
	}
	return errors.New(strings.TrimPrefix(err.Error(), "json: "))
}

func describeType(t reflect.Type) string {
	if reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextUnmarshaler]()) {
		return "a string"
	}
	switch t.Kind() {
	case reflect.Pointer:
		return describeType(t.Elem())
	case reflect.Struct, reflect.Map:
		return "an object"
	case reflect.Slice, reflect.Array:
		return "a list"
	case reflect.String:
		return "a string"
	case reflect.Bool:
		return "true or false"
	case reflect.Float32, reflect.Float64:
		return "a finite number"
	default:
		return "a whole number"
	}
}

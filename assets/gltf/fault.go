package gltf

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
)

// A suspect is a JSON value that fails to decode even when it is alone in its place in a document.
// The library decodes many parts by themselves, so the offsets in its errors are not the file's; the
// place of a fault is found by narrowing instead.
type suspect struct {
	before, after string // the JSON that leads to the value's place and closes it
	value         []byte
	offset        int
	path          string
	err           error
}

// narrow returns the innermost value of s that fails by itself.
func (s suspect) narrow() suspect {
	decoder := json.NewDecoder(bytes.NewReader(s.value))
	opening, _ := decoder.Token() // the syntax is known to be good
	if opening != json.Delim('{') && opening != json.Delim('[') {
		return s
	}
	for i := 0; decoder.More(); i++ {
		inner := suspect{before: s.before + "[", after: "]" + s.after, path: fmt.Sprintf("%s[%d]", s.path, i)}
		if opening == json.Delim('{') {
			key, _ := decoder.Token()
			quoted, _ := json.Marshal(key)
			inner = suspect{
				before: s.before + "{" + string(quoted) + ":", after: "}" + s.after,
				path: fmt.Sprintf("%s.%s", s.path, key),
			}
		}
		if i == 0 && inner.check([]byte("null")) != nil {
			return s // whatever it holds, it is the wrong kind of thing
		}
		var value json.RawMessage
		if decoder.Decode(&value) != nil {
			return s
		}
		inner.err = inner.check(value)
		if inner.err != nil {
			inner.value = value
			inner.offset = s.offset + int(decoder.InputOffset()) - len(value)
			return inner.narrow()
		}
	}
	return s
}

func (s suspect) check(value []byte) error {
	return json.Unmarshal([]byte(s.before+string(value)+s.after), new(document))
}

func (s suspect) cause() string {
	place := strings.TrimPrefix(s.path, ".")
	if place == "" {
		place = "the file"
	}
	if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](s.err); ok {
		return fmt.Sprintf("%s: want %s, got %s", place, describe(mistyped.Type), mistyped.Value)
	}
	return fmt.Sprintf("%s: %v", place, s.err)
}

func describe(t reflect.Type) string {
	switch t.Kind() {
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

package model

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/qmuntal/gltf"
)

// A document is glTF's JSON. It has nodes of its own, because the library's lose the text of their
// extras and take a vector of the wrong length, and extensions of its own, so that a fault in one has a line.
type document struct {
	gltf.Document
	Nodes      []*node `json:"nodes"`
	Extensions struct {
		Lights  struct{ Lights []*light }                     `json:"KHR_lights_punctual"`
		Shapes  struct{ Shapes []*shape }                     `json:"KHR_implicit_shapes"`
		Physics struct{ PhysicsMaterials []*physicsMaterial } `json:"KHR_physics_rigid_bodies"`
	} `json:"extensions"`
}

type node struct {
	Name                                          string
	Children                                      []int
	Mesh, Skin                                    *int
	Translation, Rotation, Scale, Matrix, Weights []float32
	Extras                                        json.RawMessage
	Extensions                                    struct {
		Light   struct{ Light *int } `json:"KHR_lights_punctual"`
		Physics nodePhysics          `json:"KHR_physics_rigid_bodies"`
	}
}

type jsonError struct {
	line  int
	cause string
}

func (e *jsonError) Error() string { return e.cause }

func errorAt(text []byte, offset int, cause string) error {
	return &jsonError{1 + bytes.Count(text[:min(offset, len(text))], []byte("\n")), cause}
}

func parse(text []byte) (*document, error) {
	text = bytes.TrimPrefix(text, []byte("\ufeff"))
	if offset, ok := tooDeep(text); ok {
		return nil, errorAt(text, offset, fmt.Sprintf("JSON is nested past the limit of %d deep", maxJSONDepth))
	}
	doc := new(document)
	err := json.Unmarshal(text, doc)
	if err == nil {
		return doc, nil
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, errorAt(text, max(int(syntax.Offset)-1, 0), "not valid glTF: "+syntax.Error())
	}
	fault := suspect{value: text, err: err}.narrow()
	return nil, errorAt(text, fault.offset, fault.cause())
}

// tooDeep finds the first bracket past the limit on nesting.
func tooDeep(text []byte) (offset int, found bool) {
	depth, quoted := 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"':
			quoted = !quoted
		case quoted && c == '\\':
			i++
		case quoted:
		case c == '}' || c == ']':
			depth--
		case c == '{' || c == '[':
			if depth++; depth > maxJSONDepth {
				return i, true
			}
		}
	}
	return 0, false
}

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
			inner = suspect{before: s.before + "{" + string(quoted) + ":", after: "}" + s.after, path: fmt.Sprintf("%s.%s", s.path, key)}
		}
		if i == 0 && inner.check([]byte("null")) != nil {
			return s // whatever it holds, it is the wrong kind of thing
		}
		var value json.RawMessage
		if decoder.Decode(&value) != nil {
			return s
		}
		if inner.err = inner.check(value); inner.err != nil {
			inner.value, inner.offset = value, s.offset+int(decoder.InputOffset())-len(value)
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

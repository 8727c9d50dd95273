package gltf

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"tumbledown/internal/jsontree"
)

// explain says which part of a document is wrong, as in nodes[2].mesh, and how.
func explain(fault jsontree.Fault) error {
	path := ""
	for _, step := range fault.Steps {
		if step.Index < 0 {
			path += "." + step.Key
		} else {
			path += fmt.Sprintf("[%d]", step.Index)
		}
	}
	path = cmp.Or(strings.TrimPrefix(path, "."), "the file")
	if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](fault.Err); ok {
		return fmt.Errorf("%s: want %s, got %s", path, describe(mistyped.Type), mistyped.Value)
	}
	return fmt.Errorf("%s: %w", path, fault.Err)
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

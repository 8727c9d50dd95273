package jsontree

import (
	"encoding/json"
	"strconv"
	"strings"

	"tumbledown/internal/problem"
)

// Path leads to a value, by keys in any letter case and by indexes.
type Path []string

// Of is [Skim] for text that has been checked before, such as one that is being edited. It is nil if that is not JSON.
func Of(text string) *Value {
	plain := standardize([]byte(text))
	if !json.Valid(plain) {
		return nil
	}
	return rootOf(plain, problem.Place{})
}

// Get returns the JSON at a path, or nothing.
func Get(text string, path Path) string { return Of(text).Find(path...).In(text) }

// Span returns the offsets of v's first byte and of the one after its last, in the text that it was read from.
func (v *Value) Span() (start, end int) { return int(v.start), int(v.end) }

// In returns v as it is typed in the text that it was read from, or nothing for nil.
func (v *Value) In(text string) string {
	if v == nil {
		return ""
	}
	return text[v.start:v.end]
}

// Find returns the value at a path, or nil.
func (v *Value) Find(path ...string) *Value {
	if found, rest := v.descend(path); len(rest) == 0 {
		return found
	}
	return nil
}

// StringAt returns the string at a path, or nothing.
func (v *Value) StringAt(path ...string) string {
	if found := v.Find(path...); found != nil && found.Kind == String {
		return strings.Clone(found.Text)
	}
	return ""
}

// descend follows a path as far as it goes, and returns the rest of it.
func (v *Value) descend(path Path) (*Value, Path) {
	for ; v != nil && len(path) > 0; path = path[1:] {
		v = v.Open()
		i := v.indexOf(path[0])
		if i < 0 {
			break
		}
		v = &v.Items[i]
	}
	return v, path
}

// indexOf prefers the key that is spelled exactly, since the names of nodes may differ only in case.
func (v *Value) indexOf(key string) int {
	found := -1
	for i := range v.Items {
		have := v.keyAt(i)
		if have == key {
			return i
		}
		if found < 0 && strings.EqualFold(have, key) {
			found = i
		}
	}
	return found
}

func (v *Value) keyAt(i int) string {
	if v.Kind == Object {
		return v.Items[i].Key
	}
	return strconv.Itoa(i)
}

// EachString visits every string in v but the keys, in order. The path is good only during the call.
func (v *Value) EachString(visit func(Path, *Value)) {
	if v != nil {
		v.eachString(make(Path, 0, 8), visit)
	}
}

func (v *Value) eachString(path Path, visit func(Path, *Value)) {
	if v.Kind == String {
		visit(path, v)
	}
	v = v.Open()
	for i := range v.Items {
		if v.Items[i].Kind != Number {
			v.Items[i].eachString(append(path, v.keyAt(i)), visit)
		}
	}
}

// Package jsonedit changes one value in JSON that a person wrote, and leaves every other byte
// as it was: comments, order, spacing and trailing commas. It imports no other part of the project.
//
// All text that it is given must be valid, and of a depth that has been checked.
package jsonedit

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"
)

// Path leads to a value, by keys in any letter case and by indexes. An index past the end appends.
type Path []string

// order is where a new key goes among these others. Any other goes last.
var order = []string{
	"format", "name", "prefab", "position", "rotation", "scale", "settings",
	"configs", "components", "nodes", "entities",
}

// Parse returns the tree of text.
func Parse(text string) *hujson.Value {
	v, _ := hujson.Parse([]byte(text + "\n")) // It wants even the last comment to end in a newline.
	return &v
}

func count(v *hujson.Value) int {
	switch container := v.Value.(type) {
	case *hujson.Object:
		return len(container.Members)
	case *hujson.Array:
		return len(container.Elements)
	}
	return 0
}

// bounds returns a member's key and value, or an element twice.
func bounds(v *hujson.Value, i int) (first, last *hujson.Value) {
	if object, ok := v.Value.(*hujson.Object); ok {
		return &object.Members[i].Name, &object.Members[i].Value
	}
	element := &v.Value.(*hujson.Array).Elements[i]
	return element, element
}

func keyAt(v *hujson.Value, i int) string {
	if object, ok := v.Value.(*hujson.Object); ok {
		return StringOf(&object.Members[i].Name)
	}
	return strconv.Itoa(i)
}

// indexOf prefers the key that is spelled exactly, since the names of nodes may differ only in case.
func indexOf(v *hujson.Value, key string) int {
	found := -1
	for i := range count(v) {
		if have := keyAt(v, i); have == key {
			return i
		} else if found < 0 && strings.EqualFold(have, key) {
			found = i
		}
	}
	return found
}

// descend follows a path as far as it goes, and returns the rest of it.
func descend(v *hujson.Value, path Path) (*hujson.Value, Path) {
	for ; len(path) > 0; path = path[1:] {
		i := indexOf(v, path[0])
		if i < 0 {
			break
		}
		_, v = bounds(v, i)
	}
	return v, path
}

// Find returns the value at a path, or nil.
func Find(v *hujson.Value, path ...string) *hujson.Value {
	if found, rest := descend(v, path); len(rest) == 0 {
		return found
	}
	return nil
}

// Get returns the JSON at a path, or nothing.
func Get(text string, path Path) string { return Source(text, Find(Parse(text), path...)) }

// Source returns the part of text that v was parsed from, or nothing for nil.
func Source(text string, v *hujson.Value) string {
	if v == nil {
		return ""
	}
	return text[v.StartOffset:v.EndOffset]
}

// StringOf returns the string that v is, or nothing.
func StringOf(v *hujson.Value) string {
	if v == nil || v.Value.Kind() != '"' {
		return ""
	}
	literal := v.Value.(hujson.Literal)
	if !slices.Contains(literal, '\\') {
		return string(literal[1 : len(literal)-1])
	}
	return literal.String()
}

// Quote returns text as a JSON string.
func Quote(text string) string { return string(hujson.String(text)) }

// Spaced returns JSON on one line, with a space after each comma and colon.
func Spaced(text string) string { return spaced(Parse(text)) }

func spaced(v *hujson.Value) string {
	if literal, ok := v.Value.(hujson.Literal); ok {
		return string(literal)
	}
	parts := make([]string, count(v))
	for i := range parts {
		key, value := bounds(v, i)
		parts[i] = spaced(value)
		if key != value {
			parts[i] = spaced(key) + ": " + parts[i]
		}
	}
	if v.Value.Kind() == '{' {
		return "{" + strings.Join(parts, ", ") + "}"
	}
	return "[" + strings.Join(parts, ", ") + "]"
}

// Set returns text with a value at a path. It makes the objects on the way that are missing.
func Set(text string, path Path, value string) string {
	v, rest := descend(Parse(text), path)
	if len(rest) == 0 {
		return text[:v.StartOffset] + value + text[v.EndOffset:]
	}
	for _, key := range slices.Backward(rest[1:]) {
		value = "{" + Quote(key) + ": " + value + "}"
	}
	member := Quote(rest[0]) + ": " + value
	_, notIndex := strconv.Atoi(rest[0])
	switch kind := v.Value.Kind(); {
	case kind == '{':
		return rewrite(text, v, func(items *Items) { items.insert(placeFor(v, rest[0]), member) })
	case kind == '[' && notIndex == nil:
		return rewrite(text, v, func(items *Items) { items.insert(count(v), value) })
	}
	return text[:v.StartOffset] + "{" + member + "}" + text[v.EndOffset:]
}

func placeFor(object *hujson.Value, key string) int {
	for i, rank := 0, slices.Index(order, key); i < count(object) && rank >= 0; i++ {
		if slices.Index(order, strings.ToLower(keyAt(object, i))) > rank {
			return i
		}
	}
	return count(object)
}

// Remove returns text without the value at a path.
// Containers that this leaves bare go too, but for those on the first keep steps.
func Remove(text string, path Path, keep int) string {
	root := Parse(text)
	if len(path) == 0 || Find(root, path...) == nil {
		return text
	}
	above := path[:len(path)-1]
	v := Find(root, above...)
	text = rewrite(text, v, func(items *Items) { items.remove(indexOf(v, path[len(above)])) })
	if left := Get(text, above); len(above) > keep && strings.TrimSpace(left[1:len(left)-1]) == "" {
		return Remove(text, above, keep)
	}
	return text
}

func rewrite(text string, v *hujson.Value, change func(*Items)) string {
	items := Split(text, v)
	change(&items)
	return text[:v.StartOffset+1] + items.String() + text[v.EndOffset-1:]
}

// Strings visits every string value below v. The path is good only during the call.
func Strings(v *hujson.Value, visit func(path Path, text string)) {
	visitStrings(v, make(Path, 0, 8), visit)
}

func visitStrings(v *hujson.Value, path Path, visit func(Path, string)) {
	if v.Value.Kind() == '"' {
		visit(path, StringOf(v))
	}
	for i := range count(v) {
		if _, value := bounds(v, i); value.Value.Kind() != '0' {
			visitStrings(value, append(path, keyAt(v, i)), visit)
		}
	}
}

package jsontree

import (
	"slices"
	"strconv"
	"strings"
)

// keyOrder is where a new key goes among these others. Any other goes last.
var keyOrder = []string{
	"format", "name", "parent", "prefab", "position", "rotation", "scale", "settings",
	"configs", "components", "nodes", "entities",
}

// Spaced returns JSON on one line, with a space after each comma and colon.
// Like the other edits, it returns text that is not JSON as it is.
func Spaced(text string) string {
	root := Of(text)
	if root == nil {
		return text
	}
	return root.onOneLine(", ", ": ", func(v *Value) string { return v.In(text) })
}

// Set returns text with a value at a path. It makes the objects on the way that are missing,
// and an index past the end appends.
func Set(text string, path Path, value string) string {
	v, rest := Of(text).descend(path)
	if v == nil {
		return text
	}
	if len(rest) == 0 {
		return v.replace(text, value)
	}
	for _, key := range slices.Backward(rest[1:]) {
		value = "{" + Encode(key) + ": " + value + "}"
	}
	member := Encode(rest[0]) + ": " + value
	_, notIndex := strconv.Atoi(rest[0])
	switch {
	case v.Kind == Object:
		return v.rearrange(text, func(items *Items) { items.insert(v.placeFor(rest[0]), member) })
	case v.Kind == List && notIndex == nil:
		return v.rearrange(text, func(items *Items) { items.insert(len(v.Items), value) })
	}
	return v.replace(text, "{"+member+"}")
}

func (v *Value) placeFor(key string) int {
	rank := slices.Index(keyOrder, key)
	for i := 0; i < len(v.Items) && rank >= 0; i++ {
		if slices.Index(keyOrder, strings.ToLower(v.Items[i].Key)) > rank {
			return i
		}
	}
	return len(v.Items)
}

// Remove returns text without the value at a path.
// Containers that this leaves bare go too, but for those on the first keep steps.
func Remove(text string, path Path, keep int) string {
	root := Of(text)
	if len(path) == 0 || root.Find(path...) == nil {
		return text
	}
	above := path[:len(path)-1]
	v := root.Find(above...).Open()
	text = v.rearrange(text, func(items *Items) { items.remove(v.indexOf(path[len(above)])) })
	if left := Get(text, above); len(above) > keep && strings.TrimSpace(left[1:len(left)-1]) == "" {
		return Remove(text, above, keep)
	}
	return text
}

// ReplaceStrings returns text with each string that is not a key as replace gives it.
func ReplaceStrings(text string, replace func(path Path, value string) string) string {
	var replaced strings.Builder
	copied := int32(0)
	Of(text).EachString(func(path Path, v *Value) {
		if value := replace(path, v.Text); value != v.Text {
			replaced.WriteString(text[copied:v.start] + Encode(value))
			copied = v.end
		}
	})
	return replaced.String() + text[copied:]
}

func (v *Value) replace(text, value string) string { return text[:v.start] + value + text[v.end:] }

func (v *Value) rearrange(text string, change func(*Items)) string {
	items := v.Split(text)
	change(&items)
	return text[:v.start+1] + items.String() + text[v.end-1:]
}

package settings

import (
	"bytes"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// rewrite makes the change between two texts of the settings in a file's tree, which may be nil.
// The file keeps its comments, its order, its unknown keys and the values that have not changed, and gains the keys
// that it lacks. It loses only a key that the change takes away.
func rewrite(file *hujson.Value, before, after []byte) ([]byte, error) {
	old, err := hujson.Parse(before)
	if err != nil {
		return nil, err
	}
	fresh, err := hujson.Parse(after)
	if err != nil {
		return nil, err
	}
	if file == nil {
		return append(fresh.Pack(), '\n'), nil
	}
	overlay(file, old, fresh)
	return file.Pack(), nil
}

func overlay(file *hujson.Value, old, fresh hujson.Value) {
	to, wasObject := file.Value.(*hujson.Object)
	from, isObject := fresh.Value.(*hujson.Object)
	if !wasObject || !isObject {
		if old.Value == nil || !same(old, fresh) {
			file.Value = fresh.Value
		}
		return
	}
	to.Members = slices.DeleteFunc(to.Members, func(known hujson.ObjectMember) bool {
		name := nameOf(known)
		if memberOf(old, name).Value == nil && memberOf(fresh, name).Value == nil {
			name = strings.ToLower(name) // An action's name is read so.
		}
		return memberOf(old, name).Value != nil && memberOf(fresh, name).Value == nil
	})
	for _, member := range from.Members {
		name, found := nameOf(member), false
		exact := memberOf(*file, name).Value != nil
		// A key may stand twice, and in any letter case; two friends may differ by that alone.
		for i, known := range to.Members {
			taken := memberOf(fresh, nameOf(known)).Value != nil
			if nameOf(known) == name || !exact && !taken && strings.EqualFold(nameOf(known), name) {
				overlay(&to.Members[i].Value, memberOf(old, name), member.Value)
				found = true
			}
		}
		if !found {
			to.Members = append(to.Members, member)
		}
	}
}

// memberOf returns the value of an object's member, or the zero value.
func memberOf(v hujson.Value, name string) hujson.Value {
	if object, ok := v.Value.(*hujson.Object); ok {
		if index := slices.IndexFunc(object.Members,
			func(m hujson.ObjectMember) bool { return nameOf(m) == name }); index >= 0 {
			return object.Members[index].Value
		}
	}
	return hujson.Value{}
}

func same(a, b hujson.Value) bool {
	a, b = a.Clone(), b.Clone()
	a.Minimize()
	b.Minimize()
	return bytes.Equal(a.Pack(), b.Pack())
}

package jsontree

import (
	"slices"
	"strings"
)

// Merge makes in a person's text the change from before to after, which a program wrote. All three are JSON,
// though the text may be [Blank]. It keeps its comments, its order, its other keys and the values that have not
// changed, and gains the keys that it lacks. It loses only a key that the change takes away.
func Merge(text, before, after string) string {
	if Blank([]byte(text)) {
		return strings.TrimSpace(strings.TrimSpace(text)+"\n"+after) + "\n"
	}
	root := Of(text)
	return root.replace(text, merger{text, after}.merge(root, Of(before), Of(after)))
}

type merger struct{ text, after string }

// merge returns what is to stand in place of v. Old is nil for a value that the change brings.
func (m merger) merge(v, old, fresh *Value) string {
	if v.Kind != Object || fresh.Kind != Object {
		if old != nil && old.Raw() == fresh.Raw() {
			return v.In(m.text)
		}
		return fresh.In(m.after)
	}
	fresh = fresh.Open()
	items := v.Split(m.text)
	present := make([]bool, len(fresh.Items))
	for i, member := range slices.Backward(v.Open().Items) { // A key may stand twice, and in any letter case.
		if was := old.Find(member.Key); was != nil && fresh.exactly(was.Key) == nil {
			items.remove(i)
		} else if j := fresh.indexOf(member.Key); j >= 0 {
			value := m.merge(&member, old.exactly(fresh.Items[j].Key), &fresh.Items[j])
			items.List[i].Body = m.text[member.head:member.start] + value
			present[j] = true
		}
	}
	added := fresh.Split(m.after)
	for j, item := range added.List {
		if !present[j] {
			items.List = append(items.List, item)
		}
	}
	if slices.Contains(present, false) && !strings.Contains(items.Closing, "\n") {
		items.Closing += added.Closing
	}
	return "{" + items.String() + "}"
}

// exactly returns the member whose key is spelled just so, or nil. Two keys of a map may differ by case alone.
func (v *Value) exactly(key string) *Value {
	if member := v.Find(key); member != nil && member.Key == key {
		return member
	}
	return nil
}

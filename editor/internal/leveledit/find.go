package leveledit

import (
	"slices"
	"strings"

	"tumbledown/editor/internal/document"
	"tumbledown/editor/internal/search"
	"tumbledown/sim/ecs"
)

// Matcher returns a test of whether an entry is one that a query means. Each word must be in its name, or each in its
// prefab's. A word such as "has:light" asks instead for a component, on any of its nodes, whose name begins so.
func (ed *Editor) Matcher(query string) func(entry *document.Entry, name string) bool {
	var words []string
	var holders []map[ID]bool
	for word := range strings.FieldsSeq(strings.ToLower(query)) {
		if component, asks := strings.CutPrefix(word, "has:"); asks {
			holders = append(holders, ed.holders(component))
		} else {
			words = append(words, word)
		}
	}
	rest := strings.Join(words, " ")
	return func(entry *document.Entry, name string) bool {
		for _, has := range holders {
			if !has[entry.ID] {
				return false
			}
		}
		return search.Matches(name, rest) || search.Matches(entry.Prefab, rest)
	}
}

// holders returns the entries that have the component of a name, or if there is none, any whose name begins with it.
func (ed *Editor) holders(component string) map[ID]bool {
	kinds := slices.DeleteFunc(ed.Kinds(),
		func(kind ecs.Kind) bool { return !strings.HasPrefix(kind.Name(), component) })
	if len(kinds) > 0 && kinds[0].Name() == component { // They are sorted by name.
		kinds = kinds[:1]
	}
	found := map[ID]bool{}
	for _, kind := range kinds {
		for e := range ed.Frame().Stores().With(kind) {
			if entry := ed.EntryOf(e); entry != nil {
				found[entry.ID] = true
			}
		}
	}
	return found
}

package assets

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"tumbledown/sim/world"
)

// catalog has the embedded files of one sort, by the names that levels call them.
type catalog struct {
	names []string
	files map[string]string
}

// newCatalog names files by their stems. Of two that one origin has with the same stem, the later path wins: that of
// the later module, or prefabs/ over models/.
func newCatalog(files []string) catalog {
	winners := map[world.Definition]string{}
	for _, file := range files {
		key := world.Definition{Name: strings.ToLower(stem(file)), Origin: originOf(file)}
		winners[key] = max(winners[key], file)
	}
	definitions := slices.SortedFunc(maps.Keys(winners), func(a, b world.Definition) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Origin, b.Origin))
	})
	c := catalog{world.User.Names(definitions), map[string]string{}}
	for i, name := range c.names {
		c.files[name] = winners[definitions[i]]
	}
	return c
}

// find returns the file that has a name in any letter case, or "".
func (c catalog) find(name string) string { return c.files[strings.ToLower(name)] }

func stem(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

package document

import (
	"errors"
	"slices"
	"strings"

	"tumbledown/internal/jsontree"
	"tumbledown/sim/level"
)

// Copy returns entries and all that is in them as they would stand in a level's list, each with its name.
// With a refile, which gives the path for each file that they use, they are for any level, and leave their parents.
func (d *Document) Copy(ids []ID, refile func(path string) string) string {
	isTop := map[ID]bool{}
	for _, id := range d.Tops(ids) {
		isTop[id] = true
	}
	var copied strings.Builder
	for _, id := range d.inOrder(d.Family(ids)) {
		entry := d.Entry(id)
		text := entry.Text()
		if refile != nil && entry.Parent != nil && isTop[entry.ID] {
			text = d.reparented(entry, nil)
		}
		if entry.Opened != "" {
			text = jsontree.Remove(text, openPath, 0)
		}
		text = jsontree.Set(text, Path{"name"}, jsontree.Encode(d.Name(id)))
		copied.WriteString(d.refiled(text, refile) + ",\n")
	}
	return copied.String()
}

// Paste appends entries, under free names. Links among them follow, and other links stay if they lead somewhere.
// It returns those that are not inside another of them.
func (e *Edit) Paste(text string, refile func(path string) string) ([]ID, error) {
	text = strings.ReplaceAll(text, "\r\n", "\n")
	pasted, err := e.split(level.File{Name: "the clipboard", Text: []byte(`{"entities": [` + text + "\n]}")})
	if err != nil || len(pasted.entries) == 0 || slices.ContainsFunc(pasted.entries, func(e *Entry) bool {
		return e.Text()[0] != '{'
	}) {
		return nil, errors.New("the clipboard holds no entities")
	}
	among := indexOf(pasted.entries)
	namer := e.namer()
	renamed := map[ID]string{}
	for _, at := range among.order {
		wanted := among.names[at]
		for above := among.parents[at]; above >= 0; above = among.parents[above] {
			if node, ok := strings.CutPrefix(among.names[at], among.names[above]+"/"); ok {
				wanted = renamed[among.ids[above]] + "/" + node
			}
		}
		renamed[among.ids[at]] = namer.next(wanted)
	}
	texts := make([]string, len(pasted.entries))
	for i, entry := range pasted.entries {
		// Where an entry speaks of its prefab's nodes, a name that no entry has may well be one of those.
		lost := func(to string) bool {
			return among.owner(to) == 0 && e.Owner(to) == 0 && jsontree.Get(entry.Text(), Path{"nodes"}) == ""
		}
		entry = e.newEntry(entry.ID, jsontree.Item{Body: entry.without(lost)})
		texts[i] = e.refiled(jsontree.Set(entry.relinked(among, renamed), Path{"name"},
			jsontree.Encode(renamed[entry.ID])), refile)
	}
	return e.Tops(e.append(texts)), nil
}

// Clone appends a copy of each set of entries, under free names, and returns the copies set by set.
// Links within a set follow. The document is indexed once, however many there are.
func (e *Edit) Clone(sets [][]ID) (copies [][]ID) {
	index, namer := e.indexed(), e.namer()
	var texts []string
	for _, set := range sets {
		renamed := map[ID]string{}
		for _, id := range set {
			renamed[id] = namer.next(index.name(id))
		}
		for _, id := range set {
			text := e.Entry(id).relinked(index, renamed)
			if e.Entry(id).Opened != "" {
				text = jsontree.Remove(text, openPath, 0)
			}
			texts = append(texts, jsontree.Set(text, Path{"name"}, jsontree.Encode(renamed[id])))
		}
	}
	if len(texts) == 0 {
		return nil
	}
	ids := e.append(texts)
	for _, set := range sets {
		copies = append(copies, ids[:len(set):len(set)])
		ids = ids[len(set):]
	}
	return copies
}

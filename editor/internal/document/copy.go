package document

import (
	"errors"
	"path"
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

// Refile changes the path of every model, sound and next level that the level names.
func (e *Edit) Refile(refile func(path string) string) {
	e.setText(Level, e.refiled(e.Outline(), refile))
	for at, entry := range e.now.entries {
		e.setBody(at, e.refiled(entry.Text(), refile))
	}
}

func (d *Document) refiled(text string, refile func(string) string) string {
	if refile == nil {
		return text
	}
	return jsontree.ReplaceStrings(text, func(at Path, value string) string {
		isFile := level.IsModel(value) || strings.EqualFold(path.Ext(value), ".wav")
		isFile = isFile || len(at) > 0 && strings.EqualFold(at[len(at)-1], "next") && path.Ext(value) != ""
		if !isFile || len(at) == 0 || d.isLink(at) ||
			slices.Contains([]string{"name", "objective", "text"}, strings.ToLower(at[len(at)-1])) {
			return value
		}
		return refile(value)
	})
}

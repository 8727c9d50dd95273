package document

import (
	"tumbledown/internal/jsontree"
)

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

// SetPrefab makes entries instances of another prefab. They keep their names, so no other is numbered anew.
func (e *Edit) SetPrefab(ids []ID, prefab string) {
	index := e.indexed()
	for _, id := range ids {
		if at, found := index.place(id); found {
			text := jsontree.Set(e.now.entries[at].Text(), Path{"name"}, jsontree.Encode(index.names[at]))
			e.setBody(at, jsontree.Set(text, Path{"prefab"}, jsontree.Encode(prefab)))
		}
	}
}

// Relink changes the path of one file, wherever the level names it.
func (e *Edit) Relink(from, to string) {
	linked := e.linked()
	e.Refile(func(file string) string {
		if file == from {
			return to
		}
		return file
	})
	e.pin(linked)
}

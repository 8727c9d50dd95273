package document

import (
	"cmp"
	"slices"
	"strings"

	"tumbledown/internal/jsontree"
	"tumbledown/sim/level"
)

// Edit is a step that is being made. Reading the document shows its changes at once.
type Edit struct {
	*Document
	swaps []swap
}

func (e *Edit) swap(s swap) {
	e.apply(&s)
	e.swaps = append(e.swaps, s)
}

func (e *Edit) setItem(at int, item jsontree.Item) {
	if old := e.now.entries[at]; item != old.item {
		e.swap(swap{at: at, n: 1, entries: []*Entry{e.newEntry(old.ID, item)}})
	}
}

func (e *Edit) setText(id ID, text string) {
	if at, ok := e.indexed().place(id); ok {
		e.setBody(at, text)
	} else if id == Level && text != e.now.outline.text {
		e.swap(swap{outline: new(e.now.outline.with(text))})
	}
}

func (e *Edit) setBody(at int, text string) {
	item := e.now.entries[at].item
	item.Body = text
	e.setItem(at, item)
}

// Set writes JSON at a path in an entry or the [Level]. Use [Edit.Rename] for an entry's name.
func (e *Edit) Set(id ID, path Path, value string) {
	e.setText(id, jsontree.Set(e.textOf(id), path, jsontree.Spaced(value)))
}

// Rewrite replaces an entry's JSON, and keeps the spaces and comments in the new text.
func (e *Edit) Rewrite(id ID, text string) { e.setText(id, text) }

// Unset takes a value out, so that it is the default or the prefab's again.
// Objects that are left empty go with it, but for a component, which means something by being there.
func (e *Edit) Unset(id ID, path Path) {
	keep := 0
	if step := componentStep(path); id != Level && len(path) > step+1 && !isIndex(path[step+1]) {
		keep = step + 1
	}
	e.setText(id, jsontree.Remove(e.textOf(id), path, keep))
}

// Move puts an entry at a place in the world, and its children go along.
// It writes those of the position, rotation and scale that have changed.
func (e *Edit) Move(id ID, to Place) {
	if entry := e.Entry(id); entry != nil {
		e.setText(id, placed(entry.Text(), entry.Local, entry.localFor(to)))
	}
}

func placed(text string, from, to Place) string {
	for _, key := range [...]struct{ name, from, to, otherwise string }{
		{"position", Vector(from.Position), Vector(to.Position), ""},
		{"rotation", Vector(from.Rotation), Vector(to.Rotation), "[0, 0, 0]"},
		{"scale", Vector(from.Scale), Vector(to.Scale), "[1, 1, 1]"},
	} {
		switch key.to {
		case key.from:
		case key.otherwise:
			text = jsontree.Remove(text, Path{key.name}, 0)
		default:
			text = jsontree.Set(text, Path{key.name}, key.to)
		}
	}
	return text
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

// Add appends an entity, under a free name that begins with stem. Its prefab and components may be empty.
// The place is in the world. While a prefab is open, the entity goes into that.
func (e *Edit) Add(stem, prefab string, place Place, components string) ID {
	return e.AddAll([]Addition{{stem, prefab, place, components}})[0]
}

// Addition is what [Edit.Add] takes.
type Addition struct {
	Stem, Prefab string
	Place        Place
	Components   string
}

// AddAll is [Edit.Add] for several, and indexes the document once.
func (e *Edit) AddAll(additions []Addition) []ID {
	namer, open := e.namer(), e.Opened()
	texts := make([]string, len(additions))
	for i, a := range additions {
		texts[i] = a.text(namer.next(a.Stem))
		if open != nil {
			texts[i] = e.reparented(e.newEntry(0, jsontree.Item{Body: texts[i]}), open)
		}
	}
	return e.append(texts)
}

func (a Addition) text(name string) string {
	text := `{"name": ` + jsontree.Encode(name) + `}`
	if a.Prefab != "" {
		text = jsontree.Set(text, Path{"prefab"}, jsontree.Encode(a.Prefab))
	}
	text = placed(jsontree.Set(text, Path{"position"}, Vector(a.Place.Position)), At(a.Place.Position), a.Place)
	if a.Components != "" {
		text = jsontree.Set(text, Path{"components"}, jsontree.Spaced(a.Components))
	}
	return text
}

func (e *Edit) append(texts []string) []ID {
	if e.now.outline.gap == 0 {
		e.setText(Level, jsontree.Set(e.Outline(), Path{"entities"}, "[\n  ]"))
	}
	indent := "\n    "
	if count := len(e.now.entries); count > 0 {
		indent = cmp.Or(e.now.entries[count-1].item.Indent(), indent)
	}
	ids, entries := make([]ID, len(texts)), make([]*Entry, len(texts))
	for i, text := range texts {
		e.lastID++
		ids[i] = e.lastID
		entries[i] = e.newEntry(e.lastID, jsontree.Item{Before: indent, Body: text})
	}
	e.swap(swap{at: len(e.now.entries), entries: entries})
	return ids
}

// Delete removes entries with all that is in them, and the links and joints that lead to them.
func (e *Edit) Delete(ids []ID) {
	before, doomed := e.indexed(), map[ID]bool{}
	for _, id := range e.Family(ids) {
		doomed[id] = true
	}
	linked := e.linked()
	for at, entry := range e.now.entries {
		if !doomed[entry.ID] {
			e.setBody(at, entry.without(func(to string) bool { return doomed[before.owner(to)] }))
		}
	}
	e.removeAll(doomed, linked)
}

// removeAll leaves the links as they are. The entries that they lead to keep the names given.
func (e *Edit) removeAll(doomed map[ID]bool, linked map[ID]string) {
	for at := len(e.now.entries) - 1; at >= 0; at-- {
		if doomed[e.now.entries[at].ID] {
			e.remove(at)
		}
	}
	e.pin(linked)
	e.Selection = slices.DeleteFunc(slices.Clone(e.Selection), func(id ID) bool { return doomed[id] })
}

func (e *Edit) remove(at int) {
	gone := e.now.entries[at].item
	e.swap(swap{at: at, n: 1})
	if o := e.now.outline; at < len(e.now.entries) {
		heir := e.now.entries[at].item
		heir.Before = gone.Bequeath(heir.Before)
		e.setItem(at, heir)
	} else if strings.TrimSpace(gone.Before) != "" {
		e.setText(Level, o.text[:o.gap]+gone.Bequeath(o.text[o.gap:]))
	}
}

// without returns the entry's text less some of its links.
// One that is an item's own key, as a joint's other end is, takes the item along. Its motor's wire goes alone.
func (e *Entry) without(drop func(to string) bool) string {
	text := e.Text()
	for _, link := range slices.Backward(e.Links) {
		if !drop(link.To) {
			continue
		}
		path, component := link.Path, componentStep(link.Path)
		switch {
		case len(path) == 1:
			text = jsontree.Remove(text, path, 0)
		case isIndex(path[component+1]) && len(path) == component+3:
			text = jsontree.Remove(text, path[:component+2], component+1)
		default:
			text = jsontree.Remove(text, path, component+1)
		}
	}
	return text
}

// Replace makes the document another text. Entries keep their IDs by name.
func (e *Edit) Replace(file level.File) error {
	other, err := e.split(file)
	if err != nil {
		return err
	}
	for name, at := range indexOf(other.entries).named {
		other.entries[at].ID = cmp.Or(e.indexed().id(name), other.entries[at].ID)
	}
	e.swap(swap{outline: &other.outline})
	e.swap(swap{n: len(e.now.entries), entries: other.entries})
	e.Selection = slices.DeleteFunc(slices.Clone(e.Selection), func(id ID) bool { return e.Entry(id) == nil })
	return nil
}

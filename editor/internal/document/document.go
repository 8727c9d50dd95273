// Package document is a level file while it is edited: its text, the changes to it, their undo, and its file on disk.
//
// The text is the only truth. An edit rewrites the bytes of the values that it names, so comments, order and
// spacing stay. The package knows nothing of ImGui, and of the simulation only how a level file is laid out.
package document

import (
	"slices"
	"strings"

	"tumbledown/internal/jsontree"
	"tumbledown/internal/problem"
	"tumbledown/sim/level"
)

// Path leads to a value in an entry, or in the level.
type Path = jsontree.Path

// ID names an entry for as long as the document is open, through renaming and undo.
type ID uint32

// Level is the ID of all that is no entry: the name, settings and configs.
const Level ID = 0

// ConfigPath returns the path from [Level] to a key of a config.
// The settings have a place of their own, unless the file has them among the configs.
func (d *Document) ConfigPath(name string, keys ...string) Path {
	if strings.EqualFold(name, "settings") && d.Get(Level, Path{"configs", name}) == "" {
		return append(Path{"settings"}, keys...)
	}
	return append(Path{"configs", name}, keys...)
}

// outline is a level's text with its entries taken out.
type outline struct {
	text          string
	gap           int // where they go, or 0 if it has no list
	trailingComma bool
}

// Snapshot is a document at one moment. It never changes, so another goroutine may read it.
type Snapshot struct {
	outline outline
	entries []*Entry
}

// Document is a level's text and its history.
type Document struct {
	// Selection is saved with each step, and comes back when that is undone.
	Selection []ID

	now     Snapshot
	links   map[string]bool
	lastID  ID
	index   *index // nil when entries have come, gone or been renamed, or have changed their parents
	settled bool   // every entry knows where its parent is now
	history
}

// Parse reads a level, which need only be valid JSON. Links are the keys of
// components that hold an entity's name, such as "lock.door" and "joints.to".
func Parse(file level.File, links []string) (*Document, error) {
	d := &Document{links: map[string]bool{}}
	for _, link := range links {
		d.links[link] = true
	}
	var err error
	d.now, err = d.split(file)
	return d, err
}

func (d *Document) split(file level.File) (Snapshot, error) {
	if err := level.CheckSyntax(file); err != nil {
		return Snapshot{}, err
	}
	text := string(file.Text)
	root := jsontree.Of(text)
	list := root.Find("entities")
	if root.Kind != jsontree.Object || list != nil && list.Kind != jsontree.List {
		return Snapshot{},
			problem.In(file.Name).Errorf(`a level is an object, in { }, whose "entities" are a list, in [ ]`)
	}
	if list == nil {
		return Snapshot{outline: outline{text: text}}, nil
	}
	items := list.Split(text)
	start, end := list.Span()
	gap := start + 1
	s := Snapshot{outline: outline{text[:gap] + items.Closing + text[end-1:], gap, items.TrailingComma}}
	for _, item := range items.List {
		d.lastID++
		s.entries = append(s.entries, d.newEntry(d.lastID, item))
	}
	return s, nil
}

func (o outline) with(text string) outline {
	o.text = text
	o.gap = 0
	if list := jsontree.Of(text).Find("entities"); list != nil {
		start, _ := list.Span()
		o.gap = start + 1
	}
	return o
}

// Snapshot returns the document as it is now.
func (d *Document) Snapshot() Snapshot { return Snapshot{d.now.outline, slices.Clone(d.now.entries)} }

// Text returns the level's text as it is now.
func (d *Document) Text() []byte { return d.now.Text() }

// Text returns the level's text.
func (s Snapshot) Text() []byte {
	items := jsontree.Items{
		List: make([]jsontree.Item, len(s.entries)), TrailingComma: s.outline.trailingComma,
		Closing: s.outline.text[s.outline.gap:],
	}
	for i, entry := range s.entries {
		items.List[i] = entry.item
	}
	return []byte(s.outline.text[:s.outline.gap] + items.String())
}

// AtLines returns the entry that stands on each of some lines of the text, or [Level].
func (s Snapshot) AtLines(lines []int) []ID {
	text, found := string(s.Text()), make([]ID, len(lines))
	offset, line := s.outline.gap, 1+strings.Count(text[:s.outline.gap], "\n")
	for _, entry := range s.entries {
		skipped := strings.Index(text[offset:], entry.item.Before+entry.item.Body) + len(entry.item.Before)
		first := line + strings.Count(text[offset:offset+skipped], "\n")
		offset = offset + skipped + len(entry.item.Body)
		line = first + strings.Count(entry.item.Body, "\n")
		for i, wanted := range lines {
			if found[i] == Level && first <= wanted && wanted <= line {
				found[i] = entry.ID
			}
		}
	}
	return found
}

// Owners is [Document.Owner] for each of some names.
func (s Snapshot) Owners(names []string) (ids []ID) {
	index := indexOf(s.entries)
	for _, name := range names {
		ids = append(ids, index.owner(name))
	}
	return ids
}

// WithFirst returns s with one more entry before all others, whose lines stay as they are. It must have a list of them.
func (s Snapshot) WithFirst(entry string) Snapshot {
	s.entries = slices.Concat([]*Entry{{item: jsontree.Item{Body: entry}}}, s.entries)
	return s
}

// Outline returns the level's text with an empty list of entities.
func (d *Document) Outline() string { return d.now.outline.text }

// Entries returns the level's entities, in order. The slice is good until the next change.
func (d *Document) Entries() []*Entry {
	if !d.settled {
		for _, at := range d.indexed().order {
			d.settle(at)
		}
		d.settled = true
	}
	return d.now.entries
}

// Entry returns an entry, or nil if it is gone.
func (d *Document) Entry(id ID) *Entry {
	if at, ok := d.indexed().place(id); ok {
		d.settleFromTop(at)
		return d.now.entries[at]
	}
	return nil
}

// Get returns the JSON at a path in an entry or the [Level], or nothing if the file leaves it out.
func (d *Document) Get(id ID, path Path) string { return jsontree.Get(d.textOf(id), path) }

func (d *Document) textOf(id ID) string {
	if at, ok := d.indexed().place(id); ok {
		return d.now.entries[at].Text()
	} else if id != Level {
		return "{}"
	}
	return d.now.outline.text
}

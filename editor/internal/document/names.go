package document

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tumbledown/internal/jsontree"
	"tumbledown/sim/level"
)

// index finds entries by ID and by name.
type index struct {
	ids    []ID
	names  []string
	places []int32 // by ID, from 1
	named  map[string]int
	tree
}

func indexOf(entries []*Entry) *index {
	x, highest := &index{ids: make([]ID, len(entries)), names: make([]string, len(entries))}, ID(0)
	for at, entry := range entries {
		x.ids[at] = entry.ID
		x.names[at] = entry.name
		highest = max(highest, entry.ID)
	}
	x.named = level.FillNames(x.names, func(at int) string { return entries[at].Prefab })
	x.places = make([]int32, highest+1)
	for at, id := range x.ids {
		x.places[id] = int32(at + 1)
	}
	x.tree = treeOf(entries, x.named)
	return x
}

func (d *Document) indexed() *index {
	if d.index == nil {
		d.index = indexOf(d.now.entries)
	}
	return d.index
}

func (x *index) place(id ID) (at int, found bool) {
	if int(id) >= len(x.places) {
		return 0, false
	}
	return int(x.places[id]) - 1, x.places[id] > 0
}

// id returns the entry that has a name, or zero.
func (x *index) id(name string) ID {
	if at, found := x.named[name]; found {
		return x.ids[at]
	}
	return 0
}

// owner returns the entry that a name means, or that has the node that it means, or zero.
func (x *index) owner(name string) ID {
	for end := len(name); end > 0; end = strings.LastIndexByte(name[:end], '/') {
		if id := x.id(name[:end]); id != 0 {
			return id
		}
	}
	return 0
}

func (x *index) name(id ID) string {
	if at, found := x.place(id); found {
		return x.names[at]
	}
	return ""
}

// inOrder returns some entries in the order of the level's list, less those that are gone.
func (d *Document) inOrder(ids []ID) []ID {
	x := d.indexed()
	ids = slices.DeleteFunc(slices.Clone(ids), func(id ID) bool { return x.name(id) == "" })
	slices.SortFunc(ids, func(a, b ID) int { return cmp.Compare(x.places[a], x.places[b]) })
	return ids
}

// Name returns an entry's name: the one that is written, or else the one that loading gives it.
func (d *Document) Name(id ID) string { return d.indexed().name(id) }

// Names returns the name of each of [Document.Entries]. Do not change the slice.
func (d *Document) Names() []string { return d.indexed().names }

// Owner returns the entry that has a name, or a node of that name, or zero.
func (d *Document) Owner(name string) ID { return d.indexed().owner(name) }

// Rename names an entry anew, and every link to it or its nodes.
func (e *Edit) Rename(id ID, name string) error {
	before := e.indexed()
	old := before.name(id)
	switch {
	case name == old || old == "":
		return nil
	case name == "":
		return errors.New("a name cannot be empty")
	case before.id(name) != 0:
		return fmt.Errorf("another entity is named %q", name)
	case level.IsAvatarName(name):
		return fmt.Errorf("the name %q is kept for a player's avatar", name)
	}
	names := map[ID]string{id: name}
	for _, child := range e.Family([]ID{id})[1:] { // Those that were unpacked from it are named as its nodes were.
		if node, ok := strings.CutPrefix(before.name(child), old+"/"); ok && before.id(name+"/"+node) == 0 {
			names[child] = name + "/" + node
		}
	}
	e.rename(names)
	return nil
}

func (e *Edit) rename(names map[ID]string) {
	before, linked := e.indexed(), e.linked()
	for at, entry := range e.now.entries {
		text := entry.relinked(before, names)
		if name, ok := names[entry.ID]; ok {
			text = jsontree.Set(text, Path{"name"}, jsontree.Encode(name))
		}
		e.setBody(at, text)
	}
	e.pin(linked)
}

// relinked returns the entry's text with its links following entries to their new names.
func (e *Entry) relinked(x *index, renamed map[ID]string) string {
	text := e.Text()
	for _, link := range e.Links {
		owner := x.owner(link.To)
		if name, ok := renamed[owner]; ok {
			text = jsontree.Set(text, link.Path, jsontree.Encode(name+link.To[len(x.name(owner)):]))
		}
	}
	return text
}

// linked returns the names of the entries that something links to.
func (d *Document) linked() map[ID]string {
	names := map[ID]string{}
	for _, entry := range d.now.entries {
		for _, link := range entry.Links {
			if id := d.Owner(link.To); id != 0 {
				names[id] = d.Name(id)
			}
		}
	}
	return names
}

// pin writes out the names that would have changed: a name that is left out is numbered, and takes one that comes free.
func (e *Edit) pin(names map[ID]string) {
	for again := len(names) > 0; again; {
		again = false
		now := e.indexed()
		for at, entry := range e.now.entries {
			if name, ok := names[entry.ID]; ok && entry.name == "" && now.names[at] != name {
				e.setBody(at, jsontree.Set(entry.Text(), Path{"name"}, jsontree.Encode(name)))
				again = true
			}
		}
	}
}

// namer gives out names that nothing has.
type namer struct {
	known  *index
	given  map[string]bool
	counts map[string]int
}

func (d *Document) namer() namer { return namer{d.indexed(), map[string]bool{}, map[string]int{}} }

// next returns wanted if that is free, and else the same with another number.
func (n namer) next(wanted string) string {
	name, stem := wanted, strings.TrimRight(wanted, "0123456789")
	for name == "" || n.known.id(name) != 0 || n.given[name] || level.IsAvatarName(name) {
		n.counts[stem] = max(n.counts[stem], 1) + 1
		name = stem + strconv.Itoa(n.counts[stem])
	}
	n.given[name] = true
	return name
}

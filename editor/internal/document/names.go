package document

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"tumbledown/editor/internal/jsonedit"
	"tumbledown/sim/level"
)

// index finds entries by ID and by name.
type index struct {
	places map[ID]int
	ids    map[string]ID
	names  []string
}

func namesOf(entries []*Entry) []string {
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.name
	}
	level.FillNames(names, func(i int) string { return entries[i].Prefab })
	return names
}

func (d *Document) indexed() *index {
	if d.index == nil {
		count := len(d.now.entries)
		d.index = &index{make(map[ID]int, count), make(map[string]ID, count), namesOf(d.now.entries)}
		for at := count - 1; at >= 0; at-- { // Of two with one name, the first has it.
			id := d.now.entries[at].ID
			d.index.places[id], d.index.ids[d.index.names[at]] = at, id
		}
	}
	return d.index
}

// owner returns the entry that a name means, or that has the node that it means, or zero.
func (x *index) owner(name string) ID {
	for end := len(name); end > 0; end = strings.LastIndexByte(name[:end], '/') {
		if id := x.ids[name[:end]]; id != 0 {
			return id
		}
	}
	return 0
}

func (x *index) name(id ID) string {
	if at, ok := x.places[id]; ok {
		return x.names[at]
	}
	return ""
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
	case before.ids[name] != 0:
		return fmt.Errorf("another entity is named %q", name)
	case level.IsAvatarName(name):
		return fmt.Errorf("the name %q is kept for a player's avatar", name)
	}
	linked := e.linked()
	delete(linked, id)
	for at, entry := range e.now.entries {
		e.setBody(at, entry.relinked(before, map[ID]string{id: name}))
	}
	e.Set(id, Path{"name"}, jsonedit.Quote(name))
	e.pin(linked)
	return nil
}

// relinked returns the entry's text with its links following entries to their new names.
func (e *Entry) relinked(x *index, renamed map[ID]string) string {
	text := e.Text()
	for _, link := range e.Links {
		owner := x.owner(link.To)
		if name, ok := renamed[owner]; ok {
			text = jsonedit.Set(text, link.Path, jsonedit.Quote(name+link.To[len(x.name(owner)):]))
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
	for again := true; again; {
		again = false
		now := e.indexed()
		for at, entry := range e.now.entries {
			if name, ok := names[entry.ID]; ok && entry.name == "" && now.names[at] != name {
				e.setBody(at, jsonedit.Set(entry.Text(), Path{"name"}, jsonedit.Quote(name)))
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
	for name == "" || n.known.ids[name] != 0 || n.given[name] || level.IsAvatarName(name) {
		n.counts[stem] = max(n.counts[stem], 1) + 1
		name = stem + strconv.Itoa(n.counts[stem])
	}
	n.given[name] = true
	return name
}

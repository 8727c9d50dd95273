package document

import (
	"fmt"
	"slices"
	"strings"

	"tumbledown/internal/jsontree"
	"tumbledown/sim/level"
)

// While a prefab is open, one of its instances is a group in the level, and its nodes are entries with the names that
// they had: INSTANCE/NODE. So every tool works on them, links hold, and the level can be saved and played.
var (
	openPath    = Path{"editor", "open"}         // where the instance's own keys wait
	typedPath   = Path{"editor", "open", "text"} // its entry as it was typed, for the comments and the layout
	outsidePath = Path{"editor", "outside"}      // marks a child that the level gave it, which is no part of the prefab
)

var instanceKeys = [...]string{"prefab", "components", "nodes"}

// Nodes are those of a prefab as the entries of a list, the root first.
type Nodes struct {
	Entries string
	Refile  func(path string) string // gives the path from the level of each file that they use
}

// Opened returns the entry that stands for a prefab that is being edited, or nil.
func (d *Document) Opened() *Entry {
	if at := slices.IndexFunc(d.now.entries, func(e *Entry) bool { return e.Opened != "" }); at >= 0 {
		return d.Entry(d.now.entries[at].ID)
	}
	return nil
}

// expand makes an instance a group of its prefab's nodes, as the prefab has them. It returns the root's name there.
func (e *Edit) expand(id ID, nodes Nodes) (root string, err error) {
	inner, err := e.split(level.File{Text: []byte(`{"entities": [` + nodes.Entries + "]}")})
	if err != nil {
		return "", err
	}
	name, among, renamed := e.Name(id), indexOf(inner.entries), map[ID]string{}
	for at, entry := range inner.entries {
		renamed[entry.ID] = name + "/" + among.names[at]
	}
	renamed[inner.entries[0].ID] = name
	var texts []string
	for _, entry := range inner.entries {
		text := jsontree.Set(entry.relinked(among, renamed), Path{"name"}, jsontree.Encode(renamed[entry.ID]))
		texts = append(texts, e.refiled(text, nodes.Refile))
	}
	group := jsontree.Set(e.textOf(id), Path{"name"}, jsontree.Encode(name))
	e.setText(id, withInstanceKeys(group, nil, texts[0], nil))
	e.append(texts[1:])
	return among.names[0], nil
}

// withInstanceKeys returns a text whose prefab, components and nodes, under a path, are those under one in another.
func withInstanceKeys(text string, to Path, source string, from Path) string {
	for _, key := range instanceKeys {
		path := slices.Concat(to, Path{key})
		if value := jsontree.Get(source, slices.Concat(from, Path{key})); value != "" {
			text = jsontree.Set(text, path, value)
		} else {
			text = jsontree.Remove(text, path, 0)
		}
	}
	return text
}

// Unpack makes an instance a group of plain entries, which keep all that it had changed in them.
func (e *Edit) Unpack(id ID, nodes Nodes) error {
	name, own := e.Name(id), e.textOf(id)
	for _, link := range e.Entry(id).Links {
		if e.Owner(link.To) == 0 { // An instance may call its nodes by their short names.
			own = jsontree.Set(own, link.Path, jsontree.Encode(name+"/"+link.To))
		}
	}
	root, err := e.expand(id, nodes)
	if err != nil {
		return err
	}
	if components := jsontree.Get(own, Path{"components"}); components != "" {
		e.merge(id, Path{"components"}, components)
	}
	changes := jsontree.Of(own).Find("nodes")
	if changes == nil {
		return nil
	}
	var hidden []ID
	for _, change := range changes.Open().Items {
		node, keys := name+"/"+change.Key, change.In(own)
		switch owner := e.Owner(node); {
		case owner == id && !strings.EqualFold(change.Key, root):
			return fmt.Errorf("%s has no node that is spelled %s", jsontree.Quote(name), jsontree.Quote(change.Key))
		case owner != id && e.Name(owner) != node:
			e.merge(owner, Path{"nodes", node[len(e.Name(owner))+1:]}, keys)
		case jsontree.Get(keys, Path{"hidden"}) == "true":
			hidden = append(hidden, owner)
		default:
			e.merge(owner, nil, jsontree.Remove(keys, Path{"hidden"}, 0))
		}
	}
	e.Delete(hidden)
	return nil
}

// merge lays JSON over what is at a path, key by key, as loading would.
func (e *Edit) merge(id ID, path Path, value string) {
	if was := e.Get(id, path); value[0] != '{' || was == "" || was == "null" {
		e.Set(id, path, value)
		return
	}
	for _, member := range jsontree.Of(value).Open().Items {
		e.merge(id, slices.Concat(path, Path{member.Key}), member.In(value))
	}
}

// OpenPrefab makes an instance a group of its prefab's nodes, until [Edit.ClosePrefab].
func (e *Edit) OpenPrefab(id ID, nodes Nodes) error {
	for _, child := range e.Children(id) {
		e.Set(child, outsidePath, "true")
	}
	own := e.textOf(id)
	if _, err := e.expand(id, nodes); err != nil {
		return err
	}
	text := withInstanceKeys(e.textOf(id), openPath, own, nil)
	e.setText(id, jsontree.Set(text, typedPath, jsontree.Encode(own)))
	return nil
}

// inside returns an open prefab's entry, and then its nodes in the level's order.
func (d *Document) inside(open ID) []ID {
	nodes := d.Family(slices.DeleteFunc(d.Children(open), func(id ID) bool { return d.Get(id, outsidePath) != "" }))
	return slices.Insert(d.inOrder(nodes), 0, open)
}

// ClosePrefab makes the open prefab an instance again, and returns its nodes as they were left. The first is the root,
// under a name that begins with stem. Refile gives the path from the prefab of each file that they use.
func (e *Edit) ClosePrefab(stem string, refile func(string) string) *Document {
	open := e.Opened().ID
	ids, prefix := e.inside(open), e.Name(open)+"/"
	namer, added := e.namer(), map[ID]string{}
	for _, id := range ids[1:] {
		if name := e.Name(id); !strings.HasPrefix(name, prefix) {
			added[id] = namer.next(prefix + name)
		}
	}
	e.rename(added)
	names, doomed := map[ID]string{}, map[ID]bool{}
	for _, id := range ids[1:] {
		names[id] = strings.TrimPrefix(e.Name(id), prefix)
		doomed[id] = true
	}
	for e.indexed().id(prefix+stem) != 0 {
		stem += "_"
	}
	names[open] = stem
	nodes := e.extract(ids, names, refile)
	for _, child := range e.Children(open) {
		e.Unset(child, outsidePath)
	}
	e.setText(open, closed(e.textOf(open)))
	e.removeAll(doomed, nil)
	e.Selection = []ID{open}
	return nodes
}

// closed returns the text of an open prefab's entry as an instance's.
func closed(open string) string {
	text := jsontree.Remove(withInstanceKeys(open, nil, open, openPath), openPath, 0)
	typed := jsontree.Of(open).StringAt(typedPath...)
	if v := jsontree.Of(typed); v == nil || v.Kind != jsontree.Object {
		return text
	}
	return jsontree.Merge(typed, jsontree.Spaced(typed), jsontree.Spaced(text))
}

// Extract returns some entries and all that is in them as a document of their own, in which they stand where they do
// in the world. Links that lead out of it are left out.
func (d *Document) Extract(ids []ID, refile func(string) string) *Document {
	family, names := d.inOrder(d.Family(ids)), map[ID]string{}
	for _, id := range family {
		names[id] = d.Name(id)
	}
	return d.extract(family, names, refile)
}

func (d *Document) extract(ids []ID, names map[ID]string, refile func(string) string) *Document {
	leadsOut := func(to string) bool { return d.Owner(to) != 0 && names[d.Owner(to)] == "" }
	reread := func(text string) *Entry { return d.newEntry(0, jsontree.Item{Body: text}) }
	var texts []string
	for _, id := range ids {
		entry := d.Entry(id)
		if entry.Parent != nil && names[entry.Parent.ID] == "" {
			entry = reread(d.reparented(entry, nil))
		}
		text := reread(entry.without(leadsOut)).relinked(d.indexed(), names)
		texts = append(texts, d.refiled(jsontree.Set(text, Path{"name"}, jsontree.Encode(names[id])), refile))
	}
	alone := &Document{links: d.links, now: Snapshot{outline: outline{text: "{}"}}}
	(&Edit{Document: alone}).append(texts)
	return alone
}

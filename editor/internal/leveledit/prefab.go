package leveledit

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"tumbledown/editor/internal/document"
	"tumbledown/internal/safefile"
	"tumbledown/sim/level"
)

// SavePrefab writes the selection as a .gltf file whose origin is the selection's pivot, and returns its name from the
// level. The prefabs in it stay references. Links that lead out of it are left out, and the level stays as it is.
func (ed *Editor) SavePrefab(file string, grid Grid) (string, error) {
	if len(ed.Selection) == 0 || !strings.EqualFold(filepath.Ext(file), ".gltf") {
		return "", errors.New("select what goes in the prefab, and give it a name that ends in .gltf")
	}
	whole := document.Absolute(".", file)
	for _, id := range ed.Family(ed.Selection) {
		if err := ed.Fault(id); err != nil {
			return "", fmt.Errorf("%s: %w", ed.Name(id), err)
		}
		if ed.absolute(ed.Entry(id).Prefab) == whole {
			return "", fmt.Errorf("%s: a prefab cannot hold itself", file)
		}
	}
	tops := ed.Tops(ed.Selection)
	if len(tops) == 1 && ed.isOnlyAGroup(tops[0]) { // The prefab's root takes its place.
		tops = ed.Children(tops[0])
	}
	nodes, root := ed.Extract(tops, ed.fromPrefab(whole)), ID(0)
	var all []ID
	for _, entry := range nodes.Entries() {
		all = append(all, entry.ID)
	}
	err := nodes.Edit("", func(e *document.Edit) error {
		root = e.Add(document.Stem(file), "", document.At(ed.base(grid)), "")
		return e.Reparent(all, root)
	})
	if err == nil {
		err = safefile.Write(file, prefabText(nodes, root))
	}
	if err != nil {
		return "", err
	}
	return ed.Import(file)
}

// fromPrefab returns what gives a path of the level's as a prefab's file would have it.
func (ed *Editor) fromPrefab(file string) func(string) string {
	return func(used string) string {
		if document.IsLevel(used) { // A goal's next level is found from the level's folder.
			return used
		}
		return document.Relative(filepath.Dir(file), ed.absolute(used))
	}
}

// nodesOf reads the prefab of an instance as entries.
func (ed *Editor) nodesOf(id ID) (document.Nodes, error) {
	prefab := ed.Entry(id).Prefab
	if err := ed.pieces[id].Err; err != nil {
		return document.Nodes{}, fmt.Errorf("%s: %w", ed.Name(id), err)
	}
	file, entries, err := ed.absolute(prefab), "", errOneModel
	if strings.EqualFold(filepath.Ext(prefab), ".gltf") {
		var text []byte
		if text, err = safefile.Read(file, level.MaxBytes); err == nil {
			entries, err = prefabEntries(text)
		}
	}
	if err != nil {
		return document.Nodes{}, fmt.Errorf("%s: %w", prefab, err)
	}
	return document.Nodes{Entries: entries, Refile: func(used string) string {
		if document.IsLevel(used) {
			return used
		}
		return ed.relative(document.Absolute(filepath.Dir(file), used))
	}}, nil
}

// Unpack makes each selected instance a group of plain entries, which no longer follow its prefab.
func (ed *Editor) Unpack() error {
	return ed.Do("Unpack", func(e *document.Edit) error {
		for _, id := range ed.Selection {
			if entry := ed.Entry(id); entry == nil || entry.Prefab == "" {
				continue
			}
			nodes, err := ed.nodesOf(id)
			if err != nil {
				return err
			}
			if err := e.Unpack(id, nodes); err != nil {
				return err
			}
		}
		return nil
	})
}

// OpenPrefab lets an instance's prefab be edited where it stands, until [Editor.ClosePrefab].
func (ed *Editor) OpenPrefab(id ID) error {
	if open := ed.Opened(); open != nil {
		return fmt.Errorf("%s is open: save or discard that first", open.Opened)
	}
	nodes, err := ed.nodesOf(id)
	if err != nil {
		return err
	}
	return ed.Do("Open the prefab", func(e *document.Edit) error { return e.OpenPrefab(id, nodes) })
}

// DiscardPrefab closes the open prefab, and leaves its file as it is.
func (ed *Editor) DiscardPrefab() {
	ed.do("Discard the prefab's changes", func(e *document.Edit) { e.ClosePrefab("root", nil) })
}

// ClosePrefab writes the open prefab into its file, so that every instance changes. Undo puts the file back too.
func (ed *Editor) ClosePrefab() error {
	name := ed.Opened().Opened
	if level.IsNetworkPath(name) || !strings.EqualFold(filepath.Ext(name), ".gltf") {
		return fmt.Errorf("%s: %w", name, errOneModel)
	}
	saved := savedPrefab{file: ed.absolute(name)}
	var err error
	if saved.before, err = safefile.Read(saved.file, level.MaxBytes); err == nil {
		_, err = prefabEntries(saved.before) // The level may be a stranger's, and name any model as the open one.
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	err = ed.Edit("Save the prefab", func(e *document.Edit) error {
		nodes := e.ClosePrefab(document.Stem(name), ed.fromPrefab(saved.file))
		saved.after = revised(saved.before, prefabText(nodes, nodes.Entries()[0].ID))
		if err := safefile.Write(saved.file, saved.after); err != nil {
			return err
		}
		if _, err := ed.Import(saved.file); err != nil {
			return errors.Join(err, safefile.Write(saved.file, saved.before))
		}
		return nil
	})
	if err != nil {
		return err
	}
	ed.savedPrefabs[ed.Version()] = saved
	ed.reread(saved.file)
	return nil
}

// reread builds again the instances of a prefab that the editor has written, and no more.
func (ed *Editor) reread(file string) {
	name := ed.relative(file)
	ed.sync()
	ed.Files.Forget(name)
	ed.watched[name] = document.StampOf(file) // Any other spelling of it is left for the watch to find.
	isStale := ed.draft.Forget(name)
	var stale []*piece
	for _, entry := range ed.Entries() {
		if p := ed.pieces[entry.ID]; isStale(&p.Piece) {
			stale = append(stale, p)
		}
	}
	ed.put(stale)
	ed.Rewrites++
}

// savedPrefab is what a step of undo did to a prefab's file.
type savedPrefab struct {
	file          string
	before, after []byte
}

// rewrite takes a prefab's file from one text to another, unless another program has changed it.
func (ed *Editor) rewrite(file string, from, to []byte) {
	if now, _ := os.ReadFile(file); !bytes.Equal(now, from) {
		ed.Messages.Warn(fmt.Errorf("another program has changed %s, so it stays as it is", ed.relative(file)))
		return
	}
	ed.Messages.Warn(safefile.Write(file, to))
	ed.reread(file)
}

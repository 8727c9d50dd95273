// Package leveledit is a level being built: a document, the frame that shows it, and all that an author can do to
// the two. It knows nothing of ImGui and needs no cgo, so the editor's window is only a way to call it.
package leveledit

import (
	"slices"

	"tumbledown/assets"
	"tumbledown/editor/internal/document"
	"tumbledown/editor/internal/toast"
	"tumbledown/editor/internal/viewport"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/level"
	"tumbledown/sim/world"
)

// ID names an entry of the level.
type ID = document.ID

// Editor keeps a frame in step with a document. Change the document only through its methods.
type Editor struct {
	*document.File
	// Files holds the models that the frame refers to. It is replaced when one of them is reloaded.
	Files *assets.Level
	// Rewrites counts the times that the editor has changed one of those files itself.
	Rewrites int
	Shapes   viewport.Shapes
	// Messages is what the author has yet to be told.
	Messages toast.List

	options    Options
	draft      *level.Draft
	outline    string // that the draft was configured by
	outlineErr error  // with that
	pieces     map[ID]*piece
	owners     map[ecs.Entity]*piece
	pass       int // of the last sync
	ghost      ghost
	imported   []string
	kits       kits
	lastCopy   lastCopy
	watched    map[string]document.Stamp
	background background
	backup     backup

	savedPrefabs map[document.Version]savedPrefab // by the version that each led to
}

// piece is an entry as the draft has it.
type piece struct {
	level.Piece
	entry    *document.Entry
	pass     int
	bounds   geom.Box
	isMarker bool
	measured bool // the two above are known
}

// Frame returns the level as it stands, without physics.
func (ed *Editor) Frame() *world.Frame { return ed.draft.Frame() }

// rebuild starts a new draft. With reread it takes the models from disk again.
func (ed *Editor) rebuild(reread bool) (err error) {
	if reread {
		ed.Files = ed.options.Game.FromText(ed.Path, nil)
		ed.watched = map[string]document.Stamp{}
	}
	if ed.draft, err = ed.Files.Draft(); err != nil {
		return err
	}
	ed.pieces = map[ID]*piece{}
	ed.owners = map[ecs.Entity]*piece{}
	ed.ghost = ghost{}
	ed.configure()
	ed.sync()
	return nil
}

func (ed *Editor) configure() (same bool) {
	ed.outline = ed.Outline()
	same, ed.outlineErr = ed.draft.Configure(level.File{Text: []byte(ed.outline)})
	return same
}

// sync builds what has changed in the document since it last ran.
func (ed *Editor) sync() {
	if ed.outline != ed.Outline() && !ed.configure() {
		_ = ed.rebuild(false) // It has worked once, with the same built-in files.
		return
	}
	ed.pass++
	var stale, broken []*piece
	var renumbered []*level.Piece
	names, known := ed.Names(), len(ed.pieces)
	for i, entry := range ed.Entries() {
		p := ed.pieces[entry.ID]
		switch {
		case p == nil:
			p, known = &piece{}, known+1
			ed.pieces[entry.ID] = p
			stale = append(stale, p)
		case p.Name != names[i] && p.entry == entry && p.Err == nil:
			// Deleting one crate renumbers all that are unnamed.
			renumbered = append(renumbered, &p.Piece)
		case p.Name != names[i] || p.entry != entry && (p.Err != nil || !entry.SameButForPose(p.entry)):
			stale = append(stale, p)
		case p.entry != entry:
			ed.draft.Move(&p.Piece, entry.Space.Pose)
			p.measured = false
		case p.Err != nil:
			broken = append(broken, p)
		}
		p.entry = entry
		p.Name = names[i]
		p.pass = ed.pass
	}
	if known > len(names) {
		ed.sweep()
	}
	ed.draft.Rename(renumbered...)
	if len(stale) > 0 { // What a broken piece lacked may have come.
		const retried = 50
		ed.put(append(stale, broken[:min(retried, len(broken))]...))
	}
}

// sweep removes the pieces whose entries are gone, the last first, which moves the least in the stores.
func (ed *Editor) sweep() {
	var gone []*piece
	for id, p := range ed.pieces {
		if p.pass != ed.pass {
			gone = append(gone, p)
			delete(ed.pieces, id)
		}
	}
	slices.SortFunc(gone, func(a, b *piece) int { return int(b.entry.ID) - int(a.entry.ID) })
	for _, p := range gone {
		ed.disown(p)
		ed.draft.Remove(&p.Piece)
	}
}

func (ed *Editor) disown(p *piece) {
	for _, e := range p.Entities {
		delete(ed.owners, e)
	}
}

func (ed *Editor) put(stale []*piece) {
	pieces := make([]*level.Piece, len(stale))
	for i, p := range stale {
		ed.disown(p)
		pieces[i] = &p.Piece
		p.Text = []byte(p.entry.Text())
		p.Within = nil
		if parent := p.entry.Parent; parent != nil {
			p.Within = &parent.Space
		}
		p.measured = false
	}
	ed.draft.Put(pieces...)
	for _, p := range stale {
		for _, e := range p.Entities {
			ed.owners[e] = p
		}
		if p.Err != nil { // It has a place even if it has no model.
			ed.draft.Move(&p.Piece, p.entry.Space.Pose)
		}
		ed.watch(p.entry.Prefab)
	}
}

// Do makes one step of undo.
func (ed *Editor) Do(label string, change func(*document.Edit) error) error {
	defer ed.sync()
	return ed.Edit(label, change)
}

// do is [Editor.Do] for a change that cannot fail.
func (ed *Editor) do(label string, change func(*document.Edit)) {
	_ = ed.Do(label, func(e *document.Edit) error { change(e); return nil })
}

// Undo takes back the last step.
func (ed *Editor) Undo() {
	saved, wrote := ed.savedPrefabs[ed.Version()]
	version := ed.Version()
	ed.File.Undo()
	if wrote && ed.Version() != version {
		ed.rewrite(saved.file, saved.after, saved.before)
	}
	ed.sync()
}

// Redo does again what was last undone.
func (ed *Editor) Redo() {
	version := ed.Version()
	ed.File.Redo()
	if saved, wrote := ed.savedPrefabs[ed.Version()]; wrote && ed.Version() != version {
		ed.rewrite(saved.file, saved.before, saved.after)
	}
	ed.sync()
}

// Cancel takes an open drag back.
func (ed *Editor) Cancel() { ed.File.Cancel(); ed.sync() }

// try is [Editor.Do] for a change to one entry or the level, and refuses it if that would then no longer load.
// The step stays open, and one that continues joins the one before.
func (ed *Editor) try(label string, id ID, continues bool, change func(*document.Edit)) error {
	if !continues {
		ed.EndDrag()
	}
	defer ed.sync()
	wasWrong := ed.Fault(id) != nil
	return ed.Drag(label, func(e *document.Edit) error {
		change(e)
		ed.sync()
		if wasWrong {
			return nil
		}
		return ed.Fault(id)
	})
}

// Fault returns why an entry, or the level's settings and configs, would not load.
func (ed *Editor) Fault(id ID) error {
	if p := ed.pieces[id]; p != nil {
		return ed.draft.Check(&p.Piece)
	} else if id != document.Level {
		return nil
	}
	return ed.outlineErr
}

// Broken reports whether an entry could not be read, so that it is not shown whole.
func (ed *Editor) Broken(id ID) bool { return ed.pieces[id] != nil && ed.pieces[id].Err != nil }

// Entities returns those that an entry has become, its root first.
func (ed *Editor) Entities(id ID) []ecs.Entity {
	if p := ed.pieces[id]; p != nil {
		return p.Entities
	}
	return nil
}

// EntryOf returns the entry that an entity comes from, or nil.
func (ed *Editor) EntryOf(e ecs.Entity) *document.Entry {
	if p := ed.owners[e]; p != nil {
		return p.entry
	}
	return nil
}

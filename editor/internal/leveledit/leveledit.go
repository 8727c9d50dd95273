// Package leveledit is a level being built: a document, the frame that shows it, and all that an author can do to
// the two. It knows nothing of ImGui and needs no cgo, so the editor's window is only a way to call it.
package leveledit

import (
	"slices"

	"tumbledown/assets"
	"tumbledown/editor/internal/document"
	"tumbledown/editor/internal/viewport"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/level"
	"tumbledown/sim/world"
)

// ID names an entry of the level.
type ID = document.ID

// Workshop keeps a frame in step with a document. Change the document only through its methods.
type Workshop struct {
	*document.File
	// Files holds the models that the frame refers to. It is replaced when one of them is reloaded.
	Files  *assets.Level
	Shapes viewport.Shapes
	// News is what the author has yet to be told.
	News []Note

	options  Options
	draft    *level.Draft
	outline  string // that the draft was configured by
	wrong    error  // with that
	pieces   map[ID]*piece
	owners   map[ecs.Entity]*piece
	pass     int // of the last sync
	ghost    ghost
	imported []string
	watched  map[string]document.Stamp
	chores   chores
	backup   backup
}

// Note is a message for the author.
type Note struct {
	Text  string
	Alarm bool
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
func (w *Workshop) Frame() *world.Frame { return w.draft.Frame() }

// rebuild starts a new draft. With reread it takes the models from disk again.
func (w *Workshop) rebuild(reread bool) (err error) {
	if reread {
		w.Files = w.options.Game.FromText(w.Path, nil)
		w.watched = map[string]document.Stamp{}
	}
	if w.draft, err = w.Files.Draft(); err != nil {
		return err
	}
	w.pieces = map[ID]*piece{}
	w.owners = map[ecs.Entity]*piece{}
	w.ghost = ghost{}
	w.configure()
	w.sync()
	return nil
}

func (w *Workshop) configure() (same bool) {
	w.outline = w.Outline()
	same, w.wrong = w.draft.Configure(level.File{Text: []byte(w.outline)})
	return same
}

// sync builds what has changed in the document since it last ran.
func (w *Workshop) sync() {
	if w.outline != w.Outline() && !w.configure() {
		_ = w.rebuild(false) // It has worked once, with the same built-in files.
		return
	}
	w.pass++
	var stale, broken []*piece
	var renumbered []*level.Piece
	names, known := w.Names(), len(w.pieces)
	for i, entry := range w.Entries() {
		p := w.pieces[entry.ID]
		switch {
		case p == nil:
			p, known = &piece{}, known+1
			w.pieces[entry.ID] = p
			stale = append(stale, p)
		case p.Name != names[i] && p.entry == entry && p.Err == nil:
			// Deleting one crate renumbers all that are unnamed.
			renumbered = append(renumbered, &p.Piece)
		case p.Name != names[i] || p.entry != entry && (p.Err != nil || !entry.SameButForPose(p.entry)):
			stale = append(stale, p)
		case p.entry != entry:
			w.draft.Move(&p.Piece, entry.Place.Pose())
			p.measured = false
		case p.Err != nil:
			broken = append(broken, p)
		}
		p.entry = entry
		p.Name = names[i]
		p.pass = w.pass
	}
	if known > len(names) {
		w.sweep()
	}
	w.draft.Rename(renumbered...)
	if len(stale) > 0 { // What a broken piece lacked may have come.
		const retried = 50
		w.put(append(stale, broken[:min(retried, len(broken))]...))
	}
}

// sweep removes the pieces whose entries are gone, the last first, which moves the least in the stores.
func (w *Workshop) sweep() {
	var gone []*piece
	for id, p := range w.pieces {
		if p.pass != w.pass {
			gone = append(gone, p)
			delete(w.pieces, id)
		}
	}
	slices.SortFunc(gone, func(a, b *piece) int { return int(b.entry.ID) - int(a.entry.ID) })
	for _, p := range gone {
		w.disown(p)
		w.draft.Remove(&p.Piece)
	}
}

func (w *Workshop) disown(p *piece) {
	for _, e := range p.Entities {
		delete(w.owners, e)
	}
}

func (w *Workshop) put(stale []*piece) {
	pieces := make([]*level.Piece, len(stale))
	for i, p := range stale {
		w.disown(p)
		pieces[i] = &p.Piece
		p.Text = []byte(p.entry.Text())
		p.measured = false
	}
	w.draft.Put(pieces...)
	for _, p := range stale {
		for _, e := range p.Entities {
			w.owners[e] = p
		}
		if p.Err != nil { // It has a place even if it has no model.
			w.draft.Move(&p.Piece, p.entry.Place.Pose())
		}
		w.watch(p.entry.Prefab)
	}
}

// Do makes one step of undo.
func (w *Workshop) Do(label string, change func(*document.Edit) error) error {
	defer w.sync()
	return w.Edit(label, change)
}

// do is [Workshop.Do] for a change that cannot fail.
func (w *Workshop) do(label string, change func(*document.Edit)) {
	_ = w.Do(label, func(e *document.Edit) error { change(e); return nil })
}

// Undo takes back the last step.
func (w *Workshop) Undo() { w.File.Undo(); w.sync() }

// Redo does again what was last undone.
func (w *Workshop) Redo() { w.File.Redo(); w.sync() }

// Cancel takes an open drag back.
func (w *Workshop) Cancel() { w.File.Cancel(); w.sync() }

// try is [Workshop.Do] for a change to one entry or the level, and refuses it if that would then no longer load.
// The step stays open, and one that continues joins the one before.
func (w *Workshop) try(label string, id ID, continues bool, change func(*document.Edit)) error {
	if !continues {
		w.Drop()
	}
	defer w.sync()
	wasWrong := w.Fault(id) != nil
	return w.Drag(label, func(e *document.Edit) error {
		change(e)
		w.sync()
		if wasWrong {
			return nil
		}
		return w.Fault(id)
	})
}

// Fault returns why an entry, or the level's settings and configs, would not load.
func (w *Workshop) Fault(id ID) error {
	if p := w.pieces[id]; p != nil {
		return w.draft.Check(&p.Piece)
	} else if id != document.Level {
		return nil
	}
	return w.wrong
}

// Broken reports whether an entry could not be read, so that it is not shown whole.
func (w *Workshop) Broken(id ID) bool { return w.pieces[id] != nil && w.pieces[id].Err != nil }

// Entities returns those that an entry has become, its root first.
func (w *Workshop) Entities(id ID) []ecs.Entity {
	if p := w.pieces[id]; p != nil {
		return p.Entities
	}
	return nil
}

// EntryOf returns the entry that an entity comes from, or nil.
func (w *Workshop) EntryOf(e ecs.Entity) *document.Entry {
	if p := w.owners[e]; p != nil {
		return p.entry
	}
	return nil
}

func (w *Workshop) tell(text string) { w.News = append(w.News, Note{Text: text}) }

func (w *Workshop) warn(err error) {
	if err != nil {
		w.News = append(w.News, Note{err.Error(), true})
	}
}

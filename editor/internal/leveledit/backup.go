package leveledit

import (
	"fmt"
	"sync"

	"tumbledown/editor/internal/document"
)

// backup keeps an autosave in step with the unsaved work.
type backup struct {
	file    document.Autosave
	exists  bool
	version document.Version // that it holds
	writing sync.WaitGroup
	written chan error // nil while it is not being written
}

// restore brings back the newest work that an editor left unsaved, and takes over its autosave.
func (ed *Editor) restore() {
	ed.backup.file = ed.NewAutosave(ed.options.Autosaves)
	for _, abandoned := range document.Abandoned(ed.options.Autosaves, ed.Path) {
		if ed.backup.exists {
			ed.Messages.Tell("Another editor left unsaved work on this level too. " +
				"It comes back once this is saved or discarded, when the level is next opened.")
			return
		}
		restored, err := ed.Restore(abandoned)
		ed.Messages.Warn(err)
		if restored {
			ed.Messages.Tell("Work that was never saved has been restored. Undo goes back to the file as it is.")
			ed.backup = backup{file: abandoned, exists: true, version: ed.Version()}
		}
	}
}

// backUp writes the autosave in the background if it is behind, or removes it if all is saved.
func (ed *Editor) backUp() {
	b := &ed.backup
	select {
	case err := <-b.written:
		b.written = nil
		if err != nil {
			ed.Messages.Warn(fmt.Errorf("unsaved work cannot be backed up: %w", err))
		}
	default:
	}
	switch {
	case b.written != nil || ed.Dragging():
	case !ed.Changed():
		b.discard()
	case !b.exists || b.version != ed.Version():
		write, written := ed.Backup(b.file), make(chan error, 1)
		b.written = written
		b.version = ed.Version()
		b.exists = true
		b.writing.Go(func() { written <- write() })
	}
}

func (b *backup) discard() {
	if b.exists {
		b.writing.Wait()
		b.file.Discard()
		b.exists = false
	}
}

// Close ends the work. What is unsaved is there the next time, unless it is to be discarded.
func (ed *Editor) Close(discard bool) error {
	if discard || !ed.Changed() {
		ed.backup.discard()
		return nil
	}
	ed.backup.writing.Wait()
	defer ed.backup.file.Release()
	return ed.Backup(ed.backup.file)()
}

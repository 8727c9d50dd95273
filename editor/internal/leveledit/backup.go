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
func (w *Workshop) restore() {
	w.backup.file = w.NewAutosave(w.options.Autosaves)
	for _, abandoned := range document.Abandoned(w.options.Autosaves, w.Path) {
		if w.backup.exists {
			w.tell("Another editor left unsaved work on this level too. It comes back once this is saved or discarded, " +
				"when the level is next opened.")
			return
		}
		restored, err := w.Restore(abandoned)
		w.warn(err)
		if restored {
			w.tell("Work that was never saved has been restored. Undo goes back to the file as it is.")
			w.backup = backup{file: abandoned, exists: true, version: w.Version()}
		}
	}
}

// backUp writes the autosave in the background if it is behind, or removes it if all is saved.
func (w *Workshop) backUp() {
	b := &w.backup
	select {
	case err := <-b.written:
		b.written = nil
		if err != nil {
			w.warn(fmt.Errorf("unsaved work cannot be backed up: %w", err))
		}
	default:
	}
	switch {
	case b.written != nil || w.Dragging():
	case !w.Changed():
		b.discard()
	case !b.exists || b.version != w.Version():
		write, written := w.Backup(b.file), make(chan error, 1)
		b.written = written
		b.version = w.Version()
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
func (w *Workshop) Close(discard bool) error {
	if discard || !w.Changed() {
		w.backup.discard()
		return nil
	}
	w.backup.writing.Wait()
	defer w.backup.file.Release()
	return w.Backup(w.backup.file)()
}

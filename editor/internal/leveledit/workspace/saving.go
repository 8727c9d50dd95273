package workspace

import (
	"errors"
	"path/filepath"

	"tumbledown/editor/internal/document"
)

// save writes the level, and calls then, which may be nil, once that has worked.
func (w *Workspace) save(then func()) { w.saved(w.Level.Save(), then) }

func (w *Workspace) saved(err error, then func()) {
	switch {
	case errors.Is(err, document.ErrChangedOutside):
		w.ask("Save over the other changes?", err.Error()+" since it was read.",
			Answer{"Save as…", func() { w.askSaveAs(then) }},
			Answer{"Save over them", func() { w.saved(w.Level.Overwrite(), then) }},
			cancel)
	case err != nil:
		w.ask("The level was not saved", err.Error()+"\nThe file is as it was, and your work is still here.",
			Answer{"Try again", func() { w.save(then) }},
			Answer{"Save as…", func() { w.askSaveAs(then) }},
			cancel)
	case then != nil:
		then()
	default:
		w.Toasts.Tell("Saved as " + w.Level.Path)
	}
}

func (w *Workspace) askAboutOutside() {
	w.ask("Another program has changed the file",
		w.Level.Path+"\nYou have work that is not saved. If you read the file again, Undo brings yours back.",
		Answer{"Read it again", func() { w.Toasts.Warn(w.Level.Reload()) }},
		Answer{Label: "Keep mine"})
}

// confirmClose asks what is to become of unsaved work, and calls then unless the user cancels.
func (w *Workspace) confirmClose(then func()) {
	leave := func() {
		w.Toasts.Warn(w.Level.Close(true))
		then()
	}
	if !w.Level.Changed() {
		leave()
		return
	}
	w.ask("Save your changes?", filepath.Base(w.Level.Path)+" has changes that are not saved.",
		Answer{"Save", func() { w.save(leave) }},
		Answer{"Discard", leave},
		cancel)
}

// Quit ends the program, and asks first if there is unsaved work.
func (w *Workspace) Quit() { w.confirmClose(func() { w.Request.Quit = true }) }

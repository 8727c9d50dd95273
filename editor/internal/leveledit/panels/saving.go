//go:build cgo

package panels

import (
	"errors"
	"path/filepath"

	"tumbledown/editor/internal/document"
)

// save writes the level, and calls then, which may be nil, once that has worked.
func (s *Window) save(then func()) { s.saved(s.ed.Save(), then) }

func (s *Window) saved(err error, then func()) {
	switch {
	case errors.Is(err, document.ErrChangedOutside):
		s.ask("Save over the other changes?", saying(err.Error()+" since it was read."),
			answer{"Save as…", func() { s.askSaveAs(then) }},
			answer{"Save over them", func() { s.saved(s.ed.Overwrite(), then) }}, answer{label: "Cancel"})
	case err != nil:
		s.ask("The level was not saved", saying(err.Error()+"\nThe file is as it was, and your work is still here."),
			answer{"Try again", func() { s.save(then) }}, answer{"Save as…", func() { s.askSaveAs(then) }},
			answer{label: "Cancel"})
	case then != nil:
		then()
	default:
		s.notes.Tell("Saved as " + s.ed.Path)
	}
}

func (s *Window) askAboutOutside() {
	s.ask("Another program has changed the file",
		saying(s.ed.Path+"\nYou have work that is not saved. If you read the file again, Undo brings yours back."),
		answer{"Read it again", func() { s.Warn(s.ed.Reload()) }}, answer{label: "Keep mine"})
}

// settle asks what is to become of unsaved work, and calls then unless the author thinks better of it.
func (s *Window) settle(then func()) {
	leave := func() {
		s.Warn(s.ed.Close(true))
		then()
	}
	if !s.ed.Changed() {
		leave()
		return
	}
	s.ask("Save your changes?", saying(filepath.Base(s.ed.Path)+" has changes that are not saved."),
		answer{"Save", func() { s.save(leave) }}, answer{"Discard", leave}, answer{label: "Cancel"})
}

// Quit ends the program, and asks first if there is unsaved work.
func (s *Window) Quit() { s.settle(func() { s.request.Quit = true }) }

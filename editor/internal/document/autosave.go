package document

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/zeebo/xxh3"

	"tumbledown/internal/safefile"
)

// Autosave is the file that holds a level's unsaved work. It is an ordinary level.
type Autosave string

// AutosaveIn returns the level's autosave in a folder of them.
func (f *File) AutosaveIn(folder string) Autosave {
	return Autosave(filepath.Join(folder, fmt.Sprintf("%016x-%.40s", xxh3.HashString(Absolute(".", f.Path)), filepath.Base(f.Path))))
}

// Write may be called from any goroutine.
func (a Autosave) Write(s Snapshot) error { return safefile.Write(string(a), s.Text()) }

// Discard removes it, once the work is saved or given up.
func (a Autosave) Discard() { _ = os.Remove(string(a)) } // Mostly there is none.

// Restore brings back the work in an autosave, as a step that can be undone, and reports whether there was any.
func (f *File) Restore(a Autosave) (bool, error) {
	_, file, _, err := read(string(a))
	if errors.Is(err, fs.ErrNotExist) || err == nil && bytes.Equal(file.Text, f.Text()) {
		return false, nil
	}
	if err == nil {
		err = f.Edit("Restore unsaved work", func(e *Edit) error { return e.Replace(file) })
	}
	return err == nil, err
}

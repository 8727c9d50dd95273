package document

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"
	"github.com/zeebo/xxh3"

	"tumbledown/internal/safefile"
	"tumbledown/sim/level"
)

// Autosave is a file that holds one editor's unsaved work on a level. It is an ordinary level, whose first line says
// what the work began from. Its editor holds a lock beside it, which the system frees if the editor is killed.
type Autosave struct {
	Path string
	lock *flock.Flock
}

const (
	autosaveHeader = "// Unsaved work, begun from %016x\n"
	lockEnding     = ".lock"
)

func autosaveAt(path string) Autosave { return Autosave{path, flock.New(path + lockEnding)} }

// autosavePrefix begins the name of each of a level's autosaves.
func autosavePrefix(path string) string {
	return fmt.Sprintf("%016x-", xxh3.HashString(Absolute(".", path)))
}

// NewAutosave returns a place in a folder of autosaves that no other editor has.
func (f *File) NewAutosave(folder string) Autosave {
	name := fmt.Sprintf("%s%.8s-%.40s.json", autosavePrefix(f.Path), rand.Text(), Stem(f.Path))
	return autosaveAt(filepath.Join(folder, name))
}

// Abandoned returns a level's autosaves whose editors are gone, the newest first.
func Abandoned(folder, path string) []Autosave {
	var found []Autosave
	entries, _ := os.ReadDir(folder) // Mostly there is no such folder.
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), autosavePrefix(path)) || strings.HasSuffix(entry.Name(), lockEnding) {
			continue
		}
		if a := autosaveAt(filepath.Join(folder, entry.Name())); a.claim() {
			a.Release()
			found = append(found, a)
		}
	}
	slices.SortFunc(found, func(a, b Autosave) int {
		return cmp.Compare(StampOf(b.Path).modified, StampOf(a.Path).modified)
	})
	return found
}

// claim reports whether no other editor has the autosave. On a file system with no locks, none has.
func (a Autosave) claim() bool {
	locked, err := a.lock.TryLock()
	return locked || err != nil
}

// Backup returns what writes the document, as it is now, to an autosave. That may be called from any goroutine.
func (f *File) Backup(a Autosave) func() error {
	base, snapshot := f.base, f.Snapshot()
	return func() error {
		if err := os.MkdirAll(filepath.Dir(a.Path), 0o777); err != nil {
			return err
		}
		a.claim()
		return safefile.Write(a.Path, append(fmt.Appendf(nil, autosaveHeader, base), snapshot.Text()...))
	}
}

// Release leaves the autosave for the next editor.
func (a Autosave) Release() { _ = a.lock.Unlock() } // The end of the program frees it too.

// Discard removes it, once the work is saved or given up.
func (a Autosave) Discard() {
	_ = os.Remove(a.Path) // Mostly there is none.
	a.Release()
	_ = os.Remove(a.lock.Path())
}

// read returns the work, and the hash of what it began from, which is 0 in an autosave of release 1.
func (a Autosave) read() (text []byte, base uint64, err error) {
	_, file, _, err := read(a.Path)
	header, rest, _ := bytes.Cut(file.Text, []byte("\n"))
	if _, unmarked := fmt.Sscanf(string(header)+"\n", autosaveHeader, &base); unmarked != nil {
		return file.Text, 0, err
	}
	return rest, base, err
}

// BeganElsewhere reports whether an autosave's work began from another text than f's.
func (f *File) BeganElsewhere(a Autosave) bool {
	_, base, _ := a.read() // Restoring it says what is wrong.
	if base == 0 {
		return StampOf(f.Path).modified > StampOf(a.Path).modified
	}
	return base != f.base
}

// Restore takes over an autosave, brings its work back as a step that can be undone, and reports whether there was
// any. If the level's file has changed since the work began, that counts as a change from outside. An autosave that
// cannot be read is set aside.
func (f *File) Restore(a Autosave) (bool, error) {
	if !a.claim() {
		return false, nil
	}
	text, base, err := a.read()
	if err == nil && bytes.Equal(text, f.Text()) {
		a.Discard()
		return false, nil
	}
	if err == nil {
		err = f.Edit("Restore unsaved work", func(e *Edit) error {
			return e.Replace(level.File{Name: a.Path, Text: text})
		})
	}
	if err != nil {
		return false, a.setAside(err)
	}
	if f.onDisk != nil && f.BeganElsewhere(a) {
		f.base = cmp.Or(base, xxh3.Hash(text)) // Any but the file's, so that the next editor asks too.
		f.onDisk = nil
		f.seen = Stamp{}
	}
	return true, nil
}

func (a Autosave) setAside(cause error) error {
	kept := safefile.FreeName(filepath.Join(filepath.Dir(a.Path), "unreadable-"+Stem(a.Path)), ".json")
	if err := safefile.Rename(a.Path, kept); err != nil {
		a.Release()
		return fmt.Errorf("unsaved work on this level cannot be read: %w", errors.Join(cause, err))
	}
	a.Discard()
	return fmt.Errorf("unsaved work on this level cannot be read, and is kept as %s: %w", kept, cause)
}

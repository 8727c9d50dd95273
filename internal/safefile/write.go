// Package safefile reads users' files within a limit, and writes them by rename, so that a crash or a full disk
// leaves the old one whole. Of the project, it imports only package problem.
package safefile

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
)

// Write replaces a file, or the one that it links to, and keeps its permissions. It makes the folder if need be.
func Write(name string, data []byte) error { return write(name, data, 0o666) }

// WriteSecret is [Write], but only its owner may read a file that is new.
func WriteSecret(name string, data []byte) error { return write(name, data, 0o600) }

func write(name string, data []byte, mode fs.FileMode) error {
	target := name
	if linked, err := filepath.EvalSymlinks(name); err == nil {
		target = linked
	}
	err := replace(target, data, mode)
	if cause := errors.Unwrap(err); cause != nil { // The name of the temporary file would only puzzle.
		err = cause
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

// Names yields the path base+ending, and then that with each number from 2 between them.
func Names(base, ending string) iter.Seq[string] {
	return func(yield func(string) bool) {
		name := base + ending
		for n := 2; yield(name); n++ {
			name = fmt.Sprintf("%s %d%s", base, n, ending)
		}
	}
}

// FreeName returns the first of [Names] that no file has.
func FreeName(base, ending string) (name string) {
	for name = range Names(base, ending) {
		if _, err := os.Lstat(name); err != nil {
			break
		}
	}
	return name
}

func replace(name string, data []byte, mode fs.FileMode) error {
	old, missing := os.Stat(name)
	if missing == nil && !old.Mode().IsRegular() {
		return errors.New("this is not a file that can be replaced")
	}
	if missing == nil && old.Mode().Perm()&0o200 == 0 {
		return fs.ErrPermission
	}
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	file, err := os.OpenFile(filepath.Join(filepath.Dir(name), "."+rand.Text()+".tmp"),
		os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	if missing == nil {
		_ = file.Chmod(old.Mode().Perm()) // Some file systems have no permissions.
	}
	_, err = file.Write(data)
	if err = cmp.Or(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return Rename(file.Name(), name)
}

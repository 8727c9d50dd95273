package assets

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/unicode/norm"

	"tumbledown/sim/level"
)

// finder turns a path into the whole one that the file system has for it, with no link in it.
// It goes a step at a time, since Windows logs in to another computer if it only follows a link there.
type finder struct {
	volume string // that the user has opened a level from
	links  int    // followed so far
}

// find resolves a path as far as it exists.
func (f finder) find(name string) (string, error) {
	const longest = 32 << 10 // on any system
	if len(name) > longest {
		return "", errors.New("the path is too long")
	}
	name, err := f.follow(name)
	if err != nil {
		return "", err
	}
	return realPath(name), nil // This spells out Windows's short names, such as SSH~1.
}

func (f *finder) follow(name string) (string, error) {
	const maxLinks = 40
	if filepath.Dir(name) == name {
		return realPath(name), nil
	}
	folder, err := f.follow(filepath.Dir(name))
	if err != nil {
		return "", err
	}
	name, err = inAnyCase(folder, filepath.Base(name))
	target, _ := os.Readlink(name) // Most are no links.
	if target == "" {
		return name, err
	}
	f.links++
	switch {
	case f.links > maxLinks:
		return "", errors.New("its links go round in a circle")
	case level.IsNetworkPath(target) && !strings.EqualFold(filepath.VolumeName(target), f.volume):
		return "", level.ErrNetworkPath
	case filepath.IsAbs(target):
		return f.follow(filepath.Clean(target))
	}
	return f.follow(filepath.Join(folder, target))
}

// realPath resolves a path that is safe to follow, as far as that can be done.
func realPath(name string) string {
	whole, _ := filepath.Abs(name)
	resolved, _ := filepath.EvalSymlinks(whole)
	return cmp.Or(resolved, whole, name)
}

// inAnyCase returns the path of an entry of a folder. Windows and macOS take a name in any letter case, and macOS
// with its accents composed or not, so a level that was made there would else fail on Linux.
func inAnyCase(folder, name string) (string, error) {
	if _, err := os.Lstat(filepath.Join(folder, name)); !errors.Is(err, fs.ErrNotExist) {
		return filepath.Join(folder, name), nil
	}
	entries, _ := os.ReadDir(folder) // Reading the file will tell what is wrong.
	wanted, found := norm.NFC.String(name), ""
	for _, entry := range entries {
		if !strings.EqualFold(norm.NFC.String(entry.Name()), wanted) {
			continue
		}
		if found != "" {
			return "", fmt.Errorf("%q may mean %q or %q; spell it as one of them", wanted, found, entry.Name())
		}
		found = entry.Name()
	}
	return filepath.Join(folder, cmp.Or(found, name)), nil
}

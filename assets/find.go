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

	"tumbledown/internal/model"
	"tumbledown/internal/safefile"
)

// readInAnyCase reads a file that a level or a model names. Windows and macOS take a path in any letter case, and macOS
// with its accents composed or not, so a level that was made there would else fail on Linux.
func readInAnyCase(name string) ([]byte, error) {
	name, err := find(name)
	if err != nil {
		return nil, err
	}
	return safefile.Read(name, model.MaxBytes)
}

// find returns a path as the file system spells it, as far as it exists.
func find(name string) (string, error) {
	folder := filepath.Dir(name)
	if _, err := os.Lstat(name); !errors.Is(err, fs.ErrNotExist) || folder == name {
		return name, nil
	}
	folder, err := find(folder)
	if err != nil {
		return "", err
	}
	entries, _ := os.ReadDir(folder) // Reading the file will tell what is wrong.
	wanted, found := norm.NFC.String(filepath.Base(name)), ""
	for _, entry := range entries {
		if !strings.EqualFold(norm.NFC.String(entry.Name()), wanted) {
			continue
		}
		if found != "" {
			return "", fmt.Errorf("%q may mean %q or %q; spell it as one of them", wanted, found, entry.Name())
		}
		found = entry.Name()
	}
	return filepath.Join(folder, cmp.Or(found, filepath.Base(name))), nil
}

// Package xdg knows where a Linux desktop keeps shared files. It imports only the standard library.
package xdg

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
)

// DataFolders returns the folders of shared data, the user's own first.
func DataFolders() []string {
	home, _ := os.UserHomeDir()
	own := cmp.Or(os.Getenv("XDG_DATA_HOME"), filepath.Join(home, ".local", "share"))
	shared := filepath.SplitList(cmp.Or(os.Getenv("XDG_DATA_DIRS"), "/usr/local/share:/usr/share"))
	return slices.DeleteFunc(append([]string{own}, shared...), func(path string) bool { return !filepath.IsAbs(path) })
}

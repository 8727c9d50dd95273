package content

import (
	"encoding/hex"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"tumbledown/assets"
	"tumbledown/internal/safefile"
	"tumbledown/netplay/internal/wire"
)

// Cache is a folder of downloaded files. Each is named by its hash alone, so
// no name that a server sends is ever part of a path. The empty cache keeps nothing.
type Cache string

const (
	cacheLimit = 2 << 30 // bytes
	extension  = ".cached"
)

func (c Cache) path(entry wire.Entry) string {
	return filepath.Join(string(c), hex.EncodeToString(entry.Hash[:])+extension)
}

// Find returns the contents of those entries that are built into the game or in the cache,
// and the indexes of the others.
func (c Cache) Find(game *assets.Game, entries []wire.Entry) (contents [][]byte, missing []int) {
	builtIn := builtInBySize(game)
	contents = make([][]byte, len(entries))
	for i, entry := range entries {
		found := false
		contents[i], found = c.find(game, entry, builtIn[entry.Size])
		if !found {
			missing = append(missing, i)
		}
	}
	return contents, missing
}

func builtInBySize(game *assets.Game) map[int][]string {
	names := map[int][]string{}
	_ = fs.WalkDir(game.Embedded(), ".", func(name string, file fs.DirEntry, _ error) error { // It cannot fail.
		if info, _ := file.Info(); !file.IsDir() {
			names[int(info.Size())] = append(names[int(info.Size())], name)
		}
		return nil
	})
	return names
}

func (c Cache) find(game *assets.Game, entry wire.Entry, builtIn []string) ([]byte, bool) {
	for _, name := range builtIn {
		if data, _ := fs.ReadFile(game.Embedded(), name); fits(entry, data) {
			return data, true
		}
	}
	if c == "" {
		return nil, false
	}
	data, err := os.ReadFile(c.path(entry))
	if err != nil || !fits(entry, data) {
		return nil, false
	}
	_ = os.Chtimes(c.path(entry), time.Now(), time.Now()) // At worst it is forgotten sooner.
	return data, true
}

// Keep saves an entry's contents.
func (c Cache) Keep(entry wire.Entry, data []byte) error {
	if c == "" {
		return nil
	}
	return safefile.Write(c.path(entry), data)
}

// Trim removes the files that were used longest ago, until the rest are within the limit.
func (c Cache) Trim() { c.trimTo(cacheLimit) }

func (c Cache) trimTo(limit int64) {
	listed, _ := os.ReadDir(string(c)) // A folder that cannot be read has nothing to remove.
	var files []fs.FileInfo
	for _, file := range listed {
		if info, err := file.Info(); err == nil && strings.HasSuffix(file.Name(), extension) {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, file := range files {
		limit -= file.Size()
		if limit < 0 {
			_ = os.Remove(filepath.Join(string(c), file.Name())) // The next trim tries again.
		}
	}
}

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
		contents[i], found = c.find(entry, builtIn[entry.Size])
		if !found {
			missing = append(missing, i)
		}
	}
	return contents, missing
}

type embeddedFile struct {
	content fs.FS
	name    string
}

func builtInBySize(game *assets.Game) map[int][]embeddedFile {
	files := map[int][]embeddedFile{}
	for _, content := range game.Embedded() {
		_ = fs.WalkDir(content, ".", func(name string, _ fs.DirEntry, _ error) error { // What is missed is downloaded.
			if info, err := fs.Stat(content, name); err == nil && !info.IsDir() {
				files[int(info.Size())] = append(files[int(info.Size())], embeddedFile{content, name})
			}
			return nil
		})
	}
	return files
}

func (c Cache) find(entry wire.Entry, builtIn []embeddedFile) ([]byte, bool) {
	for _, file := range builtIn {
		if data, _ := fs.ReadFile(file.content, file.name); fits(entry, data) {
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

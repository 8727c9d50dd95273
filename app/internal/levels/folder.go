package levels

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tumbledown/assets"
	"tumbledown/internal/safefile"
)

// In returns the paths of the levels in a folder, which need not exist.
func In(folder string) (paths []string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if isLevel(entry) {
			paths = append(paths, filepath.Join(folder, entry.Name()))
		}
	}
	return paths
}

func isLevel(entry fs.DirEntry) bool {
	extension := strings.ToLower(filepath.Ext(entry.Name()))
	return slices.Contains([]string{".json", ".jsonc", assets.PackExtension}, extension) &&
		entry.Name()[0] != '.' && !entry.IsDir()
}

// Name returns what to call a level's file: its name, with no folder and no extension.
func Name(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

// KeepPack copies a packed level into a folder, unless it is there already, and returns the path to play it by.
// Any other file stays where it is, and so does a pack that does not open.
func KeepPack(game *assets.Game, file, folder string) (string, error) {
	if !assets.IsPack(file) {
		return file, nil
	}
	_, err := game.Open(file)
	if err != nil {
		return file, nil //nolint:nilerr // Playing it says why.
	}
	data, err := os.ReadFile(file)
	for _, known := range In(folder) {
		if info, _ := os.Stat(known); info != nil && info.Size() == int64(len(data)) {
			if have, _ := os.ReadFile(known); bytes.Equal(have, data) {
				return known, nil
			}
		}
	}
	kept := safefile.FreeName(filepath.Join(folder, Name(file)), assets.PackExtension)
	if err == nil {
		err = safefile.Write(kept, data)
	}
	if err != nil {
		return file, fmt.Errorf("the pack could not be kept among your levels: %w", err)
	}
	return kept, nil
}

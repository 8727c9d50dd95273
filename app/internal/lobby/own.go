package lobby

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"tumbledown/assets"
	"tumbledown/internal/safefile"
)

// Stop ends the present game, or the wait for one, and starts no other.
func (l *Lobby) Stop() {
	l.Cancel()
	l.end()
}

// KeepPack copies a packed level into a folder, unless it is there already, and returns the path to play it by.
// Any other file stays where it is, and so does a pack that does not open.
func KeepPack(file, folder string) (string, error) {
	if !assets.IsPack(file) {
		return file, nil
	}
	_, err := assets.Open(file)
	if err != nil {
		return file, nil //nolint:nilerr // Playing it says why.
	}
	data, err := os.ReadFile(file)
	for _, known := range LevelsIn(folder) {
		if info, _ := os.Stat(known); info != nil && info.Size() == int64(len(data)) {
			if have, _ := os.ReadFile(known); bytes.Equal(have, data) {
				return known, nil
			}
		}
	}
	kept := safefile.FreeName(filepath.Join(folder, strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))),
		assets.PackExtension)
	if err == nil {
		err = safefile.Write(kept, data)
	}
	if err != nil {
		return file, fmt.Errorf("the pack could not be kept among your levels: %w", err)
	}
	return kept, nil
}

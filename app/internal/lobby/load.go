package lobby

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"tumbledown/assets"
	"tumbledown/netplay"
)

// Load is a level being loaded on the side.
type Load struct {
	Name  string
	done  chan struct{}
	level *netplay.Level
	err   error
}

// StartLoad begins to load a level by its name or path.
func StartLoad(game *assets.Game, name string) *Load {
	return StartLoadFrom(name, func() (*assets.Level, error) { return openToPlay(game, name) })
}

// StartLoadFrom begins to load what open returns, which is called on another goroutine.
func StartLoadFrom(name string, open func() (*assets.Level, error)) *Load {
	l := &Load{Name: name, done: make(chan struct{})}
	go func() {
		defer close(l.done)
		var opened *assets.Level
		opened, l.err = open()
		if l.err == nil {
			l.level, l.err = netplay.Load(opened)
		}
	}()
	return l
}

// Glance returns why the load failed, or nil if it has not within a limit.
func (l *Load) Glance(limit time.Duration) error {
	select {
	case <-l.done:
		return l.err
	case <-time.After(limit):
		return nil
	}
}

// LevelsIn returns the paths of the levels in a folder, which need not exist.
func LevelsIn(folder string) (paths []string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if name := entry.Name(); slices.Contains(levelEndings, strings.ToLower(filepath.Ext(name))) &&
			name[0] != '.' && !entry.IsDir() {
			paths = append(paths, filepath.Join(folder, name))
		}
	}
	return paths
}

var levelEndings = []string{".json", ".jsonc", assets.PackExtension}

package session

import (
	"time"

	"tumbledown/app/internal/levels"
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
	return StartLoadFrom(name, func() (*assets.Level, error) { return levels.Open(game, name) })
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

// Await returns why the load failed, or nil if it has not within a limit.
func (l *Load) Await(limit time.Duration) error {
	select {
	case <-l.done:
		return l.err
	case <-time.After(limit):
		return nil
	}
}

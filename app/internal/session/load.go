package session

import (
	"time"

	"tumbledown/app/internal/levels"
	"tumbledown/app/internal/saves"
	"tumbledown/assets"
	"tumbledown/netplay"
)

// Load is a level being loaded on the side.
type Load struct {
	Name  string
	done  chan struct{}
	level *netplay.Level
	err   error

	slot     *saves.Slot // of a climb
	warnings []error
}

// StartLoad begins to load a level by its name or path.
func StartLoad(game *assets.Game, name string) *Load {
	if game.IsClimb(name) {
		return LoadClimb(game, levels.Climb{})
	}
	return StartLoadFrom(name, func() (*assets.Level, error) { return levels.Open(game, name) })
}

// StartLoadFrom begins to load what open returns, which is called on another goroutine.
func StartLoadFrom(name string, open func() (*assets.Level, error)) *Load {
	return startLoad(name, nil, func(func(error)) (*assets.Level, error) { return open() })
}

func startLoad(name string, slot *saves.Slot, open func(warn func(error)) (*assets.Level, error)) *Load {
	l := &Load{Name: name, done: make(chan struct{}), slot: slot}
	go func() {
		defer close(l.done)
		var opened *assets.Level
		opened, l.err = open(func(err error) { l.warnings = append(l.warnings, err) })
		if l.err == nil {
			l.level, l.err = netplay.Load(opened)
		}
	}()
	return l
}

// Unsaved has a climb be neither saved nor counted.
func (l *Load) Unsaved() { l.slot = nil }

// IsClimb reports whether a load that has succeeded is of a climb or a crag.
func (l *Load) IsClimb() bool { return IsClimb(l.level.Start()) }

// Await returns why the load failed, or nil if it has not within a limit.
func (l *Load) Await(limit time.Duration) error {
	select {
	case <-l.done:
		return l.err
	case <-time.After(limit):
		return nil
	}
}

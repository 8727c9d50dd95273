package session

import (
	"cmp"
	"fmt"
	"path/filepath"
	"time"

	"tumbledown/app/internal/levels"
	"tumbledown/app/internal/saves"
	"tumbledown/assets"
	"tumbledown/netplay"
	"tumbledown/sim/feature/climb"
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

// LoadClimb begins to load a new climb.
func LoadClimb(game *assets.Game, choice levels.Climb) *Load {
	slot := &saves.Slot{}
	slot.Save = climb.Save{Seed: *cmp.Or(choice.Seed, new(levels.RandomSeed())), Tier: max(choice.Tier, 1)}
	if choice.Crags == "" {
		slot.OwnCrags = choice.Seed == nil
		return LoadSaved(game, slot)
	}
	slot.Crags, _ = filepath.Abs(choice.Crags) // With no working folder it will not open either.
	slot.Unranked = true
	return startLoad(assets.ClimbName, slot, func(warn func(error)) (*assets.Level, error) {
		return choice.Open(game, warn)
	})
}

// LoadSaved begins to load a climb that goes on from a save. Crags that have gone since give way to others.
func LoadSaved(game *assets.Game, slot *saves.Slot) *Load {
	const leftOut = "some crags of this climb are left out: %w"
	saved, pack := slot.Climb, slot.Pack
	return startLoad(assets.ClimbName, slot, func(warn func(error)) (*assets.Level, error) {
		switch {
		case saved.Packed:
			level, err := game.PackedClimb(saved.Save, pack)
			if err == nil {
				return level, nil
			}
			warn(fmt.Errorf(leftOut, err))
		case saved.OwnCrags:
			return levels.WithOwnCrags(game, saved.Save, warn), nil
		case saved.Crags != "":
			crags, err := levels.CragsIn(game, saved.Crags)
			if err != nil {
				warn(fmt.Errorf(leftOut, err))
			}
			if len(crags) > 0 {
				return game.Climb(saved.Save, saved.Crags, crags), nil
			}
		}
		return game.Climb(saved.Save, "", game.Crags()), nil
	})
}

// LoadAgain begins to load a new climb among the same crags as one that has ended.
func LoadAgain(game *assets.Game, ended *Result, tier int, seed uint64) *Load {
	slot := &saves.Slot{}
	slot.Pool = ended.Pool
	slot.Save = climb.Save{Seed: seed, Tier: tier, Unranked: slot.Crags != ""}
	return LoadSaved(game, slot)
}

// unrankLocked loads a new climb again if its tier is not open yet, so that the level says so to all who join it.
func (m *Manager) unrankLocked(load *Load) *Load {
	slot := load.slot
	if slot == nil || slot.Seed != nil || slot.Unranked || slot.Tier <= m.Book.Progress.Tiers() {
		return load
	}
	slot.Unranked = true
	return LoadSaved(m.Game, slot)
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

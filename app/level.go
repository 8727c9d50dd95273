package app

import (
	"cmp"

	"tumbledown/assets"
	"tumbledown/sim"
	"tumbledown/sim/world"
)

// load opens a level and loads it, under names that tell nothing of this machine to whoever gets a pack or a replay.
func (c *console) load(name string, players int) (*assets.Level, *world.Frame, error) {
	level, err := assets.Open(name)
	if err != nil {
		return nil, nil, err
	}
	f, err := sim.Load(level.File, level, players, c.extensions...)
	if err != nil {
		return nil, nil, err
	}
	level = level.Anonymous(func(renamed *assets.Level) error {
		again, err := sim.Load(renamed.File, renamed, players, c.extensions...)
		f = cmp.Or(again, f)
		return err
	})
	return level, f, nil
}

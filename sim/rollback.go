package sim

import (
	"slices"

	"tumbledown/sim/diff"
	"tumbledown/sim/world"
)

// RollbackCheck proves that a saved frame is the whole state: it goes back to one,
// simulates forward again, and compares each tick with how it came out the first time.
type RollbackCheck struct {
	history []past // a ring, by tick
	first   world.Tick
	last    world.Tick
	again   *world.Frame
}

type past struct {
	frame    *world.Frame
	input    world.Input // that made it
	checksum uint64
}

// NewRollbackCheck returns a check that can go back up to depth ticks, but not before start.
func NewRollbackCheck(start *world.Frame, depth int) *RollbackCheck {
	c := &RollbackCheck{history: make([]past, depth+1), first: start.Tick, again: start.Clone()}
	c.Record(start, &world.Input{})
	return c
}

func (c *RollbackCheck) at(tick world.Tick) *past { return &c.history[tick%world.Tick(len(c.history))] }

// Record saves the next frame, and the input that made it.
func (c *RollbackCheck) Record(f *world.Frame, input *world.Input) {
	saved := c.at(f.Tick)
	if saved.frame == nil {
		saved.frame = world.NewFrame(f.Library())
	}
	saved.frame.CopyFrom(f)
	saved.input = world.Input{Players: input.Players, Commands: slices.Clone(input.Commands)}
	saved.checksum = f.Checksum()
	c.last = f.Tick
}

// Verify simulates the last depth ticks again. The error, if they differ, is a [diff.Difference].
func (c *RollbackCheck) Verify(depth int) error {
	c.again.CopyFrom(c.at(max(c.first, c.last-world.Tick(min(depth, len(c.history)-1)))).frame)
	for tick := c.again.Tick + 1; tick <= c.last; tick++ {
		saved := c.at(tick)
		c.again.Step(&saved.input)
		if c.again.Checksum() != saved.checksum {
			difference, _ := diff.First(saved.frame, c.again)
			return difference
		}
	}
	return nil
}

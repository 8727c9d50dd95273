package playback

import (
	"cmp"
	"slices"

	"tumbledown/editor/internal/history"
	"tumbledown/sim/world"
)

// WhatIf returns the run that changes in the past have made, or nil.
func (c *Controller) WhatIf() *history.Fork { return c.fork }

func (c *Controller) changes() []history.Change {
	if c.fork == nil {
		return nil
	}
	return slices.Clone(c.fork.Changes)
}

func (c *Controller) changesAt(m history.Moment) []history.Change {
	return slices.DeleteFunc(c.changes(), func(old history.Change) bool { return old.At != m })
}

func (c *Controller) change(change history.Change) error {
	if err := c.cursor.Seek(c.History(), c.at); err != nil {
		return err
	}
	if err := c.withChanges().Clone().Apply(change.Command()); err != nil {
		return err
	}
	change.Level = c.cursor.Frame.Library()
	changes := c.changes()
	// A drag is one change. A component that is removed and added again is two, as it comes back with its defaults.
	if now := c.changesAt(c.at); len(now) > 0 {
		if last := now[len(now)-1]; last.Path == change.Path && last.Value != "null" {
			changes = slices.DeleteFunc(changes, func(old history.Change) bool { return old == last })
		}
	}
	changes = append(changes, change)
	slices.SortStableFunc(changes, func(a, b history.Change) int { return cmp.Compare(a.At, b.At) })
	c.playing = false
	c.refork(c.at, changes)
	return nil
}

func (c *Controller) refork(at history.Moment, changes []history.Change) {
	base := c.History()
	if c.fork != nil {
		c.fork.Stop()
	}
	c.fork = history.NewFork(c.original(), base, at, changes)
}

// Undo takes one of the what-if's changes back, and goes to its moment if that is earlier.
func (c *Controller) Undo(change history.Change) {
	changes := slices.DeleteFunc(c.changes(), func(old history.Change) bool { return old == change })
	if len(changes) == 0 {
		c.Discard()
		return
	}
	c.Seek(min(c.at, change.At))
	c.refork(c.at, changes)
}

// Discard gives up the what-if.
func (c *Controller) Discard() {
	if c.fork != nil {
		c.fork.Stop()
		c.fork = nil
		c.cuts++
	}
}

// editedKey is what a controller's edited frame was made for.
type editedKey struct {
	fork *history.Fork
	at   history.Moment
}

// withChanges returns the cursor's frame as it looks with the changes that its next step will take.
func (c *Controller) withChanges() *world.Frame {
	changes := c.changesAt(c.cursor.At)
	if len(changes) == 0 {
		return c.cursor.Frame
	}
	if key := (editedKey{c.fork, c.cursor.At}); c.editedFor != key {
		c.edited = c.cursor.Frame.Clone()
		c.editedFor = key
		for _, change := range changes {
			// After an earlier change it may be refused, as it then is in the step.
			_ = c.edited.Apply(change.Command())
		}
	}
	return c.edited
}

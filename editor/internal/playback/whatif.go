package playback

import (
	"cmp"
	"slices"

	"tumbledown/editor/internal/history"
	"tumbledown/sim/world"
)

// WhatIf returns the run that changes in the past have made, or nil.
func (d *Deck) WhatIf() *history.Fork { return d.fork }

func (d *Deck) changes() []history.Change {
	if d.fork == nil {
		return nil
	}
	return slices.Clone(d.fork.Changes)
}

func (d *Deck) changesAt(m history.Moment) []history.Change {
	return slices.DeleteFunc(d.changes(), func(c history.Change) bool { return c.At != m })
}

func (d *Deck) change(change history.Change) error {
	if err := d.cursor.Seek(d.History(), d.at); err != nil {
		return err
	}
	if err := d.withChanges().Clone().Apply(change.Command()); err != nil {
		return err
	}
	changes := d.changes()
	// A drag is one change.
	if last := len(d.changesAt(d.at)) - 1; last >= 0 && d.changesAt(d.at)[last].Path == change.Path {
		changes = slices.DeleteFunc(changes, func(c history.Change) bool { return c == d.changesAt(d.at)[last] })
	}
	changes = append(changes, change)
	slices.SortStableFunc(changes, func(a, b history.Change) int { return cmp.Compare(a.At, b.At) })
	d.playing = false
	d.refork(d.at, changes)
	return nil
}

func (d *Deck) refork(at history.Moment, changes []history.Change) {
	base := d.History()
	if d.fork != nil {
		d.fork.Stop()
	}
	d.fork = history.NewFork(d.original(), base, at, changes)
}

// Undo takes one of the what-if's changes back, and goes to its moment if that is earlier.
func (d *Deck) Undo(change history.Change) {
	changes := slices.DeleteFunc(d.changes(), func(c history.Change) bool { return c == change })
	if len(changes) == 0 {
		d.Discard()
		return
	}
	d.Seek(min(d.at, change.At))
	d.refork(d.at, changes)
}

// Discard gives up the what-if.
func (d *Deck) Discard() {
	if d.fork != nil {
		d.fork.Stop()
		d.fork = nil
		d.cuts++
	}
}

// editedKey is what a deck's edited frame was made for.
type editedKey struct {
	fork *history.Fork
	at   history.Moment
}

// withChanges returns the cursor's frame as it looks with the changes that its next step will take.
func (d *Deck) withChanges() *world.Frame {
	changes := d.changesAt(d.cursor.At)
	if len(changes) == 0 {
		return d.cursor.Frame
	}
	if key := (editedKey{d.fork, d.cursor.At}); d.editedFor != key {
		d.edited = d.cursor.Frame.Clone()
		d.editedFor = key
		for _, change := range changes {
			// After an earlier change it may be refused, as it then is in the step.
			_ = d.edited.Apply(change.Command())
		}
	}
	return d.edited
}

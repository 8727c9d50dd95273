package playback

import (
	"errors"

	"tumbledown/editor/internal/history"
	"tumbledown/sim/action"
	"tumbledown/sim/world"
)

func (d *Deck) alone() bool { return d.game != nil && !d.game.Status().Online }

// Speed returns how fast time goes, where 1 is real time.
func (d *Deck) Speed() float32 { return d.speed }

// SetSpeed slows or quickens time.
func (d *Deck) SetSpeed(speed float32) error {
	if !d.past && !d.alone() && speed != 1 {
		return errors.New("a game with others in it keeps its speed: go back in time to see it slowly")
	}
	paused := d.Status().Paused
	d.speed = speed
	if paused {
		return nil
	}
	return d.Pause(false)
}

// Pause stops or starts what is on show. Online it stops only the picture, and starts again in the present.
func (d *Deck) Pause(on bool) error {
	switch {
	case d.past && d.frozen && !on && d.fork == nil:
		d.Return()
	case d.past:
		if _, last := d.History().Span(); !on && d.at == last && d.History().Whole() {
			d.Seek(d.origin()) // At the end of a replay or a what-if, there is nothing to play but all of it again.
		}
		d.playing = !on
	case d.alone():
		// At any other speed, the game stays paused and the deck steps it.
		d.playing = !on && d.speed != 1
		return d.game.Pause(on || d.playing)
	case on:
		d.Seek(d.At())
		d.frozen = true
	}
	return nil
}

// origin is where a what-if begins, or else the history.
func (d *Deck) origin() history.Moment {
	first, _ := d.History().Span()
	if d.fork != nil {
		return d.fork.Changes[0].At
	}
	return first
}

// Step pauses, and goes one tick on.
func (d *Deck) Step() error {
	if err := d.Pause(true); err != nil {
		return err
	}
	if !d.past && d.game == nil {
		return errNoGame
	}
	if !d.past {
		return d.game.Step()
	}
	if d.History() != d.played {
		d.History().Await(d.at + 1)
	}
	d.forward(1)
	return nil
}

// Seek pauses at a moment, or the nearest that there is.
func (d *Deck) Seek(m history.Moment) {
	first, last := d.History().Span()
	if last < first {
		return
	}
	if !d.past && d.game != nil {
		d.Watched = d.live.Player
		d.game.Hold(action.State{}, 0)
		if d.alone() {
			_ = d.game.Pause(true) // Only a game that has ended refuses, and that stands still too.
		}
	}
	m = max(first, min(m, last))
	if !d.past || m != d.at {
		d.cuts++
	}
	d.past = true
	d.at = m
	d.playing = false
	d.owed = 0
	d.frozen = false
	d.catchUp()
}

// catchUp takes the end of a paused game's history for its present, which it is.
func (d *Deck) catchUp() {
	if _, last := d.played.Span(); d.at == last && d.fork == nil && d.alone() {
		d.past = false
		d.playing = false
	}
}

// Return goes back to the game's present, and gives up any what-if. A game that is played alone is still paused.
func (d *Deck) Return() {
	d.Discard()
	if d.past && d.game != nil {
		d.past = false
		d.playing = false
		d.cuts++
	}
}

// Advance lets some seconds pass.
func (d *Deck) Advance(seconds float32) {
	const longestCatchUp = 0.25 // s; after a stall it loses time, rather than stall again
	if !d.past && !d.alone() {
		d.playing = false
		d.speed = 1
	}
	if !d.playing {
		return
	}
	d.owed += min(seconds, longestCatchUp) * d.speed / world.Dt
	ticks := int(d.owed)
	d.owed -= float32(ticks)
	if d.past {
		d.forward(history.Moment(ticks))
		return
	}
	for range ticks {
		d.playing = d.playing && d.game.Step() == nil // The game's status says what went wrong.
	}
}

// forward plays on through the past, as far as there is any.
func (d *Deck) forward(ticks history.Moment) {
	h := d.History()
	whole := h.Whole()
	first, last := h.Span()
	to := max(first, min(d.at+ticks, last))
	for _, event := range h.Events(d.at+1, to) {
		d.events = append(d.events, event.Event)
	}
	if h.EpochAt(to) != h.EpochAt(d.at) {
		d.events = d.events[:0]
		d.cuts++
	}
	if d.at+ticks > last { // It waits at the end, and does not shudder there.
		d.playing = d.playing && !whole
		d.owed = 0.999
	}
	d.at = to
	d.catchUp()
}

// PlayOn makes the moment on show the game's present, with any what-if. What came after it is gone.
func (d *Deck) PlayOn() error {
	if !d.past {
		return d.Pause(false)
	}
	shown, at, changes, game := d.History(), d.at, d.changesAt(d.at), d.game
	err := d.cursor.Seek(shown, at)
	if err == nil && game == nil {
		game, err = d.Launch(d.cursor.Epoch.Level)
	}
	if err != nil {
		return err
	}
	d.played.Resume(shown, at)
	if err := game.PlayOn(d.cursor.Epoch.Level, d.cursor.Frame); err != nil {
		d.played.Resume(nil, 0)
		return err
	}
	d.Follow(game)
	d.Return()
	for _, change := range changes {
		err = errors.Join(err, game.Edit(change.Path, change.Value))
	}
	return errors.Join(err, d.Pause(false))
}

package playback

import (
	"errors"

	"tumbledown/editor/internal/history"
	"tumbledown/sim/action"
	"tumbledown/sim/world"
)

func (c *Controller) alone() bool { return c.game != nil && !c.game.Status().Online }

// Speed returns how fast time goes, where 1 is real time.
func (c *Controller) Speed() float32 { return c.speed }

// SetSpeed slows or quickens time.
func (c *Controller) SetSpeed(speed float32) error {
	if !c.past && !c.alone() && speed != 1 {
		return errors.New("a game with others in it keeps its speed: go back in time to see it slowly")
	}
	paused := c.Status().Paused
	c.speed = speed
	if paused {
		return nil
	}
	return c.Pause(false)
}

// Pause stops or starts what is on show. Online it stops only the picture, and starts again in the present.
func (c *Controller) Pause(on bool) error {
	switch {
	case c.past && c.frozen && !on && c.fork == nil:
		c.Return()
	case c.past:
		if _, last := c.History().Span(); !on && c.at == last && c.History().Complete() {
			c.Seek(c.origin()) // At the end of a replay or a what-if, there is nothing to play but all of it again.
		}
		c.playing = !on
	case c.alone():
		// At any other speed, the game stays paused and the controller steps it.
		c.playing = !on && c.speed != 1
		return c.game.Pause(on || c.playing)
	case on:
		c.Seek(c.At())
		c.frozen = true
	}
	return nil
}

// origin is where a what-if begins, or else the history.
func (c *Controller) origin() history.Moment {
	first, _ := c.History().Span()
	if c.fork != nil {
		return c.fork.Changes[0].At
	}
	return first
}

// Step pauses, and goes one tick on.
func (c *Controller) Step() error {
	if err := c.Pause(true); err != nil {
		return err
	}
	if !c.past && c.game == nil {
		return errNoGame
	}
	if !c.past {
		return c.game.Step()
	}
	if c.History() != c.played {
		c.History().Await(c.at + 1)
	}
	c.forward(1)
	return nil
}

// Seek pauses at a moment, or the nearest that there is.
func (c *Controller) Seek(m history.Moment) {
	first, last := c.History().Span()
	if last < first {
		return
	}
	if !c.past && c.game != nil {
		c.Watched = c.game.Status().Player
		c.left = c.latestEpoch()
		c.game.Hold(action.State{}, 0)
		if c.alone() {
			_ = c.game.Pause(true) // Only a game that has ended refuses, and that stands still too.
		}
	}
	m = max(first, min(m, last))
	if !c.past || m != c.at {
		c.cuts++
	}
	c.past = true
	c.at = m
	c.playing = false
	c.owed = 0
	c.frozen = false
	c.catchUp()
}

// catchUp takes the end of a paused game's history for its present, which it is.
func (c *Controller) catchUp() {
	if _, last := c.played.Span(); c.at == last && c.fork == nil && c.alone() {
		c.past = false
		c.playing = false
	}
}

// Return goes back to the game's present, and gives up any what-if. A game that is played alone is still paused.
func (c *Controller) Return() {
	c.Discard()
	if c.past && c.game != nil {
		c.past = false
		c.playing = false
		c.cuts++
	}
}

// Advance lets some seconds pass.
func (c *Controller) Advance(seconds float32) {
	const longestCatchUp = 0.25 // s; after a stall it loses time, rather than stall again
	if !c.past && !c.alone() {
		c.playing = false
		c.speed = 1
	}
	if !c.playing {
		return
	}
	c.owed += min(seconds, longestCatchUp) * c.speed / world.Dt
	ticks := int(c.owed)
	c.owed -= float32(ticks)
	if c.past {
		c.forward(history.Moment(ticks))
		return
	}
	for range ticks {
		c.playing = c.playing && c.game.Step() == nil // The game's status says what went wrong.
	}
}

// forward plays on through the past, as far as there is any.
func (c *Controller) forward(ticks history.Moment) {
	h := c.History()
	whole := h.Complete()
	first, last := h.Span()
	to := max(first, min(c.at+ticks, last))
	for _, event := range h.Events(c.at+1, to) {
		c.events = append(c.events, event.Event)
	}
	if h.EpochAt(to) != h.EpochAt(c.at) {
		c.events = c.events[:0]
		c.cuts++
	}
	if c.at+ticks > last { // It waits at the end, and does not shudder there.
		c.playing = c.playing && !whole
		c.owed = 0.999
	}
	c.at = to
	c.catchUp()
}

// PlayOn makes the moment on show the game's present, with any what-if. What came after it is gone.
func (c *Controller) PlayOn() error {
	if !c.past {
		return c.Pause(false)
	}
	shown := c.History()
	at := c.at
	changes := c.changesAt(at)
	game := c.game
	err := c.cursor.Seek(shown, at)
	if err == nil && game == nil {
		game, err = c.Launch(c.cursor.Epoch.Level)
	}
	if err != nil {
		return err
	}
	c.played.Resume(shown, at)
	if err := game.PlayOn(c.cursor.Epoch.Level, c.cursor.Frame); err != nil {
		c.played.Resume(nil, 0)
		return err
	}
	c.Follow(game)
	c.Return()
	for _, change := range changes {
		err = errors.Join(err, game.Edit(change.Path, change.Value))
	}
	return errors.Join(err, c.Pause(false))
}

// Package playback decides which moment is on show: a game's present, its past, a replay, or what would
// have happened. It pauses, steps, slows and seeks them all alike.
// It imports history, netplay, assets and sim, and never ImGui or the clock.
package playback

import (
	"errors"

	"tumbledown/assets"
	"tumbledown/editor/internal/history"
	"tumbledown/netplay"
	"tumbledown/sim/world"
)

// Kept is how far back a game can be looked at.
const Kept = 10 * history.Minute

// Controller is for one goroutine, but for [Controller.Record].
type Controller struct {
	// Launch starts a game alone, for playing on from a replay. Its verified ticks must come to Record.
	Launch func(*assets.Level) (*netplay.Session, error)
	// Watched is whose eyes the past is seen through.
	Watched int
	// Err is why the last moment that was asked for could not be shown.
	Err error

	game   *netplay.Session // nil before there is one, and in a replay
	played *history.History // of the game
	replay *history.Replay
	left   *history.Epoch // the game's, when its present was last on show
	level  *world.Library // that its present is in

	past    bool // the moment on show is at, and not the game's present
	at      history.Moment
	frozen  bool    // it is in the past only since the picture of an online game was stopped
	playing bool    // the controller keeps the time: in the past, and in slow motion
	speed   float32 // 1 is real time
	owed    float32 // ticks that are due; under 1
	cuts    int     // counts the times that what is shown did not follow from the last
	events  []world.Event

	fork          *history.Fork
	cursor, ghost history.Cursor
	edited        *world.Frame // the cursor's frame with the changes that were made at its moment
	editedFor     editedKey
}

// New returns a controller with nothing in it.
func New() *Controller { return &Controller{played: history.New(Kept), speed: 1} }

// Watch returns a controller that plays a replay from its start.
func Watch(replay *history.Replay) *Controller {
	c := New()
	c.replay = replay
	c.past = true
	c.playing = true
	return c
}

// Close stops what it has running on the side.
func (c *Controller) Close() {
	c.Discard()
	if c.replay != nil {
		c.replay.Stop()
	}
}

// Record takes a game's verified tick, on any goroutine.
func (c *Controller) Record(tick netplay.Tick) {
	if tick.Segment != nil {
		c.played.Begin(history.Epoch{Level: tick.Level, Start: tick.Start, Segment: *tick.Segment}, tick.Frame)
	} else {
		c.played.Add(tick.Frame, tick.Input, tick.Refused)
	}
}

// Follow shows a game, which may be nil, unless it does so already.
func (c *Controller) Follow(game *netplay.Session) {
	if game == c.game {
		return
	}
	c.Close()
	c.game = game
	c.replay = nil
	c.past = false
	c.playing = false
	c.speed = 1
	c.cuts++
}

// Game returns the game that it follows, or nil.
func (c *Controller) Game() *netplay.Session { return c.game }

// Replay returns the replay that is on, or nil.
func (c *Controller) Replay() *history.Replay { return c.replay }

// Played returns the history of the game.
func (c *Controller) Played() *history.History { return c.played }

// PresentLevel returns the level that the game's present was in, at the last [Controller.Show].
func (c *Controller) PresentLevel() *world.Library { return c.level }

// Past reports whether it shows anything but a game's present.
func (c *Controller) Past() bool { return c.past }

// Active reports whether it has the time in hand: in the past, or at another speed than the game's.
func (c *Controller) Active() bool { return c.past || c.speed != 1 || c.playing }

// original is the history without the what-if.
func (c *Controller) original() *history.History {
	switch {
	case c.replay == nil:
		return c.played
	case c.replay.Again != nil:
		return c.replay.Again
	}
	return c.replay.Recorded
}

// History returns what is on show.
func (c *Controller) History() *history.History {
	if c.fork != nil {
		return c.fork.History
	}
	return c.original()
}

// Baseline returns the run that is shown as ghosts, or nil.
func (c *Controller) Baseline() *history.History {
	switch {
	case c.fork != nil:
		return c.fork.Original
	case c.replay != nil && c.replay.Again != nil:
		return c.replay.Recorded
	}
	return nil
}

// At returns the moment on show. In the present, that is the last that was verified.
func (c *Controller) At() history.Moment {
	if c.past {
		return c.at
	}
	_, last := c.played.Span()
	return last
}

// Status is the game's, but for what the controller does with its time.
func (c *Controller) Status() netplay.Status {
	status := netplay.Status{Phase: netplay.Loading}
	if c.game != nil {
		status = c.game.Status()
	} else if c.replay != nil {
		status.Phase = netplay.Playing
	}
	if c.past || c.playing {
		status.Paused = !c.playing
	}
	status.MayEdit = status.MayEdit || c.past
	return status
}

var errNoGame = errors.New("there is no game yet")

// Edit sets a path to a JSON value: in the game, or in the past as a what-if.
func (c *Controller) Edit(path, value string) error {
	switch {
	case c.past:
		return c.change(history.Change{At: c.at, Path: path, Value: value})
	case c.game == nil:
		return errNoGame
	}
	return c.game.Edit(path, value)
}

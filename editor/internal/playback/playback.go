// Package playback decides which moment is on show: a game's present, its past, a replay, or what would
// have happened. It pauses, steps, slows and seeks them all alike.
// It imports history, netplay, assets and sim, and never ImGui or the clock.
package playback

import (
	"errors"

	"tumbledown/assets"
	"tumbledown/editor/internal/history"
	"tumbledown/netplay"
	"tumbledown/sim/action"
	"tumbledown/sim/world"
)

// Kept is how far back a game can be looked at.
const Kept = 10 * history.Minute

// Deck is for one goroutine, but for [Deck.Record].
type Deck struct {
	// Launch starts a game alone, for playing on from a replay. Its verified ticks must come to Record.
	Launch func(*assets.Level) (*netplay.Session, error)
	// Watched is whose eyes the past is seen through.
	Watched int
	// Err is why the last moment that was asked for could not be shown.
	Err error

	game   *netplay.Session // nil before there is one, and in a replay
	played *history.History // of the game
	replay *history.Replay
	live   netplay.Picture

	past    bool // the moment on show is at, and not the game's present
	at      history.Moment
	frozen  bool    // it is in the past only since the picture of an online game was stopped
	playing bool    // the deck keeps the time: in the past, and in slow motion
	speed   float32 // 1 is real time
	owed    float32 // ticks that are due; under 1
	cuts    int     // counts the times that what is shown did not follow from the last
	events  []world.Event

	fork          *history.Fork
	cursor, ghost history.Cursor
	edited        *world.Frame // the cursor's frame with the changes that were made at its moment
	editedFor     editedKey
}

// New returns a deck with nothing in it.
func New() *Deck { return &Deck{played: history.New(Kept), speed: 1} }

// Watch returns a deck that plays a replay from its start.
func Watch(replay *history.Replay) *Deck {
	d := New()
	d.replay = replay
	d.past = true
	d.playing = true
	return d
}

// Close stops what it has running on the side.
func (d *Deck) Close() {
	d.Discard()
	if d.replay != nil {
		d.replay.Stop()
	}
}

// Record takes a game's verified tick, on any goroutine.
func (d *Deck) Record(tick netplay.Tick) {
	if tick.Segment != nil {
		d.played.Begin(history.Epoch{Level: tick.Level, Start: tick.Start, Segment: *tick.Segment}, tick.Frame)
	} else {
		d.played.Add(tick.Frame, tick.Input, tick.Refused)
	}
}

// Follow shows a game, which may be nil, unless it does so already.
func (d *Deck) Follow(game *netplay.Session) {
	if game == d.game {
		return
	}
	d.Close()
	d.game = game
	d.replay = nil
	d.live = netplay.Picture{}
	d.past = false
	d.playing = false
	d.speed = 1
	d.cuts++
}

// Game returns the game that it follows, or nil.
func (d *Deck) Game() *netplay.Session { return d.game }

// Replay returns the replay that is on, or nil.
func (d *Deck) Replay() *history.Replay { return d.replay }

// Played returns the history of the game.
func (d *Deck) Played() *history.History { return d.played }

// Past reports whether it shows anything but a game's present.
func (d *Deck) Past() bool { return d.past }

// original is the history without the what-if.
func (d *Deck) original() *history.History {
	switch {
	case d.replay == nil:
		return d.played
	case d.replay.Again != nil:
		return d.replay.Again
	}
	return d.replay.Recorded
}

// History returns what is on show.
func (d *Deck) History() *history.History {
	if d.fork != nil {
		return d.fork.History
	}
	return d.original()
}

// Rival returns the run that is shown as ghosts, or nil.
func (d *Deck) Rival() *history.History {
	switch {
	case d.fork != nil:
		return d.fork.Original
	case d.replay != nil && d.replay.Again != nil:
		return d.replay.Recorded
	}
	return nil
}

// At returns the moment on show. In the present, that is the last that was verified.
func (d *Deck) At() history.Moment {
	if d.past {
		return d.at
	}
	_, last := d.played.Span()
	return last
}

// Status is the game's, but for what the deck does with its time.
func (d *Deck) Status() netplay.Status {
	status := netplay.Status{Phase: netplay.Loading}
	if d.game != nil {
		status = d.game.Status()
	} else if d.replay != nil {
		status.Phase = netplay.Playing
	}
	if d.past || d.playing {
		status.Paused = !d.playing
	}
	status.MayEdit = status.MayEdit || d.past
	return status
}

// Hold takes the hands to the game, while that is on show.
func (d *Deck) Hold(input action.State, tapped action.Buttons) {
	if d.game != nil && !d.past {
		d.game.Hold(input, tapped)
	}
}

var errNoGame = errors.New("there is no game yet")

// Edit sets a path to a JSON value: in the game, or in the past as a what-if.
func (d *Deck) Edit(path, value string) error {
	switch {
	case d.past:
		return d.change(history.Change{At: d.at, Path: path, Value: value})
	case d.game == nil:
		return errNoGame
	}
	return d.game.Edit(path, value)
}

package editor

import (
	"context"
	"errors"
	"fmt"
	"os"

	"tumbledown/assets"
	"tumbledown/editor/internal/desync"
	"tumbledown/editor/internal/history"
	"tumbledown/editor/internal/playback"
	"tumbledown/netplay"
	"tumbledown/sim/diff"
	"tumbledown/sim/replay"
	"tumbledown/sim/world"
)

// Timeline is the history of a game or a replay, any moment of which it can show. It only watches a game, whose
// session stays its caller's, until it is [Timeline.Active]. It is for one goroutine, but for [Timeline.Record].
type Timeline struct {
	playback *playback.Controller
	report   *desync.Report // that it was opened by, or nil
}

// NewTimeline returns one that waits for a game.
func NewTimeline() *Timeline { return &Timeline{playback: playback.New()} }

// OpenReplay returns a timeline at the start of a replay, which it goes on reading on the side. With resimulate it
// shows what this build makes of the inputs, and the recording as ghosts. A desync report opens the replay that was
// saved beside it.
func OpenReplay(game *assets.Game, file string, resimulate bool) (_ *Timeline, err error) {
	var report *desync.Report
	if desync.Is(file) {
		if report, err = desync.Read(file); err != nil {
			return nil, err
		}
		if _, err := os.Stat(desync.ReplayOf(file)); err != nil {
			return nil, fmt.Errorf("%s: a desync report opens with the replay that the game saves beside it, "+
				"and %s is not there", file, desync.ReplayOf(file))
		}
		file = desync.ReplayOf(file)
	}
	reading, err := history.Open(game, file, resimulate)
	if err != nil {
		return nil, err
	}
	if report != nil {
		reading.Recorded.Await(history.Never) // It is a minute long, and the tick is near its end.
	}
	return &Timeline{playback.Watch(reading), report}, nil
}

// Findings is what came of reading a replay.
type Findings struct {
	Notes []string // in words
	// Parted is where a resimulation first differs, or nil. Moved is where it first has something in another place.
	Parted, Moved *diff.Difference
	Fault         error // damage or a panic that ended the reading; being cut short is none
}

// Findings waits until the whole replay has been read, or the context ends. Of a game there are none.
func (t *Timeline) Findings(ctx context.Context) (found Findings, err error) {
	reading := t.playback.Replay()
	if reading == nil {
		return found, nil
	}
	defer context.AfterFunc(ctx, reading.Stop)()
	reading.Recorded.Await(history.Never)
	marks := reading.Findings()
	found.Notes = reading.Notes()
	if marks.Parted != nil {
		found.Parted = &marks.Parted.Difference
	}
	if !errors.Is(marks.End, replay.ErrCut) {
		found.Fault = marks.End
	}
	if marks.Moved != nil {
		found.Moved = &marks.Moved.Difference
	}
	return found, ctx.Err()
}

// Export writes all that it has as a script, or one for each segment, and returns the command that runs each.
func (t *Timeline) Export(file string) ([]string, error) {
	if first, last := t.playback.History().Span(); last < first {
		return nil, errors.New("nothing has happened yet")
	}
	return t.playback.History().Clip(0, history.Never).Export(file)
}

// OnPlayOn says how to start a game alone, when the player takes over from a replay.
func (t *Timeline) OnPlayOn(launch func(*assets.Level) (*netplay.Session, error)) {
	t.playback.Launch = launch
}

// Follow watches a game, or with nil nothing. That game's verified ticks must come to [Timeline.Record].
func (t *Timeline) Follow(game *netplay.Session) { t.playback.Follow(game) }

// Record takes a verified tick, on any goroutine.
func (t *Timeline) Record(tick netplay.Tick) { t.playback.Record(tick) }

// Advance lets some seconds pass.
func (t *Timeline) Advance(seconds float32) { t.playback.Advance(seconds) }

// Past reports whether it shows anything but a game's present.
func (t *Timeline) Past() bool { return t.playback.Past() }

// Active reports whether it has the time in hand: in a replay, in a game's past, or at another speed than the game's.
// Only then is there a need for [Timeline.Advance], [Timeline.Show] and [Timeline.Status].
func (t *Timeline) Active() bool { return t.playback.Active() }

// Show returns the picture of the moment on show, given that of the game's present. Its epoch is negative in the
// past, and its frames are good until the next call.
func (t *Timeline) Show(present netplay.Picture) netplay.Picture { return t.playback.Show(present) }

// Ghosts returns the frames of the run that the last picture is compared with, or nil.
func (t *Timeline) Ghosts() (previous, frame *world.Frame) { return t.playback.Ghosts() }

// Pause stops or starts time. Online it stops only the picture.
func (t *Timeline) Pause(on bool) error { return t.playback.Pause(on) }

// Return goes back to the present of a game, if there is one.
func (t *Timeline) Return() { t.playback.Return() }

// Step pauses, and goes one tick on.
func (t *Timeline) Step() error { return t.playback.Step() }

// Status is the game's, but for what the timeline does with its time.
func (t *Timeline) Status() netplay.Status { return t.playback.Status() }

// Close stops what it has running on the side.
func (t *Timeline) Close() { t.playback.Close() }

package seat

import (
	"errors"
	"io"
	"time"

	"tumbledown/app/internal/match"
	"tumbledown/netplay"
	"tumbledown/sim/world"
)

// Replay is the stage of a recording: it plays by the clock, and pauses at the end.
type Replay struct {
	playback *match.Playback
	previous *world.Frame
	stretch  int
	events   []world.Event
	status   netplay.Status
	shown    time.Time
	owed     float32 // ticks of time that have passed and not been simulated; under 1
}

// NewReplay returns a stage at a recording's first tick.
func NewReplay(playback *match.Playback) *Replay {
	return &Replay{playback: playback, previous: playback.Frame().Clone(), status: netplay.Status{Phase: netplay.Playing}}
}

// Show plays the ticks that are due.
func (r *Replay) Show(p *netplay.Picture) {
	// After a long stall it loses time, rather than stall again to catch up.
	const longestCatchUp = 250 * time.Millisecond
	now := time.Now()
	if !r.status.Paused && !r.shown.IsZero() {
		r.owed += float32(min(now.Sub(r.shown), longestCatchUp).Seconds()) / world.Dt
	}
	for r.shown = now; r.owed >= 1; r.owed-- {
		r.step()
	}
	*p = netplay.Picture{Level: r.playback.Level(), Stretch: r.stretch, Previous: r.previous, Frame: r.playback.Frame(), Blend: r.owed, Events: r.events}
	if r.events = nil; r.status.Paused {
		p.Blend = 1
	}
}

func (r *Replay) step() {
	level := r.playback.Level()
	r.previous.CopyFrom(r.playback.Frame())
	switch err := r.playback.Step(); {
	case errors.Is(err, io.EOF):
		r.status.Paused = true
	case err != nil:
		r.status = netplay.Status{Phase: netplay.Ended, Paused: true, Err: err}
	case r.playback.Level() != level:
		r.previous, r.events, r.stretch = r.playback.Frame().Clone(), nil, r.stretch+1
	default:
		r.events = append(r.events, r.playback.Frame().Events()...)
	}
}

// Step pauses, and plays one tick.
func (r *Replay) Step() error {
	r.status.Paused = true
	r.step()
	return r.status.Err
}

// Pause stops or starts the clock.
func (r *Replay) Pause(on bool) error {
	r.status.Paused = on
	return nil
}

// Hold does nothing: the input is the recording's.
func (r *Replay) Hold(world.PlayerInput, world.Buttons) {}

// Edit refuses.
func (r *Replay) Edit(string, string) error { return errors.New("a replay cannot be edited") }

// Status says whether it is paused, or has failed.
func (r *Replay) Status() netplay.Status { return r.status }

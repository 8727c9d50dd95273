package match

import (
	"cmp"
	"io"
	"sync/atomic"

	"tumbledown/assets"
	"tumbledown/netplay"
	"tumbledown/sim"
	"tumbledown/sim/script"
	"tumbledown/sim/world"
)

// Options says what to do with a game's ticks. All may be left out.
type Options struct {
	Script   string
	Guest    bool // the script's player 0 is whichever player a room gives, and its ticks count from the join
	Rollback int

	Output io.Writer // for events, watched entities and the last checksum
	Watch  []string
	Every  int // 0 for the last tick only
}

// Follower goes along with a game. It adds a script's part to each
// input, and hands each frame to the recording, the printed output and the rollback check.
type Follower struct {
	options  Options
	pilot    func(f *world.Frame, player int, input *world.Input) error
	script   *script.Script // until it has begun
	run      *script.Run
	scripted atomic.Bool // the local player is
	recorder *Recorder
	printer  *printer
	rollback *sim.RollbackCheck
}

// Follow reads the script, and returns a follower that has seen no tick.
func Follow(game *assets.Game, options Options) (*Follower, error) {
	parsed, err := ReadScript(options.Script, game)
	if err != nil {
		return nil, err
	}
	f := &Follower{options: options, script: parsed}
	if options.Guest {
		parts, err := parsed.Split(1)
		if err != nil {
			return nil, err
		}
		f.script = nil
		if options.Script != "" {
			f.pilot = parts[0].Fill
			f.scripted.Store(true)
		}
	}
	if options.Output != nil {
		f.printer = newPrinter(options.Output, options.Watch, options.Every)
	}
	return f, nil
}

// Record starts to save a replay, unless it is given no file. Call it before the first tick.
func (f *Follower) Record(recording Recording) (err error) {
	if recording.File != "" {
		f.recorder, err = recording.Start()
	}
	return err
}

// Live reports whether the local player is left to a person. It may be called on any goroutine.
func (f *Follower) Live() bool { return !f.scripted.Load() }

// Pilot serves as [netplay.Options.Pilot].
func (f *Follower) Pilot(frame *world.Frame, player int, input *world.Input) error {
	switch {
	case f.run != nil:
		return f.run.Fill(frame, input)
	case f.pilot != nil:
		return f.pilot(frame, player, input)
	}
	return nil
}

// Stepping serves as [netplay.Options.Stepping].
func (f *Follower) Stepping(input *world.Input) {
	if f.recorder != nil {
		f.recorder.Stepping(input)
	}
}

// Verified serves as [netplay.Options.Verified].
func (f *Follower) Verified(tick netplay.Tick) error {
	if tick.Segment != nil {
		f.begin(tick.Frame)
	}
	if f.recorder != nil {
		if err := f.recorder.Add(tick); err != nil {
			return err
		}
	}
	if f.run != nil {
		if err := f.run.Explain(tick.Refused); err != nil {
			return err
		}
	}
	if err := f.print(tick); err != nil || f.rollback == nil || tick.Input == nil {
		return err
	}
	f.rollback.Record(tick.Frame, tick.Input)
	return f.rollback.Verify(f.options.Rollback)
}

// begin takes a frame that does not follow from the last. A host's script is for the first alone, whose names it uses.
func (f *Follower) begin(frame *world.Frame) {
	f.run = nil
	if f.script != nil {
		f.run = f.script.Start(frame)
		f.script = nil
	}
	f.scripted.Store(f.pilot != nil || f.run != nil && f.run.Controls(0))
	if f.options.Rollback > 0 {
		f.rollback = sim.NewRollbackCheck(frame, f.options.Rollback)
	}
}

func (f *Follower) print(tick netplay.Tick) error {
	if f.printer == nil {
		return nil
	}
	if tick.Segment != nil {
		f.printer.lookAgain()
	}
	return f.printer.tick(tick.Frame)
}

// End ends the recording. If the game ended with no fault, it first prints what belongs
// to the last tick. It returns the first fault. Nothing may step the last frame any more.
func (f *Follower) End(fault error) error {
	if fault == nil && f.printer != nil {
		fault = f.printer.finish()
	}
	if f.recorder != nil {
		fault = cmp.Or(fault, f.recorder.Close())
	}
	return fault
}

package session

import (
	"cmp"
	"io"
	"sync/atomic"

	"tumbledown/app/internal/record"
	"tumbledown/assets"
	"tumbledown/netplay"
	"tumbledown/sim"
	"tumbledown/sim/script"
	"tumbledown/sim/world"
)

// HookOptions says what to do with a game's ticks. All may be left out.
type HookOptions struct {
	Script   string
	Guest    bool // the script's player 0 is whichever player a room gives, and its ticks count from the join
	Rollback int

	Output io.Writer // for events, watched entities and the last checksum
	Watch  []string
	Every  int // 0 for the last tick only
}

// Hooks add a script's part to each tick's input, and hand each frame to the recording, the printed output and the
// rollback check. They serve as the hooks of [netplay.Options].
type Hooks struct {
	options  HookOptions
	pilot    func(f *world.Frame, player int, input *world.Input) error
	script   *script.Script // until it has begun
	run      *script.Run
	scripted atomic.Bool // the local player is
	recorder *record.Recorder
	printer  *printer
	rollback *sim.RollbackCheck
}

// NewHooks reads the script, and returns hooks that have seen no tick.
func NewHooks(game *assets.Game, options HookOptions) (*Hooks, error) {
	parsed, err := ReadScript(options.Script, game)
	if err != nil {
		return nil, err
	}
	h := &Hooks{options: options, script: parsed}
	if options.Guest {
		parts, err := parsed.Split(1)
		if err != nil {
			return nil, err
		}
		h.script = nil
		if options.Script != "" {
			h.pilot = parts[0].Fill
			h.scripted.Store(true)
		}
	}
	if options.Output != nil {
		h.printer = newPrinter(options.Output, options.Watch, options.Every)
	}
	return h, nil
}

// Record starts to save a replay, unless it is given no file. Call it before the first tick.
func (h *Hooks) Record(recording record.Options) (err error) {
	if recording.File != "" {
		h.recorder, err = recording.Start()
	}
	return err
}

// HasScript reports whether they were given one.
func (h *Hooks) HasScript() bool { return h.options.Script != "" }

// Scripted reports whether a script plays the local player. It may be called on any goroutine.
func (h *Hooks) Scripted() bool { return h.scripted.Load() }

// Pilot serves as [netplay.Options.Pilot].
func (h *Hooks) Pilot(frame *world.Frame, player int, input *world.Input) error {
	switch {
	case h.run != nil:
		return h.run.Fill(frame, input)
	case h.pilot != nil:
		return h.pilot(frame, player, input)
	}
	return nil
}

// Stepping serves as [netplay.Options.Stepping].
func (h *Hooks) Stepping(input *world.Input) {
	if h.recorder != nil {
		h.recorder.Stepping(input)
	}
}

// Verified serves as [netplay.Options.Verified].
func (h *Hooks) Verified(tick netplay.Tick) error {
	if tick.Segment != nil {
		h.begin(tick.Frame)
	}
	if h.recorder != nil {
		if err := h.recorder.Add(tick); err != nil {
			return err
		}
	}
	if h.run != nil {
		if err := h.run.Explain(tick.Refused); err != nil {
			return err
		}
	}
	if err := h.print(tick); err != nil || h.rollback == nil || tick.Input == nil {
		return err
	}
	h.rollback.Record(tick.Frame, tick.Input)
	return h.rollback.Verify(h.options.Rollback)
}

// begin takes a frame that does not follow from the last. A host's script is for the first alone, whose names it uses.
func (h *Hooks) begin(frame *world.Frame) {
	h.run = nil
	if h.script != nil {
		h.run = h.script.Start(frame)
		h.script = nil
	}
	h.scripted.Store(h.pilot != nil || h.run != nil && h.run.Controls(0))
	if h.options.Rollback > 0 {
		h.rollback = sim.NewRollbackCheck(frame, h.options.Rollback)
	}
}

func (h *Hooks) print(tick netplay.Tick) error {
	if h.printer == nil {
		return nil
	}
	if tick.Segment != nil {
		h.printer.lookAgain()
	}
	return h.printer.tick(tick.Frame)
}

// End ends the recording. If the game ended with no fault, it first prints what belongs
// to the last tick. It returns the first fault. Nothing may step the last frame any more.
func (h *Hooks) End(fault error) error {
	if fault == nil && h.printer != nil {
		fault = h.printer.finish()
	}
	if h.recorder != nil {
		fault = cmp.Or(fault, h.recorder.Close())
	}
	return fault
}

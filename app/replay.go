package app

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"tumbledown/app/internal/record"
	"tumbledown/app/internal/session"
	"tumbledown/app/internal/shell"
	"tumbledown/editor"
	"tumbledown/sim/world"
)

type replayCommand struct {
	File       string `arg:"" help:"A recording made with --record or by the inspector, or a desync report."`
	Verify     bool   `xor:"export" help:"Simulate it again with no window, check every tick, and print the last checksum."`
	Resimulate bool   `help:"Run its inputs on this build, with the recording as ghosts, and print where they part. With --verify there is no window."`
	Export     string `xor:"export" placeholder:"FILE" help:"Write its inputs as a script, with no window, and print the command that runs that."`
	windowFlags
}

func (r *replayCommand) Validate() error { return r.check() }

func (r *replayCommand) Run(c *console) error {
	if r.Verify && !r.Resimulate {
		return r.verify(c)
	}
	timeline, err := editor.OpenReplay(c.game, r.File, r.Resimulate)
	if err != nil {
		return err
	}
	defer timeline.Close()
	if r.Export != "" {
		return r.export(c, timeline)
	}
	if r.Resimulate { // Where they part is worth the wait, and is said even if no window will open.
		if parted, err := r.compare(c, timeline); err != nil || r.Verify {
			return errors.Join(err, parted)
		}
	}
	options := r.options(c)
	options.Replay = timeline
	options.Inspect = r.Inspect || r.Screenshot == ""
	return shell.Run(c.ctx, options)
}

func (r *replayCommand) verify(c *console) error {
	playback, err := record.OpenPlayback(c.game, r.File, c.messages)
	if err != nil {
		return err
	}
	defer playback.Close()
	for err == nil {
		if c.ctx.Err() != nil {
			return fmt.Errorf("stopped after tick %d", playback.Frame().Tick)
		}
		err = playback.Step()
	}
	if !errors.Is(err, io.EOF) {
		return err
	}
	return session.PrintChecksum(c.results, playback.Frame())
}

// read waits for the whole replay, and tells what that turned up.
func (r *replayCommand) read(c *console, timeline *editor.Timeline) (editor.Findings, error) {
	found, err := timeline.Findings(c.ctx)
	for _, note := range found.Notes {
		fmt.Fprintf(c.messages, "%s: %s\n", r.File, note)
	}
	return found, err
}

func (r *replayCommand) export(c *console, timeline *editor.Timeline) error {
	if _, err := r.read(c, timeline); err != nil {
		return err
	}
	directions, err := timeline.Export(r.Export)
	for _, direction := range directions {
		fmt.Fprintln(c.results, direction)
	}
	return err
}

// compare prints where this build parts from the recording, and returns that too,
// or else a fault that ended the replay.
func (r *replayCommand) compare(c *console, timeline *editor.Timeline) (parted, err error) {
	found, err := r.read(c, timeline)
	if err != nil {
		return nil, err
	}
	var line struct {
		Parted  bool        `json:"parted"`
		Tick    *world.Tick `json:"tick,omitempty"`
		Entity  string      `json:"entity,omitempty"`
		Field   string      `json:"field,omitempty"`
		ShowsAt *world.Tick `json:"shows_at,omitempty"`
	}
	if found.Fault != nil {
		parted = fmt.Errorf("%s: %w", r.File, found.Fault)
	}
	if d := found.Parted; d != nil {
		line.Parted = true
		line.Tick = &d.Tick
		line.Entity = d.Entity
		line.Field = d.Field
		parted = fmt.Errorf("%s: %w", r.File, *d)
	}
	if found.Moved != nil {
		line.ShowsAt = &found.Moved.Tick
	}
	if err := json.NewEncoder(c.results).Encode(line); err != nil {
		return parted, err
	}
	return parted, c.results.Flush()
}

package app

import (
	"errors"
	"fmt"
	"io"

	"tumbledown/app/internal/match"
	"tumbledown/app/internal/shell"
)

type replayCommand struct {
	File   string `arg:"" help:"A recording made with --record."`
	Verify bool   `help:"Simulate it again with no window, check every tick, and print the last checksum."`
	windowFlags
}

func (r *replayCommand) Validate() error { return r.check() }

func (r *replayCommand) Run(c *console) error {
	playback, err := match.OpenPlayback(r.File, c.messages, c.extensions)
	if err != nil {
		return err
	}
	defer playback.Close()
	if !r.Verify {
		options := r.options(c)
		options.Replay, options.Inspect = playback, r.Inspect || r.Screenshot == ""
		return shell.Run(c.ctx, options)
	}
	for err == nil {
		if c.ctx.Err() != nil {
			return fmt.Errorf("stopped after tick %d", playback.Frame().Tick)
		}
		err = playback.Step()
	}
	if !errors.Is(err, io.EOF) {
		return err
	}
	return match.PrintChecksum(c.results, playback.Frame())
}

package app

import (
	"cmp"
	"errors"
	"fmt"

	"tumbledown/app/internal/match"
)

// windowFlags are those of every command that opens a window.
type windowFlags struct {
	Size       windowSize `default:"1280x720" placeholder:"WxH" help:"The window's size (default: 1280x720)."`
	Screenshot string     `placeholder:"FILE.png" help:"Save one frame and exit."`
	AtTick     int        `placeholder:"N" help:"The tick of that frame (default: 0)."`
	Inspect    bool       `help:"Start with the inspector open."`
}

type windowSize struct{ width, height int }

func (s *windowSize) UnmarshalText(text []byte) error {
	const least, most = 16, 8192
	var cross rune
	_, err := fmt.Sscanf(string(text)+"\n", "%d%c%d\n", &s.width, &cross, &s.height)
	if err != nil || cross != 'x' && cross != 'X' || min(s.width, s.height) < least || max(s.width, s.height) > most {
		return fmt.Errorf("write it as 1280x720, with each side from %d to %d", least, most)
	}
	return nil
}

func (w *windowFlags) check() error {
	if w.AtTick < 0 || w.AtTick > 0 && w.Screenshot == "" {
		return errors.New("--at-tick takes a tick from 0, and goes with --screenshot")
	}
	return nil
}

type playCommand struct {
	matchFlags
	windowFlags
}

func (p *playCommand) Validate() error { return cmp.Or(p.matchFlags.check(), p.windowFlags.check()) }

func (p *playCommand) Run(c *console) error {
	options := p.options(c, 1)
	if len(p.Watch) > 0 {
		options.Output = c.results
	}
	// The level comes first, so that a bad file is reported even with no display. But the
	// recording waits for the window, so that a failed start never replaces an old one.
	m, err := match.Start(options)
	if err != nil {
		return err
	}
	err = show(c, &p.windowFlags, m, func() error { return m.Record(p.Record) })
	if err == nil {
		err = m.Finish()
	}
	return cmp.Or(err, m.Close())
}

package app

import (
	"errors"
	"fmt"

	"tumbledown/app/internal/shell"
	"tumbledown/gfx"
	"tumbledown/sim/world"
)

// windowFlags are those of every command that opens a window.
type windowFlags struct {
	Size       windowSize   `placeholder:"WxH" help:"The window's size (default: 1280x720, and more on a dense screen)."`
	Quality    *gfx.Quality `placeholder:"low|medium|high" help:"How finely to draw (default: as in the settings, and high for a screenshot)."`
	Screenshot string       `placeholder:"FILE.png" help:"Save one frame and exit."`
	AtTick     int32        `placeholder:"N" help:"The tick of that frame (default: 0)."`
	Inspect    bool         `help:"Start with the inspector open."`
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

func (w *windowFlags) options(c *console) shell.Options {
	return shell.Options{
		Width: w.Size.width, Height: w.Size.height, Quality: w.Quality, Inspect: w.Inspect,
		Screenshot: w.Screenshot, AtTick: world.Tick(w.AtTick),
		Advertise: advertised{}.address, Version: version(), Messages: c.messages, Game: c.game,
		Presenters: c.presenters,
	}
}

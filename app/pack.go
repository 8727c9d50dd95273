package app

import (
	"fmt"
	"os"

	"tumbledown/assets"
	"tumbledown/internal/safefile"
	"tumbledown/sim"
)

type packCommand struct {
	Level  string `arg:"" help:"${level}"`
	Output string `short:"o" required:"" placeholder:"FILE" help:"The file to write. The menus list those that end in .tumble."`
}

func (p *packCommand) Run(c *console) error {
	if sameFile(p.Level, p.Output) {
		return fmt.Errorf("%s: this is the level itself; give the pack another name", p.Output)
	}
	level, err := assets.Open(p.Level)
	if err != nil {
		return err
	}
	if _, err := sim.Load(level.File, level, 0, c.extensions...); err != nil {
		return err
	}
	packed, err := level.Pack()
	if err != nil {
		return err
	}
	return safefile.Write(p.Output, packed)
}

func sameFile(a, b string) bool {
	first, _ := os.Stat(a) // What is missing is the same as nothing.
	second, _ := os.Stat(b)
	return os.SameFile(first, second)
}

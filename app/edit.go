package app

import (
	"errors"

	"tumbledown/app/internal/shell"
)

type editCommand struct {
	Level string `arg:"" optional:"" default:"dungeon" help:"${level} A path that does not exist yet starts a new level, and a built-in one is copied."`
	windowFlags
}

func (e *editCommand) Validate() error {
	if e.AtTick != 0 {
		return errors.New("--at-tick: a level that is being edited stays at tick 0")
	}
	return e.check()
}

func (e *editCommand) Run(c *console) error {
	options := e.options(c)
	options.Edit = e.Level
	return shell.Run(c.ctx, options)
}

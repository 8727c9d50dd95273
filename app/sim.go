package app

import (
	"cmp"
	"errors"
	"fmt"

	"tumbledown/app/internal/match"
	"tumbledown/sim/world"
)

// matchFlags are those that play and sim share.
type matchFlags struct {
	Level    string   `arg:"" default:"dungeon" help:"${level}"`
	Script   string   `placeholder:"FILE" help:"Take input from a script."`
	Record   string   `placeholder:"FILE" help:"Save a replay."`
	Watch    []string `placeholder:"NAME" help:"Print these entities."`
	Every    *int     `placeholder:"N" help:"Print them at every tick that N divides (default: the last tick only)."`
	Rollback int      `placeholder:"N" help:"After every tick, go N back, simulate them again and compare."`
}

func (m *matchFlags) check() error {
	const deepest = 600
	switch {
	case m.Every != nil && *m.Every < 1:
		return errors.New("--every must be at least 1")
	case m.Rollback < 0 || m.Rollback > deepest:
		return fmt.Errorf("--rollback must be from 0 to %d", deepest)
	}
	return nil
}

func (m *matchFlags) options(c *console, players int) match.Options {
	options := match.Options{Level: m.Level, Players: players, Script: m.Script, Watch: m.Watch, Rollback: m.Rollback, Extensions: c.extensions}
	if m.Every != nil {
		options.Every = *m.Every
	}
	return options
}

type simCommand struct {
	matchFlags
	Ticks   int     `default:"600" placeholder:"N" help:"How many ticks to run (default: 600)."`
	Players int     `placeholder:"N" help:"How many players are there at tick 0."`
	Bots    *uint64 `placeholder:"SEED" help:"Players without a script wander, grab and kick."`
}

func (s *simCommand) Validate() error {
	switch {
	case s.Ticks < 0:
		return errors.New("--ticks cannot be negative")
	case s.Players < 0 || s.Players > world.MaxPlayers:
		return fmt.Errorf("--players must be from 0 to %d", world.MaxPlayers)
	}
	return s.check()
}

func (s *simCommand) Run(c *console) error {
	options := s.options(c, s.Players)
	options.Bots, options.Output = s.Bots, c.results
	m, err := match.Start(options)
	if err != nil {
		return err
	}
	err = m.Record(s.Record)
	var input world.Input
	for tick := 0; tick < s.Ticks && err == nil; tick++ {
		if input = (world.Input{}); c.ctx.Err() != nil {
			err = fmt.Errorf("stopped after tick %d", tick)
		} else {
			err = m.Step(&input)
		}
	}
	if err == nil {
		err = m.Finish()
	}
	return cmp.Or(err, m.Close())
}

package app

import (
	"errors"
	"fmt"

	"tumbledown/app/internal/record"
	"tumbledown/app/internal/session"
	"tumbledown/assets"
	"tumbledown/internal/crash"
	"tumbledown/netplay"
	"tumbledown/sim/bot"
	"tumbledown/sim/feature/climb"
	"tumbledown/sim/replay"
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
	climbFlags
}

func (m *matchFlags) check() error {
	const deepest = 600
	switch {
	case m.Every != nil && *m.Every < 1:
		return errors.New("--every must be at least 1")
	case m.Rollback < 0 || m.Rollback > deepest:
		return fmt.Errorf("--rollback must be from 0 to %d", deepest)
	}
	return m.climbFlags.check(m.Level)
}

func (m *matchFlags) options() session.HookOptions {
	options := session.HookOptions{Script: m.Script, Watch: m.Watch, Rollback: m.Rollback}
	if m.Every != nil {
		options.Every = *m.Every
	}
	return options
}

func (m *matchFlags) recording() record.Options {
	return record.Options{File: m.Record, Inputs: []string{m.Level, m.Script}}
}

type simCommand struct {
	matchFlags
	Ticks   int       `default:"600" placeholder:"N" help:"How many ticks to run (default: 600)."`
	Players int       `placeholder:"N" help:"How many players are there at tick 0."`
	Bots    *uint64   `placeholder:"SEED" help:"Players without a script are bots."`
	Skill   bot.Skill `default:"wander" placeholder:"SKILL" help:"${skill}"`
}

func (s *simCommand) Validate() error {
	switch {
	case s.Ticks < 0:
		return errors.New("--ticks cannot be negative")
	case s.Skill != bot.Wander && s.Bots == nil:
		return errors.New("--skill is for bots: add --bots SEED")
	case s.Players < 0 || s.Players > world.MaxPlayers:
		return fmt.Errorf("--players must be from 0 to %d", world.MaxPlayers)
	}
	return s.check()
}

func (s *simCommand) Run(c *console) error {
	level, err := s.open(c, s.Level, (*assets.Game).Open)
	if err != nil {
		return err
	}
	level, f, err := level.LoadAnonymous(s.Players)
	if err != nil {
		return err
	}
	options := s.options()
	options.Output = c.results
	hooks, err := session.NewHooks(c.game, options)
	if err != nil {
		return err
	}
	if err = hooks.Record(s.recording()); err == nil {
		segment := &replay.Segment{Level: level.File, Files: level.Files(), Players: s.Players}
		err = hooks.Verified(netplay.Tick{Frame: f, Level: level, Segment: segment})
	}
	if err == nil {
		err = crash.Guard(func() error { return s.play(c, f, hooks) })
	}
	return hooks.End(err)
}

func (s *simCommand) play(c *console, f *world.Frame, hooks *session.Hooks) error {
	var bots *bot.Crowd
	if s.Bots != nil {
		bots = bot.NewCrowd(*s.Bots, s.Skill)
	}
	var input world.Input
	for range s.Ticks {
		if c.ctx.Err() != nil {
			return fmt.Errorf("stopped after tick %d", f.Tick)
		}
		input = world.Input{}
		if bots != nil {
			bots.Fill(f, &input)
		}
		if err := hooks.Pilot(f, 0, &input); err != nil {
			return err
		}
		hooks.Stepping(&input)
		if err := hooks.Verified(netplay.Tick{Frame: f, Input: &input, Refused: f.Step(&input)}); err != nil {
			return err
		}
		if status, _ := climb.Status(f); status.Result != climb.Open {
			break
		}
	}
	return nil
}

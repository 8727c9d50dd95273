package app

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"tumbledown/app/internal/levels"
	"tumbledown/app/internal/session"
	"tumbledown/app/internal/shell"
	"tumbledown/netplay"
)

type titleCommand struct {
	Link string `hidden:""`
	windowFlags
}

// isLink reports whether an argument is a link that was clicked, whole or not.
func isLink(argument string) bool { return strings.HasPrefix(strings.ToLower(argument), "tumbledown:") }

func (t *titleCommand) Validate() error { return t.check() }

func (t *titleCommand) Run(c *console) error {
	options := t.options(c)
	if t.Link != "" { // Whoever clicked it has no terminal, so it is for the window to say what is wrong with it.
		if invite, err := netplay.ParseInvite(t.Link); err != nil {
			options.Notice = fmt.Sprintf("That link leads to no game: %v.", err)
		} else {
			options.Link = &invite
		}
	}
	return shell.Run(c.ctx, options)
}

type playCommand struct {
	matchFlags
	Host      listenAddress   `xor:"online" placeholder:"HOST:PORT" help:"Let friends join on this UDP address, and print the invite. :47800 is the usual one."`
	Advertise advertised      `placeholder:"HOST:PORT" help:"The address that the invite carries; a name or an IPv6 address will do."`
	Join      *netplay.Invite `xor:"online" placeholder:"INVITE" help:"Join a friend's game, in whatever level that is."`
	Name      string          `help:"What the others see you as (default: the name in the settings)."`
	Spectate  bool            `help:"With --join: watch, and take no seat."`
	seatsFlag
	relayFlag
	windowFlags
}

func (p *playCommand) Validate() error {
	if p.Join != nil && p.Level != levels.Home {
		return errors.New("--join takes no level: the host chooses that")
	}
	if p.Join != nil && p.Seats != 0 {
		return errors.New("--join takes no --seats: the host chooses that")
	}
	if p.Join == nil && p.Spectate {
		return errors.New("--spectate needs --join: only a friend's game can be watched")
	}
	return cmp.Or(p.matchFlags.check(), p.windowFlags.check())
}

func (p *playCommand) Run(c *console) error {
	hookOptions := p.matchFlags.options()
	hookOptions.Guest = p.Join != nil
	if len(p.Watch) > 0 {
		hookOptions.Output = c.stdout // Each line goes out whole and at once, from whichever goroutine has the tick.
	}
	hooks, err := session.NewHooks(c.game, hookOptions)
	if err != nil {
		return err
	}
	recording := p.recording()
	faults := make(chan error, 1) // A recording fails only once.
	recording.Failed = func(fault error) { faults <- fault }
	if err := recording.Check(); err != nil {
		return err
	}
	options := p.windowFlags.options(c)
	options.Level = p.Level
	options.Climb = p.climb()
	options.Host = string(p.Host)
	options.Invite = p.Join
	options.Spectate = p.Spectate
	options.Seats = int(p.Seats)
	options.Name = p.Name
	options.Relay = string(p.Relay)
	options.Hooks = hooks
	options.Faults = faults
	options.Advertise = p.Advertise.address
	options.Opened = func() error { return hooks.Record(recording) } // A start that fails must leave no recording.
	options.Hosted = func(invite netplay.Invite) error {
		if caveat := session.Caveat(invite); caveat != "" {
			fmt.Fprintln(c.messages, caveat)
		}
		_, err := c.stdout.Write(appendInvite(nil, invite))
		return err
	}
	return hooks.End(shell.Run(c.ctx, options))
}

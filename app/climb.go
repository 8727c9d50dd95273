package app

import (
	"errors"
	"fmt"
	"strings"

	"tumbledown/app/internal/levels"
	"tumbledown/assets"
	"tumbledown/netplay"
	"tumbledown/sim/feature/climb"
)

// climbFlags are those of the level "climb".
type climbFlags struct {
	Seed  *uint64 `group:"The climb" placeholder:"N" help:"Picks the crags, and all that varies in them (default: a random one)."`
	Tier  *int    `group:"The climb" placeholder:"N" help:"From 1 to 5. Each makes the lift a tenth heavier, and the time shorter (default: 1)."`
	Crags string  `group:"The climb" placeholder:"FOLDER" help:"Climb the crags in this folder, in place of the built-in ones."`
}

func (c *climbFlags) check(level string) error {
	switch {
	case *c != climbFlags{} && !strings.EqualFold(level, assets.ClimbName):
		return errors.New("--seed, --tier and --crags are for the level climb")
	case c.Tier != nil && (*c.Tier < 1 || *c.Tier > climb.Tiers):
		return fmt.Errorf("--tier must be from 1 to %d", climb.Tiers)
	}
	return nil
}

func (c *climbFlags) climb() levels.Climb {
	choice := levels.Climb{Seed: c.Seed, Crags: c.Crags}
	if c.Tier != nil {
		choice.Tier = *c.Tier
	}
	return choice
}

// open opens the climb that the flags ask for, and leaves any other level to another function.
func (c *climbFlags) open(
	out *console, name string, other func(*assets.Game, string) (*assets.Level, error),
) (*assets.Level, error) {
	if out.game.IsClimb(name) {
		return c.climb().Open(out.game, out.warn)
	}
	return other(out.game, name)
}

// load loads a level to host.
func (c *climbFlags) load(out *console, name string) (*netplay.Level, error) {
	source, err := c.open(out, name, levels.Open)
	if err != nil {
		return nil, err
	}
	return netplay.Load(source)
}

// Package bot has players made of code. They read frames and produce inputs, and nothing else.
// It imports world and the features that a bot looks at.
package bot

import (
	"errors"
	"slices"
	"strings"

	"tumbledown/sim/action"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// Skill is how a bot plays.
type Skill uint8

// The skills.
const (
	Wander Skill = iota // goes from thing to thing, and grabs and kicks at random
	Kick                // runs at the nearest monster, and kicks
	Team                // plays to win a climb
)

// UnmarshalText reads a skill's name.
func (s *Skill) UnmarshalText(text []byte) error {
	i := slices.Index([]string{"wander", "kick", "team"}, strings.ToLower(string(text)))
	if i < 0 {
		return errors.New("it must be wander, kick or team")
	}
	*s = Skill(i)
	return nil
}

type bot interface {
	input(f *world.Frame, avatar ecs.Entity) action.State
}

// Crowd is a bot for every player.
type Crowd struct {
	seeds geom.Random
	skill Skill
	bots  []bot // by player, up to the highest that has been asked for
}

// NewCrowd returns the bots of a seed. Each is different, and always the same.
func NewCrowd(seed uint64, skill Skill) *Crowd { return &Crowd{seeds: geom.Random(seed), skill: skill} }

// Fill gives every player their input for the step that follows f.
func (c *Crowd) Fill(f *world.Frame, input *world.Input) {
	input.Players = world.Players{}
	for _, p := range player.Players.All(f) {
		if p.Number() >= 0 {
			input.Players[p.Number()] = c.Input(f, p.Number())
		}
	}
}

// Input returns one player's input for the step that follows f.
func (c *Crowd) Input(f *world.Frame, number int) action.State {
	for len(c.bots) <= number {
		c.bots = append(c.bots, c.newBot(geom.Random(c.seeds.Uint64())))
	}
	avatar := f.Avatar(number)
	if avatar == 0 {
		return action.State{}
	}
	return c.bots[number].input(f, avatar)
}

func (c *Crowd) newBot(random geom.Random) bot {
	switch c.skill {
	case Kick:
		return &kicker{random: random}
	case Team:
		return &teammate{random: random}
	case Wander:
	}
	return &wanderer{random: random}
}

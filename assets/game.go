package assets

import (
	"tumbledown/sim/level"
	"tumbledown/sim/presentation"
	"tumbledown/sim/world"
)

// Game is what a program plays: its rules, and the levels, prefabs and sounds that are built into it. It is made
// once, and never changes. A level knows its game, so whoever has a level needs nothing else to load it.
type Game struct {
	Rules *world.Game
}

// NewGame returns a game with some rules.
func NewGame(rules *world.Game) *Game { return &Game{Rules: rules} }

// ruleless is the game of a level that is opened for sim.Load, which brings rules of its own.
var ruleless = NewGame(world.NewGame(world.Physics, presentation.System))

// Open is [Game.Open] for a level that is to be given to sim.Load.
func Open(name string) (*Level, error) { return ruleless.Open(name) }

// FromText is [Game.FromText] for a level that is to be given to sim.Load.
func FromText(name string, text []byte) *Level { return ruleless.FromText(name, text) }

// Load returns the level at tick 0, with a number of players in it, and reads the files that it uses.
func (l *Level) Load(players int) (*world.Frame, error) {
	return level.Load(l.Game.Rules, l.File, l, players)
}

// LoadAnonymous is [Level.Load] for a level that others will get, in a game, a pack or a replay. A frame refers to
// files by their paths, so if those would show this machine's folders, it is loaded from a copy that has others.
func (l *Level) LoadAnonymous(players int) (*Level, *world.Frame, error) {
	f, err := l.Load(players)
	if err != nil {
		return nil, nil, err
	}
	if renamed := l.withAliases(); renamed != nil {
		if again, err := renamed.Load(players); err == nil { // It fails if a model has such a path in it.
			return renamed, again, nil
		}
	}
	return l, f, nil
}

// Check returns every problem of the level, also those that would not stop it from loading.
func (l *Level) Check() error { return level.Check(l.Game.Rules, l.File, l) }

// Draft returns an empty level for an editor to build, with this one's files.
func (l *Level) Draft() (*level.Draft, error) { return level.NewDraft(l.Game.Rules, l) }

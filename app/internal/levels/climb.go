package levels

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"

	"tumbledown/assets"
	"tumbledown/internal/jsontree"
	"tumbledown/internal/userdir"
	"tumbledown/sim/feature/climb"
)

// Climb says which climb to start. All may be left out.
type Climb struct {
	Seed  *uint64 // one that friends share, so the player's own crags stay out of it
	Tier  int
	Crags string // a folder of crags, in place of the built-in ones
}

// RandomSeed returns a seed that is short enough to tell a friend.
func RandomSeed() uint64 { return 1 + rand.Uint64N(999_999) }

// OwnCrags returns the folder whose crags join the built-in ones.
func OwnCrags() string { return userdir.Config("crags") }

// Open returns a new climb. A crag in the player's own folder that has a problem is left out, and warn is told why.
func (c Climb) Open(game *assets.Game, warn func(error)) (*assets.Level, error) {
	save := climb.Save{Seed: RandomSeed(), Tier: c.Tier, Unranked: c.Crags != ""}
	if c.Seed != nil {
		save.Seed = *c.Seed
	}
	switch {
	case c.Crags != "":
		crags, err := CragsIn(game, c.Crags)
		if err == nil && len(crags) == 0 {
			err = fmt.Errorf("%s: there is no level in this folder", c.Crags)
		}
		if err != nil {
			return nil, err
		}
		return game.Climb(save, c.Crags, crags), nil
	case c.Seed != nil:
		return game.Climb(save, "", game.Crags()), nil
	}
	return WithOwnCrags(game, save, warn), nil
}

// WithOwnCrags returns the climb of a save, among the built-in crags and the player's own.
func WithOwnCrags(game *assets.Game, save climb.Save, warn func(error)) *assets.Level {
	own, err := CragsIn(game, OwnCrags())
	if err != nil && !errors.Is(err, errNoFolder) {
		warn(fmt.Errorf("a crag of your own is left out of the climb: %w", err))
	}
	return game.Climb(save, OwnCrags(), slices.Concat(game.Crags(), own))
}

var errNoFolder = errors.New("there is no such folder")

// CragsIn returns the files of a folder that are sound crags, and the problems of its other levels.
func CragsIn(game *assets.Game, folder string) (crags []string, problems error) {
	const most = 80 // which leaves room in a campaign for the built-in ones
	entries, err := os.ReadDir(folder)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: %w", folder, errNoFolder)
	} else if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if !isLevel(entry) {
			continue
		}
		if len(crags) == most {
			return crags, errors.Join(problems, fmt.Errorf("%s: a climb takes at most %d crags", folder, most))
		}
		if err := checkCrag(game, filepath.Join(folder, entry.Name())); err != nil {
			problems = errors.Join(problems, err)
		} else {
			crags = append(crags, entry.Name())
		}
	}
	return crags, problems
}

func checkCrag(game *assets.Game, file string) error {
	level, err := game.Open(file)
	if err != nil {
		return err
	}
	f, err := level.LoadChecked()
	if f != nil && climb.Crags.Len(f) == 0 {
		return fmt.Errorf(`%s: this level is no crag, as it has no "crag_lift"`, file)
	}
	return err
}

// Crag is one that can be practised.
type Crag struct {
	Level string // its name or path
	Title string
}

// Crags returns the built-in crags, and the player's own.
func Crags(game *assets.Game) (crags []Crag) {
	for _, name := range slices.Concat(game.Crags(), In(OwnCrags())) {
		crag := Crag{Level: name, Title: Name(name)}
		if level, err := game.Open(name); err == nil { // Playing it says what is wrong.
			crag.Title = cmp.Or(jsontree.Of(string(level.Text)).StringAt("name"), crag.Title)
		}
		crags = append(crags, crag)
	}
	return crags
}

// Others returns the built-in levels that are no part of the climb, with [Home] first.
func Others(game *assets.Game) []string {
	crags := game.Crags()
	return append([]string{Home}, slices.DeleteFunc(game.Levels(), func(name string) bool {
		return name == Home || name == assets.SummitName || slices.Contains(crags, name)
	})...)
}

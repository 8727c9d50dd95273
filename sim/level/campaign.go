package level

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"tumbledown/sim/world"
)

// maxLevels is the most that one level may lead to, by any number of steps.
const maxLevels = 100

// Next is a level that another leads to.
type Next struct {
	File
	Key    string // the same on every machine: its built-in name, or its path from the first level's folder
	Folder string // where its own paths start, from the first level's folder
	Origin world.Origin
}

// campaign is a level, and those that it has been found to lead to.
type campaign struct {
	levels []Next
	names  [][]string
}

// loadCampaign loads a level and each that it leads to, once.
func loadCampaign(game *world.Game, file File, scenes Scenes) ([]*builder, error) {
	c := &campaign{levels: []Next{{File: file, Origin: scenes.Origin("")}}, names: [][]string{nil}}
	var built []*builder
	var stages []world.Stage
	for i := 0; i < len(c.levels); i++ { //nolint:intrange // the list grows
		next, l := c.levels[i], newLoader(game, scenes)
		l.campaign = c
		l.folder = next.Folder
		l.origin = next.Origin
		b, err := l.load(next.File)
		if err != nil {
			return nil, err
		}
		built = append(built, b)
		stages = append(stages, world.Stage{File: next.Name, Text: next.Text, Folder: next.Folder})
	}
	if c.names[0] == nil && len(built) == 1 {
		return built, nil
	}
	for i := range stages {
		stages[i].Names = c.names[i]
		stages[i].Start = built[i].frame
		if library := built[i].frame.Library(); library.Title() == "" && c.names[i] != nil {
			library.SetTitle(strings.TrimSuffix(path.Base(c.names[i][0]), path.Ext(c.names[i][0])))
		}
	}
	stages[0].Start = built[0].frame.Clone() // That one is to be played.
	world.Link(stages)
	return built, nil
}

// add knows a level that it has by its text and folder, since the first one's name differs from machine to machine.
func (c *campaign) add(next Next) error {
	i := slices.IndexFunc(c.levels,
		func(l Next) bool { return l.Folder == next.Folder && bytes.Equal(l.Text, next.Text) })
	if i < 0 {
		i = len(c.levels)
		if i > maxLevels {
			return fmt.Errorf("a level leads to at most %d others, counting those that they lead to", maxLevels)
		}
		c.levels = append(c.levels, next)
		c.names = append(c.names, nil)
	}
	if !slices.Contains(c.names[i], next.Key) {
		c.names[i] = append(c.names[i], next.Key)
	}
	return nil
}

// next finds the level that this one calls name.
func (l *loader) next(name string) (world.Level, error) {
	switch {
	case l.inPlay:
		level, err := l.frame.Names().Find(world.Level(0).Target(), name)
		return world.Level(level), err
	case name == "" || IsModel(name):
		return 0, errors.New("it must be a built-in level, a level's file or a pack")
	}
	if err := checkPath(name); err != nil {
		return 0, err
	}
	next, err := l.scenes.NextLevel(name, fromLevel(name, l.folder), l.folder)
	if err == nil && l.campaign != nil { // A draft has none.
		err = l.campaign.add(next)
	}
	return world.Level(l.frame.Library().Intern(next.Key)), err
}

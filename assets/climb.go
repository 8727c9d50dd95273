package assets

import (
	"path/filepath"
	"slices"
	"strings"

	"tumbledown/sim/feature/climb"
	"tumbledown/sim/level"
)

// The names of the climb's levels.
const (
	ClimbName  = "climb"
	SummitName = "summit"
	cragPrefix = "crag_"
)

// IsClimb reports whether a level's name is the climb's, and no other module has a level that hides it.
func (g *Game) IsClimb(name string) bool {
	return strings.EqualFold(name, ClimbName) && g.levels.find(name) == ""
}

// Crags returns the names of the built-in crags, which are the levels whose names start with "crag_".
func (g *Game) Crags() []string {
	return slices.DeleteFunc(g.Levels(), func(name string) bool { return !strings.HasPrefix(name, cragPrefix) })
}

// Climb returns the level that starts a climb or goes on with one. Its crags are built-in levels by name, and files
// by their paths from a folder.
func (g *Game) Climb(save climb.Save, folder string, crags []string) *Level {
	l := g.FromText(filepath.Join(folder, ClimbName), save.LevelText(append(slices.Clone(crags), SummitName)))
	l.Name = ClimbName
	return l
}

// PackedClimb returns the level that goes on from a save, among the crags of a climb that was packed into a file.
func (g *Game) PackedClimb(save climb.Save, file string) (*Level, error) {
	pack, err := g.openPack(file)
	if err != nil {
		return nil, err
	}
	return g.FromFiles(level.File{Name: ClimbName, Text: save.LevelText(climb.PoolOf(pack.Text))}, pack.files), nil
}

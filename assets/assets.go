// Package assets opens levels, with the files that they use: the built-in ones, which are
// embedded, and users' own. It hands the simulation raw data, and leaves the arithmetic to that.
// Of the project, it imports the simulation and the readers of models, sounds and text.
package assets

import (
	"embed"
	"io/fs"
	"path"
	"strings"
)

//go:embed levels prefabs sounds
var embedded embed.FS

// Embedded returns the built-in levels, prefabs and sounds. Which files there are differs from build to build.
func (g *Game) Embedded() fs.FS { return embedded }

// Levels returns the names of the built-in levels.
func (g *Game) Levels() []string { return embeddedNames("levels/*.json") }

func embeddedNames(pattern string) []string {
	files, _ := fs.Glob(embedded, pattern) // Only a malformed pattern fails.
	return stems(files)
}

func stems(files []string) []string {
	for i, file := range files {
		files[i] = strings.TrimSuffix(path.Base(file), path.Ext(file))
	}
	return files
}

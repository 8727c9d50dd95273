// Package assets opens levels, with the files that they use: those that are built into the program, by the game or by
// another module, and users' own. It hands the simulation raw data, and leaves the arithmetic to that.
// Of the project, it imports the simulation and the readers of models, sounds and text.
package assets

import (
	"embed"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"tumbledown/sim/world"
)

//go:embed levels prefabs sounds
var embedded embed.FS

// mount gives a folder of embedded content a name that no file on disk has. Packs and replays store those names.
type mount struct {
	name   string
	files  fs.FS
	folder string // of the files
}

func mountAll(content []fs.FS) []mount {
	mounts := []mount{
		{"<built-in>", embedded, "prefabs"},
		{"<built-in levels>", embedded, "levels"},
		{"<built-in sounds>", embedded, "sounds"},
	}
	for i, files := range content {
		mounts = append(mounts, mount{fmt.Sprintf("<extension %d>", i+1), files, "."})
	}
	return mounts
}

// Which of the embedded files can be asked for by name.
var (
	isLevel  = regexp.MustCompile(`^(<built-in levels>|<extension \d+>/levels)/[^/]+\.json$`).MatchString
	isPrefab = regexp.MustCompile(`^(<built-in>|<extension \d+>/(prefabs|models))/[^/]+\.(glb|gltf)$`).MatchString
	isSound  = regexp.MustCompile(`^(<built-in sounds>|<extension \d+>/sounds)/[^/]+\.wav$`).MatchString
)

func originOf(file string) world.Origin {
	switch {
	case strings.HasPrefix(file, "<built-in"):
		return world.BuiltIn
	case strings.HasPrefix(file, "<extension "):
		return world.Extension
	}
	return world.User
}

func isEmbedded(file string) bool { return originOf(file) != world.User }

// list returns the embedded files of one sort.
func (g *Game) list(wanted func(file string) bool) (files []string) {
	for _, m := range g.mounts {
		pattern := "*/*"
		if m.folder != "." {
			pattern = m.folder + "/*"
		}
		found, _ := fs.Glob(m.files, pattern) // Only a malformed pattern fails.
		for _, file := range found {
			files = append(files, m.name+"/"+strings.TrimPrefix(file, m.folder+"/"))
		}
	}
	return slices.DeleteFunc(files, func(file string) bool { return !wanted(file) })
}

func (g *Game) readEmbedded(file string) ([]byte, error) {
	for _, m := range g.mounts {
		if inside, ok := strings.CutPrefix(file, m.name+"/"); ok {
			return fs.ReadFile(m.files, path.Join(m.folder, inside))
		}
	}
	return nil, fs.ErrNotExist
}

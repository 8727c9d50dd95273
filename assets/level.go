package assets

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"tumbledown/internal/model"
	"tumbledown/internal/safefile"
	"tumbledown/sim/level"
)

// builtInFolder begins the names of embedded files.
const builtInFolder = "<built-in>/"

// Level is a level's text, and every file that has been read for it. It is a [level.Scenes].
// One goroutine loads it; after that, any may read it.
type Level struct {
	level.File
	shelf                     //nolint:unused // Package model reaches it through an interface.
	files   map[string][]byte // by path from the level's folder
	builtIn []string
	fetch   func(name string) ([]byte, error)
	folder  string
	sounds  map[string][]float32
}

// shelf is where the view finds a level's models, by [model.Of].
type shelf = model.Shelf //nolint:unused // It is embedded.

// Open opens a built-in level by name, or a level file or a pack by path. A model opens as a level with that one entity.
func Open(name string) (*Level, error) {
	if index := slices.IndexFunc(Levels(), func(known string) bool { return strings.EqualFold(known, name) }); index >= 0 {
		text, err := embedded.ReadFile("levels/" + Levels()[index] + ".json")
		return FromText(Levels()[index], text), err
	}
	if level.IsModel(name) {
		return around(name), nil
	}
	if IsPack(name) {
		return openPack(name)
	}
	text, err := safefile.ReadText(name, level.MaxBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%w (the built-in levels are %s)", err, strings.Join(Levels(), ", "))
	}
	return FromText(name, text), err
}

func around(model string) *Level {
	prefab, _ := json.Marshal(filepath.Base(model)) // A string cannot fail.
	l := FromText(model, fmt.Appendf(nil, `{"entities": [{"prefab": %s}]}`, prefab))
	l.Name = "" // It is no file, so it has no lines for an error to name.
	return l
}

// FromText returns a level as if it had been read from the named file. The text is UTF-8, with no byte order mark.
func FromText(name string, text []byte) *Level {
	l := &Level{
		File: level.File{Name: name, Text: text}, folder: filepath.Dir(name), builtIn: embeddedNames("prefabs/*.glb"),
		files: map[string][]byte{},
	}
	l.fetch = func(name string) ([]byte, error) {
		if file, ok := strings.CutPrefix(name, builtInFolder); ok {
			return embedded.ReadFile("prefabs/" + file)
		}
		return readInAnyCase(l.pathOf(name))
	}
	return l
}

// FromFiles returns a level that reads nothing but the files that [Level.Files] once gave.
func FromFiles(file level.File, files map[string][]byte) *Level {
	l := &Level{File: file, files: files}
	l.fetch = func(string) ([]byte, error) { return nil, fs.ErrNotExist }
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if strings.HasPrefix(name, builtInFolder) && path.Ext(name) == ".glb" {
			l.builtIn = append(l.builtIn, name)
		}
	}
	stems(l.builtIn)
	return l
}

// Files returns every model, buffer, texture and WAV file that has been read, built-in prefabs too. Do not change them.
func (l *Level) Files() map[string][]byte { return l.files }

// OwnFiles is [Level.Files] without the built-in prefabs.
func (l *Level) OwnFiles() map[string][]byte {
	own := maps.Clone(l.files)
	maps.DeleteFunc(own, func(name string, _ []byte) bool { return strings.HasPrefix(name, builtInFolder) })
	return own
}

// BuiltIn returns the names of the built-in prefabs.
func (l *Level) BuiltIn() []string { return l.builtIn }

// CheckImages decodes every image of the author's own models. Loading reads only their headers.
func (l *Level) CheckImages() error {
	var problems []error
	for _, m := range model.All(l) {
		for _, image := range m.Images {
			if !strings.HasPrefix(image.Name, builtInFolder) {
				_, err := image.Decode()
				problems = append(problems, err)
			}
		}
	}
	return errors.Join(problems...)
}

// Scene reads a built-in prefab by name, or a glTF file by its path from the level's folder.
func (l *Level) Scene(file string) (*level.Scene, error) {
	name, shown := file, filepath.ToSlash(l.pathOf(file))
	if slices.Contains(l.builtIn, file) {
		name = builtInFolder + file + ".glb"
		shown = name
	}
	// Messages name a file by its whole path, but it is kept by its path from the level, so that a replay finds it anywhere.
	m, err := model.Load(shown, func(side string) ([]byte, error) {
		fromModel, err := filepath.Rel(path.Dir(shown), side)
		if err != nil {
			return nil, err
		}
		return l.read(path.Join(path.Dir(name), filepath.ToSlash(fromModel)))
	})
	if err != nil {
		return nil, err
	}
	model.Keep(l, file, m)
	return sceneOf(shown, m), nil
}

func (l *Level) read(name string) ([]byte, error) {
	if data, ok := l.files[name]; ok {
		return data, nil
	}
	data, err := l.fetch(name)
	if err == nil {
		l.files[name] = data
	}
	return data, err
}

func (l *Level) pathOf(name string) string {
	if name = filepath.FromSlash(name); filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(l.folder, name)
}

package assets

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"strings"

	"tumbledown/assets/gltf"
	"tumbledown/internal/jsontree"
	"tumbledown/internal/problem"
	"tumbledown/internal/safefile"
	"tumbledown/sim/feature/climb"
	"tumbledown/sim/level"
	"tumbledown/sim/world"
)

// Level is a level's text, and every file that has been read for it. It is a [level.Scenes].
// One goroutine loads it; after that, any may read it.
type Level struct {
	level.File
	Game *Game

	shelf                     //nolint:unused // Package gltf reaches it through an interface.
	files   map[string][]byte // by path from the level's folder
	tried   map[string][]byte // the files that were looked for on disk, all nil
	private map[string]error  // why each of some files must not leave this machine
	aliases map[string]string // see [Level.LoadAnonymous]
	prefabs catalog
	fetch   func(request) ([]byte, error)
	origin  world.Origin
	path    string // that it was opened by
	folder  string
	sounds  map[string][]float32
	scenes  map[string]*level.Scene // of built-in prefabs, which the levels of a campaign share
}

// shelf is where the view finds a level's models, by [gltf.Of].
type shelf = gltf.Shelf //nolint:unused // It is embedded.

// Open opens a built-in level by name, or a level file or a pack by path.
// A model opens as a level with that one entity, and "climb" as the climb of seed 1.
func (g *Game) Open(name string) (*Level, error) {
	if file := g.levels.find(name); file != "" {
		return g.openEmbedded(file)
	}
	if g.IsClimb(name) {
		return g.Climb(climb.Save{Seed: 1}, "", g.Crags()), nil
	}
	if level.IsModel(name) {
		return g.around(name), nil
	}
	if IsPack(name) {
		return g.openPack(name)
	}
	text, err := safefile.ReadText(name, level.MaxBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, problem.Append(err, " (the built-in levels are %s)", strings.Join(g.Levels(), ", "))
	}
	return g.FromText(name, text), err
}

func (g *Game) openEmbedded(file string) (*Level, error) {
	text, err := g.readEmbedded(file)
	l := g.FromText(strings.ToLower(stem(file)), safefile.Text(text))
	l.fetch = func(r request) ([]byte, error) { return g.readEmbedded(path.Join(path.Dir(file), r.name)) }
	return l, err
}

func (g *Game) around(model string) *Level {
	prefab := jsontree.Encode(filepath.Base(model))
	l := g.FromText(model, fmt.Appendf(nil, `{"entities": [{"prefab": %s}]}`, prefab))
	l.Name = "" // It is no file, so it has no lines for an error to name.
	return l
}

// FromText returns a level as if it had been read from the named file. The text is UTF-8, with no byte order mark.
func (g *Game) FromText(name string, text []byte) *Level {
	l := &Level{
		Game: g, File: level.File{Name: name, Text: text}, folder: filepath.Dir(name),
		prefabs: g.prefabs, origin: g.originOfLevel(level.File{Name: name, Text: text}),
		path: name, files: map[string][]byte{}, tried: map[string][]byte{}, private: map[string]error{},
		scenes: map[string]*level.Scene{},
	}
	l.fetch = l.readFromDisk
	return l
}

// FromFiles returns a level that reads nothing from this machine, but the files that [Level.Files] once gave.
// Of the built-in prefabs, it gets those that are not among them, as today's configs may name more.
func (g *Game) FromFiles(file level.File, files map[string][]byte) *Level {
	l := &Level{
		Game: g, File: file, origin: g.originOfLevel(file),
		files: map[string][]byte{}, scenes: map[string]*level.Scene{},
	}
	maps.Copy(l.files, files)
	l.prefabs = g.prefabsWith(files)
	l.fetch = func(request) ([]byte, error) { return nil, fs.ErrNotExist }
	return l
}

// Files returns the models, buffers, textures and WAV files that travel with the level, built-in prefabs too. That is
// all that have loaded if it is [Level.Shareable]. Do not change their bytes.
func (l *Level) Files() map[string][]byte {
	files := maps.Clone(l.files)
	maps.DeleteFunc(files, func(name string, _ []byte) bool { return l.private[name] != nil })
	return files
}

// OwnFiles returns all that have loaded but the built-in prefabs. So that an editor can watch for their mending,
// it also names those that failed to load, with no bytes.
func (l *Level) OwnFiles() map[string][]byte {
	own := map[string][]byte{}
	maps.Copy(own, l.tried)
	maps.Copy(own, l.files)
	maps.DeleteFunc(own, func(name string, _ []byte) bool { return isEmbedded(name) })
	return own
}

// BuiltIn returns the names of the built-in prefabs.
func (l *Level) BuiltIn() []string { return l.prefabs.names }

// CheckImages decodes every image of the author's own models. Loading reads only their headers.
func (l *Level) CheckImages() error {
	var problems []error
	for _, m := range gltf.All(l) {
		for _, image := range m.Images {
			if originOf(image.File) != world.BuiltIn {
				_, err := image.Decode()
				problems = append(problems, err)
			}
		}
	}
	return errors.Join(problems...)
}

// Scene reads a built-in prefab by name, or a glTF file by its path from the level's folder.
func (l *Level) Scene(file string) (*level.Scene, error) {
	name := cmp.Or(l.prefabs.files[file], file)
	if scene := l.scenes[file]; scene != nil && l.files[name] != nil {
		return scene, l.keepHider(file)
	}
	shown := l.show(name)
	// Messages name a file by its whole path, but it is kept by its path from the level,
	// so that a replay finds it anywhere.
	read := map[string][]byte{}
	m, err := gltf.Read(shown, func(side *gltf.SideFile) (data []byte, err error) {
		r := requestFor(name, side)
		r.shown = shown
		if side != nil {
			r.uri = side.Path
		}
		if data, known := read[r.name]; known {
			return data, nil
		}
		data, err = l.read(r)
		if err != nil && side != nil {
			return nil, fmt.Errorf("%q: %w", side.Path, err)
		}
		read[r.name] = data
		return data, err
	})
	if err != nil {
		return nil, err
	}
	maps.Copy(l.files, read)
	gltf.Keep(l, file, m)
	scene := sceneOf(shown, m)
	scene.Folder = path.Dir(name)
	if isEmbedded(name) {
		l.scenes[file] = scene
	}
	return scene, l.keepHider(file)
}

// Forget has the next [Level.Scene] of a file read it anew.
func (l *Level) Forget(file string) { delete(l.files, file) }

// keepHider adds to the level's files the prefab that hides another, if one does. So whoever gets those files calls
// both what this level does.
func (l *Level) keepHider(prefab string) error {
	name, isHidden := strings.CutPrefix(prefab, world.BuiltIn.Qualify(""))
	if !isHidden || level.IsModel(prefab) {
		return nil
	}
	hider := l.prefabs.find(name)
	data, err := l.read(request{name: hider})
	if err == nil {
		l.files[hider] = data
	}
	return err
}

// Origin says whose the files in a folder are. The level's own folder is "".
func (l *Level) Origin(folder string) world.Origin {
	if folder == "" {
		return l.origin
	}
	return originOf(folder + "/")
}

// requestFor returns the request for a model's side file, or for the model itself if that is nil.
func requestFor(name string, side *gltf.SideFile) request {
	if side == nil {
		return request{name: path.Clean(name), kind: modelKind}
	}
	r := request{name: path.Join(path.Dir(name), side.Path), from: path.Dir(name), kind: imageKind, length: side.Length}
	if side.IsBuffer {
		r.kind = bufferKind
	}
	return r
}

// read returns a file, which the caller adds to the level's once it has proved to be what it should.
func (l *Level) read(r request) ([]byte, error) {
	if data, ok := l.files[r.name]; ok {
		return data, nil
	}
	if isEmbedded(r.name) {
		return l.Game.readEmbedded(r.name)
	}
	return l.fetch(r)
}

// show returns what messages call a file.
func (l *Level) show(name string) string {
	if isEmbedded(name) {
		return name
	}
	return filepath.ToSlash(l.pathOf(name))
}

func (l *Level) pathOf(name string) string {
	name = filepath.FromSlash(name)
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(l.folder, name)
}

package assets

import (
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"

	"tumbledown/sim/level"
	"tumbledown/sim/presentation"
	"tumbledown/sim/world"
)

// Game is what a program plays: its rules, and the levels, prefabs and sounds that are built into it. It is made
// once, and never changes. A level knows its game, so whoever has a level needs nothing else to load it.
type Game struct {
	Rules *world.Game

	content                 []fs.FS // of other modules
	mounts                  []mount
	levels, prefabs, sounds catalog
	samples                 map[string]func() []float32 // by file
	levelTexts              map[string]bool             // of the game's own levels
}

// NewGame returns a game with some rules, and with the content of other modules: levels/NAME.json, sounds/NAME.wav,
// and NAME.glb or NAME.gltf in prefabs/ and models/. Those are found by name as the game's own are, and hide the
// game's own of the same name from all but the game's own content. Paths in them start from the file's own folder.
func NewGame(rules *world.Game, content ...fs.FS) *Game {
	g := &Game{Rules: rules, content: content, mounts: mountAll(content), levelTexts: map[string]bool{}}
	g.levels = newCatalog(g.list(isLevel))
	g.prefabs = newCatalog(g.list(isPrefab))
	g.sounds = newCatalog(g.list(isSound))
	g.samples = g.decoders()
	maps.Copy(g.samples, ownDecoders)
	for _, file := range g.levels.files {
		if text, _ := g.readEmbedded(file); originOf(file) == world.BuiltIn { // Those can always be read.
			g.levelTexts[string(text)] = true
		}
	}
	return g
}

// Embedded returns the game's own content, and then that of each other module.
func (g *Game) Embedded() []fs.FS { return append([]fs.FS{embedded}, g.content...) }

// Levels returns the names of the built-in levels, those of other modules included.
func (g *Game) Levels() []string {
	return slices.DeleteFunc(slices.Clone(g.levels.names), func(name string) bool {
		return strings.HasPrefix(name, world.BuiltIn.Qualify(""))
	})
}

// originOfLevel knows the game's own levels by name, as a replay of an older one has, or by text, as a pack has.
func (g *Game) originOfLevel(file level.File) world.Origin {
	if originOf(g.levels.files[file.Name]) == world.BuiltIn || g.levelTexts[string(file.Text)] {
		return world.BuiltInLevel
	}
	return world.User
}

// prefabsWith returns the prefabs among a level's files, and those of the game whose names these leave free.
func (g *Game) prefabsWith(files map[string][]byte) catalog {
	prefabs := slices.DeleteFunc(slices.Collect(maps.Keys(files)), func(file string) bool { return !isPrefab(file) })
	brought := newCatalog(prefabs)
	for _, file := range g.prefabs.files {
		if brought.find(stem(file)) == "" || originOf(file) == world.BuiltIn {
			prefabs = append(prefabs, file)
		}
	}
	return newCatalog(prefabs)
}

// ruleless is the game of a level that is opened for sim.Load, which brings rules of its own.
var ruleless = sync.OnceValue(func() *Game {
	return NewGame(world.NewGame([]world.System{world.Physics, presentation.System}))
})

// Open is [Game.Open] for a level that is to be given to sim.Load.
func Open(name string) (*Level, error) { return ruleless().Open(name) }

// FromText is [Game.FromText] for a level that is to be given to sim.Load.
func FromText(name string, text []byte) *Level { return ruleless().FromText(name, text) }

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
func (l *Level) Check() error {
	_, err := l.LoadChecked()
	return err
}

// LoadChecked is [Level.Check], and also returns the level with no players, or nil if it does not load.
func (l *Level) LoadChecked() (*world.Frame, error) {
	f, err := level.Check(l.Game.Rules, l.File, l)
	if err != nil {
		return f, err
	}
	return f, l.Game.checkSounds()
}

// Draft returns an empty level for an editor to build, with this one's files.
func (l *Level) Draft() (*level.Draft, error) { return level.NewDraft(l.Game.Rules, l) }

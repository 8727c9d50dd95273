// Package level turns the descriptions of a level, its configs and its prefabs into the frame at tick 0.
//
// It does all the arithmetic of loading, so that every machine starts from the same bits.
// It reads no file: [Scenes] hands it raw nodes and vertices. It imports world and no feature.
//
// A program that runs the simulation needs only a [File] and its [Scenes], both of which package assets gives.
// [Draft] and the functions on names and syntax are for an editor.
package level

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"tumbledown/internal/jsontree"
	"tumbledown/internal/problem"
	"tumbledown/sim/world"
)

// MaxBytes is the size of the largest level file.
const MaxBytes = 64 << 20

// The other limits of a level.
const (
	maxEntities  = world.MaxEntities
	maxNodes     = 5_000_000  // of its prefabs, in all their instances
	maxTriangles = 50_000_000 // in the files of its models
	maxNesting   = 1000       // of entities below one another, each of which finds its pose through all above it
)

var errTooManyEntities = fmt.Errorf("a level has at most %d entities, counting the nodes of its prefabs", maxEntities)

var errTooManyNodes = fmt.Errorf("the prefabs of a level have at most %d nodes, counting each instance", maxNodes)

// format is the newest version of the format of levels, of the configs in them, and of a prefab's extras.
const format = 1

// File is the text of a level, in UTF-8, and what to call it in messages.
type File struct {
	Name string
	Text []byte
}

// Load returns the frame at tick 0, with a number of players in it.
// The levels that it leads to are loaded too. Its error has a line for each problem, with file, line and cause.
func Load(game *world.Game, file File, scenes Scenes, players int) (*world.Frame, error) {
	built, err := loadCampaign(game, file, scenes)
	if err != nil {
		return nil, err
	}
	b := built[0]
	for number := range players {
		if err := b.frame.Apply(world.Command{Kind: world.Join, Player: number}); err != nil {
			return nil, err
		}
	}
	return b.frame, nil
}

// Check returns the problems that [Load] would, or else the mistakes that it lets pass,
// such as a spawn point over nothing. If the level loads, it also returns that, with no players.
func Check(game *world.Game, file File, scenes Scenes) (*world.Frame, error) {
	built, err := loadCampaign(game, file, scenes)
	if err != nil {
		return nil, err
	}
	for _, b := range built {
		b.check(b.frame.Advise)
		err = errors.Join(err, b.problems.join())
	}
	return built[0].frame, err
}

// CheckSyntax refuses a file that is past the limits, not JSON, or in a newer format. What passes is safe to parse.
func CheckSyntax(file File) error {
	_, err := parse(file)
	return err
}

func parse(file File) (*jsontree.Value, error) {
	if len(file.Text) > MaxBytes {
		return nil, problem.In(file.Name).Errorf("a level file is at most %d MiB", MaxBytes>>20)
	}
	root, err := jsontree.Skim(jsontree.Source{File: file.Name, Line: 1, Text: file.Text})
	if errors.Is(err, jsontree.ErrTooLong) {
		return nil, problem.Append(err, "; a level has at most %d entities", maxEntities)
	} else if err != nil {
		return nil, err
	}
	return root, checkFormat("level", root.Member("format"))
}

// levelKeys are the parts of a level, each nil if it is left out.
type levelKeys struct{ name, settings, configs, entities, prefabs *jsontree.Value }

func readKeys(file File) (levelKeys, error) {
	root, err := parse(file)
	if err != nil {
		return levelKeys{}, err
	}
	keys, err := root.Members("key", "name", "settings", "configs", "entities", "prefabs", "format", "$schema")
	if err != nil {
		return levelKeys{}, err
	}
	if name := keys[0]; name != nil && name.Kind != jsontree.String {
		return levelKeys{}, name.Want("text in quotes")
	}
	return levelKeys{keys[0], keys[1], keys[2], keys[3], keys[4]}, nil
}

func (l *loader) load(file File) (*builder, error) {
	keys, err := readKeys(file)
	if err != nil {
		return nil, err
	}
	if keys.name != nil {
		title, _ := keys.name.Str() // readKeys has seen that it is text.
		l.frame.Library().SetTitle(title)
	}
	if err := l.loadConfigs(keys.settings, keys.configs); err != nil {
		return nil, err
	}
	l.loadListedPrefabs(keys.prefabs)
	return l.loadEntities(keys.entities)
}

func newLoader(game *world.Game, scenes Scenes) *loader {
	l := &loader{
		frame: world.NewFrame(world.NewLibrary(game)), scenes: scenes, prefabs: map[string]readPrefab{},
		templates: map[string]world.Prefab{}, clips: map[string]readClip{},
		sources: map[*jsontree.Value]source{}, game: game, origin: scenes.Origin(""),
	}
	l.addBuiltInClips()
	return l
}

// checkFormat comes first: a newer file's unknown keys would only mislead.
func checkFormat(what string, v *jsontree.Value) error {
	if v == nil {
		return nil
	}
	version, err := v.Int(1, 1<<20)
	if err == nil && version > format {
		return v.Errorf("this %s is in format %d, and this build reads up to format %d: get a newer Tumbledown",
			what, version, format)
	}
	return err
}

type loader struct {
	game      *world.Game
	origin    world.Origin // of the level
	folder    string       // its own, from that of the first level of its campaign
	campaign  *campaign
	frame     *world.Frame
	scenes    Scenes
	prefabs   map[string]readPrefab      // by file
	templates map[string]world.Prefab    // by file
	clips     map[string]readClip        // by file
	sources   map[*jsontree.Value]source // of each prefab's layers
	unchecked []*builder                 // the templates, which are checked once the configs are whole
	triangles int                        // in the models that have been read
	hasSun    bool                       // the level or a model has given one
	inPlay    bool                       // the level has loaded, and this builds templates as they are needed
	problems  problems
}

func (l *loader) loadConfigs(settings, configs *jsontree.Value) error {
	l.hasSun = cmp.Or(settings.Member("sun"), configs.Member("settings").Member("sun")) != nil
	var entries []jsontree.Value
	if settings != nil {
		settings = settings.Open()
	}
	if configs != nil {
		if configs.Kind != jsontree.Object {
			return configs.Want("an object, in { }")
		}
		for _, config := range configs.Open().Items {
			entries = append(entries, *config.Open())
		}
	}
	return l.frame.LoadConfigs(settings, entries, l.origin, scope{loader: l, source: l.sourceOf(nil)})
}

func (l *loader) loadEntities(list *jsontree.Value) (*builder, error) {
	instances, err := l.readEntries(list)
	if err != nil {
		return nil, err
	}
	for _, in := range instances {
		if sun := in.prefab.sun; sun != nil && !l.hasSun {
			l.frame.Settings().Sun = *sun
			l.hasSun = true
			l.frame.Settings().Sun.Direction = in.pose.Orientation.Rotate(sun.Direction.Mul(in.scale))
		}
	}
	probe, b := l.frame.Clone(), newBuilder(l, l.frame.Stores())
	b.build(instances)
	l.frame.Library().NameAvatars(func(name string) bool { return b.byName[name] != 0 })
	for _, template := range l.unchecked {
		probe.Stores().CopyFrom(template.stores)
		template.check(probe.Check)
	}
	b.check(b.checkPlaced)
	if len(l.problems) > 0 {
		return nil, l.problems.join()
	}
	l.offerForSpawning(instances)
	l.frame.DescribeScenery(b.describe)
	l.frame.Activate(slices.Collect(l.frame.Stores().All()))
	return b, nil
}

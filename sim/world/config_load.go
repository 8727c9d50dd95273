package world

import (
	"cmp"
	"slices"
	"strings"

	"tumbledown/internal/jsontree"
	"tumbledown/internal/problem"
	"tumbledown/sim/ecs"
)

// LoadConfigs gives a frame that has no copies the built-in configs, and lays a level's settings, which may be nil, and
// its entries over them. An entry with a "base" defines a config that starts as that one, and hides any other of its
// name. One without changes the built-in config that its key names.
func (f *Frame) LoadConfigs(settings *jsontree.Value, entries []jsontree.Value, level Origin, names ecs.Scope) error {
	l := configLoader{f: f, level: level, entries: map[ecs.Entity]*jsontree.Value{}}
	// Every config gets its name before any is filled, as they may refer to one another.
	if err := l.declare(entries); err != nil {
		return err
	}
	if settings.Member("base") != nil {
		return errBuiltInBase(settings)
	}
	if settings != nil {
		l.entries[f.library.settings] = settings
	}
	for i := range entries {
		if err := l.assign(&entries[i]); err != nil {
			return err
		}
	}
	layers := make([][]*jsontree.Value, len(f.library.configs))
	for i := range f.library.configs {
		var err error
		if layers[i], err = l.inherit(&f.library.configs[i]); err != nil {
			return err
		}
	}
	for i := range f.library.configs {
		if err := l.fill(&f.library.configs[i], layers[i], names); err != nil {
			return err
		}
	}
	return nil
}

type configLoader struct {
	f       *Frame
	level   Origin
	entries map[ecs.Entity]*jsontree.Value // the level's, by the config that each is for
}

// declare makes the library's table. The level's own configs have no type yet.
func (l configLoader) declare(entries []jsontree.Value) error {
	game := l.f.library.game
	definitions, given := game.presetDefinitions(), map[string]bool{}
	for i := range entries {
		entry := &entries[i]
		if given[strings.ToLower(entry.Key)] {
			return errGivenTwice(entry)
		}
		given[strings.ToLower(entry.Key)] = true
		if entry.Member("base") != nil {
			definitions = append(definitions, Definition{entry.Key, User})
		}
	}
	l.f.configs = ecs.NewWorld(game.configKinds)
	table := configTable{configByID: map[uint64]config{}}
	for i, name := range User.Names(definitions) {
		c := config{id: definitions[i].id(), entity: l.f.configs.Create()}
		if i < len(game.presets) {
			c.Preset = game.presets[i]
		}
		c.Name = name
		table.configs = append(table.configs, c)
	}
	for user := range origins {
		table.configIndex[user] = map[string]int{}
		for i, name := range user.Names(definitions) {
			table.configIndex[user][strings.ToLower(name)] = i
		}
	}
	builtIn := func(name string) ecs.Entity { return table.configs[table.configIndex[BuiltIn][name]].entity }
	table.settings = builtIn(LevelSettings.Name())
	table.navmesh = builtIn(Navmeshes.Name())
	table.systems = builtIn(game.switches.Name())
	l.f.library.configTable = table
	return nil
}

// assign finds the config that an entry is for.
func (l configLoader) assign(entry *jsontree.Value) error {
	c, err := l.f.library.findConfigFor(l.level, entry.Key)
	switch {
	case err != nil:
		return entry.Errorf(`%w (a new config names its "base")`, err)
	case l.entries[c.entity] != nil:
		return errGivenTwice(entry)
	}
	l.entries[c.entity] = entry
	return nil
}

func errGivenTwice(entry *jsontree.Value) error {
	return entry.Errorf("the config %s is given twice", jsontree.Quote(entry.Key))
}

func errBuiltInBase(entry *jsontree.Value) error {
	return entry.Member("base").Errorf("%s is built in, so it cannot have a base: leave that out to change it",
		jsontree.Quote(entry.Key))
}

// inherit follows a config's bases down to a built-in one, and gives it that one's type.
// It returns the level's entries on the way, lowest first.
func (l configLoader) inherit(c *config) (layers []*jsontree.Value, err error) {
	library, lowest := l.f.library, *c
	for range jsontree.MaxDepth {
		entry := l.entries[lowest.entity]
		if entry != nil {
			layers = slices.Insert(layers, 0, entry)
		}
		base := entry.Member("base")
		if base == nil {
			lowest.Name = c.Name
			c.Preset = lowest.Preset
			library.configByID[c.id] = *c
			return layers, nil
		}
		name, err := base.Str()
		if err != nil {
			return nil, err
		}
		_, hidesBuiltIn := library.configIndex[User][BuiltIn.Qualify(strings.ToLower(name))]
		if hidesBuiltIn && strings.EqualFold(name, entry.Key) {
			return nil, errBuiltInBase(entry)
		}
		if lowest, err = library.findConfigFor(l.level, name); err != nil {
			return nil, base.Errorf("%w", err)
		}
	}
	return nil, layers[0].Errorf("the bases of this config go round in a circle, or over %d deep", jsontree.MaxDepth)
}

func (p Preset) file() string { return "built-in config " + p.Name }

// merge adds a preset to an entity.
func (p Preset) merge(stores *ecs.World, e ecs.Entity, names ecs.Names) error {
	keys, err := jsontree.Parse(jsontree.Source{File: p.file(), Text: []byte(cmp.Or(p.JSON, "{}"))})
	if err != nil {
		return err
	}
	return stores.Merge(e, p.kind, keys, names)
}

func (l configLoader) fill(c *config, layers []*jsontree.Value, names ecs.Scope) error {
	if err := c.merge(l.f.configs, c.entity, names.OfDefaults(c.kind)); err != nil {
		return err
	}
	if l.entries[c.entity].Member("base") == nil {
		c.usual = l.f.configs.AppendComponent(nil, c.entity, c.kind)
	}
	for _, layer := range layers {
		if layer.Kind != jsontree.Object {
			return layer.Want("an object, in { }")
		}
		keys := *layer
		keys.Items = slices.DeleteFunc(slices.Clone(keys.Items), func(v jsontree.Value) bool {
			return strings.EqualFold(v.Key, "base")
		})
		if err := l.f.configs.Merge(c.entity, c.kind, &keys, names); err != nil {
			return err
		}
	}
	err := l.f.checkConfig(*c)
	if err == nil {
		return nil
	}
	place := problem.Place{File: c.file()}
	if layers != nil {
		place = layers[len(layers)-1].Place()
	}
	return place.Errorf("config %s: %w", jsontree.Quote(c.Name), err)
}

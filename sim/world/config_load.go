package world

import (
	"cmp"
	"slices"
	"strings"

	"tumbledown/internal/jsontree"
	"tumbledown/sim/ecs"
)

// LoadConfigs gives a frame that has no copies the built-in configs, and lays a level's entries over them. An entry's
// key names a built-in config, or a new one that starts as the config that its "base" names.
func (f *Frame) LoadConfigs(entries []jsontree.Value, names ecs.Names) error {
	f.configs = ecs.NewWorld(f.library.game.configKinds)
	f.library.configs = nil
	clear(f.library.configIndex)
	loader := configLoader{f: f, entries: map[string]*jsontree.Value{}}
	for i := range entries {
		key := strings.ToLower(entries[i].Key)
		if loader.entries[key] != nil {
			return entries[i].Errorf("the config %s is given twice", jsontree.Quote(entries[i].Key))
		}
		loader.entries[key] = &entries[i]
	}
	// Every config gets its name before any is filled, as they may refer to one another.
	for _, preset := range f.library.game.presets {
		loader.declare(preset.Name, preset)
	}
	for i := range entries {
		if _, builtIn := f.library.configIndex[strings.ToLower(entries[i].Key)]; !builtIn {
			preset, _, err := loader.layers(entries[i].Key)
			if err != nil {
				return err
			}
			loader.declare(entries[i].Key, preset)
		}
	}
	for _, c := range f.library.configs {
		if err := loader.fill(c, names); err != nil {
			return err
		}
	}
	return nil
}

type configLoader struct {
	f       *Frame
	entries map[string]*jsontree.Value // by lower-case name
}

func (l configLoader) declare(name string, preset Preset) {
	library, entity := l.f.library, l.f.configs.Create()
	switch name {
	case LevelSettings.Name():
		library.settings = entity
	case Navmeshes.Name():
		library.navmesh = entity
	case library.game.switches.Name():
		library.systems = entity
	}
	preset.Name = name
	library.configIndex[strings.ToLower(name)] = len(library.configs)
	library.configs = append(library.configs, config{preset, entity})
}

// layers follows a config's bases down to a built-in one, and returns the entries on the way, lowest first.
func (l configLoader) layers(name string) (Preset, []*jsontree.Value, error) {
	var layers []*jsontree.Value
	presets := l.f.library.game.presets
	for range jsontree.MaxDepth {
		entry := l.entries[strings.ToLower(name)]
		if entry != nil {
			layers = slices.Insert(layers, 0, entry)
		}
		base := entry.Member("base")
		if index := slices.IndexFunc(presets,
			func(p Preset) bool { return strings.EqualFold(p.Name, name) }); index >= 0 {
			if base != nil {
				return Preset{}, nil, base.Errorf("%s is built in, so it cannot have a base", jsontree.Quote(name))
			}
			return presets[index], layers, nil
		}
		if base == nil {
			unknown := jsontree.Unknown("config", name, l.f.library.ConfigNames())
			return Preset{}, nil, layers[0].Errorf(`%w (a new config names its "base")`, unknown)
		}
		var err error
		if name, err = base.Str(); err != nil {
			return Preset{}, nil, err
		}
	}
	return Preset{}, nil,
		layers[0].Errorf("the bases of this config go round in a circle, or over %d deep", jsontree.MaxDepth)
}

func (p Preset) keys() (*jsontree.Value, error) {
	return jsontree.Parse(jsontree.Source{File: "built-in config " + p.Name, Text: []byte(cmp.Or(p.JSON, "{}"))})
}

func (l configLoader) fill(c config, names ecs.Names) error {
	_, layers, err := l.layers(c.Name)
	if err != nil {
		return err
	}
	builtIn, err := c.keys()
	if err != nil {
		return err
	}
	layers = slices.Insert(layers, 0, builtIn)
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
	if err := l.f.checkConfig(c); err != nil {
		return layers[len(layers)-1].Errorf("config %s: %w", jsontree.Quote(c.Name), err)
	}
	return nil
}

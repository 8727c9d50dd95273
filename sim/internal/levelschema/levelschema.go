// Package levelschema writes the JSON Schema of a level, by which text editors complete one.
// It imports world, level and no feature.
//
// It has the usual spelling of each key alone, and none of the rules that span several:
// those are for the check command.
package levelschema

import (
	"encoding/json"
	"slices"

	"tumbledown/internal/jsontree"
	"tumbledown/sim/ecs"
	"tumbledown/sim/internal/schema"
	"tumbledown/sim/level"
	"tumbledown/sim/world"
)

type (
	node       = schema.JSON
	properties = map[string]*node
)

type document struct {
	Dialect string `json:"$schema"`
	Title   string `json:"title"`
	// These two are Visual Studio Code's.
	AllowComments       bool `json:"allowComments"`
	AllowTrailingCommas bool `json:"allowTrailingCommas"`
	*node
	Definitions properties `json:"definitions"`
}

type writer struct {
	frame       *world.Frame
	scenes      level.Scenes
	definitions properties
}

// Write returns the schema of the game that a frame is of. That must be of an empty level, and is used up.
func Write(f *world.Frame, scenes level.Scenes) ([]byte, error) {
	w := &writer{f, scenes, properties{}}
	components, err := w.components()
	if err != nil {
		return nil, err
	}
	w.definitions["components"] = components
	configs := w.configs()
	root := schema.Object("", properties{
		"$schema": text("Where this schema is, from the level's folder."),
		"format": {
			Description: "The version of the level format.", Type: []string{"integer"}, Minimum: new(float32(1)),
			Maximum: new(float32(1)), Default: json.RawMessage("1"),
		},
		"name":     text("What the level is called."),
		"settings": configs.Properties[world.LevelSettings.Name()],
		"configs":  configs,
		"prefabs": {
			Description: "Prefabs that may be spawned in play, besides those that are built in or placed.",
			Type:        []string{"array"}, Items: text("The path of a .gltf or .glb file from the level's folder."),
		},
		"entities": {Description: "All that is in the level.", Type: []string{"array"}, Items: w.entity()},
	})
	return json.MarshalIndent(document{"http://json-schema.org/draft-07/schema#",
		"Tumbledown level", true, true, root, w.definitions}, "", "\t")
}

func text(description string, examples ...string) *node {
	return &node{Description: description, Type: []string{"string"}, Examples: examples}
}

func vector(description, usual string) *node {
	return &node{
		Description: description, Type: []string{"array"}, Default: json.RawMessage(usual),
		MinItems: 3, MaxItems: 3, Items: &node{Type: []string{"number"}},
	}
}

func link(definition string) *node { return &node{Ref: "#/definitions/" + definition} }

func (w *writer) entity() *node {
	return schema.Object("", properties{
		"name":   text("Unique. Left out, it is made from the prefab's."),
		"parent": text("Another entity's name. The position, rotation and scale are then in that one's space."),
		"prefab": text("A built-in name, or the path of a .gltf or .glb file from the level's folder.",
			w.scenes.BuiltIn()...),
		"position":   vector("Of its origin, with Y up. In m.", "[0,0,0]"),
		"rotation":   vector("About X, Y and Z, applied Z first, then X, then Y. In °.", "[0,0,0]"),
		"scale":      vector("A negative one mirrors.", "[1,1,1]"),
		"components": link("components"),
		"nodes": {
			Description: "Changes to the prefab's nodes, by name.", Type: []string{"object"},
			Patterns: properties{"": schema.Object("", properties{
				"components": link("components"),
				"position":   vector("In place of the node's own, in the space of the node above it. In m.", ""),
				"rotation":   vector("In place of the node's own. In °.", ""),
				"scale":      vector("In place of the node's own.", ""),
				"hidden":     {Description: "Leaves the node out, with all below it.", Type: []string{"boolean"}},
			})},
		},
		"editor": {Description: "The level editor's own notes."},
	})
}

func (w *writer) components() (*node, error) {
	all := schema.Object("Merged over the prefab's, key by key. null removes one.", properties{})
	kinds, names := w.frame.Library().Game().Authored(world.User)
	for i, kind := range kinds {
		usual, isList, err := Defaults(w.frame, kind)
		if err != nil {
			return nil, err
		}
		one := schema.Describe(usual, w.choices)
		if isList { // An object changes the prefab's items by their indexes.
			w.definitions[names[i]] = one
			one = &node{Description: kind.Help(), Type: []string{"array", "object"}, Items: link(names[i])}
			one.Patterns = properties{"^[0-9]+$": link(names[i])}
			one.Others = new(false)
		}
		one.Type = append(one.Type, "null")
		all.Properties[names[i]] = one
	}
	return all, nil
}

// Defaults returns a component, or an item of a list, as it is with no keys given. It adds an entity to the frame.
func Defaults(f *world.Frame, kind ecs.Kind) (usual ecs.Value, isList bool, err error) {
	e, empty := f.Stores().Create(), jsontree.Value{Kind: jsontree.Object}
	if f.Stores().Merge(e, kind, &empty, f.Names()) == nil {
		return f.Stores().Read(e, kind, f.Names()), false, nil
	}
	if err := f.Stores().Merge(e, kind, &jsontree.Value{Kind: jsontree.List, Items: []jsontree.Value{empty}},
		f.Names()); err != nil {
		return usual, true, err
	}
	return f.Stores().Read(e, kind, f.Names()).Items[0], true, nil
}

// configs has each built-in one by name. A new one has the keys of its base, if that is built in.
func (w *writer) configs() *node {
	names := w.frame.Library().ConfigNames()
	base := text("The config that this new one starts as.", names...)
	all := &node{
		Description: "Changes to built-in configs, and new ones.", Type: []string{"object"}, Properties: properties{},
	}
	each := &node{Type: []string{"object"}, Properties: properties{"base": base}}
	for _, name := range names {
		usual, _ := w.frame.InspectConfig(name) // The name is the library's own.
		keys := schema.Describe(usual, w.choices)
		keys.Patterns = properties{"^base$": {}} // allowed, and not offered
		w.definitions["config_"+name] = keys
		all.Properties[name] = link("config_" + name)
		isBase := &node{Required: []string{"base"}, Properties: properties{"base": {Enum: []string{name}}}}
		each.AllOf = append(each.AllOf, &node{If: isBase, Then: link("config_" + name)})
	}
	all.Patterns = properties{"": each}
	return all
}

func (w *writer) choices(target string) []string {
	switch target {
	case world.Prefab(0).Target():
		return w.scenes.BuiltIn()
	case world.Clip(0).Target():
		return w.scenes.BuiltInSounds()
	case world.Text(0).Target(), world.Level(0).Target(), world.Skinned(0).Target():
		return nil
	}
	return slices.DeleteFunc(w.frame.Library().ConfigNames(), func(name string) bool {
		_, err := w.frame.Names().Find(target, name)
		return err != nil
	})
}

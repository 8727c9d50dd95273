package world

import (
	"errors"
	"fmt"
	"strings"
	"unsafe"

	"tumbledown/internal/jsontree"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
)

// Edit is what an edit did to an entity, for systems that must keep other entities in step with it.
type Edit struct {
	Entity  ecs.Entity
	Moved   geom.Vec3 // the change in its position
	Speeded geom.Vec3 // the change in its velocity
	Turned  bool
}

// Edited is raised after a command has changed an entity.
var Edited = newVitalSignal[Edit]()

// edit sets what a path names, or changes nothing and says why. The path is read from
// the right: the longest start of it that is a name wins, so names may hold dots.
func (f *Frame) edit(path, json string) error {
	value, err := jsontree.Parse(jsontree.Source{Text: []byte(json)})
	if err != nil {
		return err
	}
	const longest = 4096
	parts := strings.Split(path, ".")
	if len(parts) < 2 || len(path) > longest {
		return fmt.Errorf("%s is no path: write NAME.position, NAME.COMPONENT.KEY or config.NAME.KEY",
			jsontree.Quote(path))
	}
	isConfig := strings.EqualFold(parts[0], "config")
	for split := len(parts) - 1; split > 0; split-- {
		if e := f.Find(strings.Join(parts[:split], ".")); e != 0 && f.hasKey(e, parts[split]) {
			return f.editEntity(e, parts[split], value.Under(parts[split:]...))
		}
		if c, err := f.library.findConfig(strings.Join(parts[1:split], ".")); isConfig && err == nil {
			return f.editConfig(c, value.Under(parts[split:]...))
		}
	}
	if isVerb, err := f.act(parts, value); isVerb {
		return err
	}
	return f.explainPath(parts, isConfig)
}

// keysOf returns what a path may name on an entity, and the kind of each that is a component.
func (f *Frame) keysOf(e ecs.Entity) (keys []string, kinds []ecs.Kind) {
	keys, kinds = []string{"position", "rotation"}, []ecs.Kind{nil, nil}
	for _, kind := range f.entities.Kinds() {
		if kind != Nodes && (f.entities.Has(e, kind) || kind == Joints) {
			keys, kinds = append(keys, f.library.game.NameOf(kind)), append(kinds, kind)
		}
	}
	return keys, kinds
}

func (f *Frame) hasKey(e ecs.Entity, key string) bool {
	keys, _ := f.keysOf(e)
	_, err := jsontree.Match("", key, keys)
	return err == nil
}

func (f *Frame) explainPath(parts []string, isConfig bool) error {
	for split := len(parts) - 1; split > 0; split-- {
		if e := f.Find(strings.Join(parts[:split], ".")); e != 0 {
			return fmt.Errorf("%s: %w", jsontree.Quote(f.Name(e)), f.explainKey(e, parts[split]))
		}
	}
	if !isConfig {
		return f.Unknown(strings.Join(parts[:max(1, len(parts)-2)], "."))
	}
	if _, err := f.library.findConfig(parts[1]); err != nil {
		return err
	}
	return errors.New("a config is set key by key: write config.NAME.KEY")
}

func (f *Frame) explainKey(e ecs.Entity, key string) error {
	if kind := f.addable(key); kind != nil {
		name := f.library.game.NameOf(kind)
		return fmt.Errorf("it has no %s: to add one, set NAME.%s to an object", jsontree.Quote(name), name)
	}
	_, names := f.library.game.Authored(User)
	keys, _ := f.keysOf(e)
	return jsontree.Unknown("component", key, append(keys, names...))
}

func (f *Frame) editConfig(c config, keys *jsontree.Value) error {
	fallY, was := f.Settings().FallY, *f.switches()
	undo := f.configs.Checkpoint(c.entity)
	err := f.configs.Merge(c.entity, c.kind, keys, f.Names())
	if err == nil {
		err = f.checkConfig(c)
	}
	if err != nil {
		undo()
		return fmt.Errorf("config %s: %w", jsontree.Quote(c.Name), err)
	}
	if f.Settings().FallY > fallY {
		for e := range Bodies.All(f) { // Only what is awake is found to have fallen.
			f.Physics.Wake(f.Body(e))
		}
	}
	for index, system := range f.library.game.systems {
		if system.Stop != nil && f.library.game.isOn(&was, index) && !f.systemOn(index) {
			system.Stop(f)
		}
	}
	return nil
}

// addable returns the kind that has a name, if edits may add it.
func (f *Frame) addable(name string) ecs.Kind {
	kinds, names := f.library.game.Authored(User)
	index, err := jsontree.Match("", name, names)
	if err != nil {
		return nil
	}
	return kinds[index]
}

// editEntity takes an object whose one member is key.
func (f *Frame) editEntity(e ecs.Entity, key string, object *jsontree.Value) error {
	keys, kinds := f.keysOf(e)
	index, _ := jsontree.Match("", key, keys)
	if kind := kinds[index]; kind != nil {
		return f.editComponent(e, kind, &object.Items[0])
	}
	if err := f.editPose(e, object); err != nil {
		return fmt.Errorf("%s: %w", jsontree.Quote(f.Name(e)), err)
	}
	return nil
}

func (f *Frame) editPose(e ecs.Entity, keys *jsontree.Value) error {
	before := f.Pose(e)
	place := placementOf(before)
	if err := placements.Decode(unsafe.Pointer(&place), keys, f.Names()); err != nil {
		return err
	}
	if err := CheckPosition(place.Position); err != nil {
		return err
	}
	pose := geom.Pose{Position: place.Position, Orientation: before.Orientation}
	if keys.Member("rotation") != nil {
		pose.Orientation = geom.Euler(place.Rotation.Scale(geom.Degree))
	}
	f.Move(e, pose)
	after := f.Pose(e)
	Edited.Raise(f, Edit{
		Entity: e, Moved: after.Position.Sub(before.Position), Turned: after.Orientation != before.Orientation,
	})
	return nil
}

func (f *Frame) editComponent(e ecs.Entity, kind ecs.Kind, keys *jsontree.Value) error {
	velocity := f.Physics.Velocity(f.Body(e))
	if err := f.Merge(e, kind, keys); err != nil {
		return fmt.Errorf("%s: %w", jsontree.Quote(f.Name(e)), err)
	}
	Edited.Raise(f, Edit{Entity: e, Speeded: f.Physics.Velocity(f.Body(e)).Sub(velocity)})
	return nil
}

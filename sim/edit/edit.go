// Package edit carries out the commands that scripts and the inspector send: a path, and the JSON to set it to.
// docs/commands.md lists them. An edit that is refused changes nothing.
//
// It imports world and inspect, and no feature.
package edit

import (
	"errors"
	"fmt"
	"strings"

	"tumbledown/internal/jsontree"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/inspect"
	"tumbledown/sim/world"
)

// System lets a game take edits.
var System = world.System{
	Name: "edit", Help: "Carries out edits.", AlwaysOn: true,
	Handlers: []world.Handler{world.Editing.Handle(func(f *world.Frame, request *world.EditRequest) {
		request.Err = apply(f, request.Path, request.Value)
	})},
}

// apply sets what a path names, or changes nothing and says why. The path is read from
// the right: the longest start of it that is a name wins, so names may hold dots.
func apply(f *world.Frame, path, json string) error {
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
	for split := len(parts) - 1; split > 0; split-- {
		if e := f.Find(strings.Join(parts[:split], ".")); e != 0 {
			if set := setterOf(f, e, parts[split]); set != nil {
				return inEntity(f.Name(e), set(value.Under(parts[split:]...)))
			}
		}
		if name := strings.Join(parts[1:split], "."); isConfig(parts) && hasConfig(f, name) {
			return f.MergeConfig(name, value.Under(parts[split:]...))
		}
	}
	name := strings.Join(parts[:len(parts)-1], ".")
	if act := verbOf(f, name, parts[len(parts)-1]); act != nil {
		return inEntity(name, act(value))
	}
	return explainPath(f, parts)
}

func isConfig(parts []string) bool { return strings.EqualFold(parts[0], "config") }

func hasConfig(f *world.Frame, name string) bool {
	_, _, err := f.Library().FindConfig(name)
	return err == nil
}

func inEntity(name string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", jsontree.Quote(name), err)
}

// setterOf returns what sets an entity's position, its rotation or a component that it has, or else nil.
// That takes an object whose one member is the key.
func setterOf(f *world.Frame, e ecs.Entity, key string) func(object *jsontree.Value) error {
	if strings.EqualFold(key, "position") || strings.EqualFold(key, "rotation") {
		return func(object *jsontree.Value) error { return setPose(f, e, object) }
	}
	if kind := kindNamed(f, key); kind != nil && (f.Stores().Has(e, kind) || kind == world.Joints) {
		return func(object *jsontree.Value) error { return setComponent(f, e, kind, &object.Items[0]) }
	}
	return nil
}

func kindNamed(f *world.Frame, name string) ecs.Kind {
	for _, kind := range f.Stores().Kinds() {
		if kind != world.Nodes && strings.EqualFold(f.Library().Game().NameOf(kind), name) {
			return kind
		}
	}
	return nil
}

func setPose(f *world.Frame, e ecs.Entity, keys *jsontree.Value) error {
	before := f.Pose(e)
	pose, err := mergePose(before, keys)
	if err != nil {
		return err
	}
	f.Move(e, pose)
	after := f.Pose(e)
	world.Edited.Raise(f, world.Edit{
		Entity: e, Moved: after.Position.Sub(before.Position), Turned: after.Orientation != before.Orientation,
	})
	return nil
}

// mergePose lays an object with "position", "rotation" or both over a pose.
func mergePose(pose geom.Pose, keys *jsontree.Value) (geom.Pose, error) {
	place := inspect.Placement{Position: pose.Position}
	if err := place.Merge(keys); err != nil {
		return pose, err
	}
	pose.Position = place.Position
	if keys.Member("rotation") != nil {
		pose.Orientation = geom.Euler(place.Rotation.Scale(geom.Degree))
	}
	return pose, world.CheckPosition(pose.Position)
}

func setComponent(f *world.Frame, e ecs.Entity, kind ecs.Kind, keys *jsontree.Value) error {
	velocity := f.Physics.Velocity(f.Body(e))
	if err := f.Merge(e, kind, keys); err != nil {
		return err
	}
	world.Edited.Raise(f, world.Edit{Entity: e, Speeded: f.Physics.Velocity(f.Body(e)).Sub(velocity)})
	return nil
}

func explainPath(f *world.Frame, parts []string) error {
	for split := len(parts) - 1; split > 0; split-- {
		if e := f.Find(strings.Join(parts[:split], ".")); e != 0 {
			return inEntity(f.Name(e), explainKey(f, parts[split]))
		}
	}
	if !isConfig(parts) {
		return f.Unknown(strings.Join(parts[:max(1, len(parts)-2)], "."))
	}
	if _, _, err := f.Library().FindConfig(parts[1]); err != nil {
		return err
	}
	return errors.New("a config is set key by key: write config.NAME.KEY")
}

func explainKey(f *world.Frame, key string) error {
	game := f.Library().Game()
	if kind := kindNamed(f, key); kind != nil && kind.Authored() {
		name := game.NameOf(kind)
		return fmt.Errorf("it has no %s: to add one, set NAME.%s to an object", jsontree.Quote(name), name)
	}
	_, names := game.Authored(world.User)
	return jsontree.Unknown("component", key, append([]string{"position", "rotation"}, names...))
}

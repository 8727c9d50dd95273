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
			keys, kinds = append(keys, kind.Name()), append(kinds, kind)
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
			keys, _ := f.keysOf(e)
			return fmt.Errorf("%s: %w", jsontree.Quote(f.Name(e)), jsontree.Unknown("component", parts[split], keys))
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

func (f *Frame) editConfig(c config, keys *jsontree.Value) error {
	before := cloneStores(f.configs)
	err := f.configs.Merge(c.entity, c.kind, keys, f.Names())
	if err == nil {
		err = f.checkConfig(c)
	}
	if err != nil {
		f.configs.CopyFrom(before)
		return fmt.Errorf("config %s: %w", jsontree.Quote(c.Name), err)
	}
	if f.Settings().FallY > LevelSettings.component.Get(before, f.library.settings).FallY {
		for e := range Bodies.All(f) { // Only what is awake is found to have fallen.
			f.Physics.Wake(f.Body(e))
		}
	}
	was := f.library.game.switches.Get(before, f.library.systems)
	for index, system := range f.library.game.systems {
		if system.Stop != nil && was.On(index) && !f.systemOn(index) {
			system.Stop(f)
		}
	}
	return nil
}

func cloneStores(w *ecs.World) *ecs.World {
	clone := ecs.NewWorld(w.Kinds())
	clone.CopyFrom(w)
	return clone
}

// editEntity takes an object whose one member is key.
func (f *Frame) editEntity(e ecs.Entity, key string, object *jsontree.Value) (err error) {
	pose, velocity := f.Pose(e), f.Physics.Velocity(f.Body(e))
	keys, kinds := f.keysOf(e)
	index, _ := jsontree.Match("", key, keys)
	if kind := kinds[index]; kind == nil {
		err = f.editPose(e, object)
	} else {
		err = f.editComponent(e, kind, &object.Items[0])
	}
	if err != nil {
		return fmt.Errorf("%s: %w", jsontree.Quote(f.Name(e)), err)
	}
	Edited.Raise(f, Edit{
		Entity: e, Moved: f.Pose(e).Position.Sub(pose.Position), Speeded: f.Physics.Velocity(f.Body(e)).Sub(velocity),
		Turned: f.Pose(e).Orientation != pose.Orientation,
	})
	return nil
}

func (f *Frame) editPose(e ecs.Entity, keys *jsontree.Value) error {
	pose := f.Pose(e)
	place := placementOf(pose)
	if err := placements.Decode(unsafe.Pointer(&place), keys, f.Names()); err != nil {
		return err
	}
	if err := CheckPosition(place.Position); err != nil {
		return err
	}
	pose.Position = place.Position
	if keys.Member("rotation") != nil {
		pose.Orientation = geom.Euler(place.Rotation.Scale(geom.Degree))
	}
	f.Move(e, pose)
	return nil
}

func (f *Frame) editComponent(e ecs.Entity, kind ecs.Kind, keys *jsontree.Value) error {
	if keys.Kind == jsontree.Null {
		return errors.New("a component cannot be removed in play")
	}
	before := cloneStores(f.entities)
	if kind == Bodies {
		Bodies.Set(f, e, f.liveBody(e))
	}
	err := f.entities.Merge(e, kind, keys, f.Names())
	for member := range f.Family(e) { // A body that turns dynamic may not suit a collider below it.
		if err == nil {
			_, err = f.Check(member)
		}
	}
	switch {
	case err != nil:
		f.entities.CopyFrom(before)
	case kind == Bodies:
		f.Physics.SetBody(f.Body(e), Bodies.Get(f, e).definition())
		f.applyVelocity(e)
	case kind == Colliders:
		f.buildShape(e)
	case kind == Joints:
		f.removeJoints(Joints.Of(before, e))
		f.buildJoints(e)
	}
	return err
}

package workspace

import (
	"slices"
	"strings"

	"tumbledown/editor/internal/document"
	"tumbledown/editor/internal/leveledit"
	"tumbledown/editor/internal/property"
	"tumbledown/editor/internal/search"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/level"
	"tumbledown/sim/presentation"
	"tumbledown/sim/world"
)

// Settings is the config that the level's panel shows first.
const Settings = "settings"

// lastKinds are what most things have. What makes one a jump pad or a lock is shown above them.
var lastKinds = []ecs.Kind{world.Joints, presentation.Lights, world.Bodies, world.Colliders, presentation.Sounds}

// shownEntity caches an entity's components, as reading their defaults builds its prefab again.
type shownEntity struct {
	key        shownKey
	components []leveledit.Component
	err        error
}

type shownKey struct {
	frame   *world.Frame
	version document.Version
	entity  ecs.Entity
}

// Entity returns the one whose components are shown, or zero.
func (w *Workspace) Entity() ecs.Entity {
	entry := w.Primary()
	if entry == nil {
		return 0
	}
	entities := w.Level.Entities(entry.ID)
	if !slices.Contains(entities, w.Node) {
		return entities[0]
	}
	return w.Node
}

// NodeName returns what to call an entity of the primary entry.
func (w *Workspace) NodeName(e ecs.Entity) string {
	id := w.Primary().ID
	if e == w.Level.Entities(id)[0] {
		return "The root"
	}
	return strings.TrimPrefix(w.Level.Frame().Name(e), w.Level.Name(id)+"/")
}

// Components returns those of [Workspace.Entity], which must not be zero, and why its entry would not load.
func (w *Workspace) Components() ([]leveledit.Component, error) {
	key := shownKey{w.Level.Frame(), w.Level.Version(), w.Entity()}
	if key != w.shown.key {
		components := w.Level.Components(key.entity)
		slices.SortStableFunc(components, func(a, b leveledit.Component) int {
			return slices.Index(lastKinds, a.Kind) - slices.Index(lastKinds, b.Kind)
		})
		for i := range components {
			components[i].Value = property.Relevant(components[i].Value)
		}
		w.shown = shownEntity{key, components, w.Level.Fault(w.Primary().ID)}
	}
	return w.shown.components, w.shown.err
}

// Addable returns the components that [Workspace.Entity] can be given.
func (w *Workspace) Addable() []ecs.Kind { return property.Addable(w.Level.Frame(), w.Entity()) }

// SetField changes a key of a component, in every selected entry that has the component.
func (w *Workspace) SetField(edit property.Edit) error {
	return w.Level.Set(w.Entity(), edit.Keys, edit.JSON, edit.Continues, w.others())
}

// ResetField is [Workspace.SetField] with the prefab's value, or the default.
func (w *Workspace) ResetField(path property.Path) error {
	return w.Level.Reset(w.Entity(), path.Keys, w.others())
}

// others returns the further entries that a change goes to. A node inside a prefab is changed alone.
func (w *Workspace) others() []leveledit.ID {
	if w.Entity() != w.Level.Entities(w.Primary().ID)[0] {
		return nil
	}
	return w.Level.Selection[:len(w.Level.Selection)-1]
}

// PlaceFields returns an entry's position, rotation and scale as a group of fields, and their defaults.
func PlaceFields(entry *document.Entry) (place ecs.Value, defaults *ecs.Value) {
	return placeFields(entry.Local, entry.Locked), new(placeFields(document.At(entry.Local.Position), entry.Locked))
}

// PartFields is [PlaceFields] for a part of an entry's prefab.
func PartFields(entry *document.Entry, part level.Part) ecs.Value {
	const step = leveledit.Grid(0.001)
	place := document.Place{
		Position: step.Snap(part.Position), Rotation: leveledit.Grid(0.01).Snap(part.Rotation),
		Scale: step.Snap(part.Scale),
	}
	return placeFields(place, entry.Locked)
}

func placeFields(p document.Place, locked bool) ecs.Value {
	field := func(name, unit, help string, v geom.Vec3) ecs.Value {
		about := &ecs.Field{Name: name, Unit: unit, Help: help, Kind: ecs.NumbersField, Editable: true}
		return ecs.Value{Field: about, Numbers: []float32{v.X, v.Y, v.Z}}
	}
	return ecs.Value{Field: &ecs.Field{Kind: ecs.GroupField, Editable: !locked}, Items: []ecs.Value{
		field("position", "m", "Where its origin is, in its parent's space.", p.Position),
		field("rotation", "°", "About X, Y and Z, applied Z first, then X, then Y.", p.Rotation),
		field("scale", "", "A negative one mirrors.", p.Scale),
	}}
}

// Choices returns the names that a reference to a target can take. The author's own prefabs come first.
func (w *Workspace) Choices(target string) []string {
	switch target {
	case world.Prefab(0).Target():
		return slices.Concat(w.Level.OwnPrefabs(), w.Level.Files.BuiltIn())
	case world.Skinned(0).Target():
		return w.Level.OwnPrefabs()
	}
	return slices.DeleteFunc(property.Choices(w.Level.Frame(), target), leveledit.IsScratch)
}

// Follow goes to what a reference names.
func (w *Workspace) Follow(target, name string) {
	if target == ecs.Entity(0).Target() {
		w.GoTo(w.Level.Owner(name))
		w.Node = w.Level.Frame().Find(name)
		return
	}
	w.ConfigQuery = name
	w.show(LevelPanel)
}

// Configs returns the names of those that match [Workspace.ConfigQuery]: the settings, and the others in order.
func (w *Workspace) Configs() []string {
	names := slices.Sorted(slices.Values(w.Level.Frame().Library().ConfigNames()))
	names = slices.DeleteFunc(names, func(name string) bool { return name == Settings })
	names = slices.Insert(names, 0, Settings)
	return slices.DeleteFunc(names, func(name string) bool { return !search.Matches(name, w.ConfigQuery) })
}

// SetConfig changes a key of a config.
func (w *Workspace) SetConfig(edit property.Edit) error {
	name, _ := edit.Config()
	return w.Level.SetConfig(name, edit.Keys, edit.JSON, edit.Continues)
}

// ResetConfig takes a key of a config back to its default.
func (w *Workspace) ResetConfig(path property.Path) error {
	name, _ := path.Config()
	return w.Level.ResetConfig(name, path.Keys)
}

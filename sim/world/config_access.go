package world

import (
	"fmt"

	"tumbledown/internal/jsontree"
	"tumbledown/sim/ecs"
)

// Configs returns the stores of the frame's configs, for tools that handle any. Each config is an entity with one
// component, and they are in the order of [Library.ConfigNames].
func (f *Frame) Configs() *ecs.World { return f.configs }

// FindConfig returns the entity and the kind, in [Frame.Configs], of the config that has a name.
func (l *Library) FindConfig(name string) (ecs.Entity, ecs.Kind, error) {
	c, err := l.findConfig(name)
	return c.entity, c.kind, err
}

// InspectConfig returns a copy of the config that has a name.
func (f *Frame) InspectConfig(name string) (ecs.Value, error) {
	c, err := f.library.findConfig(name)
	if err != nil {
		return ecs.Value{}, err
	}
	return f.configs.Read(c.entity, c.kind, f.Names()), nil
}

// DefaultConfig returns a config as it is built in. For one that the level adds, that is the built-in one at its base.
func (f *Frame) DefaultConfig(name string) (ecs.Value, error) {
	c, err := f.library.findConfig(name)
	if err != nil {
		return ecs.Value{}, err
	}
	fresh := ecs.NewWorld([]ecs.Kind{c.kind})
	e := fresh.Create()
	if err := c.merge(fresh, e, f.NamesFor(f.library.game.OriginOf(c.kind))); err != nil {
		return ecs.Value{}, err
	}
	return fresh.Read(e, c.kind, f.Names()), nil
}

// MergeConfig is [Frame.Merge] for the keys of the config that has a name.
func (f *Frame) MergeConfig(name string, keys *jsontree.Value) error {
	c, err := f.library.findConfig(name)
	if err != nil {
		return err
	}
	fallY, was := f.Settings().FallY, *f.switches()
	undo := f.configs.Checkpoint(c.entity)
	err = f.configs.Merge(c.entity, c.kind, keys, f.Names())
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

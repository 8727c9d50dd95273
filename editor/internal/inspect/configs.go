package inspect

import (
	"slices"

	"tumbledown/editor/internal/property"
	"tumbledown/editor/internal/search"
	"tumbledown/sim/ecs"
	"tumbledown/sim/world"
)

// Configs is the state of the configs' panel.
type Configs struct {
	Chosen, Query string

	library  *world.Library // that the defaults are of
	defaults map[string]*ecs.Value
}

// ConfigRow is a config in the list.
type ConfigRow struct {
	Name    string
	Changed int // keys that differ from the default
}

// defaults returns what is built in of each config of the level on show.
func (in *Inspector) defaults() map[string]*ecs.Value {
	c := &in.Configs
	if c.library == in.Frame.Library() {
		return c.defaults
	}
	c.library = in.Frame.Library()
	c.defaults = map[string]*ecs.Value{}
	for _, name := range c.library.ConfigNames() {
		if value, err := in.Frame.DefaultConfig(name); err == nil {
			c.defaults[name] = &value
		}
	}
	return c.defaults
}

// Config returns one with its default, which may be nil. One that this level lacks has no field.
func (in *Inspector) Config(name string) (path property.Path, now ecs.Value, base *ecs.Value) {
	now, _ = in.Frame.InspectConfig(name)
	return property.ConfigPath(name), now, in.defaults()[name]
}

// ConfigRows returns the configs that match the query by their name or by a key, in order.
func (in *Inspector) ConfigRows() (rows []ConfigRow) {
	query := in.Configs.Query
	for _, name := range slices.Sorted(slices.Values(in.Frame.Library().ConfigNames())) {
		path, now, base := in.Config(name)
		byKey := func(key ecs.Value) bool { return search.Matches(name+" "+key.Name, query) }
		if search.Matches(name, query) || slices.ContainsFunc(now.Items, byKey) {
			rows = append(rows, ConfigRow{name, len(property.Differences(path, now, base))})
		}
	}
	return rows
}

// ResetConfig takes every key of a config back to its default, which it must have.
func (in *Inspector) ResetConfig(name string) {
	path, now, base := in.Config(name)
	for _, edit := range property.Differences(path, *base, &now) {
		in.Set(edit.String(), edit.JSON)
	}
}

func (in *Inspector) showConfig(name string) {
	in.Configs.Chosen = name
	in.Configs.Query = ""
	in.ui.Show(ConfigsPanel)
}

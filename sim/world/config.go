package world

import (
	"fmt"
	"reflect"
	"strings"

	"tumbledown/internal/jsontree"
	"tumbledown/sim/ecs"
)

// Config refers to a config of type T, as a field of a component, by a hash of its origin and name.
// Files write it as the config's name.
type Config[T any] uint64

const configTarget = "config of type "

// Target makes a field of this type a reference.
func (Config[T]) Target() string { return configTarget + reflect.TypeFor[T]().String() }

// ConfigKind is a [Configs] of any type.
type ConfigKind interface{ definition() (ecs.Kind, []Preset) }

// Configs is a type of tuning values. Configs have names, live in the frame, and can be edited in play.
type Configs[T any] struct {
	component *ecs.Component[T]
	presets   []Preset
}

// Preset is a built-in config.
type Preset struct {
	Name string
	JSON string // what differs from the type's defaults, as an object

	kind   ecs.Kind
	target string
	read   readProcessor // nil unless it is a processor
}

// NewConfigs defines a type of config. T is as for [ecs.NewComponent].
// A built-in config of the same name has its defaults, and there may be more.
func NewConfigs[T any](name, help string, more ...Preset) *Configs[T] {
	c := &Configs[T]{ecs.NewComponent[T](name, help), append([]Preset{{Name: name}}, more...)}
	for i := range c.presets {
		c.presets[i].kind = c.component
		c.presets[i].target = Config[T](0).Target()
	}
	return c
}

func (c *Configs[T]) definition() (ecs.Kind, []Preset) { return c.component, c.presets }

// Name returns what files call the type.
func (c *Configs[T]) Name() string { return c.component.Name() }

// Main returns the config that has the type's own name, for tuning that holds for a whole level.
func (c *Configs[T]) Main(f *Frame) *T {
	_, values := c.main(f)
	return values
}

// main relies on that config's being the first of its type to be made.
func (c *Configs[T]) main(f *Frame) (ecs.Entity, *T) {
	for e, values := range c.component.All(f.configs) {
		return e, values
	}
	return 0, nil
}

// Of returns the config that a component refers to.
func (c *Configs[T]) Of(f *Frame, config Config[T]) *T {
	return c.component.Get(f.configs, f.library.configByID[uint64(config)].entity)
}

// Rule returns a [Check] that every config of this type must pass.
func (c *Configs[T]) Rule(test func(f *Frame, config *T) error) Check {
	return Check{c.component, func(f *Frame, e ecs.Entity) error { return test(f, c.component.Get(f.configs, e)) }}
}

// config is a named config of one level.
type config struct {
	Preset // that it starts as, but with the name that a [User] calls it
	id     uint64
	entity ecs.Entity
	usual  []byte // its state as it is built in; nil for a level's own
}

// configTable is the configs of one level.
type configTable struct {
	configs     []config // in the order of their entities
	configByID  map[uint64]config
	configIndex [origins]map[string]int // by what each origin calls them, in lower case

	settings, systems, navmesh ecs.Entity
}

func (t *configTable) configAt(e ecs.Entity) *config { return &t.configs[uint32(e)] }

// ConfigNames returns the names of the level's configs.
func (l *Library) ConfigNames() []string {
	names := make([]string, len(l.configs))
	for i, c := range l.configs {
		names[i] = c.Name
	}
	return names
}

func (l *Library) findConfig(name string) (config, error) { return l.findConfigFor(User, name) }

func (l *Library) findConfigFor(user Origin, name string) (config, error) {
	if index, ok := l.configIndex[user][strings.ToLower(name)]; ok {
		return l.configs[index], nil
	}
	return config{}, jsontree.Unknown("config", name, l.ConfigNames())
}

// referToConfig returns the value of a field that names a config, which must suit the field's target.
func (l *Library) referToConfig(user Origin, target, name string) (uint64, error) {
	c, err := l.findConfigFor(user, name)
	if err == nil && c.target != target {
		err = fmt.Errorf("%s is a %s config, which does not fit here", jsontree.Quote(c.Name), c.kind.Name())
	}
	return c.id, err
}

package world

import (
	"fmt"
	"reflect"
	"unsafe"

	"tumbledown/internal/jsontree"
	"tumbledown/sim/ecs"
)

// Processor refers to a config of any type made by [NewProcessors]. Files write it as the
// config's name. Package kcc runs processors; they are here so that a collider can name one.
type Processor uint64

// Target makes a field of this type a reference.
func (Processor) Target() string { return "processor" }

type readProcessor func(f *Frame, config ecs.Entity) (values any, priority int32)

// NewProcessors is [NewConfigs] for a type whose configs a [Processor] can refer to. T needs a field Priority int32.
func NewProcessors[T any](name, help string, more ...Preset) *Configs[T] {
	priority, found := reflect.TypeFor[T]().FieldByName("Priority")
	if !found || priority.Type.Kind() != reflect.Int32 || len(priority.Index) != 1 {
		panic(fmt.Sprintf("world: the processor %s needs a field Priority int32", name))
	}
	c := NewConfigs[T](name, help, more...)
	for i := range c.presets {
		c.presets[i].read = func(f *Frame, config ecs.Entity) (any, int32) {
			values := c.component.Get(f.configs, config)
			return values, *(*int32)(unsafe.Add(unsafe.Pointer(values), priority.Offset))
		}
	}
	return c
}

// MainProcessor refers to the config that has the type's own name, which must be a type of processor.
func (c *Configs[T]) MainProcessor(f *Frame) Processor {
	e, _ := c.main(f)
	return Processor(f.library.configAt(e).id)
}

// Processor returns a pointer to a processor's config, whatever its type, and its priority.
func (f *Frame) Processor(p Processor) (config any, priority int32) {
	c := f.library.configByID[uint64(p)]
	return c.read(f, c.entity)
}

// Processor returns the processor that has a name. The error offers the nearest.
func (l *Library) Processor(name string) (Processor, error) { return l.findProcessor(User, name) }

func (l *Library) findProcessor(user Origin, name string) (Processor, error) {
	if c, err := l.findConfigFor(user, name); err == nil && c.read != nil {
		return Processor(c.id), nil
	}
	return 0, jsontree.Unknown("processor", name, l.ProcessorNames())
}

// ProcessorNames returns the names of the level's processors.
func (l *Library) ProcessorNames() (names []string) {
	for _, c := range l.configs {
		if c.read != nil {
			names = append(names, c.Name)
		}
	}
	return names
}

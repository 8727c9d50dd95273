package world

import (
	"reflect"
	"unsafe"

	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/internal/schema"
)

// placement is an entity's pose as people read and write it.
type placement struct {
	Position geom.Vec3 `unit:"m" help:"Where its origin is."`
	Rotation geom.Vec3 `unit:"°" help:"About X, Y and Z, applied Z first, then X, then Y."`
}

var placements = schema.Of(reflect.TypeFor[placement](), "placement", "Where it is.")

func placementOf(pose geom.Pose) placement {
	return placement{pose.Position, pose.Orientation.Euler().Scale(1 / geom.Degree)}
}

// InspectPose returns an entity's position and rotation as a group of fields.
func (f *Frame) InspectPose(e ecs.Entity) ecs.Value {
	place := placementOf(f.Pose(e))
	return placements.Read(unsafe.Pointer(&place), f.Names())
}

var bodySchema = schema.Of(reflect.TypeFor[Body](), Bodies.Name(), "Makes it move.")

// Inspect returns a copy of an entity's components, as a group of groups and lists.
func (f *Frame) Inspect(e ecs.Entity) ecs.Value {
	components := ecs.Value{Field: &ecs.Field{Name: "components", Kind: ecs.GroupField}}
	for _, kind := range f.entities.Kinds() {
		if kind == Nodes || !f.entities.Has(e, kind) {
			continue
		}
		component := f.inspectComponent(e, kind)
		if name := f.library.game.NameOf(kind); name != component.Name {
			component.Field = new(*component.Field)
			component.Name = name
		}
		components.Items = append(components.Items, component)
	}
	return components
}

func (f *Frame) inspectComponent(e ecs.Entity, kind ecs.Kind) ecs.Value {
	if kind != Bodies {
		return f.entities.Read(e, kind, f.Names())
	}
	body := f.liveBody(e)
	if isDynamic(f.entities, e) {
		body.Mass = ecs.Some(f.Physics.Mass(f.Body(e)))
	}
	return bodySchema.Read(unsafe.Pointer(&body), f.Names())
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
